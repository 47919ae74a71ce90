//! `host/`: events, kiosks, players and word lists, for whoever has the server's key.

mod actions;

mod api;
mod listing;
mod model;
mod update;
mod view;

pub use actions::PageAction;
pub use listing::Listing;
pub use model::{HostPage, Locale};

pub use view::{ChangeRow, EventRow, PageDialogView, PageView, PlayerRow};
