use crate::files::{bakery, type_in};
use crate::harness::{Disk, Maker, Session, logo, wav};
use serde_json::Value;
use std::rc::Rc;
use wingbeat_draft::{Draft, ZipKind};
use wingbeat_shell::app::App;
use wingbeat_studio::art::ArtAction;
use wingbeat_studio::course::CourseAction;
use wingbeat_studio::game::Field;
use wingbeat_studio::look::LookAction;
use wingbeat_studio::sounds::SoundAction;
use wingbeat_studio::{Action, Tab};
use wingbeat_workshop::LastUsed;

const KEY: &str = "wingbeat.studio";
const VERSION_1: &str = include_str!("../fixtures/draft-v1.json");
const VERSION_2: &str = include_str!("../fixtures/draft-v2.json");

fn holding(text: &str) -> Rc<Disk> {
    let disk = Disk::default();
    disk.texts.borrow_mut().insert(KEY.into(), text.into());
    disk.files.borrow_mut().insert("old.png".into(), logo());
    disk.into()
}

#[test]
fn a_draft_of_version_1_opens_whole_and_gets_ids_that_last() {
    let mut expected = serde_json::from_str::<Value>(VERSION_1).unwrap()["draft"].take();
    let maker = Maker::on(holding(VERSION_1), "");
    let draft = maker.studio.draft();
    assert!(draft.id.len() == 20 && draft.courses[0].id != 0);
    (expected["id"], expected["address"]) = (draft.id.clone().into(), "".into());
    expected["courses"][0]["id"] = draft.courses[0].id.into();
    expected["courses"][0]["is_par_stale"] = false.into();
    assert_eq!(serde_json::to_value(draft).unwrap(), expected);
    assert_eq!(maker.second_tab().studio.draft(), draft);
}

#[test]
fn a_draft_of_version_2_opens_whole() {
    let stored: Value = serde_json::from_str(VERSION_2).unwrap();
    let maker = Maker::on(holding(VERSION_2), "#courses");
    assert_eq!(serde_json::to_value(maker.studio.draft()).unwrap(), stored["draft"]);
    assert_eq!(maker.editor().course.name, "Spare");
}

#[test]
fn a_tab_of_version_1_comes_back_with_its_undo() {
    let session = Session::default();
    let tab = include_str!("../fixtures/tab-v1.json");
    session.0.texts.borrow_mut().insert("wingbeat.studio.tab".into(), tab.into());
    let mut maker = Maker::in_tab(Rc::default(), session, "#art");
    assert_eq!((maker.art().slot.name, &*maker.studio.draft().title), ("logo", "Bagel"));
    maker.act(Action::Undo);
    assert_eq!(maker.studio.draft().title, "");
}

#[test]
fn whatever_replaces_work_can_be_undone_even_after_a_reload() {
    let other = Maker::new().download(ZipKind::Theme);
    let replacements: [&dyn Fn(&mut Maker); 6] = [
        &|maker| maker.act(Action::StartAgain),
        &|maker| maker.drop_file("other.zip", &other),
        &|maker| maker.act(Action::Look(LookAction::Choose("canyon".into()))),
        &|maker| maker.act(Action::Art(ArtAction::Remove)),
        &|maker| maker.act(Action::Sound(SoundAction::Remove)),
        &|maker| maker.course(CourseAction::Delete),
    ];
    let mut maker = bakery();
    maker.act(Action::Open(Tab::Courses));
    let before = maker.studio.draft().clone();
    for replace in replacements {
        replace(&mut maker);
        assert_ne!(maker.studio.draft(), &before);
        maker = maker.reloaded();
        maker.act(Action::Undo);
        assert_eq!((maker.studio.draft(), maker.notice()), (&before, "".into()));
    }
}

