use crate::client::secret;
use crate::harness::{Game, HOUR, MIDNIGHT, TODAY, length};
use serde_json::json;
use std::collections::BTreeSet;
use wingbeat_protocol::*;
use wingbeat_sim::Ruleset::{Breeze, Classic, Drift};
use wingbeat_sim::{Effort, Level, Replay, daily_seed, solve, solve_level};

#[tokio::test]
async fn breeze_has_boards_of_its_own_and_a_level_with_its_physics_has_none() {
    let game = Game::start().await;
    let mut ada = game.visitor(1);
    ada.set_name("Ada").await.unwrap();
    let ticket = ada.ticket(Breeze, Some(TODAY)).await.unwrap();
    let run = solve(Breeze, ticket.seed, 4).unwrap();
    game.wait(length(&run));
    let level: Level =
        "par = 9\nfinish = 500\ncourse = [{ pipe = 300, gap = [0, 440] }]".parse().unwrap();
    assert_eq!(
        ada.submit(&ticket, &solve_level(&level, Effort::Bounded)).await,
        Err(Reason::CourseNotIssued)
    );
    let receipt = ada.submit(&ticket, &run).await.unwrap();
    assert_eq!((receipt.score, receipt.daily.map(|daily| daily.rank)), (4, Some(1)));
    assert_eq!(ada.board(None).await.players, 0, "Classic's board");
}

#[tokio::test]
async fn a_run_flown_before_picking_a_name_counts_once_after() {
    let game = Game::start().await;
    let mut ada = game.visitor(1);
    let ticket = ada.ticket(Classic, None).await.unwrap();
    let run = solve(Classic, ticket.seed, 1).unwrap();
    game.wait(length(&run));
    assert_eq!(ada.submit(&ticket, &run).await, Err(Reason::NameNeeded));
    assert_eq!(ada.board(None).await.players, 0);

    ada.set_name("Ada").await.unwrap();
    let all_time = Placing { rank: 1, players: 1, best: 1, this_run: true };
    let receipt = Ok(Receipt { score: 1, all_time, daily: None, events: vec![] });
    let mut second_tab = game.visitor(1);
    let at_once = tokio::join!(ada.submit(&ticket, &run), second_tab.submit(&ticket, &run));
    assert_eq!(at_once, (receipt.clone(), receipt.clone()));
    assert_eq!(ada.submit(&ticket, &run).await, receipt);
    let row = Row { rank: 1, name: "Ada".into(), score: 1, run: 1, you: true };
    assert_eq!(
        ada.board(None).await,
        Board { players: 1, top: vec![row], near_caller: vec![], tied_below: 0, claim: None }
    );
}

#[tokio::test]
async fn each_bad_run_is_refused_with_its_reason() {
    let game = Game::start().await;
    let (mut ada, mut bo) = (game.player(1).await, game.player(2).await);
    let ticket = ada.ticket(Classic, None).await.unwrap();
    let run = solve(Classic, ticket.seed, 3).unwrap();

    game.wait(length(&run) - 20);
    assert_eq!(ada.submit(&ticket, &run).await, Err(Reason::TooFast));
    game.wait(HOUR);
    assert_eq!(bo.submit(&ticket, &run).await, Err(Reason::AnotherPlayersRun));
    let mut practice = run.clone();
    practice.practice = true;
    for (run, reason) in [
        (practice, Reason::PracticeRun),
        (Replay::new(run.level.clone(), vec![0]), Reason::NoScore),
        (solve(Classic, ticket.seed + 1, 3).unwrap(), Reason::CourseNotIssued),
        (solve(Drift, ticket.seed, 3).unwrap(), Reason::CourseNotIssued),
    ] {
        assert_eq!(ada.submit(&ticket, &run).await, Err(reason));
    }

    let elsewhere = Game::start().await.visitor(1).ticket(Classic, Some(TODAY)).await.unwrap();
    let daily = solve(Classic, elsewhere.seed, 3).unwrap();
    assert_eq!(ada.submit(&elsewhere, &daily).await, Err(Reason::CourseNotIssued));
    for (body, reason) in [
        (json!({"ticket": "", "replay": run.to_code()}), Reason::CourseNotIssued),
        (json!({"ticket": ticket.token, "replay": run.to_code()[..9]}), Reason::BadReplay),
        (json!({"ticket": ticket.token, "score": 999}), Reason::Malformed),
    ] {
        assert_eq!(ada.call::<Receipt>("POST", "/api/runs", Some(body)).await, Err(reason));
    }

    game.wait(47 * HOUR + 21);
    assert_eq!(ada.submit(&ticket, &run).await, Err(Reason::TicketExpired));
    assert_eq!(ada.board(None).await.players, 0);
    game.set_time(ticket.expires + length(&run));
    assert_eq!(ada.submit(&ticket, &run).await.unwrap().score, 3);
}

