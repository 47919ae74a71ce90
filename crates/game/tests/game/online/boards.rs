//! Tickets, the outbox, refusals and the daily flock.

use crate::harness::{Memory, Tab, run_of};
use wingbeat_game::messages::{Command, Mode, Notice, Outcome};
use wingbeat_game::online::{
    DailyFlock, Failure, Outbox, UnsentRun, Wallet, retry_delay, short_name,
};
use wingbeat_game::storage::{Document, Stored, Trouble};
use wingbeat_protocol::{Flock, FlockRun, Reason, Submission, Ticket, Tickets};
use wingbeat_sim::Ruleset::{self, Classic, Drift};

const HOUR: u64 = 3_600_000;
const TODAY: u32 = 20_000;
const NOON: u64 = (TODAY as u64 * 24 + 12) * HOUR;

/// Answers each request, as a server whose clock is far from the device's. Random courses count up
/// from `first_seed`, and a daily one's seed is its day. Returns the days asked for.
fn fill(wallet: &mut Wallet, first_seed: u64, now: u64) -> Vec<Option<u32>> {
    let mut asked = Vec::new();
    while let Some(request) = wallet.wanted(Classic, now) {
        let seeds =
            (request.day.map_or(first_seed, u64::from)..).take(request.count.unwrap_or(1).into());
        let ticket = |seed| Ticket { seed, token: format!("for {seed}"), expires: 48 * HOUR };
        wallet.receive(request, Tickets { now: 0, tickets: seeds.map(ticket).collect() }, now);
        asked.push(request.day);
    }
    asked
}

fn lay_out_next(wallet: &mut Wallet) -> u64 {
    let seed = wallet.next_seed(Classic, NOON).unwrap();
    wallet.lay_out(Classic, seed, Mode::Solo);
    seed
}

fn ticket_on_landing(wallet: &mut Wallet, score: u32) -> Option<String> {
    let run = Outcome { replay: run_of(1), mode: Mode::Solo, score, ticks: 1, new_best: false };
    wallet.land(&run).map(|run| run.submission.ticket)
}

#[test]
fn tickets_are_fetched_ahead_for_solo_runs_today_and_tomorrow() {
    let mut wallet = Wallet::default();
    assert_eq!(fill(&mut wallet, 100, NOON), [None, Some(TODAY), Some(TODAY + 1)]);
    assert_eq!(wallet.next_seed(Drift, NOON), None);
    assert_eq!(fill(&mut wallet, 200, NOON + 13 * HOUR), [Some(TODAY + 2)]);
    assert_eq!(wallet.next_seed(Classic, NOON + 48 * HOUR), None);
    assert_eq!(fill(&mut wallet, 200, NOON + 25 * HOUR), [None]);
    assert_eq!(wallet.next_seed(Classic, NOON + 25 * HOUR), Some(200));
}

#[test]
fn no_course_repeats_while_the_server_answers_and_each_run_has_its_ticket() {
    let (mut wallet, mut flown) = (Wallet::default(), Vec::new());
    fill(&mut wallet, 0, NOON);
    for round in 1..100 {
        let seed = lay_out_next(&mut wallet);
        assert!(!flown.contains(&seed));
        flown.push(seed);
        fill(&mut wallet, round * 100, NOON);
        wallet.take_off();
        assert_eq!(ticket_on_landing(&mut wallet, 1), Some(format!("for {seed}")));
    }
}

#[test]
fn a_disowned_ticket_takes_its_fellows_with_it() {
    let mut wallet = Wallet::default();
    fill(&mut wallet, 0, NOON);
    wallet.discard_if_it_holds("from last week");
    assert_eq!(wallet.next_seed(Classic, NOON), Some(0));
    wallet.discard_if_it_holds("for 3");
    assert_eq!(fill(&mut wallet, 100, NOON), [None, Some(TODAY), Some(TODAY + 1)]);
}

