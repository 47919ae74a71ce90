//! Opening a zip, on a new device or over the draft that it came from.

use crate::courses::{drag, in_editor};
use crate::files::{bakery, type_in};
use crate::harness::{Maker, unzip};
use wingbeat_draft::ZipKind;
use wingbeat_site::File;
use wingbeat_studio::art::ArtAction;
use wingbeat_studio::course::CourseAction;
use wingbeat_studio::game::Field;
use wingbeat_studio::{Action, Tab};

/// With a finished course in its Journey, and one with pieces that overlap outside it.
fn with_two_courses() -> Maker {
    let mut maker = bakery();
    maker.act(Action::Open(Tab::Courses));
    maker.finish();
    maker.course(CourseAction::New);
    drag(&mut maker, [800, 50], [500, 50]);
    maker
}

fn zip(files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>) -> Vec<u8> {
    let files =
        files.into_iter().map(|(path, bytes)| File { path: path.into(), bytes: bytes.into() });
    wingbeat_site::zip(&Vec::from_iter(files)).unwrap()
}

fn names(maker: &Maker) -> Vec<&str> {
    maker.studio.draft().courses.iter().map(|course| &*course.name).collect()
}

#[test]
fn the_backup_is_the_whole_draft_even_while_no_site_can_be_made() {
    let mut maker = with_two_courses();
    maker.course(CourseAction::ToggleJourney);
    type_in(&mut maker, Field::LinkUrl, "half an address");
    maker.act(Action::Art(ArtAction::Zoom(400)));
    maker.act(Action::Open(Tab::Download));
    let mut other = in_editor();
    other.drop_file("backup.zip", &maker.download(ZipKind::Theme));
    assert_eq!(other.studio.draft(), maker.studio.draft());
    for maker in [&mut maker, &mut other] {
        maker.act(Action::Open(Tab::Art));
        maker.act(Action::Art(ArtAction::Choose("logo".into())));
        maker.act(Action::Art(ArtAction::Zoom(50)));
    }
    assert_eq!(other.previewed, maker.previewed);
}

#[test]
fn opening_ones_own_zip_doubles_no_course_and_drops_no_finish() {
    let mut maker = with_two_courses();
    let courses = maker.studio.draft().courses.clone();
    let zips =
        [maker.download(ZipKind::Theme), maker.download(ZipKind::Site), maker.public_theme()];
    for zip in &zips {
        maker.drop_file("game.zip", zip);
        assert_eq!(maker.studio.draft().courses, courses);
    }
}

#[test]
fn a_finish_is_kept_whether_the_zip_or_the_draft_has_it() {
    let mut maker = bakery();
    let unfinished = maker.download(ZipKind::Theme);
    maker.act(Action::Open(Tab::Courses));
    maker.finish();
    let finished = maker.download(ZipKind::Theme);
    for zips in [[&unfinished, &finished], [&finished, &unfinished]] {
        let mut other = in_editor();
        zips.into_iter().for_each(|zip| other.drop_file("game.zip", zip));
        assert_eq!((names(&other), other.editor().link), (vec!["Oven"], maker.editor().link));
    }
}

#[test]
fn an_older_zip_takes_the_place_of_a_course_that_has_changed_and_keeps_one_that_is_new() {
    for kind in [ZipKind::Theme, ZipKind::Site] {
        let mut maker = bakery();
        let zip = maker.download(kind);
        maker.act(Action::Open(Tab::Courses));
        maker.add("gate");
        maker.course(CourseAction::New);
        maker.course(CourseAction::Name("Later".into()));
        maker.add("tunnel");
        let before = maker.studio.draft().clone();
        maker.drop_file("game.zip", &zip);
        assert_eq!(names(&maker), ["Oven", "Later"]);
        assert_eq!(maker.studio.draft().courses[0].blueprint.pieces.len(), 3);
        maker.act(Action::Undo);
        assert_eq!(maker.studio.draft(), &before);
    }
}

#[test]
fn changes_by_hand_to_a_backups_theme_hold_and_its_courses_stay() {
    let mut files = unzip(&with_two_courses().download(ZipKind::Theme));
    let settings = files.get_mut("theme.toml").unwrap();
    *settings = String::from_utf8_lossy(settings).replace("Oven", "Grill").into();
    let mut maker = in_editor();
    maker.drop_file("game.zip", &zip(files));
    assert_eq!(names(&maker), ["Grill", ""]);
    assert!(maker.editor().link.is_some());
}

#[test]
fn a_backup_of_version_1_opens_whole() {
    let mut maker = Maker::new();
    maker.drop_file("backup.zip", include_bytes!("../fixtures/backup-v1.zip"));
    assert_eq!((maker.notice(), names(&maker)), ("".into(), vec!["Oven", ""]));
    let draft = maker.studio.draft();
    assert_eq!((&*draft.id, &*draft.art["logo"].file.name), ("00000000010000000002", "logo.png"));
    assert!(draft.art["logo"].crop.is_some() && !draft.courses[0].flaps.is_empty());
}

#[test]
fn an_earlier_releases_courses_open_and_its_own_list_of_levels_holds() {
    let open = |path: &str, content: &str| {
        let mut maker = Maker::new();
        maker.drop_file("theme.zip", &zip([("theme.toml", ""), (path, content)]));
        (names(&maker).join(", "), maker.notice())
    };
    let (path, fixture) =
        ("studio-courses.json", include_str!("../fixtures/studio-courses-v1.json"));
    assert_eq!(open(path, fixture), ("Spare".into(), "".into()));
    let too_short = fixture.replace("\"finish\":", "\"finish\":3,\"was\":");
    assert!(open(path, &too_short).1.contains("finish must be"));
    for path in [path, "studio-draft.json"] {
        assert!(open(path, "{\"version\":2}").1.contains(&format!("{path}: it is from a newer")));
    }
}
