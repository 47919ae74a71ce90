//! A room that is stored, and comes back.

use super::hosted::{HOST, LAST_FLYING};
use super::*;
use crate::store::Verdict;
use wingbeat_protocol::Command;

#[test]
fn all_but_the_round_in_the_air_comes_back() {
    let (mut table, mut host) = Table::hosted(LAST_FLYING);
    let racers = [table.join(0), table.join(1), table.join(2)];
    for command in [
        Command::Rounds(5),
        Command::Aliases(vec!["Wren".into(), "Lark".into()]),
        Command::Rename { id: 1, name: "Sam".into() },
        Command::Remove { id: 2 },
        Command::Lock(true),
    ] {
        table.order(&host, command);
    }
    table.round(&mut host, &racers[1]);
    let before = (table.state(), table.controls(), table.room.progress().unwrap());
    let cut_off = table.start(&mut host);

    table.room = Room::from_json(&table.room.to_json()).unwrap().restore(0);
    table.now = 0;
    assert!(table.wait(SEAT_KEPT - 1));
    assert_eq!((table.state(), table.controls(), table.room.progress().unwrap()), before);
    let mut sam = table.join(1);
    assert!(matches!(sam.heard()[..3], [Welcome { you: 1, .. }, _, ServerMessage::Restarted]));
    assert_eq!(table.join(2).refusals(), [Reason::Removed]);
    assert_eq!(table.join(3).refusals(), [Reason::RoomLocked]);

    let mut host = table.attend(HOST);
    assert_eq!(table.start(&mut host).number, cut_off.number + 1);
    assert!(!table.join(1).heard().contains(&ServerMessage::Restarted));
}

#[test]
fn a_player_who_deletes_their_data_leaves_their_points_and_no_name() {
    let (mut table, mut host) = Table::hosted(LAST_FLYING);
    let (ada, _bo) = (table.join_as(0, "Ada"), table.join_as(1, "Bo"));
    table.round(&mut host, &ada);
    table.order(&host, Command::NewSeries);
    table.judge(0, Verdict::Deleted);
    assert_eq!(table.csv(), ["1,1,🐦,2,2,2", "1,2,Bo,1,0,1"]);
    assert!(!table.room.to_json().contains("Ada"));
}
