//! Installed clients outlive a release, so the spelling of each message is pinned here.

use serde_json::json;
use wingbeat_protocol::*;
use wingbeat_sim::Ruleset;

#[test]
fn client_messages_keep_their_spelling() {
    let join = |room| {
        ClientMessage::Join(Join {
            room,
            name: "Ada".into(),
            former_name: None,
            seat_key: "k".into(),
            secret: None,
            look: 0,
        })
    };
    for (text, message) in [
        (
            r#"{"join":{"room":{"new":"drift"},"name":"Ada","seat_key":"k"}}"#,
            join(RoomChoice::New(Ruleset::Drift)),
        ),
        (
            r#"{"join":{"room":{"code":"100 007"},"name":"Ada","seat_key":"k"}}"#,
            join(RoomChoice::Code(RoomCode::from_random(7))),
        ),
        (r#"{"ping":{"sent":1.5}}"#, ClientMessage::Ping { sent: 1.5 }),
        (r#""start""#, ClientMessage::Start),
        (r#"{"flap":{"race":1,"tick":80}}"#, ClientMessage::Flap { race: 1, tick: 80 }),
        (r#"{"crashed":{"race":1}}"#, ClientMessage::Crashed { race: 1 }),
        (r#""leave""#, ClientMessage::Leave),
    ] {
        assert_eq!(serde_json::from_str::<ClientMessage>(text).unwrap(), message);
    }
}

#[test]
fn server_messages_keep_their_spelling() {
    let (room, name) = (RoomCode::from_random(7), String::from("Ada"));
    let finish = Finish { score: 2, ticks: 400, goal: None };
    let bird = Bird { id: 3, name: name.clone(), flaps: vec![0, 80], finish: None, look: 0 };
    let messages = [
        ServerMessage::Welcome { room, ruleset: Ruleset::Classic, you: 3, now: 9 },
        ServerMessage::Pong { sent: 1.5, now: 9 },
        ServerMessage::Roster(vec![Racer { id: 3, name: name.clone(), present: true, look: 0 }]),
        ServerMessage::Race(Race { number: 1, seed: 5, start: 9, birds: vec![bird], format: None }),
        ServerMessage::Flaps(vec![(3, 80)]),
        ServerMessage::Out { id: 3, finish, flying: 1 },
        ServerMessage::Standings(vec![Standing { place: 1, id: 3, name, finish }]),
        ServerMessage::Refused(Reason::RoomFull.because("Full.")),
    ];
    let finish = json!({"score": 2, "ticks": 400});
    let bird = json!({"id": 3, "name": "Ada", "flaps": [0, 80], "finish": null});
    let expected = json!([
        {"welcome": {"room": "100007", "ruleset": "classic", "you": 3, "now": 9}},
        {"pong": {"sent": 1.5, "now": 9}},
        {"roster": [{"id": 3, "name": "Ada", "present": true}]},
        {"race": {"number": 1, "seed": 5, "start": 9, "birds": [bird]}},
        {"flaps": [[3, 80]]},
        {"out": {"id": 3, "finish": finish, "flying": 1}},
        {"standings": [{"place": 1, "id": 3, "name": "Ada", "finish": finish}]},
        {"refused": {"reason": "room_full", "message": "Full."}},
    ]);
    assert_eq!(json!(messages), expected);
}

#[test]
fn a_newer_servers_reason_still_parses() {
    let refusal: Refusal = serde_json::from_str(r#"{"reason":"new","message":"No."}"#).unwrap();
    assert_eq!(refusal, Reason::Unknown.because("No."));
}

#[test]
fn room_codes_survive_sloppy_typing() {
    for typed in ["407123", " 407 123\n", "#407-123.", "4O7I23", "４０７　１２３。", "۴۰۷۱۲۳"]
    {
        assert_eq!(typed.parse::<RoomCode>().unwrap().to_string(), "407123", "{typed}");
    }
    for typed in ["", "40712", "4071234", "40712x"] {
        assert_eq!(typed.parse::<RoomCode>(), Err(BadRoomCode), "{typed}");
    }
}
