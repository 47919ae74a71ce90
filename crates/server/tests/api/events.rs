//! Events, their kiosks and their export.

use crate::client::{Client, secret};
use crate::harness::{Game, HOUR, MIDNIGHT, TODAY, length};
use crate::pilot;
use wingbeat_protocol::*;
use wingbeat_sim::Replay;
use wingbeat_sim::Ruleset::{Classic, Drift};

pub const NOON: u64 = MIDNIGHT - 12 * HOUR;

/// From an hour after noon on [`TODAY`] until two hours after.
pub fn fair() -> EventPlan {
    EventPlan {
        name: "Fair".into(),
        ruleset: Classic,
        start: "2024-10-04T18:30".into(),
        end: "2024-10-04T19:30".into(),
        time_zone: "Asia/Kolkata".into(),
        prize: "A kite".into(),
        link: "example.org/kite".into(),
        kiosks_only: false,
        tries: 3,
    }
}

pub async fn create(game: &Game, plan: EventPlan) -> Result<Event, Reason> {
    game.host().call("POST", "/api/host/events", Some(plan)).await
}

pub async fn change(game: &Game, plan: EventPlan) -> Result<Event, Reason> {
    game.host().call("PUT", "/api/host/events/1", Some(plan)).await
}

/// As the host's page first tries it.
pub async fn change_exactly(game: &Game, plan: EventPlan) -> Result<Event, Reason> {
    game.host().call("PUT", "/api/host/events/1?exact=true", Some(plan)).await
}

pub async fn open_kiosk(game: &Game) -> Client {
    let kiosk: KioskKey =
        game.host().call("POST", "/api/host/events/1/kiosks", None::<()>).await.unwrap();
    Client::with_key(game.address, &kiosk.key)
}

pub async fn scores(game: &Game) -> Vec<(String, u32)> {
    let board: Board = game.visitor(99).get("/api/events/1/board").await.unwrap();
    board.top.into_iter().map(|row| (row.name, row.score)).collect()
}

pub async fn visit(
    game: &Game,
    kiosk: &mut Client,
    number: usize,
    name: &str,
    pipes: u32,
) -> VisitorRun {
    let ticket = kiosk.ticket(Classic, None).await.unwrap();
    let run = pilot::fly(Classic, ticket.seed, pipes, number);
    game.wait(length(&run));
    let run = Submission { ticket: ticket.token, replay: run.to_code(), age: None };
    VisitorRun { visitor: secret(number), name: name.into(), run, ended: None }
}

pub async fn send(kiosk: &mut Client, run: &VisitorRun) -> Result<Receipt, Reason> {
    kiosk.call("POST", "/api/visitors", Some(run)).await
}

#[tokio::test]
async fn each_players_best_run_within_the_hosts_hours_counts() {
    let game = Game::start().await;
    let event = create(&game, fair()).await.unwrap();
    assert_eq!((event.starts, event.ends), (NOON + HOUR, NOON + 2 * HOUR));
    assert_eq!(event.plan.link, "https://example.org/kite");
    let (mut ada, mut bo) = (game.player(1).await, game.player(2).await);
    assert_eq!(game.play(&mut ada, None, 9).await.1.events, []);

    game.set_time(event.starts);
    assert_eq!(game.play(&mut ada, None, 3).await.1.events[0].placing.rank, 1);
    game.play(&mut ada, None, 2).await;
    game.play(&mut bo, Some(TODAY), 4).await;
    game.set_time(event.ends);
    game.play(&mut ada, None, 12).await;
    assert_eq!(scores(&game).await, [("P2".into(), 4), ("P1".into(), 3)]);
}

#[tokio::test]
async fn visitors_are_players_of_their_own_and_a_run_counts_once_even_after_the_end() {
    let game = Game::start().await;
    let event = create(&game, EventPlan { kiosks_only: true, ..fair() }).await.unwrap();
    game.set_time(event.starts);
    let (mut kiosk, mut unopened) = (open_kiosk(&game).await, game.visitor(50));
    let first = visit(&game, &mut kiosk, 1, "Sam", 5).await;
    let mut second = visit(&game, &mut kiosk, 2, "Sam", 2).await;
    let foreign = visit(&game, &mut unopened, 3, "Cy", 9).await;
    game.play(&mut game.player(4).await, None, 9).await;
    assert_eq!(send(&mut unopened, &foreign).await.unwrap().events, []);
    assert_eq!(send(&mut kiosk, &foreign).await, Err(Reason::AnotherPlayersRun));
    assert_eq!(send(&mut kiosk, &first).await, send(&mut kiosk, &first).await);

    game.wait(5 * HOUR);
    second.run.age = Some(5 * HOUR);
    let rude = VisitorRun { name: "sh1t".into(), ..second.clone() };
    assert_eq!(send(&mut kiosk, &rude).await, Err(Reason::NameRude));
    assert_eq!(send(&mut kiosk, &second).await.unwrap().events[0].placing.rank, 2);
    assert_eq!(scores(&game).await, [("Sam".into(), 5), ("Sam".into(), 2)]);

    game.host().call::<()>("DELETE", "/api/host/kiosks/1", None::<()>).await.unwrap();
    let mut late = visit(&game, &mut kiosk, 5, "Di", 7).await;
    late.run.age = Some(5 * HOUR);
    assert_eq!(send(&mut kiosk, &late).await.unwrap().events, []);
}

