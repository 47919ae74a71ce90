//! The routes of the host's page.

use super::listing::Listing;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use wingbeat_protocol::{EventPlan, PlayerChange, Screening, Separator, UndoRequest};
use wingbeat_shell::api::Request;
use wingbeat_shell::storage::to_json;

pub struct PageRequest {
    pub purpose: Purpose,
    pub request: Request,
}

/// What a reply is to be read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The events and the word lists.
    Overview,
    /// A list of players.
    Players,
    /// Any change that answers with nothing to keep.
    Change,
    /// A kiosk's new key.
    KioskKey,
    /// The host's new key.
    HostKey,
    /// The host's key, after a change has been undone or redone.
    Undo,
    /// The CSV of this event, or of the all-time boards.
    Export(Option<u32>),
}

pub fn overview() -> PageRequest {
    request(Purpose::Overview, "GET", "host".into(), None)
}

pub fn players(find: &str, listing: Listing) -> PageRequest {
    let (find, banned) = (encoded(find), listing == Listing::Banned);
    let route = format!("host/players?find={find}&banned={banned}{}", of_event(listing.event()));
    request(Purpose::Players, "GET", route, None)
}

pub fn export(
    event: Option<u32>,
    time_zone: &str,
    address: &str,
    separator: Separator,
) -> PageRequest {
    let (zone, address) = (encoded(time_zone), encoded(address));
    let separator = match separator {
        Separator::Comma => "comma",
        Separator::Semicolon => "semicolon",
    };
    let query = format!("time_zone={zone}&address={address}&separator={separator}");
    let route = format!("host/export?{query}{}", of_event(event));
    request(Purpose::Export(event), "GET", route, None)
}

/// If `exact`, the server refuses to make a board that may lack runs.
pub fn save_event(id: Option<u32>, plan: &EventPlan, exact: bool) -> PageRequest {
    let (method, route) =
        id.map_or(("POST", "host/events".into()), |id| ("PUT", format!("host/events/{id}")));
    request(Purpose::Change, method, format!("{route}?exact={exact}"), Some(to_json(plan)))
}

pub fn delete_event(id: u32) -> PageRequest {
    request(Purpose::Change, "DELETE", format!("host/events/{id}"), None)
}

pub fn open_kiosk(event: u32) -> PageRequest {
    request(Purpose::KioskKey, "POST", format!("host/events/{event}/kiosks"), None)
}

pub fn close_kiosk(id: u32) -> PageRequest {
    request(Purpose::Change, "DELETE", format!("host/kiosks/{id}"), None)
}

pub fn change_player(id: u64, change: &PlayerChange) -> PageRequest {
    request(Purpose::Change, "PATCH", format!("host/players/{id}"), Some(to_json(change)))
}

pub fn remove_player(id: u64) -> PageRequest {
    request(Purpose::Change, "DELETE", format!("host/players/{id}"), None)
}

pub fn set_screening(screening: &Screening) -> PageRequest {
    request(Purpose::Change, "PUT", "host/screening".into(), Some(to_json(screening)))
}

pub fn set_undone(change: u64, is_undone: bool) -> PageRequest {
    let body = to_json(&UndoRequest { is_undone });
    request(Purpose::Undo, "PATCH", format!("host/changes/{change}"), Some(body))
}

pub fn replace_key() -> PageRequest {
    request(Purpose::HostKey, "POST", "host/key".into(), None)
}

fn request(
    purpose: Purpose,
    method: &'static str,
    route: String,
    body: Option<String>,
) -> PageRequest {
    PageRequest { purpose, request: Request::Other { method, route, body } }
}

fn of_event(event: Option<u32>) -> String {
    event.map(|id| format!("&event={id}")).unwrap_or_default()
}

fn encoded(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}
