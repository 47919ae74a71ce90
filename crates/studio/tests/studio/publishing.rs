//! What a site holds, and which game it is.

use crate::files::{bakery, type_in};
use crate::harness::{Maker, unzip};
use base64::prelude::{BASE64_STANDARD, Engine};
use wingbeat_draft::ZipKind;
use wingbeat_shell::app::App;
use wingbeat_studio::art::ArtAction;
use wingbeat_studio::course::CourseAction;
use wingbeat_studio::game::{Field, GameAction};
use wingbeat_studio::{Action, Panel, Tab};

/// The files of its site, and of the zip in that, that hold the text, even in base64.
fn published_with(maker: &mut Maker, text: &str) -> Vec<String> {
    let site = unzip(&maker.download(ZipKind::Site));
    let theme = unzip(&site["theme.zip"]);
    let files = site.into_iter().chain(theme);
    files.filter(|(_, bytes)| holds(bytes, text)).map(|(path, _)| path).collect()
}

fn holds(bytes: &[u8], text: &str) -> bool {
    let content = String::from_utf8_lossy(bytes);
    let mut embedded = content.split("base64,").skip(1).filter_map(|rest| {
        let code =
            rest.split(|it: char| !it.is_ascii_alphanumeric() && !"+/=".contains(it)).next()?;
        BASE64_STANDARD.decode(code).ok()
    });
    content.contains(text) || embedded.any(|inner| holds(&inner, text))
}

fn opened(zip: &[u8]) -> Maker {
    let mut maker = Maker::new();
    maker.drop_file("game.zip", zip);
    assert_eq!(maker.notice(), "");
    maker
}

#[test]
fn a_site_holds_no_course_outside_its_journey_and_no_name_tag_or_note_of_a_file() {
    let mut maker = bakery();
    maker.drop_art("bird", "PRIVATE.svg", include_bytes!("../fixtures/private.svg"));
    maker.drop_art("sun", "PRIVATE.svg", include_bytes!("../fixtures/private.svg"));
    maker.act(Action::Art(ArtAction::Round));
    maker.drop_file("PRIVATE.mp3", include_bytes!("../fixtures/private.mp3"));
    maker.act(Action::Open(Tab::Courses));
    maker.course(CourseAction::New);
    maker.course(CourseAction::Name("PRIVATE".into()));
    assert_eq!(published_with(&mut maker, "PRIVATE"), [""; 0]);
    let public = unzip(&maker.public_theme());
    let others = public.keys().filter(|path| !path.starts_with("art/"));
    assert_eq!(Vec::from_iter(others), ["levels/1.toml", "sounds/flap-1.mp3", "theme.toml"]);
    assert!(holds(&maker.theme_file("studio-draft.json"), "PRIVATE"));
}

#[test]
fn a_journey_that_is_hidden_or_of_an_earlier_game_is_not_published() {
    for action in [Action::Game(GameAction::ToggleMode(0)), Action::StartAgain] {
        let mut maker = bakery();
        assert_eq!(published_with(&mut maker, "Oven"), ["index.html", "theme.toml"]);
        maker.act(action);
        assert_eq!(published_with(&mut maker, "Oven"), [""; 0]);
        assert_eq!(opened(&maker.download(ZipKind::Theme)).studio.draft().courses[0].name, "Oven");
    }
}

#[test]
fn a_large_svg_can_be_cropped_and_what_is_cropped_off_is_not_published() {
    let zigzag = " l0.1234567890123456 0.5 l-0.1234567890123456 -0.25".repeat(88);
    let hatching = (0..100).map(|it| format!("<path d='M8.{it} 40{zigzag}' fill='#123456'/>"));
    let svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 135 100'>{}\
         <circle cx='67' cy='50' r='12' fill='#abcdef'/></svg>",
        String::from_iter(hatching)
    );
    assert!(svg.len() > 430 << 10);
    let mut maker = Maker::new();
    maker.drop_art("sun", "large.svg", svg.as_bytes());
    maker.act(Action::Art(ArtAction::Flip));
    assert_eq!(maker.notice(), "");
    maker.act(Action::Art(ArtAction::Zoom(400)));
    let sun = unzip(&maker.public_theme()).remove("art/sun.svg").unwrap();
    assert!(holds(&sun, "abcdef") && !holds(&sun, "123456"));
}

#[test]
fn a_game_keeps_its_id_through_edits_and_its_own_zips_and_a_remix_or_a_new_game_gets_another() {
    let mut maker = bakery();
    let id = maker.studio.draft().id.clone();
    type_in(&mut maker, Field::Title, "Renamed");
    type_in(&mut maker, Field::Address, "bagel.itch.io/dash");
    assert!(published_with(&mut maker, &id).contains(&"index.html".into()));
    for kind in [ZipKind::Site, ZipKind::Theme] {
        let own = opened(&maker.download(kind)).studio.draft().clone();
        assert!(own.id == id && own.address.ends_with("bagel.itch.io/dash"), "{kind:?}");
    }
    let remix = opened(&maker.public_theme()).studio.draft().clone();
    assert_eq!((&*remix.title, &*remix.address, remix.id.len()), ("Renamed", "", 20));
    maker.act(Action::StartAgain);
    assert!(remix.id != id && maker.studio.draft().id != id);
    maker.act(Action::Undo);
    assert_eq!(maker.studio.draft().id, id);
}

#[test]
fn the_address_reaches_the_site_and_a_bad_one_is_told_of_beside_its_field() {
    let mut maker = bakery();
    let previewed = maker.previewed.clone();
    type_in(&mut maker, Field::Address, "bagel.itch.io/dash?secret=1");
    assert!(matches!(maker.studio.view().panel, Panel::Download(view) if view.has_bad_address));
    maker.act(Action::Download(ZipKind::Site));
    assert!(maker.downloads.is_empty() && maker.notice().contains("can't be the game's address"));
    type_in(&mut maker, Field::Address, "bagel.itch.io/dash");
    assert_eq!((maker.notice(), &maker.previewed), ("".into(), &previewed));
    let address = r#""publicAddress":"https://bagel.itch.io/dash""#;
    assert!(published_with(&mut maker, address).contains(&"index.html".into()));
}
