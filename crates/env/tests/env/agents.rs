//! The autopilot and the model of a person.

use crate::{CLASSIC, start, tasks};
use wingbeat_env::{Expert, Human, Split, Task};

#[test]
fn the_expert_survives_every_task() {
    for (name, task) in tasks() {
        let (mut environment, mut expert) = (start(&task, 1), Expert::default());
        (0..500).for_each(|_| _ = environment.step(expert.act(environment.episode())));
        let world = environment.episode().world();
        assert!(world.crash().is_none() && world.score() >= 3, "{name}");
    }
}

#[test]
fn the_expert_can_be_asked_twice_and_overruled() {
    let (mut environment, mut expert) = (start(&CLASSIC, 1), Expert::default());
    for frame in 0..300 {
        let advice = expert.act(environment.episode());
        assert_eq!(expert.act(environment.episode()), advice);
        environment.step(advice != [3, 9, 20].contains(&frame));
    }
    assert!(!environment.episode().world().is_over());
}

#[test]
fn a_steadier_hand_finishes_more_levels() {
    let finishes = |error_ms| {
        let mut human = Human::new(error_ms, 1);
        let finishes = |&seed: &u64| {
            let mut environment = start(&Task::Generated(3..=3, Split::Test), seed);
            while environment.step(human.act(environment.episode())).is_some() {}
            environment.episode().world().has_finished()
        };
        (0..10).filter(finishes).count()
    };
    let [steady, shaky] = [10.0, 150.0].map(finishes);
    assert!(steady >= 7 && shaky <= 2, "{steady}, {shaky}");
}
