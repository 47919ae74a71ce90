//! The hosts' screens and their page.

mod board;
mod ended_rooms;
mod invitation;
mod kiosk;
pub mod page;
mod page_dialogs;
mod page_lists;
mod room;
mod room_setup;
pub mod screen;

use crate::browser;
use crate::id::Id;
use wingbeat_client::Action;
use wingbeat_client::host::HostAction;

fn action(action: HostAction) -> Action {
    Action::Host(action.into())
}

fn is_checked(id: Id) -> bool {
    browser::get(&id.element(), "checked").is_truthy()
}

fn set_checked(id: Id, is_checked: bool) {
    browser::set(&id.element(), "checked", &is_checked.into());
}
