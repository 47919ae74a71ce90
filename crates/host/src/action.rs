//! What the controls of a host's screen can ask for.

use crate::kiosk::KioskAction;

use crate::projector::ProjectorAction;

/// A control of a host's screen.
#[derive(Clone, Debug, PartialEq)]
pub enum HostAction {
    /// On `?screen=room`.
    Room(ProjectorAction),
    /// On `?kiosk`.
    Kiosk(KioskAction),

    /// Shows another of the server's addresses, if it has several.
    NextAddress,
    /// Opens the server to the local network.
    LetNetworkIn,
    /// Closes the dialog on top.
    Close,
}