#[test]
fn scrolling_from_a_slider_leaves_redo() {
    let mut maker = Maker::new();
    maker.drop_file("logo.png", &logo());
    maker.act(Action::Art(ArtAction::Flip));
    maker.act(Action::Undo);
    maker.act(Action::Art(ArtAction::Zoom(200)));
    maker.act(Action::Abandon);
    maker.act(Action::Redo);
    assert_eq!(maker.art().own.map(|(_, crop)| (crop.is_flipped, crop.zoom)), Some((true, 100)));
}

#[test]
fn a_draft_survives_a_reload_with_its_files() {
    let mut maker = bakery();
    let mut again = maker.reloaded();
    assert_eq!((again.notice(), &again.previewed), ("".into(), &maker.previewed));
    assert_eq!(again.download(ZipKind::Theme), maker.download(ZipKind::Theme));
}

#[test]
fn undo_goes_back_to_the_start_and_redo_forward_again() {
    let mut maker = bakery();
    let (end, previewed) = (maker.studio.draft().clone(), maker.previewed.clone());
    while maker.studio.view().can_undo {
        maker.act(Action::Undo);
    }
    let start = Draft {
        id: end.id.clone(),
        courses: maker.studio.draft().courses.clone(),
        ..Draft::default()
    };
    assert_eq!((maker.studio.draft(), &maker.previewed), (&start, &Maker::new().previewed));
    let courses = &maker.studio.draft().courses;
    assert!(courses[0].name.is_empty() && !courses[0].is_in_journey);
    while maker.studio.view().can_redo {
        maker.act(Action::Redo);
    }
    assert_eq!((maker.studio.draft(), &maker.previewed), (&end, &previewed));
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
    assert_eq!(
        (&maker.previewed, maker.studio.draft().courses.len()),
        (&Maker::new().previewed, 1)
    );
    maker.act(Action::Undo);
    assert_eq!(maker.studio.draft(), &before);
}

#[test]
fn a_file_is_deleted_when_no_tab_has_used_it_for_a_week() {
    let mut maker = Maker::new();
    maker.drop_file("whoosh.wav", &wav());
    maker.drop_file("logo.png", &logo());
    maker.act(Action::Art(ArtAction::Remove));
    for (day, count) in [(7, 2), (8, 1), (1000, 1)] {
        maker.disk.today.set(day);
        assert_eq!(maker.second_tab().disk.files.borrow().len(), count, "day {day}");
    }
    maker.act(Action::Undo);
    assert_eq!(maker.disk.files.borrow().len(), 2);
}

#[test]
fn days_of_use_of_version_1_are_read_and_a_wrong_clock_does_not_last() {
    let mut last_used = LastUsed::parse(include_str!("../fixtures/last-used-v1.json"));
    let stored = || ["old.png", "future.png", "new.wav"].map(String::from).to_vec();
    assert_eq!(last_used.update(stored(), Vec::new(), 20_818), ["old.png"]);
    assert_eq!(last_used.update(stored(), Vec::new(), 20_826), ["future.png", "new.wav"]);
}

#[test]
fn a_draft_that_is_damaged_or_too_new_is_kept_with_its_files() {
    for (text, key) in
        [("{\"version\":1,\"dra", "wingbeat.studio.damaged"), ("{\"version\":3}", KEY)]
    {
        let mut maker = Maker::on(holding(text), "");
        maker.disk.today.set(100);
        type_in(&mut maker, Field::Title, "Bagel");
        assert!(maker.notice().contains("can't read a stored draft"));
        assert_eq!((&*maker.disk.texts.borrow()[key], maker.disk.files.borrow().len()), (text, 1));
        assert_eq!(maker.previewed["words"][0], "Bagel");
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
    assert_eq!((maker.notice(), &maker.previewed["words"][0]), ("".into(), &"Bagel".into()));
}

#[test]
fn a_file_that_the_browser_has_lost_is_named_and_the_rest_still_shows() {
    let mut maker = bakery();
    maker.disk.files.borrow_mut().retain(|id, _| !id.ends_with(".png"));
    let again = maker.reloaded();
    assert!(again.notice().contains("no longer has logo.png"), "{}", again.notice());
    assert_eq!(again.previewed["words"], maker.previewed["words"]);
}
