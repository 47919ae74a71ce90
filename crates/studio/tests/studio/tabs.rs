//! Several tabs, and other games, on one host.

use crate::courses::in_editor;
use crate::files::{bakery, type_in};
use crate::harness::{Maker, logo};
use wingbeat_shell::app::App;
use wingbeat_studio::course::{CourseAction, StripAction};
use wingbeat_studio::game::Field;
use wingbeat_studio::{Action, Event, Tab};

fn undo_all(maker: &mut Maker) {
    maker.send(Event::StorageChanged);
    while maker.studio.view().can_undo {
        maker.act(Action::Undo);
    }
}

#[test]
fn each_tab_undoes_its_own_work_and_never_the_others() {
    let mut first = Maker::new();
    type_in(&mut first, Field::Title, "Bagel");
    let mut second = first.second_tab();
    second.drop_file("logo.png", &logo());
    second.act(Action::Open(Tab::Courses));
    let state =
        |maker: &Maker| (maker.studio.draft().title.clone(), maker.studio.draft().art.len());
    undo_all(&mut first);
    assert_eq!(state(&first), ("".into(), 1));
    undo_all(&mut second);
    assert_eq!(state(&second), ("".into(), 0));
    first.act(Action::Redo);
    second.send(Event::StorageChanged);
    assert_eq!((state(&second), &second.previewed), (("Bagel".into(), 0), &first.previewed));
}

#[test]
fn that_holds_within_one_course_and_over_a_reload() {
    let mut first = in_editor();
    first.add("gate");
    first.course(CourseAction::New);
    let mut second = Maker::on(first.disk.clone(), "#courses");
    second.course(CourseAction::Name("Made there, named here".into()));
    second.course(CourseAction::MoveUp);
    second.course(CourseAction::Choose(second.editor().list[1].0));
    second.course(CourseAction::Sky("night".into()));
    let mut first = first.reloaded();
    undo_all(&mut first);
    let [named, edited] = &first.studio.draft().courses[..] else { panic!("there are two") };
    assert_eq!(named.name, "Made there, named here");
    assert_eq!((&*edited.blueprint.sky, edited.blueprint.pieces.len()), ("night", 3));
}

#[test]
fn a_course_or_a_piece_is_not_mistaken_for_one_that_has_taken_its_place() {
    let mut first = in_editor();
    let mut second = Maker::on(first.disk.clone(), "#courses");
    first.course(CourseAction::New);
    first.course(CourseAction::Name("Mine".into()));
    first.course(CourseAction::New);
    first.course(CourseAction::Choose(first.editor().list[1].0));
    first.strip(StripAction::Step(true));
    second.course(CourseAction::Delete);
    second.strip(StripAction::Step(true));
    second.strip(StripAction::Remove);
    first.strip(StripAction::Remove);
    assert_eq!((&*first.editor().course.name, first.editor().pieces.len()), ("Mine", 2));
}

#[test]
fn a_slow_second_tab_leaves_a_picture_that_was_just_added() {
    let mut first = Maker::new();
    let mut second = first.second_tab();
    second.is_workshop_slow = true;
    type_in(&mut second, Field::Title, "Bagel");
    first.drop_file("logo.png", &logo());
    second.catch_up();
    assert_eq!((first.reloaded().notice(), first.disk.files.borrow().len()), ("".into(), 1));
}

#[test]
fn a_draft_outlasts_another_game_that_clears_the_hosts_storage() {
    let mut maker = bakery();
    let draft = maker.studio.draft().clone();
    maker.disk.texts.take();
    maker.send(Event::StorageChanged);
    assert_eq!(maker.second_tab().studio.draft(), &draft);
    maker.send(Event::Hidden);
    maker.disk.texts.take();
    assert_eq!(Maker::in_tab(maker.disk.clone(), maker.session.clone(), "").studio.draft(), &draft);
    assert_eq!(Vec::from_iter(maker.disk.texts.borrow().keys()), ["wingbeat.studio"]);
}
