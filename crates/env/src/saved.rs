//! Environments as bytes, which is what Python pickles. Only inputs are kept, as in a replay.

use crate::environment::Environment;
use crate::episode::Episode;
use crate::features::Outlook;
use crate::task::{Split, Task};
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use wingbeat_sim::{DIFFICULTIES, Level, Replay, Ruleset};

const VERSION: u8 = 1;

/// Bytes that [`Environment::save_all`] didn't write.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("this environment is damaged, or was saved by a newer Wingbeat")]
pub struct Unreadable;

#[derive(Serialize, Deserialize)]
enum SavedTask {
    Endless(Ruleset, Split),
    Generated([u8; 2], Split),
    Given(Vec<String>),
}

#[derive(Serialize, Deserialize)]
struct SavedEnvironment {
    seed: u64,
    episode: SavedEpisode,
    previous: Option<SavedEpisode>,
}

#[derive(Serialize, Deserialize)]
struct SavedEpisode {
    level: String,
    flaps: Vec<u32>,
    tick: u32,
}

impl Environment {
    /// There is at least one, and all have the same task.
    pub fn save_all(environments: &[Environment]) -> Vec<u8> {
        let task = match environments[0].task() {
            &Task::Endless(ruleset, split) => SavedTask::Endless(ruleset, split),
            Task::Generated(range, split) => {
                SavedTask::Generated([*range.start(), *range.end()], *split)
            }
            Task::Given(levels) => SavedTask::Given(levels.iter().map(code_of).collect()),
        };
        let saved = Vec::from_iter(environments.iter().map(|it| SavedEnvironment {
            seed: it.seed,
            episode: SavedEpisode::of(&it.episode),
            previous: it.previous.as_ref().map(SavedEpisode::of),
        }));
        postcard::to_allocvec(&(VERSION, task, saved)).expect("all of it can be written")
    }

    /// Reads what [`save_all`](Self::save_all) wrote.
    pub fn restore_all(bytes: &[u8]) -> Result<Vec<Environment>, Unreadable> {
        let [VERSION, content @ ..] = bytes else { return Err(Unreadable) };
        let (task, saved): (SavedTask, Vec<SavedEnvironment>) =
            postcard::from_bytes(content).or(Err(Unreadable))?;
        let task = Arc::new(match task {
            _ if saved.is_empty() => return Err(Unreadable),
            SavedTask::Endless(ruleset, split) => Task::Endless(ruleset, split),
            SavedTask::Generated([least, most], split)
                if least <= most && [least, most].iter().all(|it| DIFFICULTIES.contains(it)) =>
            {
                Task::Generated(least..=most, split)
            }
            SavedTask::Given(codes) if !codes.is_empty() => {
                Task::Given(codes.iter().map(|it| level_in(it)).collect::<Result<_, _>>()?)
            }
            _ => return Err(Unreadable),
        });
        let restore = |SavedEnvironment { seed, episode, previous }| {
            let (episode, previous) =
                (SavedEpisode::restore(episode)?, previous.map(SavedEpisode::restore).transpose()?);
            Ok(Environment {
                episode,
                outlook: Outlook::default(),
                task: task.clone(),
                seed,
                previous,
            })
        };
        saved.into_iter().map(restore).collect()
    }
}

impl SavedEpisode {
    fn of(episode: &Episode) -> SavedEpisode {
        let Replay { level, flaps, .. } = episode.replay();
        SavedEpisode { level: code_of(&level), flaps, tick: episode.world().tick() }
    }

    fn restore(self) -> Result<Episode, Unreadable> {
        let is_in_order = self.flaps.first() == Some(&0) && self.flaps.is_sorted_by(|a, b| a < b);
        let run = Replay::new(level_in(&self.level)?, self.flaps);
        is_in_order.then(|| Episode::resumed(run, self.tick)).ok_or(Unreadable)
    }
}

fn code_of(level: &Level) -> String {
    Replay::new(level.clone(), vec![0]).to_code()
}

fn level_in(code: &str) -> Result<Level, Unreadable> {
    Ok(Replay::from_trusted_code(code).or(Err(Unreadable))?.level)
}
