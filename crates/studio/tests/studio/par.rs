//! The number of flaps that earns a star.

use crate::courses::{in_editor, status};
use crate::harness::{GAME, Maker};
use wingbeat_draft::ZipKind;
use wingbeat_studio::course::{CourseAction, Slider, StripAction};
use wingbeat_studio::{Action, Tab};

fn par(maker: &Maker) -> u16 {
    maker.studio.draft().courses[0].blueprint.par
}

fn lengthen(maker: &mut Maker) {
    maker.strip(StripAction::Turn(Slider::Finish, 2800));
    maker.act(Action::Release);
}

fn par_when_lengthened() -> u16 {
    let mut maker = in_editor();
    let before = par(&maker);
    lengthen(&mut maker);
    assert!(par(&maker) > before + 10);
    par(&maker)
}

#[test]
fn a_par_from_a_link_a_file_or_a_site_holds_until_the_flight_is_changed() {
    let mut author = in_editor();
    author.strip(StripAction::Turn(Slider::Par, 57));
    author.course(CourseAction::ToggleJourney);
    author.finish();
    author.course(CourseAction::SaveFile);
    let remix = Maker::on(Default::default(), &author.editor().link.unwrap().replace(GAME, ""));
    let (mut from_file, mut from_site) = (Maker::new(), Maker::new());
    from_file.drop_file("a.toml", &author.downloads[0].1);
    from_site.drop_file("site.zip", &author.download(ZipKind::Site));
    for mut maker in [remix, from_file, from_site] {
        maker.act(Action::Open(Tab::Courses));
        maker.course(CourseAction::Sky("night".into()));
        assert_eq!(par(&maker.reloaded()), 57);
        lengthen(&mut maker);
        assert_eq!(par(&maker), par_when_lengthened());
        maker.act(Action::Undo);
        assert_eq!(par(&maker), 57);
    }
}

#[test]
fn the_par_follows_an_edit_though_its_maker_has_moved_on() {
    let edited = || {
        let mut maker = in_editor();
        maker.course(CourseAction::ToggleJourney);
        maker.is_workshop_slow = true;
        maker.add("berry");
        lengthen(&mut maker);
        maker.act(Action::Open(Tab::Download));
        maker
    };
    let mut patient = edited();
    patient.act(Action::Open(Tab::Courses));
    patient.catch_up();
    assert!(par(&patient) > par(&in_editor()));
    assert_eq!(par(&edited().reloaded()), par(&patient));

    let mut hasty = edited();
    hasty.act(Action::Download(ZipKind::Theme));
    hasty.catch_up();
    let level = crate::harness::unzip(&hasty.downloads[0].1).remove("levels/1.toml").unwrap();
    assert_eq!(level, patient.theme_file("levels/1.toml"));
}

#[test]
fn a_par_that_no_known_run_meets_is_told_of_and_can_be_left_to_the_autopilot() {
    let mut maker = in_editor();
    let usual = par(&maker);
    maker.strip(StripAction::Turn(Slider::Par, 2));
    assert!(
        status(&maker).starts_with("A star for 2 flaps may be out of reach"),
        "{}",
        status(&maker)
    );
    let fewest: i32 =
        status(&maker).rsplit(' ').next().unwrap().trim_end_matches('.').parse().unwrap();
    maker.strip(StripAction::Turn(Slider::Par, fewest));
    assert_eq!((maker.editor().par_warning, maker.editor().autopilot_par), (None, Some(usual)));

    lengthen(&mut maker);
    assert!(maker.editor().par_warning.is_some());
    maker.course(CourseAction::UseAutopilotPar);
    assert_eq!((par(&maker), maker.editor().par_warning), (par_when_lengthened(), None));
}
