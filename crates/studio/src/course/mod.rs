//! The course editor. `editor` has its state, and the other files what can be done in it.

mod actions;
mod autopilot;
mod editor;
mod layout;
mod sliders;
mod starter;
mod strip;
mod trial;
mod view;

pub use actions::CourseAction;
pub(crate) use actions::CourseOutcome;
pub(crate) use autopilot::stale_par_job;
pub(crate) use editor::CourseEditor;
pub use layout::KINDS;
pub use sliders::{Slider, SliderState};
pub use starter::SKIES;
pub(crate) use starter::is_untouched;
pub use strip::StripAction;
pub(crate) use trial::{record_finish, sample_with};
pub use view::{CourseView, PieceView};