#[test]
fn without_the_server_old_courses_come_round_again() {
    let mut wallet = Wallet::default();
    fill(&mut wallet, 0, NOON);
    let flown: Vec<_> = (0..45).map(|_| lay_out_next(&mut wallet)).collect();
    assert_eq!(flown, (0..20).cycle().take(45).collect::<Vec<_>>());
}

#[test]
fn only_a_scoring_run_on_a_ticket_held_at_take_off_is_sent() {
    let mut wallet = Wallet::default();
    let daily = Mode::Daily { day: TODAY };
    wallet.lay_out(Classic, TODAY.into(), daily);
    wallet.take_off();
    fill(&mut wallet, 0, NOON);
    assert_eq!(ticket_on_landing(&mut wallet, 5), None);

    let practice = Mode::Practice { speed_percent: 100 };
    for (seed, mode, score, sent) in [
        (TODAY.into(), daily, 5, true),
        (3, Mode::Solo, 5, true),
        (3, Mode::Solo, 0, false),
        (777, Mode::Solo, 5, false),
        (3, Mode::Challenge, 5, false),
        (3, Mode::Race, 5, false),
        (3, practice, 5, false),
    ] {
        wallet.lay_out(Classic, seed, mode);
        wallet.take_off();
        assert_eq!(
            ticket_on_landing(&mut wallet, score).is_some(),
            sent,
            "{seed} {mode:?} {score}"
        );
    }
}

#[test]
fn an_offered_course_replaces_a_waiting_random_one_but_never_one_in_flight() {
    let seed = |tab: &Tab| {
        tab.last(|notice| if let Notice::Ready { seed, .. } = notice { Some(*seed) } else { None })
    };
    let mut tab = Tab::new();
    tab.press();
    tab.obey(Command::OfferSeed { ruleset: Classic, seed: 500 });
    tab.obey(Command::OfferSeed { ruleset: Classic, seed: 501 });
    tab.press();
    tab.obey(Command::OfferSeed { ruleset: Classic, seed: 502 });
    assert_eq!(tab.fall().replay.seed, 500);
    tab.pass(500.0);
    tab.press();
    assert_eq!(seed(&tab), 502);
}

fn unsent(ruleset: Ruleset, day: Option<u32>, score: u32) -> UnsentRun {
    let submission = Submission { ticket: "a-ticket".into(), replay: "a-code".into() };
    UnsentRun { ruleset, day, score, expires: NOON, submission }
}

fn drain(mut outbox: Outbox, secret: &str) -> Vec<u32> {
    let scores = std::iter::from_fn(|| {
        let run = outbox.first(secret)?.clone();
        outbox.remove(&run);
        Some(run.score)
    });
    scores.collect()
}

#[test]
fn a_better_run_replaces_those_waiting_for_the_same_board() {
    let mut outbox = Outbox::default();
    for (ruleset, day, score) in [
        (Classic, None, 3),
        (Drift, None, 1),
        (Classic, Some(TODAY), 2),
        (Classic, None, 9),
        (Classic, None, 4),
    ] {
        outbox.add("me", unsent(ruleset, day, score), 0);
    }
    assert_eq!(drain(outbox.clone(), "me"), [1, 2, 9, 4]);
    assert!(outbox.is_orphaned("someone else") && !outbox.is_orphaned("me"));
    assert_eq!(drain(outbox, "someone else"), [0; 0]);
}

#[test]
fn a_full_outbox_drops_an_expired_run_and_then_the_lowest() {
    let mut outbox = Outbox::default();
    outbox.add("me", UnsentRun { expires: 5, ..unsent(Classic, None, 1000) }, 0);
    for score in (1..=30).rev() {
        outbox.add("me", unsent(Classic, None, score), 10);
    }
    assert_eq!(drain(outbox, "me"), (12..=30).rev().chain([1]).collect::<Vec<_>>());
}

