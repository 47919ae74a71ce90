use crate::courses::in_editor;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use wingbeat_shell::app::App;
use wingbeat_sim::Ruleset;
use wingbeat_studio::course::{CourseAction, KINDS, Slider, StripAction};
use wingbeat_studio::{Action, Panel, Tab};

fn any_action() -> impl Strategy<Value = Action> {
    let number = || prop_oneof![-700..700, -40_000..40_000];
    let point = || (number(), -100..600).prop_map(<[i32; 2]>::from);
    let slider = select([&Slider::OF_PIECE[..], &Slider::OF_COURSE].concat());
    let on_strip = prop_oneof![
        point().prop_map(StripAction::Grab),
        point().prop_map(StripAction::Drag),
        number().prop_map(StripAction::Look),
        [-1..=1, -1..=1].prop_map(StripAction::Nudge),
        any::<bool>().prop_map(StripAction::Step),
        select(KINDS.to_vec()).prop_map(|(key, _)| StripAction::Add(key.into())),
        (slider, number()).prop_map(|(slider, value)| StripAction::Turn(slider, value)),
        select(vec![
            StripAction::LetGo,
            StripAction::Copy,
            StripAction::Remove,
            StripAction::ToggleSwing,
            StripAction::ShowFault
        ]),
    ];
    let on_course = prop_oneof![
        8 => on_strip.prop_map(CourseAction::Strip),
        1 => select(Ruleset::ALL).prop_map(CourseAction::Physics),
        1 => select(vec![CourseAction::New, CourseAction::Delete, CourseAction::MoveUp, CourseAction::TryFromHere, CourseAction::Choose(3)]),
    ];
    let others = [
        Action::Undo,
        Action::Redo,
        Action::Release,
        Action::Open(Tab::Courses),
        Action::StartAgain,
    ];
    prop_oneof![8 => on_course.prop_map(Action::Course), 1 => select(others.to_vec())]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..Default::default() })]

    #[test]
    fn whatever_is_done_only_an_overlap_keeps_a_course_from_being_tried(actions in prop::collection::vec(any_action(), 80)) {
        let mut maker = in_editor();
        maker.is_workshop_slow = true;
        for action in actions {
            maker.act(action);
            let Panel::Course(view) = maker.studio.view().panel else { unreachable!() };
            if let Err(flaw) = view.course.blueprint.build() {
                prop_assert!(flaw.cause.contains("overlaps"), "{}", flaw);
            }
        }
        maker.cue = None;
        maker.course(CourseAction::TryFromHere);
        prop_assert_eq!(maker.cue.is_some(), maker.editor().can_fly);
    }
}
