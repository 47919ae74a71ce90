use crate::files::{bakery, type_in};
use crate::harness::{Disk, Maker, logo};
use std::rc::Rc;
use wingbeat_draft::{Draft, ZipKind};
use wingbeat_studio::art::ArtAction;
use wingbeat_studio::game::Field;
use wingbeat_studio::{Action, Event};

const KEY: &str = "wingbeat.studio";
const VERSION_1: &str = include_str!("../fixtures/draft-v1.json");

fn holding(text: &str) -> Rc<Disk> {
    let disk = Disk::default();
    disk.texts.borrow_mut().insert(KEY.into(), text.into());
    disk.files.borrow_mut().insert("old.png".into(), logo());
    disk.into()
}

#[test]
fn a_draft_of_version_1_opens_whole() {
    let stored: serde_json::Value = serde_json::from_str(VERSION_1).unwrap();
    let maker = Maker::on(holding(VERSION_1), "");
    assert_eq!(serde_json::to_value(maker.studio.draft()).unwrap(), stored["draft"]);
    assert_eq!(maker.studio.draft().title, "Bagel <Dash>");
}

#[test]
fn a_draft_survives_a_reload_with_its_files() {
    let mut maker = bakery();
    let mut again = maker.reloaded();
    assert_eq!((again.notice(), &again.outfit), ("".into(), &maker.outfit));
    assert_eq!(again.download(ZipKind::Theme), maker.download(ZipKind::Theme));
}

#[test]
fn undo_goes_back_to_the_start_and_redo_forward_again() {
    let mut maker = bakery();
    let (end, outfit) = (maker.studio.draft().clone(), maker.outfit.clone());
    while maker.studio.view().can_undo {
        maker.act(Action::Undo);
    }
    assert_eq!((maker.studio.draft(), &maker.outfit), (&Draft::default(), &Maker::new().outfit));
    while maker.studio.view().can_redo {
        maker.act(Action::Redo);
    }
    assert_eq!((maker.studio.draft(), &maker.outfit), (&end, &outfit));
}

#[test]
fn a_spell_of_typing_is_one_step() {
    let mut maker = Maker::new();
    type_in(&mut maker, Field::Title, "Ba");
    type_in(&mut maker, Field::Title, "Bagel\tDash");
    maker.act(Action::Release);
    type_in(&mut maker, Field::Title, "Oops");
    maker.act(Action::Undo);
    assert_eq!(maker.studio.draft().title, "Bagel Dash");
    maker.act(Action::Undo);
    assert_eq!(maker.studio.draft().title, "");
}

#[test]
fn starting_again_keeps_the_courses_and_can_be_undone() {
    let mut maker = bakery();
    let before = maker.studio.draft().clone();
    maker.act(Action::StartAgain);
    assert_eq!((&maker.outfit, maker.studio.draft().courses.len()), (&Maker::new().outfit, 1));
    maker.act(Action::Undo);
    assert_eq!(maker.studio.draft(), &before);
}

#[test]
fn two_tabs_work_on_one_draft_and_neither_undoes_the_others_work() {
    let mut first = Maker::new();
    let mut second = first.reloaded();
    type_in(&mut first, Field::Title, "Bagel");
    second.drop_file("logo.png", &logo());
    first.send(Event::StorageChanged);
    first.act(Action::Undo);
    assert_eq!((&*first.studio.draft().title, first.studio.draft().art.len()), ("Bagel", 1));
    assert_eq!(first.outfit, second.outfit);
}

#[test]
fn a_removed_picture_is_kept_for_undo_until_the_next_visit() {
    let mut maker = Maker::new();
    maker.drop_file("logo.png", &logo());
    maker.act(Action::Art(ArtAction::Remove));
    assert_eq!(maker.disk.files.borrow().len(), 1);
    assert_eq!(maker.reloaded().disk.files.borrow().len(), 0);
}

#[test]
fn a_draft_that_is_damaged_or_too_new_is_kept_with_its_files() {
    for (text, key) in
        [("{\"version\":1,\"dra", "wingbeat.studio.damaged"), ("{\"version\":2}", KEY)]
    {
        let mut maker = Maker::on(holding(text), "");
        type_in(&mut maker, Field::Title, "Bagel");
        assert!(maker.notice().contains("can't read a stored draft"));
        assert_eq!((&*maker.disk.texts.borrow()[key], maker.disk.files.borrow().len()), (text, 1));
        assert_eq!(maker.outfit["words"][0], "Bagel");
    }
}

#[test]
fn a_full_disk_is_told_of_once_and_the_work_goes_on() {
    let mut maker = Maker::new();
    type_in(&mut maker, Field::Title, "Ba");
    maker.disk.is_full.set(true);
    type_in(&mut maker, Field::Title, "Bag");
    assert!(maker.notice().contains("can't keep your draft"));
    maker.act(Action::Dismiss);
    type_in(&mut maker, Field::Title, "Bagel");
    assert_eq!((maker.notice(), &maker.outfit["words"][0]), ("".into(), &"Bagel".into()));
}

#[test]
fn a_file_that_the_browser_has_lost_is_named_and_the_rest_still_shows() {
    let maker = bakery();
    maker.disk.files.borrow_mut().retain(|id, _| !id.ends_with(".png"));
    let again = maker.reloaded();
    assert!(again.notice().contains("no longer has logo.png"), "{}", again.notice());
    assert_eq!(again.outfit["words"], maker.outfit["words"]);
}
