//! All that the first flap needs. The [`Starter`](crate::Starter) is little more than this, and the
//! whole [`Client`](crate::Client) is built on it.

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

pub(crate) use attempt::{Attempt, Earned, RunProgress, RunTracker};
pub use effect::{EmbedderMessage, PlayfieldEffect};
pub(crate) use input::Intent;
pub use input::{Button, DOUBLE_TAP, Focus, Input, KeyPress, System, Touch};
pub use language::FALLBACK_LANGUAGE;
pub use model::Launch;
pub(crate) use model::{Playfield, PlayfieldHandover};
pub(crate) use options::{Options, value_of};
pub use save::Save;
pub use settings::Settings;
pub(crate) use status::Status;
pub use status::{Mode, PlayfieldView};
pub(crate) use uncounted::UncountedRun;
