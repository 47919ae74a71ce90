//! Keys, pastes, and several files at once.

use crate::courses::in_editor;
use crate::files::bakery;
use crate::harness::{Maker, logo, wav};
use wingbeat_draft::ZipKind;
use wingbeat_studio::course::CourseAction;
use wingbeat_studio::input::{Shortcut, pastes_files};
use wingbeat_studio::{Action, Event};

/// Each slot of the draft, with the name of its file.
fn pictures(maker: &Maker) -> Vec<(&str, &str)> {
    maker.studio.draft().art.iter().map(|(slot, art)| (&**slot, &*art.file.name)).collect()
}

#[test]
fn undo_follows_the_letter_on_a_latin_keyboard_and_the_keys_place_on_any_other() {
    for (layout, key, code, has_shift, has_alt, expected) in [
        ("US", "z", "KeyZ", false, false, "Some(Undo)"),
        ("Caps Lock", "Z", "KeyZ", false, false, "Some(Undo)"),
        ("Russian", "я", "KeyZ", false, false, "Some(Undo)"),
        ("Russian", "Я", "KeyZ", true, false, "Some(Redo)"),
        ("Russian", "н", "KeyY", false, false, "Some(Redo)"),
        ("Greek", "ζ", "KeyZ", false, false, "Some(Undo)"),
        ("AZERTY", "z", "KeyW", false, false, "Some(Undo)"),
        ("AZERTY", "w", "KeyZ", false, false, "None"),
        ("QWERTZ", "y", "KeyZ", false, false, "Some(Redo)"),
        ("Dvorak", ";", "KeyZ", false, false, "None"),
        ("Polish AltGr", "ż", "KeyZ", false, true, "None"),
    ] {
        let shortcut = Shortcut { key, code, has_control: true, has_shift, has_alt };
        assert_eq!(format!("{:?}", shortcut.action()), expected, "{layout} {key}");
        assert!(Shortcut { has_control: false, ..shortcut }.action().is_none());
    }
}

#[test]
fn the_picture_beside_an_office_programs_text_is_never_pasted() {
    for (source, types, expected) in [
        ("a word processor", "text/plain text/html text/rtf Files", false),
        ("a spreadsheet", "text/plain text/html Files", false),
        ("a screenshot", "Files", true),
        ("a picture on a page", "text/html Files", true),
        ("a file manager", "text/plain Files", true),
        ("plain text", "text/plain", false),
    ] {
        let types = Vec::from_iter(types.split(' ').map(String::from));
        assert_eq!([false, true].map(|it| pastes_files(&types, it)), [expected, false], "{source}");
    }
}

#[test]
fn files_that_come_together_go_where_their_names_say_and_after_a_zip() {
    let (mut author, mut maker) = (in_editor(), Maker::new());
    author.course(CourseAction::SaveFile);
    author.add("gate");
    author.course(CourseAction::SaveFile);
    let (logo, wav, zip) = (logo(), wav(), Maker::new().download(ZipKind::Theme));
    maker.drop_files(&[
        ("IMG_7.png", &logo),
        ("Our Logo (final).png", &logo),
        ("pipe_rim.png", &logo),
        ("whoosh.wav", &wav),
        ("game-over.wav", &wav),
        ("one.toml", &author.downloads[0].1),
        ("two.toml", &author.downloads[1].1),
        ("theme.zip", &zip),
    ]);
    assert_eq!(maker.notice(), "");
    let expected =
        [("bird", "IMG_7.png"), ("logo", "Our Logo (final).png"), ("pipe-rim", "pipe_rim.png")];
    assert_eq!(pictures(&maker), expected);
    let draft = maker.studio.draft();
    assert_eq!(Vec::from_iter(draft.sounds.keys()), ["flap", "game_over"]);
    assert_eq!(Vec::from_iter(draft.courses.iter().map(|it| &it.name)), ["one", "two"]);
}

#[test]
fn each_file_that_is_not_used_is_named() {
    let (mut maker, logo) = (Maker::new(), logo());
    maker.drop_files(&[("a.png", &logo), ("b.png", &logo), ("c.png", &logo), ("d.mp3", b"la")]);
    assert_eq!(pictures(&maker), [("bird", "a.png"), ("logo", "b.png")]);
    for start in ["c.png was not used", "d.mp3 can't be used"] {
        assert!(maker.notice().starts_with(start), "{}", maker.notice());
        maker.act(Action::Dismiss);
    }
    assert_eq!(maker.notice(), "");
}

#[test]
fn files_wait_for_a_workshop_that_has_failed_and_one_that_fails_it_twice_is_given_up() {
    for (failures, expected) in [(1, &["bird", "logo", "sun"][..]), (2, &["logo", "sun"])] {
        let (mut maker, logo) = (bakery(), logo());
        maker.is_workshop_slow = true;
        maker.drop_files(&[("bird.png", &logo), ("sun.png", &logo)]);
        for _ in 0..failures {
            maker.request = None;
            maker.send(Event::WorkshopFailed);
            maker.act(Action::Dismiss);
        }
        maker.catch_up();
        assert_eq!(Vec::from_iter(maker.studio.draft().art.keys()), expected);
    }
}
