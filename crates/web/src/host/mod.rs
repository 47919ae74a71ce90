//! The hosts' screens and their page.

mod board;
mod ended_rooms;
mod invitation;
mod kiosk;
mod locale;
pub mod page;
mod page_dialogs;
mod page_lists;
mod room;
mod room_setup;
pub mod screen;

use crate::browser;
use crate::id::Id;

fn is_checked(id: Id) -> bool {
    browser::get(&id.element(), "checked").is_truthy()
}

fn set_checked(id: Id, is_checked: bool) {
    browser::set(&id.element(), "checked", &is_checked.into());
}
