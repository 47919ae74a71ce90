use crate::files::type_in;
use crate::harness::{GAME, Maker, english};
use wingbeat_draft::ZipKind;
use wingbeat_shell::app::App;
use wingbeat_sim::{Level, Link, PieceKind, Replay, Ruleset};
use wingbeat_studio::course::{CourseAction, KINDS, Slider, StripAction};
use wingbeat_studio::game::Field;
use wingbeat_studio::{Action, Event, Tab};

pub fn in_editor() -> Maker {
    Maker::on(Default::default(), "#courses")
}

pub fn status(maker: &Maker) -> String {
    english(&maker.editor().status)
}

/// From one place in the field to another.
pub fn drag(maker: &mut Maker, from: [i32; 2], to: [i32; 2]) {
    let cursor = maker.editor().cursor.value;
    let [from, to] = [from, to].map(|[x, y]| [x - cursor, y]);
    for step in [StripAction::Grab(from), StripAction::Drag(to), StripAction::LetGo] {
        maker.strip(step);
    }
}

#[test]
fn every_kind_of_piece_is_added_where_the_course_can_still_be_flown() {
    for &physics in Ruleset::ALL {
        let mut maker = in_editor();
        maker.course(CourseAction::Physics(physics));
        for (key, _) in KINDS {
            maker.add(key);
            assert_eq!(maker.editor().chosen, Some(key));
        }
        assert_eq!(maker.editor().pieces.len(), 3 + KINDS.len());
        assert!(status(&maker).starts_with("The autopilot gets through"), "{}", status(&maker));
    }
}

#[test]
fn a_finger_moves_a_piece_or_the_finish_or_the_view_and_a_tap_moves_the_cursor() {
    let mut maker = in_editor();
    let before = maker.editor().course.blueprint;
    drag(&mut maker, [480, 50], [500, 20]);
    let pipe = maker.editor().pieces[0].piece;
    assert_eq!((pipe.x, pipe.gap), (before.pieces[0].x + 20, before.pieces[0].gap.map(|y| y - 30)));
    drag(&mut maker, [1300, 50], [0, 50]);
    assert_eq!(maker.editor().course.blueprint.finish, before.pieces[1].x + 69);
    drag(&mut maker, [600, 50], [500, 50]);
    assert_eq!((maker.editor().cursor.value, maker.editor().chosen), (520, Some("pipe")));
    drag(&mut maker, [700, 50], [702, 51]);
    assert_eq!((maker.editor().cursor.value, maker.editor().chosen), (700, None));
    maker.act(Action::Undo);
    maker.act(Action::Undo);
    assert_eq!(maker.editor().course.blueprint, before);
}

#[test]
fn keys_alone_choose_move_copy_and_remove() {
    let mut maker = in_editor();
    let y = maker.editor().pieces[2].piece.y;
    for key in [
        StripAction::Step(true),
        StripAction::Step(true),
        StripAction::Nudge([0, -1]),
        StripAction::Copy,
    ] {
        maker.strip(key);
    }
    let berries =
        maker.editor().course.blueprint.pieces.into_iter().filter(|it| it.kind == PieceKind::Berry);
    assert_eq!(Vec::from_iter(berries.map(|it| (it.x, it.y))), [(640, y - 10), (700, y - 10)]);
    maker.strip(StripAction::Remove);
    assert_eq!((maker.editor().pieces.len(), maker.editor().chosen), (3, None));
}

#[test]
fn the_autopilot_shows_where_a_course_cannot_be_passed() {
    let mut maker = in_editor();
    drag(&mut maker, [800, 50], [800, 50]);
    maker.is_workshop_slow = true;
    maker.strip(StripAction::Turn(Slider::Gap, 20));
    assert_eq!(
        (status(&maker), maker.editor().path),
        ("The autopilot is flying it.".into(), Vec::new())
    );
    maker.catch_up();
    let [x, _] = maker.editor().stuck.unwrap();
    assert!((720..790).contains(&x), "{x}");
    maker.strip(StripAction::ShowFault);
    assert_eq!(maker.editor().cursor.value, x);

    maker.course(CourseAction::Name("Wall".into()));
    maker.course(CourseAction::ToggleJourney);
    maker.act(Action::Download(ZipKind::Site));
    assert!(
        maker.notice().starts_with("Course \"Wall\" can't be in the Journey"),
        "{}",
        maker.notice()
    );
}

#[test]
fn pieces_that_overlap_are_marked_and_cannot_be_tried_or_saved() {
    let mut maker = in_editor();
    drag(&mut maker, [800, 50], [500, 50]);
    maker.course(CourseAction::TryAll);
    let view = maker.editor();
    assert!(view.pieces[1].is_flawed && !view.can_fly && !maker.studio.view().is_enlarged);
    maker.course(CourseAction::SaveFile);
    assert!(maker.downloads.is_empty());
}

