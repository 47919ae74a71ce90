//! The studio as one model that knows no browser, made as `wingbeat-client` is: the page gives the
//! [`Studio`] each [`Event`], shows its [`View`] and carries out the [`Effect`]s that come back.
//!
//! An action only changes the draft. What the preview must show, and what the workshop must do
//! next, are then worked out from that, so Undo and a reload need no code of their own for either.
//!
//! Each tab has a module with its state, its actions and its view, and knows nothing of the
//! [`Studio`]. `update` and `results` join them.

pub mod art;
pub mod course;
mod effect;
mod event;
pub mod game;
mod history;
mod import;
mod incoming;
pub mod input;
mod jobs;
pub mod look;
mod names;
mod notices;
mod preview;
mod rebase;
mod results;
mod saved;
pub mod sounds;
mod studio;
mod tab;
mod update;
mod view;

pub use effect::{Effect, JobRequest};
pub use event::{Action, Event};
pub use incoming::IncomingFile;
pub use names::name_of;
pub use notices::Notice;
pub use studio::Studio;
pub use tab::{Tab, Tile};
pub use view::{DownloadView, Panel, View};