#[tokio::test]
async fn a_phone_cannot_date_a_run_back_into_an_event_that_is_over() {
    let game = Game::start().await;
    let event = create(&game, fair()).await.unwrap();
    let mut ada = game.player(1).await;
    let ticket = ada.ticket(Classic, None).await.unwrap();
    game.set_time(event.ends + HOUR / 2);
    let replay = pilot::fly(Classic, ticket.seed, 3, 0).to_code();
    let run = Submission { ticket: ticket.token, replay, age: Some(HOUR) };
    assert_eq!(ada.call::<Receipt>("POST", "/api/runs", Some(run)).await.unwrap().events, []);
}

#[tokio::test]
async fn only_a_rows_player_and_the_host_see_its_claim_code_and_the_export_has_it_all() {
    let game = Game::start().await;
    game.set_time(create(&game, fair()).await.unwrap().starts);
    let mut kiosk = open_kiosk(&game).await;
    for (number, name) in [(1, "=1+1"), (2, "李, 小龍")] {
        let run = visit(&game, &mut kiosk, number, name, 3 - number as u32).await;
        send(&mut kiosk, &run).await.unwrap();
    }
    let claim = game.visitor(1).get::<Board>("/api/events/1/board").await.unwrap().claim.unwrap();
    for mut other in [game.visitor(2), game.visitor(99), kiosk] {
        let reply = other.send("GET", "/api/events/1/board", Vec::new()).await.unwrap();
        assert!(!str::from_utf8(reply.body()).unwrap().contains(&claim));
    }
    let typed = claim.to_lowercase().replace('-', "%20");
    let found: Vec<PlayerLine> =
        game.host().get(&format!("/api/host/players?event=1&find={typed}")).await.unwrap();
    assert_eq!(
        found.iter().map(|it| (&*it.name, it.rank)).collect::<Vec<_>>(),
        [("=1+1", Some(1))]
    );

    let path = "/api/host/export?event=1&address=https://example.org/";
    let reply = game.host().send("GET", path, Vec::new()).await.unwrap();
    let lines: Vec<_> = str::from_utf8(reply.body()).unwrap().lines().collect();
    assert_eq!(lines[0], "\u{FEFF}rank,name,score,local time,claim code,link,ruleset");
    let link =
        lines[1].strip_prefix(&format!("1,'=1+1,2,2024-10-04 18:30:00,{claim},")).expect(lines[1]);
    assert_eq!(Replay::verify(link.trim_end_matches(",classic")).unwrap().1.score(), 2);
    assert!(link.starts_with("https://example.org/#") && lines[2].starts_with("2,\"李, 小龍\",1,"));
}

#[tokio::test]
async fn a_changed_event_is_counted_anew_and_a_bad_one_is_refused_with_its_cause() {
    let game = Game::start().await;
    game.set_time(create(&game, fair()).await.unwrap().starts);
    game.play(&mut game.player(1).await, None, 3).await;
    for (kiosks_only, rows) in [(true, 0), (false, 1)] {
        change(&game, EventPlan { kiosks_only, ..fair() }).await.unwrap();
        assert_eq!(scores(&game).await.len(), rows);
    }
    for (plan, reason) in [
        (EventPlan { ruleset: Drift, ..fair() }, Reason::EventRuleset),
        (EventPlan { name: " ".into(), ..fair() }, Reason::EventName),
        (EventPlan { end: fair().start, ..fair() }, Reason::EventTimes),
        (EventPlan { start: String::new(), ..fair() }, Reason::EventTimes),
        (EventPlan { time_zone: "Mars/Olympus".into(), ..fair() }, Reason::EventTimes),
        (EventPlan { prize: "x".repeat(141), ..fair() }, Reason::EventPrize),
        (EventPlan { link: "javascript:alert(1)".into(), ..fair() }, Reason::EventLink),
        (EventPlan { link: "javascript://%0Aalert(1)".into(), ..fair() }, Reason::EventLink),
    ] {
        assert_eq!(change(&game, plan).await, Err(reason));
    }
    assert_eq!(
        create(&game, EventPlan { name: "FAIR".into(), ..fair() }).await,
        Err(Reason::EventNameTaken)
    );
}

