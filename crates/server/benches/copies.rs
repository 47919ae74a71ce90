//! How often the server takes an honest daily run for a copy, and a copy for an honest run. These
//! are the figures of docs/API.md: `cargo bench -p wingbeat-server --bench copies`.

#[path = "../tests/support/client.rs"]
mod client;
#[path = "../tests/support/crowd.rs"]
mod crowd;
#[path = "../tests/support/folder.rs"]
mod folder;
#[path = "../tests/api/harness.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod harness;
#[path = "../tests/support/pilot.rs"]
mod pilot;

use crowd::{Aim, Crowd};
use futures_util::future::join_all;
use harness::{Game, HOUR, TODAY};
use wingbeat_protocol::Reason;
use wingbeat_sim::{Replay, Ruleset, daily_seed};

const PLAYERS: usize = 10_000;
const ERROR_MS: f64 = 8.0;
const MOST_PIPES: u32 = 50;
const COPIES: usize = 200;
const CONNECTIONS: usize = 100;

/// What a cheat does to another's run.
type Disguise = fn(&Replay) -> Replay;

const DISGUISES: [(&str, Disguise); 4] = [
    ("unchanged", Replay::clone),
    ("every ninth flap moved", |run| pilot::nudged(run, |index| i32::from(index % 9 == 0))),
    ("every flap a tick later", |run| pilot::shifted(run, 1)),
    ("every other flap moved", |run| pilot::nudged(run, |index| i32::from(index % 2 == 0))),
];

#[tokio::main]
async fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let mut day = TODAY;
    for &ruleset in Ruleset::ALL {
        for aim in [Aim::BySight, Aim::ByHeart] {
            day += 1;
            println!("{ruleset}, {aim:?}, a timing error of {ERROR_MS} ms:");
            let crowd = Crowd::new(ruleset, daily_seed(ruleset, day), aim, ERROR_MS, MOST_PIPES);
            measure(&crowd, day).await;
        }
    }
}

async fn measure(crowd: &Crowd, day: u32) {
    let game =
        Game::with(|config| config.limits.players_per_address = 100_000.try_into().unwrap()).await;
    let scoring =
        (0..2 * PLAYERS).map(|player| crowd.run_of(player)).filter(|run| run.fly().score() > 0);
    let runs: Vec<Replay> = scoring.take(PLAYERS).collect();
    assert_eq!(runs.len(), PLAYERS, "too few of the crowd pass a pipe");
    let mut scores: Vec<u32> = runs.iter().map(|run| run.fly().score()).collect();
    scores.sort_unstable();
    let refused = count_refused(&game, day, 0, &runs).await;
    println!("  honest, median score {}: {refused} of {PLAYERS} refused", scores[PLAYERS / 2]);

    // Those worth copying: the best, and the earliest of equals.
    let mut leaders = runs;
    leaders.sort_by_cached_key(|run| std::cmp::Reverse(run.fly().score()));
    for (index, (what, disguise)) in DISGUISES.into_iter().enumerate() {
        // A disguise that costs points is of no use.
        let as_good =
            |run| Some(disguise(run)).filter(|copy| copy.fly().score() >= run.fly().score());
        let copies: Vec<Replay> = leaders[..COPIES].iter().filter_map(as_good).collect();
        let refused = count_refused(&game, day, PLAYERS + index * COPIES, &copies).await;
        println!("  copies, {what}: {refused} of {} refused", copies.len());
    }
}

/// Submits each run as another new player, numbered from `first`.
async fn count_refused(game: &Game, day: u32, first: usize, runs: &[Replay]) -> usize {
    let mut clients: Vec<_> = (0..CONNECTIONS).map(|_| game.visitor(0)).collect();
    let mut refused = 0;
    for (batch, runs) in runs.chunks(CONNECTIONS).enumerate() {
        game.set_time(u64::from(day) * 24 * HOUR);
        let arrivals =
            clients.iter_mut().zip(first + batch * CONNECTIONS..).map(async |(client, player)| {
                client.secret = Some(client::secret(player));
                client.set_name("Pilot").await.unwrap();
                client.ticket(runs[0].level.physics(), Some(day)).await.unwrap()
            });
        let tickets = join_all(arrivals).await;
        game.wait(HOUR);
        let submissions = (clients.iter_mut().zip(&tickets).zip(runs))
            .map(|((client, ticket), run)| client.submit(ticket, run));
        for reason in join_all(submissions).await.into_iter().filter_map(Result::err) {
            assert_eq!(reason, Reason::AnotherPlayersRun);
            refused += 1;
        }
    }
    refused
}
