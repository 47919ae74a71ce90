//! A host's wrong clicks, and the way back from each.

use super::hosted::LAST_FLYING;
use super::*;
use crate::rooms::host::MOST_ROUNDS_IN_A_ROOM;
use crate::store::Verdict;
use wingbeat_protocol::{Command, Undoable};

/// R0 has won this many rounds of three against R1.
fn after(rounds: usize) -> (Table, Guest, [Guest; 2]) {
    let (mut table, mut host) = Table::hosted(LAST_FLYING);
    let racers = [table.join(0), table.join(1)];
    (0..rounds).for_each(|_| table.round(&mut host, &racers[0]));
    (table, host, racers)
}

/// All that the room shows of its results.
fn results(table: &mut Table) -> impl PartialEq + std::fmt::Debug + use<> {
    (table.state().0, table.controls().rounds, table.room.progress(), table.csv())
}

#[test]
fn each_step_that_changes_the_results_can_be_undone_the_latest_first() {
    let (mut table, host, _racers) = after(2);
    let mut earlier = Vec::new();
    for (command, kind) in [
        (Command::Rename { id: 1, name: "Sam".into() }, Undoable::Rename),
        (Command::Remove { id: 0 }, Undoable::Removal),
        (Command::Rounds(2), Undoable::Rounds),
        (Command::NewSeries, Undoable::NewSeries),
    ] {
        earlier.push(results(&mut table));
        table.order(&host, command);
        assert_ne!(Some(&results(&mut table)), earlier.last());
        assert_eq!(table.controls().undo, Some(kind));
    }
    while let Some(before) = earlier.pop() {
        table.order(&host, Command::Undo);
        assert_eq!(results(&mut table), before);
    }
    assert_eq!(table.controls().undo, None);
}

#[test]
fn a_removed_racer_can_be_let_back_to_their_points_rounds_later_and_past_a_lock() {
    let (mut table, mut host, [_, bo]) = after(1);
    table.order(&host, Command::Remove { id: 0 });
    table.order(&host, Command::Lock(true));
    table.round(&mut host, &bo);
    assert_eq!((table.csv(), table.controls().undo), (vec!["1,1,R1,2,2,1,1".into()], None));
    assert_eq!(table.controls().removed[0].name, "R0");
    let is_controls = |message: &ServerMessage| matches!(message, ServerMessage::Controls(_));
    assert!(!table.join(1).heard().iter().any(is_controls));

    table.order(&host, Command::LetBack { id: 0 });
    assert!(matches!(table.join(0).heard()[0], Welcome { you: 0, .. }));
    assert_eq!(table.csv(), ["1,1,R0,2,2,2,", "1,1,R1,2,2,1,1"]);
}

#[test]
fn no_removal_or_ban_rewrites_a_finished_series() {
    let (mut table, host, _racers) = after(3);
    let finished = results(&mut table);
    table.order(&host, Command::Remove { id: 0 });
    assert_eq!(results(&mut table), finished);

    table.judge(1, Verdict::Banned);
    assert_eq!(table.points(), [("R0".into(), 6), ("🐦".into(), 3)]);
    table.judge(1, Verdict::Restored);
    assert_eq!(results(&mut table), finished);
    table.judge(0, Verdict::Restored);
    assert_eq!(table.join(0).refusals(), [Reason::Removed]);
}

#[test]
fn a_round_that_was_ended_early_can_be_dropped_and_counted_after_all() {
    let (mut table, mut host, _racers) = after(2);
    let before = results(&mut table);
    table.start(&mut host);
    table.order(&host, Command::EndRound);
    table.wait(LATE_ALLOWANCE_MS + 20);
    assert!(table.state().0.is_decided());
    let ended = results(&mut table);

    table.order(&host, Command::Undo);
    assert_eq!(results(&mut table), before);
    table.order(&host, Command::Undo);
    assert_eq!(results(&mut table), ended);
}

#[test]
fn rounds_never_drops_a_round_or_reopens_a_finished_series() {
    let (mut table, mut host, racers) = after(1);
    table.start(&mut host);
    table.order(&host, Command::Rounds(1));
    let controls = table.controls();
    assert_eq!((controls.rounds, controls.fewest_rounds, table.state().0.rounds), (2, 2, 2));
    table.wait(20_000);

    for rounds in [5, 1] {
        table.order(&host, Command::Rounds(rounds));
        let series = table.state().0;
        assert_eq!(
            (series.is_decided(), series.rounds, table.controls().rounds),
            (true, 2, rounds)
        );
    }
    table.round(&mut host, &racers[1]);
    assert_eq!((table.state().0.rounds, table.points()[0].clone()), (1, ("R1".into(), 2)));
}

#[test]
fn a_room_refuses_a_round_too_many_rather_than_forget_its_first() {
    let (mut table, mut host, mut racers) = after(0);
    for _ in 0..MOST_ROUNDS_IN_A_ROOM {
        table.start(&mut host);
        table.wait(20_000);
        racers.iter_mut().for_each(|racer| drop(racer.heard()));
    }
    table.say(&host, ClientMessage::Start);
    assert_eq!(host.refusals(), [Reason::TooMany]);
    assert_eq!(table.csv().len(), 2 * MOST_ROUNDS_IN_A_ROOM / 3);
}
