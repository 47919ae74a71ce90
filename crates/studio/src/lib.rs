//! The studio as one model that knows no browser, made as `wingbeat-client` is: the page gives the
//! [`Studio`] each [`Event`], shows its [`View`] and carries out the [`Effect`]s that come back.
//!
//! An action only changes the draft. What the preview must show, and what the workshop must do
//! next, are then worked out from that, so Undo and a reload need no code of their own for either.

pub mod art;
pub mod course;
mod event;
pub mod game;
mod history;
mod jobs;
pub mod look;
mod notices;
pub mod sounds;
mod studio;
mod view;

pub use event::{Action, Effect, Event, IncomingFile, JobRequest, Tab};
pub use notices::Notice;
pub use studio::Studio;
pub use view::{Panel, Tile, View, name_of};