#[test]
fn two_tabs_share_one_outbox() {
    let memory = Memory::default();
    let [mut one, mut other] = [0, 1].map(|_| Stored::<Outbox>::open(Box::new(memory.clone())));
    one.update(|outbox| outbox.add("me", unsent(Classic, None, 5), 0));
    other.update(|outbox| outbox.add("me", unsent(Drift, None, 6), 0));
    other.update(|outbox| outbox.remove(&unsent(Classic, None, 5)));
    one.refresh();
    assert_eq!(drain(one.get().clone(), "me"), [6]);
}

#[test]
fn version_1_of_the_outbox_is_read_and_a_newer_one_left_alone() {
    let text = include_str!("../../fixtures/outbox-v1.json");
    let outbox = Outbox::parse(text).unwrap();
    let run = UnsentRun { expires: 1_798_246_800_000, ..unsent(Drift, Some(20812), 7) };
    assert_eq!(outbox.first("0123456789abcdef0123456789abcdef"), Some(&run));
    assert_eq!(Outbox::parse(r#"{"version":2}"#), Err(Trouble::TooNew));
}

#[test]
fn only_the_servers_own_final_refusal_ends_the_retries() {
    for (succeeded, body, key, temporary) in [
        (false, "<h1>Bad gateway</h1>", "refusal.unreachable", true),
        (true, "<h1>Sign in to the Wi-Fi</h1>", "refusal.unreachable", true),
        (false, r#"{"reason":"busy","message":""}"#, "refusal.busy", true),
        (false, r#"{"reason":"too_fast","message":""}"#, "refusal.too_fast", false),
        (false, r#"{"reason":"new","message":""}"#, "refusal.unknown", false),
    ] {
        let failure = Failure::or_reply::<Tickets>(succeeded, body).unwrap_err();
        assert_eq!((&*failure.message_key(), failure.is_temporary()), (key, temporary), "{body}");
    }
    assert_eq!(Failure::or_reply(true, ""), Ok(()));
    assert_eq!(
        [1, 2, 3, 9, 99].map(|it| retry_delay(it, 30_000)),
        [250, 500, 1000, 30_000, 30_000]
    );
}

#[test]
fn each_reason_of_the_protocol_has_a_text() {
    let english = include_str!("../../../../../lang/en.toml");
    let english: toml::Table = toml::from_str(english).unwrap();
    let texts = english["refusal"].as_table().unwrap().keys();
    let reasons = texts.map(|key| serde_json::from_value::<Reason>(key.as_str().into()).unwrap());
    // `Unknown` is the last, so its number is the count of the others.
    assert_eq!(reasons.filter(|&it| it != Reason::Unknown).count(), Reason::Unknown as usize);
}

#[test]
fn the_flock_names_its_leader_and_a_tie_goes_to_the_earlier_run() {
    let run =
        |rank, score| FlockRun { rank, name: "Ada".into(), score, replay: run_of(score).to_code() };
    let unreadable = FlockRun { replay: "?".into(), ..run(2, 4) };
    let runs = vec![run(1, 5), unreadable, run(40, 2), run(41, 2)];
    let flock = DailyFlock::new(Flock { players: 90, runs });
    assert_eq!(flock.ghosts.iter().map(|ghost| &*ghost.name).collect::<Vec<_>>(), ["Ada", "", ""]);
    assert_eq!(flock.ghosts[0].flaps, run_of(5).flaps);
    assert_eq!([0, 2, 3, 5, 6].map(|score| flock.place(score)), [4, 4, 2, 2, 1]);
    assert_eq!(flock.size(), 4);
}

#[test]
fn only_a_name_too_wide_for_its_ghost_is_cut_short() {
    let names = ["Thirteen char", "Marguerite de Valois", "飞过一根管道的小鸟", "WWWWWWWWWW"];
    assert_eq!(
        names.map(short_name),
        ["Thirteen char", "Marguerite de…", "飞过一根管道的小…", "WWWWWWWW…"]
    );
}
