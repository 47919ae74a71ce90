//! All that the first flap needs. The starter is little more than this, and the client and a host's
//! screens are built on it.

mod attempt;
mod cues;
mod effect;
mod input;
mod language;
mod model;
mod options;
mod save;
mod settings;
mod status;
mod toasts;
mod uncounted;

pub use attempt::{Attempt, Earned, RunProgress, RunTracker};
pub use effect::{EmbedderMessage, PlayfieldEffect};
pub use input::Intent;
pub use input::{Button, DOUBLE_TAP, Focus, Input, KeyPress, System, Touch};
pub use language::FALLBACK_LANGUAGE;
pub use model::Launch;
pub use model::{Playfield, PlayfieldHandover};
pub use options::{Options, value_of};
pub use save::Save;
pub use settings::Settings;
pub use status::Status;
pub use status::{Mode, PlayfieldView};
pub use uncounted::UncountedRun;
