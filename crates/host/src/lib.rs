//! What only hosts download: the screens of a room, a board and a kiosk, and the host's page.

mod action;
mod board;
mod invitation;
mod keys;
mod kiosk;
mod page;
mod polling;
mod projector;
mod screen;
mod wording;

pub use action::HostAction;
pub use board::BoardView;
pub use invitation::{InvitationView, QrCode, Reach};
pub use kiosk::{KioskAction, KioskView};
pub use page::{
    ChangeRow, EventRow, HostPage, Listing, Locale, PageAction, PageDialogView, PageView, PlayerRow,
};
pub use projector::{
    BigRow, PodiumStep, ProjectorAction, ProjectorDialog, ProjectorView, RoundKind, level_choices,
};
pub use screen::{HostScreen, RoleView, ScreenView};