#[tokio::test]
async fn a_daily_run_belongs_to_the_day_on_which_it_began() {
    let game = Game::start().await;
    let mut ada = game.player(1).await;
    game.set_time(MIDNIGHT - 1000);
    let (run, receipt) = game.play(&mut ada, Some(TODAY), 5).await;
    assert_eq!(run.level.seed().unwrap(), daily_seed(Classic, TODAY));
    assert_eq!(receipt.daily, Some(receipt.all_time));
    assert_eq!(ada.board(Some(TODAY)).await.players, 1);
    assert_eq!(ada.board(Some(TODAY + 1)).await.players, 0);
    for day in [TODAY, TODAY + 3, u32::MAX] {
        assert_eq!(ada.ticket(Classic, Some(day)).await, Err(Reason::WrongDay));
    }
}

#[tokio::test]
async fn tomorrows_ticket_opens_at_midnight_and_closes_an_hour_after_its_day() {
    let game = Game::start().await;
    let mut ada = game.player(1).await;
    let ticket = ada.ticket(Drift, Some(TODAY + 1)).await.unwrap();
    let run = solve(Drift, ticket.seed, 2).unwrap();
    // Flown by a device whose clock is hours ahead, and by one that is only seconds ahead.
    for now in [MIDNIGHT - 3 * HOUR, MIDNIGHT + 1000] {
        game.set_time(now);
        assert_eq!(ada.submit(&ticket, &run).await, Err(Reason::WrongDay));
    }
    let fetched_on_its_day = ada.ticket(Drift, Some(TODAY + 1)).await.unwrap();
    assert_eq!(ada.submit(&fetched_on_its_day, &run).await, Err(Reason::TooFast));
    game.set_time(MIDNIGHT + 25 * HOUR + length(&run) + 1);
    assert_eq!(ada.submit(&ticket, &run).await, Err(Reason::TicketExpired));
    game.set_time(MIDNIGHT + length(&run));
    assert_eq!(ada.submit(&ticket, &run).await.unwrap().score, 2);
}

#[tokio::test]
async fn courses_come_in_batches() {
    let game = Game::start().await;
    let mut ada = game.visitor(1);
    let mut ask = async |count: u32| {
        let request = json!({"ruleset": "drift", "count": count});
        ada.call::<Tickets>("POST", "/api/tickets", Some(request)).await
    };
    let seeds: BTreeSet<u64> = ask(20).await.unwrap().tickets.iter().map(|one| one.seed).collect();
    assert_eq!(seeds.len(), 20);
    assert!(seeds.iter().all(|&seed| seed < 1 << 48));
    assert_eq!(ask(0).await, Err(Reason::Malformed));
    assert_eq!(ask(21).await, Err(Reason::Malformed));
}

#[tokio::test]
async fn a_missing_or_weak_secret_is_refused() {
    let game = Game::start().await;
    let mut ada = game.visitor(1);
    for secret in [None, Some("short".into()), Some("?".repeat(32)), Some("a".repeat(129))] {
        ada.secret = secret;
        assert_eq!(ada.ticket(Classic, None).await, Err(Reason::BadSecret));
        assert_eq!(ada.set_name("Ada").await, Err(Reason::BadSecret));
    }
}

#[tokio::test]
async fn the_secrets_own_header_leaves_authorization_to_a_proxy() {
    let game = Game::start().await;
    let mut client = game.player(1).await;
    game.player(2).await;
    client.secret = None;
    let basic = ("authorization", "Basic dXNlcjpwYXNz".to_string());
    let bearer = |secret: String| ("authorization", format!("Bearer {secret}"));
    let own = |secret: String| ("wingbeat-secret", secret);
    for (headers, expected) in [
        (vec![own(secret(1)), basic.clone()], Ok(1)),
        (vec![own(secret(1)), bearer(secret(2))], Ok(1)),
        (vec![own(secret(1)), bearer("a proxy's".into())], Ok(1)),
        (vec![own("short".into()), bearer(secret(2))], Err(Reason::BadSecret)),
        (vec![bearer(secret(2))], Err(Reason::BadSecret)),
        (vec![basic.clone()], Err(Reason::BadSecret)),
    ] {
        client.headers = headers;
        let id = client.get::<Player>("/api/player").await.map(|player| player.id);
        assert_eq!(id, expected, "{:?}", client.headers);
    }
    client.headers = vec![basic];
    assert!(client.get::<Board>("/api/boards/classic").await.is_ok());
}
