//! What the studio and its workshop both know: the [`Draft`] of a game, and the [`Job`]s that pass
//! between them.
//!
//! The studio is small, and opens at once. All that needs a decoder, the autopilot or the site's
//! builder is the workshop's, which comes later and runs in a worker.

#![warn(missing_docs)]

mod course;
mod draft;
mod job;

pub use course::{CourseId, DraftCourse};
pub use draft::{
    Art, Crop, Draft, MAX_LINE_CHARS, MAX_NAME_CHARS, MAX_TITLE_CHARS, MAX_URL_CHARS, MODES, Upload,
};
pub use job::{AutopilotReport, ErrorKind, Job, JobError, Outcome, ZipKind};
