//! What Wingbeat's client and server say to each other, as JSON. `docs/API.md` tells how the
//! messages fit together.

#![warn(missing_docs)]

mod boards;
mod events;
mod host;
mod hosted_room;
mod race;
mod refusal;
mod room_code;
mod separator;

pub use boards::*;
pub use events::*;
pub use host::*;
pub use hosted_room::*;
pub use race::*;
pub use refusal::{Reason, Refusal};
pub use room_code::{BadRoomCode, RoomCode};
pub use separator::Separator;
