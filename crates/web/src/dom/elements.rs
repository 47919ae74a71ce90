//! Effects on one element.

use super::controls::set_value;
use crate::browser::select_all;
use crate::id::{self, Id};
use web_sys::HtmlInputElement;
use wingbeat_shell::effect::ElementId;

fn id_of(element: ElementId) -> Id {
    match element {
        ElementId::Home => id::HOME,
        ElementId::ShareLink => id::SHARE_LINK,
        ElementId::ShareLines => id::SHARE_LINES,
        ElementId::BackupText => id::BACKUP_TEXT,
        ElementId::Ranks => id::RANKS_VIEW,
        ElementId::NameField => id::NAME_FIELD,
        ElementId::NameKeep => id::NAME_KEEP,
        ElementId::NameDelete => id::NAME_DELETE,
        ElementId::RaceName => id::RACE_NAME,
        ElementId::RaceCode => id::RACE_CODE,
        ElementId::RaceCreate => id::RACE_CREATE,
        ElementId::RaceJoin => id::RACE_JOIN,
        ElementId::RoomLink => id::ROOM_LINK,
        ElementId::HostName => id::HOST_NAME,
        ElementId::HostKey => id::HOST_KEY,
        ElementId::Map => id::MAP,
        ElementId::Standings => id::ROOM_STANDINGS,
    }
}

pub fn fill(element: ElementId, text: &str) {
    set_value(id_of(element), text);
}

pub fn focus(element: ElementId) {
    let _ = id_of(element).element().focus();
}

pub fn select(element: ElementId) {
    focus(element);
    id_of(element).cast::<HtmlInputElement>().select();
}

/// Scrolls the current row to the middle, as far as it goes.
pub fn reveal(element: ElementId) {
    let view = id_of(element).element();
    if let Some(own) = select_all(&view, "[aria-current]").next() {
        let (within, own) = (view.get_bounding_client_rect(), own.get_bounding_client_rect());
        let below_middle = own.y() - within.y() - (within.height() - own.height()) / 2.0;
        // A list that is arriving has yet to grow to its size.
        let scale = within.height() / f64::from(view.offset_height());
        view.set_scroll_top(view.scroll_top() + (below_middle / scale) as i32);
    }
}
