//! Play itself, in real time. It knows no browser, menu or record.
//!
//! A [`Clock`] cuts the page's time into [`Span`]s. Each way of being on a course has a type that
//! they advance: a [`Flight`], a [`RaceFlight`], a [`Spectator`], the [`Viewer`] and the title's
//! [`Demo`]. Each reports its [`Happening`]s, and gives the [`Moment`] to draw.

#![warn(missing_docs)]

mod clock;
mod contest;
mod course;
mod demo;
mod flight;
mod flock;
mod guide;
mod happening;
mod medal;
mod moment;
pub mod motion;
pub mod practice;
mod race;
mod run;
mod species;
mod spectator;
mod track;
mod viewer;

pub use clock::{Clock, Millis, Span};
pub use contest::Contest;
pub use course::EndlessCourse;
pub use demo::Demo;
pub use flight::Flight;
pub use flock::{Flock, Ghost, GhostBird, Label};
pub use guide::height_above_aim;
pub use happening::Happening;
pub use medal::Medal;
pub use moment::{Moment, Phase, Pose, Stance, percent_flown};
pub use race::RaceFlight;
pub use run::FALL_BEGINS;
pub use species::Species;
pub use spectator::Spectator;
pub use viewer::Viewer;
