//! `?kiosk`: one device that serves visitor after visitor.

mod model;
mod save;
mod sync;
mod view;

pub use model::{Kiosk, KioskAction};
pub use view::KioskView;
