//! How many runs are checked and stored in a second.

use crate::client::{Client, secret};
use crate::{Process, percentiles, pilot};
use futures_util::future::join_all;
use std::time::Duration;
use tokio::time::{Instant, sleep_until};
use wingbeat_protocol::{Receipt, Submission, TicketRequest, Tickets};
use wingbeat_sim::Ruleset::Classic;

const CONNECTIONS: usize = 100;
const RUNS_PER_CONNECTION: usize = 100;
const PIPES: u32 = 50;
const DAY_MS: u64 = 86_400_000;

/// Each run is another player's first, so each one also takes a place on the boards.
pub struct Runs {
    random: Vec<(String, Submission)>,
    daily: Vec<(String, Submission)>,
    acceptable_from: Instant,
}

pub async fn prepare(server: &Process) -> Runs {
    let request = TicketRequest { ruleset: Classic, day: None, count: None };
    let mut client = Client::new(server.address, 0);
    let reply: Tickets = client.call("POST", "/api/tickets", Some(request)).await.unwrap();
    let today = (reply.now / DAY_MS) as u32;
    let random = fly(server, 0, None).await;
    let daily = fly(server, random.len(), Some(today)).await;
    let longest = pilot::fly(Classic, 0, PIPES + 1, 0).fly().tick();
    let acceptable_from = Instant::now() + Duration::from_millis(Classic.rules().millis(longest));
    Runs { random, daily, acceptable_from }
}

async fn fly(server: &Process, first: usize, day: Option<u32>) -> Vec<(String, Submission)> {
    let connection = async |index: usize| {
        let (mut client, mut runs) = (Client::new(server.address, 0), Vec::new());
        for player in (first + index * RUNS_PER_CONNECTION..).take(RUNS_PER_CONNECTION) {
            client.secret = Some(secret(player));
            client.set_name(&format!("Player {player}")).await.unwrap();
            let ticket = client.ticket(Classic, day).await.unwrap();
            let replay = pilot::fly(Classic, ticket.seed, PIPES, player).to_code();
            runs.push((secret(player), Submission { ticket: ticket.token, replay, age: None }));
        }
        runs
    };
    join_all((0..CONNECTIONS).map(connection)).await.concat()
}

pub async fn measure(server: &Process, runs: Runs) {
    sleep_until(runs.acceptable_from).await;
    for (kind, runs) in [("random courses", runs.random), ("the daily course", runs.daily)] {
        let connection = async |runs: &[(String, Submission)]| {
            let (mut client, mut times) = (Client::new(server.address, 0), Vec::new());
            for (secret, run) in runs {
                client.secret = Some(secret.clone());
                let sent = Instant::now();
                match client.call::<Receipt>("POST", "/api/runs", Some(run)).await {
                    Ok(receipt) => {
                        assert!(receipt.score == PIPES && receipt.all_time.this_run);
                        times.push(sent.elapsed());
                    }
                    Err(reason) => panic!("an honest run was refused: {reason:?}"),
                }
            }
            times
        };
        let all = join_all(runs.chunks(RUNS_PER_CONNECTION).map(connection));
        let (times, seconds, cores) = server.watch(all).await;
        let times = times.concat();
        let stored = times.len();
        println!(
            "{stored} runs of {PIPES} pipes on {kind}: {:.0} a second; {}; {cores}",
            stored as f64 / seconds,
            percentiles(times)
        );
    }
}
