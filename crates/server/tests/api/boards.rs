use crate::client::Client;
use crate::harness::{Game, TODAY};
use async_compression::tokio::bufread::{BrotliDecoder, GzipDecoder};
use tokio::io::AsyncReadExt;
use wingbeat_protocol::*;
use wingbeat_server::{PlayerFilter, StoreError};

fn lines(rows: &[Row]) -> Vec<String> {
    let you = |row: &Row| if row.you { " you" } else { "" };
    rows.iter().map(|row| format!("{} {} {}{}", row.rank, row.name, row.score, you(row))).collect()
}

async fn flock_names(client: &mut Client) -> Vec<String> {
    let flock: Flock = client.get("/api/flocks/classic").await.unwrap();
    flock.runs.into_iter().map(|run| run.name).collect()
}

#[tokio::test]
async fn each_player_has_one_row_and_a_tie_goes_to_the_earlier_run() {
    let game = Game::start().await;
    let (mut one, mut two) = (game.player(1).await, game.player(2).await);
    game.play(&mut one, None, 2).await;
    let (best, _) = game.play(&mut two, None, 3).await;
    game.play(&mut one, None, 3).await;
    let (_, equal) = game.play(&mut two, None, 3).await;
    assert_eq!(equal.all_time, Placing { rank: 1, players: 2, best: 3, this_run: false });
    let (_, daily) = game.play(&mut one, Some(TODAY), 1).await;
    assert_eq!((daily.all_time.this_run, daily.daily.unwrap().this_run), (false, true));

    let board = one.board(None).await;
    assert_eq!(lines(&board.top), ["1 P2 3", "2 P1 3 you"]);
    assert_eq!(lines(&one.board(Some(TODAY)).await.top), ["1 P1 1 you"]);
    assert_eq!(one.get::<Board>("/api/boards/drift").await.unwrap().players, 0);

    one.secret = None;
    assert_eq!(lines(&one.board(None).await.top), ["1 P2 3", "2 P1 3"]);
    let run = one.get(&format!("/api/runs/{}", board.top[0].run)).await;
    assert_eq!(run, Ok(Run { name: "P2".into(), score: 3, replay: best.to_code() }));
}

#[tokio::test]
async fn a_large_board_shows_the_top_the_neighbours_its_pages_and_a_flock() {
    let game = Game::start().await;
    let mut runs = Vec::new();
    for number in 1..=200 {
        runs.push(game.play(&mut game.player(number).await, Some(TODAY), 1).await.0);
    }
    let board = game.visitor(120).board(None).await;
    assert_eq!((board.players, board.top.len()), (200, 10));
    let ranks = |rows: Vec<Row>| rows.iter().map(|row| row.rank).collect::<Vec<_>>();
    assert_eq!(lines(&board.near_caller[2..5]), ["119 P119 1", "120 P120 1 you", "121 P121 1"]);
    assert_eq!(board.tied_below, 190);
    assert_eq!(ranks(board.near_caller), [117, 118, 119, 120, 121, 122, 123]);
    assert_eq!(ranks(game.visitor(9).board(None).await.near_caller), [11, 12]);
    assert_eq!(ranks(game.visitor(200).board(None).await.near_caller), [197, 198, 199, 200]);

    for (after, expected) in
        [(0, 1..51), (10, 11..61), (100, 101..151), (199, 200..201), (200, 0..0), (u32::MAX, 0..0)]
    {
        let row = |rank| Row {
            rank,
            name: format!("P{rank}"),
            score: 1,
            run: rank.into(),
            you: rank == 120,
        };
        let page = Board {
            players: 200,
            top: expected.map(row).collect(),
            near_caller: vec![],
            tied_below: 0,
            claim: None,
        };
        for query in [format!("after={after}"), format!("day={TODAY}&after={after}")] {
            let path = format!("/api/boards/classic?{query}");
            assert_eq!(game.visitor(120).get(&path).await.as_ref(), Ok(&page), "{query}");
        }
    }

    for (caller, expected) in [
        (120, (1..=20).chain(80..=119).chain(121..=160).collect::<Vec<_>>()),
        (1, (2..=101).collect()),
        (999, (1..=20).chain(121..=200).collect()),
    ] {
        let flock: Flock = game.visitor(caller).get("/api/flocks/classic").await.unwrap();
        let run = |rank: u32| {
            let replay = runs[rank as usize - 1].to_code();
            FlockRun { rank, name: format!("P{rank}"), score: 1, replay }
        };
        assert_eq!(flock, Flock { players: 200, runs: expected.into_iter().map(run).collect() });
    }
}

#[tokio::test]
async fn the_longest_runs_are_left_out_of_a_flock_that_would_be_too_large() {
    let game = Game::start().await;
    for number in 1..=3 {
        game.play(&mut game.player(number).await, Some(TODAY), number as u32).await;
    }
    // As long as the codes of runs of many hours.
    let db = rusqlite::Connection::open(game.data.path().join("wingbeat.db")).unwrap();
    db.execute("UPDATE runs SET code = hex(zeroblob(50000))", []).unwrap();
    let flock: Flock = game.visitor(9).get("/api/flocks/classic").await.unwrap();
    assert_eq!(flock.runs.iter().map(|run| run.score).collect::<Vec<_>>(), [2, 1]);
}