#[tokio::test]
async fn the_board_is_right_for_the_hours_as_they_now_stand() {
    let game = Game::start().await;
    let mut ada = game.player(1).await;
    // At 17:30, 18:30, 19:30 and 20:30 on the event's clocks. Only the first is a personal best.
    for (hour, pipes) in [(0, 9), (1, 5), (2, 3), (3, 7)] {
        game.set_time(NOON + hour * HOUR);
        game.play(&mut ada, None, pipes).await;
    }
    create(&game, fair()).await.unwrap();
    assert_eq!(scores(&game).await, [("P1".into(), 5)]);
    for (start, end, best) in [
        ("18:30", "21:00", Some(7)),
        ("17:00", "21:00", Some(9)),
        ("19:00", "20:00", Some(3)),
        ("19:45", "20:00", None),
    ] {
        let [start, end] = [start, end].map(|time| format!("2024-10-04T{time}"));
        change_exactly(&game, EventPlan { start, end, ..fair() }).await.unwrap();
        assert_eq!(scores(&game).await.first().map(|row| row.1), best);
    }
}

#[tokio::test]
async fn after_a_month_only_runs_within_an_event_are_all_kept_and_the_host_is_told() {
    let game = Game::start().await;
    let (event, mut ada) = (create(&game, fair()).await.unwrap(), game.player(1).await);
    for (time, pipes) in [(NOON, 9), (event.starts, 2), (event.ends, 4)] {
        game.set_time(time);
        game.play(&mut ada, None, pipes).await;
    }
    let game = game.restart_at(NOON + 31 * 24 * HOUR).await;
    let longer = EventPlan { end: "2024-10-04T21:00".into(), ..fair() };
    assert_eq!(change_exactly(&game, longer.clone()).await, Err(Reason::EventRunsMissing));
    change_exactly(&game, EventPlan { prize: "A ball".into(), ..fair() }).await.unwrap();
    change(&game, longer).await.unwrap();
    assert_eq!(scores(&game).await, [("P1".into(), 2)]);
}

#[tokio::test]
async fn a_kiosks_run_counts_after_weeks_whatever_has_happened_to_its_clock() {
    let game = Game::start().await;
    let event = create(&game, EventPlan { kiosks_only: true, ..fair() }).await.unwrap();
    let mut kiosk = open_kiosk(&game).await;
    let (day, ended, outage) = (24 * HOUR, event.starts + HOUR / 2, 20 * 24 * HOUR);
    for (number, (what, earliest, estimate, age)) in [
        ("nothing", ended, ended, Some(outage)),
        ("set back before the run", ended, ended - day, Some(outage)),
        ("set on before the run", ended, ended + day, Some(outage)),
        ("set back after the run", ended, ended, Some(outage - day)),
        ("set on after the run", ended, ended, Some(outage + day)),
        ("reset before the run, and again after", ended, 5000, None),
        ("asleep before the run", NOON, ended, Some(outage)),
        ("asleep before the run, and reset after", NOON, ended, None),
        ("asleep and reset before the run", NOON, 5000, Some(outage)),
    ]
    .into_iter()
    .enumerate()
    {
        game.set_time(NOON);
        let mut visit = visit(&game, &mut kiosk, number, "Sam", 1).await;
        (visit.run.age, visit.ended) = (age, Some(EndTime { earliest, estimate }));
        game.set_time(ended + outage);
        assert_eq!(send(&mut kiosk, &visit).await.unwrap().events.len(), 1, "{what}");
    }
}

#[tokio::test]
async fn a_player_is_shown_each_event_that_is_on_and_their_own_for_longer() {
    let game = Game::start().await;
    game.set_time(create(&game, fair()).await.unwrap().starts);
    create(&game, EventPlan { name: "Other".into(), ruleset: Drift, ..fair() }).await.unwrap();
    let mut ada = game.player(1).await;
    game.play(&mut ada, None, 1).await;
    for expected in [&[(2, false), (1, true)][..], &[(1, true)]] {
        let shown = ada.get::<EventInView>("/api/event").await.unwrap().on_show;
        assert_eq!(Vec::from_iter(shown.iter().map(|it| (it.event.id, it.has_row))), expected);
        game.wait(48 * HOUR);
    }
}

#[tokio::test]
async fn a_banned_visitor_is_still_found_in_their_event() {
    let game = Game::start().await;
    game.set_time(create(&game, fair()).await.unwrap().starts);
    let mut kiosk = open_kiosk(&game).await;
    for (number, name) in [(1, "Sam"), (2, "Di")] {
        let run = visit(&game, &mut kiosk, number, name, 2).await;
        send(&mut kiosk, &run).await.unwrap();
    }
    game.admin().ban(1).unwrap();
    for query in ["event=1", "event=1&find=sam", "banned=true"] {
        let found: Vec<PlayerLine> =
            game.host().get(&format!("/api/host/players?{query}")).await.unwrap();
        let last = found.last().unwrap();
        assert_eq!((&*last.name, last.banned, last.rank, last.score), ("Sam", true, None, Some(2)));
    }
}
