//! Room links and codes, as people paste them.

use wingbeat_game::online::invitation::{fragment, in_link, read, spaced};
use wingbeat_protocol::{BadRoomCode, RoomCode};

#[test]
fn a_room_is_found_in_whatever_a_chat_app_made_of_its_link() {
    let room: RoomCode = "407123".parse().unwrap();
    for text in [
        &fragment(room),
        &spaced(room),
        "http://192.168.1.20:8080/?lang=en#room=407123",
        "http://host/#room=407123).",
        "http://host/#room=407123。",
        "http://host/#room%3D407123",
        "http://host/#room=407%20123",
        "http://host/#room=407123?fbclid=99",
        "http://host/#utm_source=chat&room=407123&x=1",
        "Race me! http://host/#room=407123 at 5",
    ] {
        assert_eq!(read(text), Ok(room), "{text}");
    }
}

#[test]
fn a_damaged_link_is_told_from_one_that_is_no_rooms() {
    for text in ["#room=40712", "#room=4071234", "#room=", "#room=%ff"] {
        assert_eq!(in_link(text), Some(Err(BadRoomCode)), "{text}");
    }
    for text in ["", "#r=407123", "#bedroom=407123", "?room=407123"] {
        assert_eq!(in_link(text), None, "{text}");
    }
}
