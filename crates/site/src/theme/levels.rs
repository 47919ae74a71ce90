//! The levels that a theme brings as its Journey.

use anyhow::{Context, Result, ensure};
use toml::Value;
use wingbeat_draft::MAX_NAME_CHARS;
use wingbeat_journey::{LevelId, parse_level_strictly};
use wingbeat_sim::{Effort, Level, MAX_LEVEL_FILE_LEN, PIXEL, Replay, solve_level};

use super::folder::Folder;
use super::memo::Memo;
use super::values::{known, line, with_path};

#[derive(Clone)]
pub struct OwnLevel {
    pub name: String,
    /// The autopilot's, which shows a stuck player the way.
    pub run: Replay,
    /// About a sky or scenery that the game doesn't have. Stored themes may name one.
    pub warning: Option<String>,
}

pub fn read(folder: &Folder, list: &Value, memo: &mut Memo) -> Result<Vec<OwnLevel>> {
    let list = list.as_array().context("each level starts with [[levels]]")?;
    ensure!(list.len() <= LevelId::COUNT, "a Journey has at most {} levels", LevelId::COUNT);
    let mut levels: Vec<OwnLevel> = Vec::new();
    for (number, entry) in (1..).zip(list) {
        let level = read_one(folder, entry, memo).with_context(|| format!("number {number}"))?;
        // A run's level says where on the map it belongs.
        let is_new = levels.iter().all(|earlier| earlier.run.level != level.run.level);
        ensure!(is_new, "{:?} is the same course as an earlier level", level.name);
        levels.push(level);
    }
    Ok(levels)
}

/// Reads a level's file, in UTF-8 or whatever a byte order mark says.
pub fn parse_level(bytes: &[u8]) -> Result<Level> {
    Ok(encoding_rs::UTF_8.decode(bytes).0.parse()?)
}

fn read_one(folder: &Folder, entry: &Value, memo: &mut Memo) -> Result<OwnLevel> {
    for key in entry.as_table().into_iter().flat_map(|table| table.keys()) {
        known(key, &["name", "file"]).with_context(|| key.escape_debug().to_string())?;
    }
    let (name, file) =
        entry.get("name").zip(entry.get("file")).context("it needs a name and a file")?;
    let (run, warning) = with_path(file, |path| {
        let bytes = folder.read(path, MAX_LEVEL_FILE_LEN as u64)?;
        let mistake = parse_level_strictly(&encoding_rs::UTF_8.decode(&bytes).0).err();
        let warning = mistake.map(|it| format!("{}: {it}", folder.origin(&["levels"], path)));
        Ok((memo.finishing_run(bytes)?, warning))
    })?;
    Ok(OwnLevel { name: line(name, MAX_NAME_CHARS).context("name")?, run, warning })
}

impl Memo {
    /// The autopilot's run on the level in this file, or why there is none.
    pub fn finishing_run(&mut self, file: Vec<u8>) -> Result<Replay> {
        let run = self.runs.get("", file, |file| {
            let level = parse_level(file)?;
            let finishes = |run: &Replay| run.level == level && run.fly().has_finished();
            let stored = self.stored_runs.iter().find(|run| finishes(run)).cloned();
            let quick =
                stored.or_else(|| Some(solve_level(&level, Effort::Bounded)).filter(finishes));
            Ok(quick.unwrap_or_else(|| solve_level(&level, Effort::Full)))
        })?;
        let end = run.fly();
        let x = end.hurtbox().right / PIXEL;
        ensure!(
            end.has_finished(),
            "it can't be finished: the autopilot got no further than x = {x}"
        );
        Ok(run)
    }
}