#[test]
fn scrolling_from_a_slider_or_swiping_through_a_gap_changes_nothing() {
    let mut maker = in_editor();
    drag(&mut maker, [480, 50], [490, 50]);
    let before = maker.editor().course.blueprint;
    maker.act(Action::Abandon);
    maker.strip(StripAction::Turn(Slider::Height, 360));
    maker.act(Action::Abandon);
    drag(&mut maker, [480, 220], [380, 220]);
    assert_eq!((maker.editor().course.blueprint, maker.editor().cursor.value), (before, 520));
}

#[test]
fn a_trial_from_a_point_starts_there_and_proves_nothing() {
    let mut maker = in_editor();
    maker.strip(StripAction::Look(2000));
    maker.add("tunnel");
    maker.course(CourseAction::TryFromHere);
    let rest = maker.previewed_level().blueprint().unwrap();
    assert_eq!(
        Vec::from_iter(rest.pieces.iter().map(|it| (it.kind, it.x))),
        [(PieceKind::Tunnel, 420)]
    );
    maker.finish();
    assert_eq!(maker.editor().link, None);
}

#[test]
fn the_autopilots_par_does_not_start_a_trial_again() {
    let mut maker = in_editor();
    let par = maker.editor().course.blueprint.par;
    maker.is_workshop_slow = true;
    maker.strip(StripAction::Turn(Slider::Finish, 2500));
    maker.course(CourseAction::TryAll);
    maker.cue = None;
    maker.catch_up();
    assert!(maker.editor().course.blueprint.par > par && maker.cue.is_none());

    maker.strip(StripAction::Turn(Slider::Par, 50));
    maker.add("pipe");
    assert_eq!(maker.editor().course.blueprint.par, 50);
}

#[test]
fn there_is_a_link_only_while_the_makers_run_finishes_the_course() {
    let mut maker = in_editor();
    assert_eq!(maker.editor().link, None);
    maker.finish();
    let link = maker.editor().link.unwrap();
    assert!(link.starts_with(&format!("{GAME}#c=")));
    let run = Link::find(&link).unwrap().replay.unwrap();
    assert!(
        run.fly().has_finished() && run.level == maker.editor().course.blueprint.build().unwrap()
    );

    drag(&mut maker, [800, 400], [800, 220]);
    assert_eq!(maker.editor().link, None);
    maker.act(Action::Undo);
    assert_eq!(maker.editor().link, Some(link));

    maker.strip(StripAction::Turn(Slider::Finish, 900));
    assert!(Link::find(&maker.editor().link.unwrap()).unwrap().replay.is_ok());
}

#[test]
fn a_course_of_40_obstacles_fits_in_1000_characters() {
    let mut maker = in_editor();
    maker.is_workshop_slow = true;
    for (key, height) in ["pipe", "mover", "gate", "tunnel"]
        .into_iter()
        .cycle()
        .zip((0..38).map(|it| 190 + it * 37 % 70))
    {
        maker.strip(StripAction::Look(30_000));
        maker.add(key);
        maker.strip(StripAction::Turn(Slider::Height, height));
        maker.act(Action::Release);
    }
    maker.finish();
    let link = maker.editor().link.unwrap();
    assert!(link.len() <= 1000, "{}", link.len());
}

#[test]
fn a_remix_joins_the_draft_once_and_must_be_finished_anew() {
    let mut maker = in_editor();
    maker.add("gate");
    maker.finish();
    let fragment = maker.editor().link.unwrap().replace(GAME, "");
    let friend = Maker::on(Maker::on(Default::default(), &fragment).disk, &fragment);
    assert_eq!((friend.editor().list.len(), friend.editor().link), (1, None));
    assert_eq!(friend.previewed_level(), maker.previewed_level());
    assert_eq!(Maker::on(maker.disk.clone(), &fragment).editor().list.len(), 1);

    let cut = Maker::on(Default::default(), &fragment[..fragment.len() - 9]);
    assert!(cut.notice().contains("cut off"), "{}", cut.notice());
    let endless =
        format!("#r={}", Replay::new(Level::endless(Default::default(), 7), vec![0]).to_code());
    assert!(Maker::on(Default::default(), &endless).notice().contains("endless"));
}

