use crate::harness::{Maker, logo, unzip, wav};
use wingbeat_draft::ZipKind;
use wingbeat_shell::app::App;
use wingbeat_shell::event::Cue;
use wingbeat_sim::Ruleset;
use wingbeat_studio::course::CourseAction;
use wingbeat_studio::game::{Field, GameAction};
use wingbeat_studio::look::LookAction;
use wingbeat_studio::sounds::SoundAction;
use wingbeat_studio::{Action, Event, IncomingFile, Panel, Tab};

pub fn type_in(maker: &mut Maker, field: Field, text: &str) {
    maker.act(Action::Game(GameAction::Type(field, text.into())));
}

/// With something from every tab.
pub fn bakery() -> Maker {
    let mut maker = Maker::new();
    maker.drop_art("logo", "logo.png", &logo());
    maker.drop_file("whoosh.wav", &wav());
    maker.act(Action::Look(LookAction::Choose("harbour".into())));
    maker.act(Action::Look(LookAction::MatchLogo));
    for (field, text) in Field::WORDS.into_iter().zip([
        "Bagel <Dash>",
        "Fresh \"daily\"",
        "10% off",
        "bagel.example/shop",
    ]) {
        type_in(&mut maker, field, text);
    }
    maker.act(Action::Game(GameAction::Ruleset(Ruleset::Breeze)));
    maker.act(Action::Game(GameAction::ToggleMode(1)));
    maker.act(Action::Open(Tab::Courses));
    maker.course(CourseAction::Name("Oven".into()));
    maker.course(CourseAction::ToggleJourney);
    maker.act(Action::Open(Tab::Download));
    maker
}

#[test]
fn either_zip_opens_again_as_the_same_game() {
    let mut maker = bakery();
    maker.act(Action::Download(ZipKind::Site));
    maker.act(Action::Download(ZipKind::Theme));
    let names = Vec::from_iter(maker.downloads.iter().map(|(name, _)| name));
    assert_eq!(names, ["bagel-dash-site.zip", "bagel-dash-theme.zip"]);
    assert!(maker.previewed["config"].as_str().unwrap().contains("Oven"));
    for (name, zip) in &maker.downloads {
        let mut other = Maker::new();
        other.drop_file(name, zip);
        assert_eq!(other.notice(), "");
        assert_eq!(other.previewed, maker.previewed);
        let (again, site) = (unzip(&other.download(ZipKind::Site)), unzip(&maker.downloads[0].1));
        let differs = |path: &&String| again.get(*path) != site.get(*path);
        assert_eq!(again.keys().chain(site.keys()).find(differs), None, "{name}");
    }
}

#[test]
fn a_site_has_its_page_at_the_top_with_the_makers_words_as_text_and_no_studio() {
    let site = unzip(&bakery().download(ZipKind::Site));
    let page = String::from_utf8_lossy(&site["index.html"]);
    assert!(page.contains("Bagel &lt;Dash&gt;") && !page.contains("<Dash>"));
    assert!(page.contains(">10% off</a>"));
    assert_eq!(site.keys().find(|path| path.contains("studio")), None);
}

#[test]
fn a_bad_file_is_named_with_its_cause_and_the_draft_stays() {
    let mut maker = bakery();
    let (draft, zip) = (maker.studio.draft().clone(), maker.download(ZipKind::Theme));
    for (name, bytes, kind) in [
        ("notes.png", &b"Dear diary"[..], "as a picture"),
        ("half.png", &logo()[..200], "as a picture"),
        ("empty.jpg", b"", "as a picture"),
        ("song.mp3", b"la la la", "as a sound"),
        ("cut.zip", &zip[..zip.len() / 2], "as a theme"),
        ("mine.toml", b"version = 1\nfinish = ", "as a course"),
    ] {
        maker.drop_file(name, bytes);
        let notice = maker.studio.view().notice.expect(name);
        assert!(
            maker.notice().starts_with(name) && maker.notice().contains(kind),
            "{}",
            maker.notice()
        );
        assert!(notice.detail.len() > 10, "{name}: {}", notice.detail);
        assert_eq!(maker.studio.draft(), &draft);
    }
    maker.act(Action::Dismiss);
    assert_eq!(maker.notice(), "");
}

