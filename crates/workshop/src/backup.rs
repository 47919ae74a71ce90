//! What the private theme zip holds beside the theme: the whole draft, with every course and each
//! picture as it was before cropping. Only the studio reads it.

use crate::file_store::{FileStore, fingerprint};
use crate::theme_files::ThemeFiles;
use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use wingbeat_draft::{CourseId, Draft, DraftCourse};
use wingbeat_scene::art::slot;
use wingbeat_site::{Bundle, File};

const PATH: &str = "studio-draft.json";
/// Earlier releases kept only the courses, in this file.
const COURSES_PATH: &str = "studio-courses.json";
/// Of either file.
const VERSION: u64 = 1;
/// Several times what the editor can fill.
const MOST_BYTES: usize = 4 << 20;

#[derive(Serialize, Deserialize)]
pub struct Backup {
    version: u64,
    draft: Draft,
    /// The path of each of the draft's files, by its id.
    originals: BTreeMap<String, String>,
    /// Of each of the theme's files, by its path, to notice changes made outside the studio.
    fingerprints: BTreeMap<String, String>,
    /// The courses that `theme.toml` lists.
    listed_courses: Vec<CourseId>,
}

#[derive(Deserialize)]
struct CoursesFile {
    courses: Vec<DraftCourse>,
}

impl Backup {
    /// The files of the private zip.
    pub fn write(draft: &Draft, theme: ThemeFiles, store: &FileStore) -> Result<Vec<File>> {
        let listed_courses = theme.listed_courses.clone();
        let mut files = theme.into_files();
        let fingerprints = files.iter().map(|it| (it.path.clone(), it.fingerprint())).collect();
        let mut originals = BTreeMap::new();
        for upload in draft.files() {
            let Ok(bytes) = store.get(upload) else { continue };
            let copy = files.iter().find(|file| file.bytes == bytes).map(|file| file.path.clone());
            let path = copy.unwrap_or_else(|| {
                let path = format!("originals/{}", upload.id);
                files.push(File { path: path.clone(), bytes: bytes.into() });
                path
            });
            originals.insert(upload.id.clone(), path);
        }
        let backup = Backup {
            version: VERSION,
            draft: draft.clone(),
            originals,
            fingerprints,
            listed_courses,
        };
        files.push(File { path: PATH.into(), bytes: serde_json::to_vec(&backup)? });
        Ok(files)
    }

    pub fn read(bundle: &Bundle) -> Result<Option<Backup>> {
        let Ok(file) = bundle.file(PATH) else { return Ok(None) };
        let backup: Backup = parse(file).context(PATH)?;
        check_courses(&backup.draft.courses).context(PATH)?;
        for name in backup.draft.art.keys() {
            slot(name).with_context(|| format!("{PATH}: there is no picture called {name:?}"))?;
        }
        Ok(Some(backup))
    }

    /// The draft exactly as it was, unless the zip has been changed since.
    pub fn restore(&self, bundle: &Bundle, store: &mut FileStore) -> Option<Draft> {
        let unchanged = |path: &str, expected: &str| {
            bundle.file(path).ok().filter(|bytes| fingerprint(bytes) == expected)
        };
        for (path, expected) in &self.fingerprints {
            unchanged(path, expected)?;
        }
        for (id, path) in &self.originals {
            let (expected, ending) = id.split_once('.')?;
            store.put("", ending, unchanged(path, expected)?.into());
        }
        Some(self.draft.clone())
    }

    /// `journey` is what `theme.toml` now lists.
    pub fn courses(self, journey: Vec<DraftCourse>) -> Vec<DraftCourse> {
        join(journey, self.draft.courses, |course| self.listed_courses.contains(&course.id))
    }
}

/// The same for a zip with no backup, which may have an earlier release's file of courses.
pub fn earlier_courses(bundle: &Bundle, journey: Vec<DraftCourse>) -> Result<Vec<DraftCourse>> {
    let Ok(file) = bundle.file(COURSES_PATH) else { return Ok(journey) };
    let CoursesFile { courses } = parse(file).context(COURSES_PATH)?;
    check_courses(&courses).context(COURSES_PATH)?;
    let listed = Vec::from_iter(courses.iter().filter(|course| course.is_in_journey));
    let is_as_listed = |(own, level): (&&DraftCourse, &DraftCourse)| {
        own.blueprint.build() == level.blueprint.build()
            && ["", &level.name].contains(&own.name.trim())
    };
    if listed.len() == journey.len() && listed.iter().zip(&journey).all(is_as_listed) {
        return Ok(courses);
    }
    Ok(join(journey, courses, |course| course.is_in_journey))
}

/// The Journey with its makers' finishes, and then the saved courses that it never had.
fn join(
    mut journey: Vec<DraftCourse>,
    saved: Vec<DraftCourse>,
    was_listed: impl Fn(&DraftCourse) -> bool,
) -> Vec<DraftCourse> {
    let (listed, others): (Vec<_>, Vec<_>) = saved.into_iter().partition(was_listed);
    for course in &mut journey {
        if let Some(saved) = listed.iter().find(|saved| saved.flight() == course.flight()) {
            course.keep_finish_of(saved);
        }
    }
    journey.extend(others);
    journey
}

fn parse<T: DeserializeOwned>(file: &[u8]) -> Result<T> {
    ensure!(file.len() <= MOST_BYTES, "it is over {} MiB", MOST_BYTES >> 20);
    let file: Value = serde_json::from_slice(file)?;
    let version = file["version"].as_u64().context("it has no version")?;
    ensure!(version <= VERSION, "it is from a newer Wingbeat");
    Ok(serde_json::from_value(file)?)
}

fn check_courses(courses: &[DraftCourse]) -> Result<()> {
    for flaw in courses.iter().filter_map(|course| course.blueprint.build().err()) {
        // The editor marks a piece that is wrong, and has no way to show any other flaw.
        ensure!(flaw.piece.is_some(), flaw);
    }
    Ok(())
}
