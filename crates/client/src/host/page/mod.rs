//! `host/`: events, kiosks, players and word lists, for whoever has the server's key.

mod actions;
mod listing;
mod model;
mod view;

pub use actions::PageAction;
pub use listing::Listing;
pub use model::{HostPage, Locale};
pub(super) use view::timing;
pub use view::{ChangeRow, EventRow, PageDialogView, PageView, PlayerRow};
