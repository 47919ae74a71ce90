//! `?screen=room`: a room on a big screen, from which its host runs it.

mod action;
mod broadcast;
mod controls;
mod ended;
mod formats;
mod model;
mod view;

pub use action::{ProjectorAction, ProjectorDialog, RoundKind};
pub use formats::level_choices;
pub use model::Projector;
pub use view::{BigRow, PodiumStep, ProjectorView};
