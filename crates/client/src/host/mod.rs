//! What only hosts download: the screens of a room, a board and a kiosk, and the host's page.
//!
//! [`HostScreen`] and [`HostPage`] are models like the player's, with the same events and effects.

mod api;
mod board;
mod invitation;
mod keys;
mod kiosk;
mod page;
mod polling;
mod projector;
mod screen;

pub use api::Purpose;
pub use board::BoardView;
pub use invitation::{InvitationView, QrCode};
pub use kiosk::{KioskAction, KioskView};
pub use page::{
    ChangeRow, EventRow, HostPage, Listing, Locale, PageAction, PageDialogView, PageView, PlayerRow,
};
pub use projector::{
    BigRow, PodiumStep, ProjectorAction, ProjectorDialog, ProjectorView, RoundKind,
};
pub(crate) use screen::is_screen;
pub use screen::{HostScreen, RoleView, ScreenView};

/// A control of a host's.
#[derive(Clone, Debug, PartialEq)]
pub enum HostAction {
    /// On `?screen=room`.
    Room(ProjectorAction),
    /// On `?kiosk`.
    Kiosk(KioskAction),
    /// On `host/`.
    Page(PageAction),
    /// Shows another of the server's addresses, if it has several.
    NextAddress,
}