#[test]
fn a_course_is_the_same_file_alone_and_in_a_theme_and_opens_again() {
    let mut maker = in_editor();
    maker.add("mover");
    maker.course(CourseAction::Name("The Oven".into()));
    maker.course(CourseAction::ToggleJourney);
    maker.course(CourseAction::SaveFile);
    let (name, file) = maker.downloads.pop().unwrap();
    assert_eq!((&*name, &file), ("the-oven-level.toml", &maker.theme_file("levels/1.toml")));
    assert_eq!(str::from_utf8(&file).unwrap().parse::<Level>().unwrap(), maker.previewed_level());

    let mut other = Maker::new();
    other.drop_file(&name, &file);
    other.drop_file(&name, &file);
    assert_eq!(other.editor().list.len(), 1);
    assert_eq!(
        (other.studio.view().tab, other.previewed_level()),
        (Tab::Courses, maker.previewed_level())
    );
}

#[test]
fn courses_are_added_ordered_and_deleted_up_to_a_limit() {
    let mut maker = in_editor();
    maker.course(CourseAction::New);
    maker.course(CourseAction::Name("Second".into()));
    maker.course(CourseAction::MoveUp);
    assert_eq!(
        Vec::from_iter(maker.editor().list.iter().map(|(_, name)| english(name))),
        ["Second", "Course 2"]
    );
    maker.course(CourseAction::Delete);
    maker.is_workshop_slow = true;
    (0..30).for_each(|_| maker.course(CourseAction::New));
    assert_eq!((maker.editor().list.len(), maker.notice().contains("at most 30")), (30, true));
}

#[test]
fn surprise_me_adds_another_generated_course_each_time_which_its_maker_has_yet_to_finish() {
    let mut maker = in_editor();
    maker.is_workshop_slow = true;
    let [first, second] = [(); 2].map(|()| {
        maker.course(CourseAction::Surprise);
        maker.editor()
    });
    assert_ne!(first.course.blueprint, second.course.blueprint);
    assert!(second.can_fly && second.pieces.len() > 10 && second.link.is_none());
}

#[test]
fn a_double_tap_makes_or_deletes_one_course() {
    let mut maker = in_editor();
    for (action, count) in
        [(CourseAction::New, 2), (CourseAction::Surprise, 3), (CourseAction::Delete, 2)]
    {
        maker.course(action.clone());
        maker.now += 150.0;
        maker.send(Event::Act(Action::Course(action)));
        assert_eq!(maker.editor().list.len(), count);
    }
}

#[test]
fn back_ends_a_trial_and_its_button_leaves_no_entry_behind() {
    let mut maker = in_editor();
    maker.course(CourseAction::TryAll);
    maker.course(CourseAction::TryFromHere);
    assert_eq!((maker.entries, maker.studio.view().is_enlarged), (1, true));
    maker.act(Action::Shrink);
    maker.send(Event::Act(Action::Open(Tab::Game)));
    assert_eq!((maker.entries, maker.studio.view().tab), (0, Tab::Courses));

    maker.course(CourseAction::TryAll);
    maker.send(Event::Addressed(format!("{GAME}studio/#courses")));
    assert!(!maker.studio.view().is_enlarged);
}

#[test]
fn undo_leaves_a_finish_and_so_the_link() {
    let mut maker = Maker::new();
    type_in(&mut maker, Field::Title, "Bagel");
    maker.act(Action::Open(Tab::Courses));
    maker.course(CourseAction::Name("Oven".into()));
    maker.finish();
    let link = maker.editor().link;
    assert!(link.is_some());
    for action in [Action::Undo, Action::Undo, Action::Redo, Action::Redo] {
        maker.act(action);
        assert_eq!(maker.editor().link, link);
    }
}

#[test]
fn undo_opens_the_course_that_it_changes() {
    let mut maker = in_editor();
    let first = maker.editor().course.id;
    maker.course(CourseAction::New);
    maker.course(CourseAction::Name("Second".into()));
    maker.course(CourseAction::Delete);
    maker.act(Action::Undo);
    assert_eq!(maker.editor().course.name, "Second");
    maker.add("gate");
    maker.course(CourseAction::Choose(first));
    maker.act(Action::Undo);
    assert_eq!((&*maker.editor().course.name, maker.editor().pieces.len()), ("Second", 3));
}

#[test]
fn a_reload_and_a_new_tab_open_the_course_in_hand() {
    let mut maker = in_editor();
    maker.course(CourseAction::New);
    maker.course(CourseAction::Name("Second".into()));
    let mut other = Maker::on(maker.disk.clone(), "#courses");
    assert_eq!(other.editor().course.name, "Second");
    other.course(CourseAction::New);
    assert_eq!(maker.reloaded().editor().course.name, "Second");
}

#[test]
fn a_finish_in_the_previews_journey_counts_too() {
    let mut maker = in_editor();
    maker.course(CourseAction::ToggleJourney);
    let cue = maker.cue.clone();
    maker.act(Action::Open(Tab::Look));
    maker.cue = cue;
    maker.finish();
    maker.act(Action::Open(Tab::Courses));
    assert!(maker.editor().link.is_some());
}