#[tokio::test]
async fn a_flock_is_compressed_for_a_client_that_takes_it() {
    let game = Game::start().await;
    for number in 1..=30 {
        game.play(&mut game.player(number).await, Some(TODAY), 30).await;
    }
    let mut client = game.visitor(0);
    let plain = client.send("GET", "/api/flocks/classic", vec![]).await.unwrap().into_body();
    for (accepted, encoding) in [("gzip, deflate, br", "br"), ("br;q=0.5, gzip", "gzip")] {
        client.headers = vec![("accept-encoding", accepted.into())];
        let reply = client.send("GET", "/api/flocks/classic", vec![]).await.unwrap();
        assert_eq!(reply.headers()["content-encoding"], encoding);
        let (body, mut decoded) = (&reply.body()[..], Vec::new());
        let read = match encoding {
            "br" => BrotliDecoder::new(body).read_to_end(&mut decoded).await,
            _ => GzipDecoder::new(body).read_to_end(&mut decoded).await,
        };
        assert!(read.is_ok() && decoded == plain, "{encoding}");
        assert!(body.len() < plain.len() * 3 / 4, "{encoding}: {} of {}", body.len(), plain.len());
    }
}

#[tokio::test]
async fn players_rename_themselves_and_delete_their_data() {
    let game = Game::start().await;
    let (mut one, mut two) = (game.player(1).await, game.player(2).await);
    let (run, _) = game.play(&mut one, Some(TODAY), 12).await;
    game.play(&mut two, Some(TODAY), 1).await;

    assert_eq!(flock_names(&mut two).await, ["P1"]);
    let name = "<b>'); DROP--\"小";
    assert_eq!(one.set_name(&format!(" {name}\n")).await, Ok(Player { id: 1, name: name.into() }));
    assert_eq!(one.set_name("a\u{202E}b").await, Err(Reason::NameDirection));
    assert_eq!(two.board(None).await.top[0].name, name);
    assert_eq!(flock_names(&mut two).await, [name]);

    for _ in 0..2 {
        assert_eq!(one.delete().await, Ok(()));
    }
    assert_eq!(one.get::<Player>("/api/player").await, Err(Reason::NameNeeded));
    assert_eq!(flock_names(&mut two).await, [""; 0]);
    assert_eq!(two.get::<Run>("/api/runs/1").await, Err(Reason::NotFound));
    for day in [None, Some(TODAY)] {
        assert_eq!(lines(&two.board(day).await.top), ["1 P2 1 you"]);
    }

    let file = std::fs::read(game.stop().await.path().join("wingbeat.db")).unwrap();
    let file = String::from_utf8_lossy(&file);
    assert!(file.contains("P2"));
    for gone in [name, &run.to_code(), &two.secret.unwrap()] {
        assert!(!file.contains(gone), "{gone} is in the file");
    }
}

#[tokio::test]
async fn a_ban_hides_a_player_until_it_is_lifted() {
    let game = Game::start().await;
    let (mut one, mut two) = (game.player(1).await, game.player(2).await);
    game.play(&mut one, None, 1).await;
    let (run, _) = game.play(&mut one, Some(TODAY), 2).await;
    game.play(&mut two, Some(TODAY), 2).await;
    let before = (two.board(None).await, two.board(Some(TODAY)).await);

    let ticket = one.ticket(run.level.physics(), Some(TODAY)).await.unwrap();
    game.admin().ban(1).unwrap();
    assert_eq!(flock_names(&mut two).await, [""; 0]);
    assert_eq!(lines(&two.board(Some(TODAY)).await.top), ["1 P2 2 you"]);
    assert_eq!(two.get::<Run>("/api/runs/1").await, Err(Reason::NotFound));
    assert_eq!(one.get::<Player>("/api/player").await, Err(Reason::Banned));
    assert_eq!(one.ticket(run.level.physics(), None).await, Err(Reason::Banned));
    game.wait(60_000);
    assert_eq!(one.submit(&ticket, &run).await, Err(Reason::Banned));
    assert_eq!(one.set_name("Someone else").await, Err(Reason::Banned));

    game.admin().unban(1).unwrap();
    assert_eq!((two.board(None).await, two.board(Some(TODAY)).await), before);
    assert!(matches!(game.admin().ban(3), Err(StoreError::NoSuchPlayer(3))));
}

#[tokio::test]
async fn deleting_ones_data_does_not_lift_a_ban() {
    let game = Game::start().await;
    let mut one = game.player(1).await;
    game.play(&mut one, None, 1).await;
    game.admin().ban(1).unwrap();
    one.delete().await.unwrap();
    assert_eq!(one.set_name("Back").await, Err(Reason::Banned));

    let filter = PlayerFilter { name: String::new(), banned_only: true, limit: 9 };
    let kept = game.admin().players(&filter).unwrap().remove(0);
    assert_eq!((kept.name.as_str(), kept.best), ("", vec![None; 3]));
    game.admin().unban(1).unwrap();
    assert_eq!(one.set_name("Back").await.unwrap().id, 2);
}
