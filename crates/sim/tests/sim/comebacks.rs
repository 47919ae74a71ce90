use wingbeat_sim::{Level, Ruleset, World, solve};

fn crashed(ruleset: Ruleset, pipes: u32) -> World {
    solve(ruleset, 7, pipes).unwrap().fly()
}

#[test]
fn a_bird_stays_down_for_a_second_and_only_a_crash_on_an_endless_course_has_a_comeback() {
    let down = crashed(Ruleset::Classic, 1);
    assert_eq!(down.back_at(down.tick() + 119), None);
    assert_eq!(down.back_at(down.tick() + 120).unwrap().crash(), None);
    assert_eq!(World::on_level(down.level().clone()).back_at(500), None);

    let level: Level =
        "par = 9\nfinish = 900\ncourse = [{ pipe = 600, gap = [90, 300] }]".parse().unwrap();
    let mut on_level = World::on_level(level);
    on_level.advance_to(u32::MAX, &[0]);
    assert!(on_level.crash().is_some() && on_level.back_at(900).is_none());
}

#[test]
fn a_comeback_is_safe_level_with_the_others_and_earns_nothing_by_itself() {
    for &ruleset in Ruleset::ALL {
        let down = crashed(ruleset, 2);
        let run = solve(ruleset, 7, 30).unwrap();
        let mut other = World::on_level(run.level);
        for tick in down.tick() + 140..4000 {
            let mut back = down.back_at(tick).unwrap();
            other.advance_to(tick, &run.flaps);
            assert_eq!((back.distance(), back.score()), (other.distance(), 2), "{ruleset} {tick}");
            back.step(true);
            back.advance_to(tick + 4, &[]);
            assert_eq!((back.crash(), back.score()), (None, 2), "{ruleset} {tick}");
        }
    }
}

#[test]
fn pipes_after_a_comeback_add_to_the_score() {
    let down = crashed(Ruleset::Breeze, 2);
    let is_between_pipes = |it: &World| it.next_pipe().unwrap().gap.left > it.hurtbox().right;
    let mut comebacks = (down.tick() + 900..).map(|tick| down.back_at(tick).unwrap());
    let mut back = comebacks.find(is_between_pipes).unwrap();
    let first = back.next_pipe().unwrap();
    assert!(first.index > 3);
    back.step(true);
    while back.next_pipe().unwrap().index < first.index + 2 {
        let floor = back.next_pipe().unwrap().gap.bottom;
        assert_eq!(back.step(back.hurtbox().bottom > floor - 25 * wingbeat_sim::PIXEL).crash, None);
    }
    assert_eq!(back.score(), 4);
}
