//! All of a draft's courses, as its zips carry them: also those that are in no Journey, or can't be
//! flown yet, and their makers' runs. Only the studio reads this file.

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use wingbeat_draft::DraftCourse;
use wingbeat_site::{Bundle, File};

const PATH: &str = "studio-courses.json";
const VERSION: u64 = 1;
/// Several times what the editor can fill.
const MOST_BYTES: usize = 4 << 20;

pub fn write(courses: &[DraftCourse]) -> File {
    File {
        path: PATH.into(),
        bytes: json!({ "version": VERSION, "courses": courses }).to_string().into(),
    }
}

/// `journey` is what `theme.toml` lists. If that has been edited since, it holds.
pub fn read(bundle: &Bundle, mut journey: Vec<DraftCourse>) -> Result<Vec<DraftCourse>> {
    let Ok(file) = bundle.file(PATH) else { return Ok(journey) };
    let all = parse(file).context(PATH)?;
    let listed = Vec::from_iter(all.iter().filter(|course| course.is_in_journey));
    let is_as_listed = |(own, level): (&&DraftCourse, &DraftCourse)| {
        own.blueprint.build() == level.blueprint.build()
            && ["", &level.name].contains(&own.name.trim())
    };
    if listed.len() == journey.len() && listed.iter().zip(&journey).all(is_as_listed) {
        return Ok(all);
    }
    journey.extend(all.into_iter().filter(|course| !course.is_in_journey));
    Ok(journey)
}

fn parse(file: &[u8]) -> Result<Vec<DraftCourse>> {
    ensure!(file.len() <= MOST_BYTES, "it is over {} MiB", MOST_BYTES >> 20);
    let mut file: Value = serde_json::from_slice(file)?;
    ensure!(
        file["version"].as_u64().context("it has no version")? <= VERSION,
        "it is from a newer Wingbeat"
    );
    let courses: Vec<DraftCourse> = serde_json::from_value(file["courses"].take())?;
    for flaw in courses.iter().filter_map(|course| course.blueprint.build().err()) {
        // The editor marks a piece that is wrong, and has no way to show any other flaw.
        ensure!(flaw.piece.is_some(), flaw);
    }
    Ok(courses)
}
