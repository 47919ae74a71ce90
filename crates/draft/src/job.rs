//! The workshop's jobs and their outcomes. Both ends come from one build, so these need no version.

use crate::course::DraftCourse;
use crate::draft::{Art, Draft, Upload};
use serde::{Deserialize, Serialize};
use wingbeat_sim::Blueprint;

/// The first three come with a file, whose name they hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    /// Reads a picture for the slot that is named second.
    TakePicture(String, String),
    /// Reads a file for the sound that is named second.
    TakeSound(String, String),
    /// Reads a zip or a level's file.
    Open(String),
    /// Works out what the preview must change.
    BuildPreview(Box<Draft>),
    /// Lets the autopilot fly a course.
    Check(Blueprint),
    /// Lets it fly one as sparingly as it can, which takes longer.
    CountFewestFlaps(Blueprint),
    /// Outputs the sound of this name: its file, or else the built-in one.
    Hear(String, Option<Upload>),
    /// Outputs a zip.
    Pack(Box<Draft>, ZipKind),
}

/// What a zip holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ZipKind {
    /// The game for a static host. All of it is public, so it holds only what the preview shows.
    Site,
    /// The theme, and the whole draft as its maker's private backup.
    Theme,
}

/// What a job that has worked comes to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    /// From `TakePicture`.
    Picture(Art),
    /// From `TakeSound`.
    Sound(Upload),
    /// From `Open`, for a zip. The draft's id is empty if the zip has none.
    Theme(Box<Draft>),
    /// From `Open`, for a level's file.
    Course(DraftCourse),
    /// From `BuildPreview`, with what had to be left out.
    Preview(Vec<JobError>),
    /// From `Check`.
    Checked(AutopilotReport),
    /// From `CountFewestFlaps`.
    FewestFlaps(Option<u16>),
    /// From `Hear`.
    Playable,
    /// From `Pack`, with the first thing that a backup holds but its theme had to leave out.
    Packed(Option<JobError>),
}

/// How the autopilot fared, in whole pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AutopilotReport {
    /// The middle of the bird, from the start to the end of its flight.
    pub path: Vec<[i32; 2]>,
    /// Whether that end is the finish line.
    pub has_finished: bool,
    /// How often it flapped.
    pub flaps: u16,
    /// The berries that it couldn't take.
    pub missed_berries: u32,
}

/// Why a job, or a part of one, could not be done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JobError {
    /// The kind of thing that is wrong.
    pub kind: ErrorKind,
    /// Its name.
    pub subject: String,
    /// The exact cause, in English.
    pub detail: String,
}

/// What a [`JobError`] is about.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ErrorKind {
    Picture,
    Sound,
    Zip,
    LevelFile,
    Link,
    /// The game's own.
    Address,
    /// One that is in the Journey, and can't be flown to its end.
    Course,
    /// The browser no longer has a file of the draft.
    LostFile,
    /// The theme as a whole.
    Theme,
}
