//! How long a board with one's own rank takes, and a page of it, as the board grows.

use crate::client::{Client, secret};
use crate::{Process, percentiles};
use futures_util::future::join_all;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rusqlite::Connection;
use sha2::{Digest, Sha256};
use std::{ops::Range, path::Path, time::Instant};
use wingbeat_protocol::Board;

const CONNECTIONS: u64 = 4;
const REQUESTS_PER_CONNECTION: usize = 2500;

/// Above the numbers of the players who submit runs.
const FIRST_PLAYER: usize = 100_000;

pub async fn measure(server: &Process, data: &Path) {
    let mut filled = 0;
    for players in [100_000, 1_000_000] {
        fill(data, FIRST_PLAYER + filled..FIRST_PLAYER + players).unwrap();
        filled = players;
        let what = format!("a board of {players} players with your own rank");
        time(server, &what, async |client, random| {
            client.secret = Some(secret(FIRST_PLAYER + random % players));
            let board = client.board(None).await;
            assert_eq!(board.players as usize, players);
            assert!(board.top.iter().chain(&board.near_caller).any(|row| row.you));
        })
        .await;
        time(server, "a page of it, at any depth", async |client, random| {
            let after = random % players;
            let path = format!("/api/boards/classic?after={after}");
            assert_eq!(client.get::<Board>(&path).await.unwrap().top[0].rank as usize, after + 1);
        })
        .await;
    }
    let bytes = std::fs::metadata(data.join("wingbeat.db")).unwrap().len();
    println!("the database has {} MB", bytes / 1_000_000);
}

/// Each request is given a random number.
async fn time(server: &Process, what: &str, request: impl AsyncFn(&mut Client, usize)) {
    let connection = async |index| {
        let mut random = SplitMix64::seed_from_u64(index);
        let (mut client, mut times) = (Client::new(server.address, 0), Vec::new());
        for _ in 0..REQUESTS_PER_CONNECTION {
            let sent = Instant::now();
            request(&mut client, random.next_u64() as usize).await;
            times.push(sent.elapsed());
        }
        times
    };
    let (times, seconds, cores) = server.watch(join_all((0..CONNECTIONS).map(connection))).await;
    let times = times.concat();
    let rate = times.len() as f64 / seconds;
    println!("{what}: {rate:.0} a second; {}; {cores}", percentiles(times));
}

/// Writes rows straight into the running server's database. Half of the players tie on 1 point, a
/// sixth on 2, and so on up to 10,000.
fn fill(data: &Path, players: Range<usize>) -> rusqlite::Result<()> {
    let db = Connection::open(data.join("wingbeat.db"))?;
    db.execute_batch("PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY; BEGIN")?;
    let mut add_player =
        db.prepare("INSERT INTO players (id, secret_hash, name, banned) VALUES (?1, ?2, 'Player ' || ?1, FALSE)")?;
    let mut add_run = db.prepare(
        "INSERT INTO runs (player, ruleset, score, code) VALUES (?, 0, ?, hex(zeroblob(20)))",
    )?;
    // The place is as `Place::new` makes it.
    let mut add_entry =
        db.prepare("INSERT INTO entries VALUES (0, (((1 << 22) - 1 - ?1) << 40) | ?2, ?3, ?2)")?;
    let mut random = SplitMix64::seed_from_u64(players.start as u64);
    for player in players {
        let score = (u32::MAX / random.next_u32().max(1)).min(10_000);
        add_player.execute((player, &Sha256::digest(secret(player))[..]))?;
        let run = add_run.insert((player, score))?;
        add_entry.execute((score, run, player))?;
    }
    db.execute_batch("COMMIT; PRAGMA wal_checkpoint(TRUNCATE)")
}
