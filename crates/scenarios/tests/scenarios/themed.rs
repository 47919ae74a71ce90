//! A theme's own levels and ruleset, a maker's course, and the game as the studio's preview.

use crate::harness::{Device, Tab, english};
use wingbeat_client::Action;
use wingbeat_client::activity::ActivityView;
use wingbeat_client::dialog::DialogView;
use wingbeat_game::Phase;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::{Cue, Event};
use wingbeat_shell::playfield::Mode;
use wingbeat_sim::{Effort, Replay, Ruleset, solve_level};

fn course(pipe: u32) -> Replay {
    let file = format!("par = 30\nfinish = 900\ncourse = [{{ pipe = {pipe}, gap = [120, 330] }}]");
    solve_level(&file.parse().unwrap(), Effort::Bounded)
}

fn with_levels(device: &Device, pipes: &[u32]) -> Device {
    let theme_levels = pipes.iter().map(|&pipe| (format!("At {pipe}"), course(pipe).to_code()));
    Device { theme_levels: theme_levels.collect(), ..device.clone() }
}

fn map(device: &Device) -> Vec<(String, u32)> {
    let mut tab = Tab::on(device, "");
    tab.act(Action::OpenMap);
    let Some(DialogView::Map(map)) = tab.view().dialog else { panic!("no map") };
    map.stops.iter().map(|stop| (english(&stop.name), stop.stars)).collect()
}

#[test]
fn a_themes_levels_are_its_journey_and_stars_stay_with_their_course() {
    let plain = Device::default();
    let mut tab = Tab::on(&with_levels(&plain, &[400, 500]), "?level=1-1");
    tab.finish(&course(400));
    tab.pass(1500.0);
    tab.press();
    assert_eq!(english(&tab.view().level.unwrap().name), "1-2 At 500");

    assert_eq!(
        map(&with_levels(&plain, &[600, 400])),
        [("At 600".into(), 0), ("At 400".into(), 3)]
    );
    assert!(map(&plain).len() == 30 && map(&plain).iter().all(|(_, stars)| *stars == 0));
    let lost = Tab::on(&with_levels(&plain, &[400, 500]), "?level=1-3");
    assert!(lost.toasts()[0].contains("from 1-1 to 1-2"), "{:?}", lost.toasts());
}

/// The course at 400, after an edit.
fn edited(device: &Device, edits: &[&str]) -> Device {
    let level = |keys| {
        let file = format!("{keys}\nfinish = 900\ncourse = [{{ pipe = 400, gap = [120, 330] }}]");
        (String::new(), solve_level(&file.parse().unwrap(), Effort::Bounded).to_code())
    };
    Device { theme_levels: edits.iter().map(level).collect(), ..device.clone() }
}

fn stars(device: &Device) -> Vec<u32> {
    map(device).into_iter().map(|(_, stars)| stars).collect()
}

const BY_NIGHT: &str = "par = 30\nsky = 'night'\nscenery = 'canyon'";

#[test]
fn only_a_change_to_the_flight_takes_stars_away() {
    let device = Device::default();
    Tab::on(&with_levels(&device, &[400]), "?level=1-1").finish(&course(400));
    for (edit, kept) in [(BY_NIGHT, 3), ("par = 31", 3), ("par = 30\nphysics = 'classic'", 0)] {
        assert_eq!(stars(&edited(&device, &[edit])), [kept], "{edit}");
    }
    assert_eq!(stars(&edited(&device, &["par = 30", BY_NIGHT])), [3, 0]);
}

#[test]
fn stars_of_each_version_are_kept_once_even_if_the_sky_has_changed_since() {
    for history in [
        include_str!("../fixtures/history-v2-themed.json"),
        include_str!("../fixtures/history-v3.json"),
    ] {
        for look in ["par = 30", BY_NIGHT] {
            let device = Device::holding("wingbeat.history", history);
            assert_eq!(stars(&with_levels(&device, &[500])), [0]);
            assert_eq!(stars(&edited(&device, &[look])), [3], "{look}");
            assert_eq!(device.history().journey.stars(), 3);
        }
    }
}

#[test]
fn a_theme_with_one_ruleset_overrides_an_earlier_choice() {
    let device = Device { theme_ruleset: Ruleset::Breeze, ..Device::default() };
    Tab::on(&device, "").choose(Ruleset::Drift);
    assert_eq!(Tab::on(&device, "").playfield().ruleset, Ruleset::Drift);
    assert_eq!(
        Tab::on(&Device { has_one_ruleset: true, ..device }, "").playfield().ruleset,
        Ruleset::Breeze
    );
}

#[test]
fn a_shared_course_is_raced_sent_back_and_offered_for_a_remix() {
    let (run, remix) = (course(400), |tab: &Tab| match tab.view().activity {
        ActivityView::Challenge(challenge) => challenge.remix,
        _ => panic!("no challenge"),
    });
    let link = format!("#c={}", run.to_code());
    let mut tab = Tab::on(&Device::default(), &link);
    assert_eq!((tab.playfield().mode, remix(&tab)), (Mode::Challenge, None));
    tab.finish(&Replay::new(run.level.clone(), vec![0]));
    tab.pass(1500.0);
    assert_eq!((remix(&tab), tab.shared_run().level), (Some(link), run.level.clone()));

    let crash = Replay::new(run.level, vec![0]).to_code();
    let tab = Tab::on(&Device::default(), &format!("#c={crash}"));
    assert_eq!(tab.toasts(), ["This course's link holds no run that finishes it."]);
}

#[test]
fn the_preview_shows_what_it_is_cued_and_reports_only_a_finish() {
    let (mut tab, run) = (Tab::new(), course(400));
    let reports = |tab: &Tab| {
        tab.effects.iter().filter(|it| **it == Effect::TellStudio(run.to_code())).count()
    };
    tab.act(Action::OpenMore);
    tab.send(Event::Cued(Cue::Board));
    tab.pass(3000.0);
    assert!(tab.phase() == Phase::Over && tab.view().dialog.is_none());

    for (flaps, finishes) in [(vec![0], 0), (run.flaps.clone(), 1)] {
        tab.send(Event::Cued(Cue::Fly(run.to_code())));
        tab.finish(&Replay::new(run.level.clone(), flaps));
        assert_eq!(reports(&tab), finishes);
    }
    tab.send(Event::Cued(Cue::Title));
    assert_eq!(tab.phase(), Phase::Title);
}

#[test]
fn a_finish_can_be_sent_back_though_the_course_has_no_wall_to_score() {
    let run = solve_level(
        &"par = 9\nfinish = 500\ncourse = [{ berry = 400, y = 200 }]".parse().unwrap(),
        Effort::Bounded,
    );
    let mut tab = Tab::on(&Device::default(), &format!("#c={}", run.to_code()));
    tab.finish(&run);
    assert_eq!((tab.playfield().score, tab.view().can_share), (0, true));
}