#[test]
fn a_huge_file_is_refused_unread() {
    let mut maker = Maker::new();
    let jobs = maker.jobs_done;
    let film = IncomingFile {
        number: 9,
        name: "film.mov".into(),
        media_type: String::new(),
        bytes: 1 << 32,
    };
    maker.send(Event::Received(vec![film]));
    assert_eq!(
        (maker.notice().trim(), maker.jobs_done),
        ("film.mov is too large: the limit is 64 MiB.", jobs)
    );
}

#[test]
fn a_half_typed_link_is_told_of_beside_its_field_and_stops_a_download() {
    let mut maker = Maker::new();
    maker.act(Action::Open(Tab::Game));
    type_in(&mut maker, Field::LinkUrl, "javascript:alert(1)");
    assert!(matches!(maker.studio.view().panel, Panel::Game(view) if view.has_bad_link));
    assert_eq!(
        (maker.notice(), &maker.previewed["words"][3], &maker.cue),
        ("".into(), &"".into(), &Some(Cue::Board))
    );
    maker.act(Action::Download(ZipKind::Site));
    assert!(maker.downloads.is_empty() && maker.notice().contains("is not a web address"));
    type_in(&mut maker, Field::LinkUrl, "bagel.example");
    assert_eq!(maker.notice(), "");
}

#[test]
fn a_sound_is_heard_when_it_is_chosen_or_replaced() {
    let mut maker = Maker::new();
    maker.act(Action::Open(Tab::Sounds));
    maker.act(Action::Sound(SoundAction::Choose("hit".into())));
    maker.drop_file("ouch.wav", &wav());
    maker.act(Action::Sound(SoundAction::Remove));
    maker.act(Action::Sound(SoundAction::Hear));
    let [built_in, own, again] = &maker.played[..] else {
        panic!("{} were played", maker.played.len())
    };
    assert!(*own == wav() && built_in == again && built_in != own);

    maker.is_workshop_slow = true;
    maker.act(Action::Sound(SoundAction::Choose("flap".into())));
    maker.act(Action::Open(Tab::Art));
    maker.catch_up();
    assert_eq!(maker.played.len(), 3);
}

#[test]
fn a_slow_workshop_skips_what_is_out_of_date_and_packs_once_what_came_before_the_tap() {
    let mut maker = Maker::new();
    let jobs = maker.jobs_done;
    maker.is_workshop_slow = true;
    (1..=5).for_each(|length| type_in(&mut maker, Field::Title, &"Bagel"[..length]));
    maker.drop_file("logo.png", &logo());
    maker.act(Action::Download(ZipKind::Theme));
    maker.act(Action::Download(ZipKind::Theme));
    maker.catch_up();
    assert_eq!((maker.jobs_done - jobs, maker.downloads.len()), (4, 1));
    assert!(unzip(&maker.downloads[0].1).contains_key("art/bird.png"));
    assert_eq!(maker.previewed["words"][0], "Bagel");
}

#[test]
fn a_workshop_that_fails_is_tried_again_when_asked() {
    let mut maker = Maker::new();
    maker.is_workshop_slow = true;
    type_in(&mut maker, Field::Title, "Bagel");
    maker.request = None;
    maker.send(Event::WorkshopFailed);
    assert!(maker.studio.view().notice.unwrap().offers_retry && maker.request.is_none());
    maker.act(Action::Dismiss);
    maker.catch_up();
    assert_eq!((maker.notice(), &maker.previewed["words"][0]), ("".into(), &"Bagel".into()));
}

#[test]
fn a_page_that_was_left_in_the_middle_of_a_job_goes_on_when_it_is_back() {
    let mut maker = Maker::new();
    maker.is_workshop_slow = true;
    type_in(&mut maker, Field::Title, "Bagel");
    maker.request = None;
    maker.send(Event::Returned);
    maker.catch_up();
    assert_eq!((maker.notice(), &maker.previewed["words"][0]), ("".into(), &"Bagel".into()));
}
