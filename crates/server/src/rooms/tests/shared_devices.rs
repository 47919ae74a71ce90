//! Pupils who take turns on one tablet.

use super::hosted::LAST_FLYING;
use super::*;
use crate::store::Verdict;
use wingbeat_protocol::Command;

const TABLET: u8 = 0;

/// Ada has won a round against Bo on the tablet.
fn after_adas_turn() -> (Table, Guest, Guest) {
    let (mut table, mut host) = Table::hosted(LAST_FLYING);
    let (ada, bo) = (table.join_as(TABLET, "Ada"), table.join_as(1, "Bo"));
    table.round(&mut host, &ada);
    (table, host, bo)
}

#[test]
fn another_name_is_another_racer_and_the_first_can_come_back_to_their_points() {
    let (mut table, mut host, _bo) = after_adas_turn();
    let cy = table.join_as(TABLET, "Cy");
    assert_eq!(table.state().1, ["Bo", "Cy"]);
    table.round(&mut host, &cy);
    let ada = table.join_as(TABLET, "ada");
    table.round(&mut host, &ada);
    assert_eq!(table.csv(), ["1,1,ada,4,4,2,,2", "1,2,Bo,3,0,1,1,1", "1,3,Cy,2,2,,2,"]);
}

#[test]
fn someone_who_says_that_they_are_renaming_themselves_keeps_their_points() {
    let (mut table, _host, _bo) = after_adas_turn();
    let _stranger = table.join_renaming(7, "Dee", Some("Ada"));
    for _reconnection in 0..2 {
        let _ada = table.join_renaming(TABLET, "Ada L.", Some("Ada"));
        assert_eq!(table.state().1, ["Ada L.", "Bo", "Dee"]);
        assert_eq!(table.points(), [("Ada L.".into(), 2), ("Bo".into(), 1)]);
    }
}

#[test]
fn a_lock_keeps_the_next_pupil_out_without_unseating_the_last() {
    let (mut table, host, _bo) = after_adas_turn();
    table.order(&host, Command::Lock(true));
    assert_eq!(table.join_as(TABLET, "Cy").refusals(), [Reason::RoomLocked]);
    assert_eq!(table.state().1, ["Ada", "Bo"]);
}

#[test]
fn a_rename_or_ban_on_the_server_is_about_the_last_to_use_the_device() {
    let (mut table, _host, _bo) = after_adas_turn();
    let mut oaf = table.join_as(TABLET, "Oaf");
    table.judge(TABLET, Verdict::Renamed("Cy".into()));
    assert_eq!(table.state().1, ["Bo", "Cy"]);
    table.judge(TABLET, Verdict::Banned);
    assert_eq!(oaf.refusals(), [Reason::Banned]);
    assert_eq!(table.points(), [("Ada".into(), 2), ("Bo".into(), 1)]);
}

#[test]
fn someone_who_gave_way_in_a_full_room_still_has_their_points_on_their_return() {
    let (mut table, _host, _bo) = after_adas_turn();
    let mut others: Vec<_> = (2..=50).map(|key| table.join(key)).collect();
    assert_eq!(table.join_as(TABLET, "Ada").refusals(), [Reason::RoomFull]);
    others.pop();
    assert!(matches!(table.join_as(TABLET, "Ada").heard()[0], Welcome { you: 0, .. }));
}
