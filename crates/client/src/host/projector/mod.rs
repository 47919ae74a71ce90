//! `?screen=room`: a room on a big screen, from which its host runs it.

mod broadcast;
mod controls;
mod ended;
mod model;
mod view;

pub use controls::{ProjectorAction, ProjectorDialog, RoundKind};
pub use model::Projector;
pub use view::{BigRow, PodiumStep, ProjectorView};
