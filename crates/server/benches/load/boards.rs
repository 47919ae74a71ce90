//! How long a board with one's own rank takes, as the board grows.

use crate::client::{Client, secret};
use crate::{Process, percentiles};
use futures_util::future::join_all;
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rusqlite::Connection;
use sha2::{Digest, Sha256};
use std::{ops::Range, path::Path, time::Instant};

const CONNECTIONS: u64 = 4;
const REQUESTS_PER_CONNECTION: usize = 2500;

/// Above the numbers of the players who submit runs.
const FIRST_PLAYER: usize = 100_000;

pub async fn measure(server: &Process, data: &Path) {
    let mut filled = 0;
    for players in [100_000, 1_000_000] {
        fill(data, FIRST_PLAYER + filled..FIRST_PLAYER + players).unwrap();
        filled = players;
        let connection = async |index| {
            let mut random = SplitMix64::seed_from_u64(index);
            let (mut client, mut times) = (Client::new(server.address, 0), Vec::new());
            for _ in 0..REQUESTS_PER_CONNECTION {
                client.secret = Some(secret(FIRST_PLAYER + random.next_u64() as usize % players));
                let sent = Instant::now();
                let board = client.board(None).await;
                times.push(sent.elapsed());
                assert_eq!(board.players as usize, players);
                assert!(board.top.iter().chain(&board.around).any(|row| row.you));
            }
            times
        };
        let started = Instant::now();
        let (times, cores) = server.watch(join_all((0..CONNECTIONS).map(connection))).await;
        let times = times.concat();
        println!(
            "a board of {players} players with your own rank: {:.0} a second; {}; {cores}",
            times.len() as f64 / started.elapsed().as_secs_f64(),
            percentiles(times)
        );
    }
    let bytes = std::fs::metadata(data.join("wingbeat.db")).unwrap().len();
    println!("the database has {} MB", bytes / 1_000_000);
}

/// Writes rows straight into the running server's database. Half of the players tie on 1 point, a
/// sixth on 2, and so on up to 10,000.
fn fill(data: &Path, players: Range<usize>) -> rusqlite::Result<()> {
    let db = Connection::open(data.join("wingbeat.db"))?;
    db.execute_batch("PRAGMA cache_size = -500000; PRAGMA temp_store = MEMORY; BEGIN")?;
    let mut add_player =
        db.prepare("INSERT INTO players VALUES (?1, ?2, 'Player ' || ?1, FALSE)")?;
    let mut add_run =
        db.prepare("INSERT INTO runs VALUES (NULL, ?, 0, NULL, ?, hex(zeroblob(20)))")?;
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
