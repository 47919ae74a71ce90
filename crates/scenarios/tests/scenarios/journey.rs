//! Levels, and the way through them.

use crate::harness::{Device, Tab, english};
use wingbeat_client::activity::{ActivityView, LevelBoard};
use wingbeat_client::dialog::DialogView;
use wingbeat_client::records::{Backup, BackupError, History};
use wingbeat_client::{Action, LevelAction};
use wingbeat_game::{Flight, Happening, Phase, Viewer, height_above_aim};
use wingbeat_journey::{LevelId, WORLDS};
use wingbeat_scene::Shape;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::playfield::{Button, Input, Mode};
use wingbeat_shell::storage::Document;
use wingbeat_sim::{Effort, Level, Replay, World, ZoneKind, solve_level};

const EVERYTHING: &str = "par = 30\nfinish = 1900\ncourse = [
    { berry = 330, y = 120 },
    { tunnel = 450, length = 100, gap = [100, 320] },
    { tunnel = 550, length = 100, gap = [120, 340] },
    { updraught = 700, length = 100, percent = 30 },
    { pipe = 1100, gap = [200, 380], to = [20, 200], every = 400 },
    { gate = 1700, gap = [100, 340], to = [220, 220], every = 240 },
]";

fn id(text: &str) -> LevelId {
    text.parse().unwrap()
}

fn at_level(device: &Device, level: &str) -> Tab {
    Tab::on(device, &format!("?level={level}"))
}

fn level_on_show(tab: &Tab) -> LevelId {
    id(&tab.view().level.unwrap().id.unwrap().to_string())
}

fn board(tab: &Tab) -> LevelBoard {
    tab.view().level.unwrap().board.unwrap()
}

fn master(tab: &mut Tab) {
    tab.finish(level_on_show(tab).three_star_run());
}

/// From the ready screen or the board.
fn crash_after(tab: &mut Tab, flaps: usize) {
    if tab.phase() == Phase::Over {
        tab.pass(450.0);
        tab.press();
    }
    let run = level_on_show(tab).three_star_run();
    tab.finish(&Replay::new(run.level.clone(), run.flaps[..flaps].to_vec()));
}

/// The stars of each level that the map has open.
fn map(tab: &mut Tab) -> Vec<u32> {
    tab.act(Action::OpenMap);
    let Some(DialogView::Map(map)) = tab.view().dialog else { panic!("no map") };
    tab.act(Action::Close);
    map.stops.iter().filter(|stop| stop.is_open).map(|stop| stop.stars).collect()
}

#[test]
fn the_whole_journey_can_be_flown_with_the_one_button() {
    let mut tab = Tab::new();
    tab.act(Action::OpenMap);
    tab.act(Action::FlyLevel(LevelId::default()));
    for id in LevelId::all() {
        assert_eq!((level_on_show(&tab), tab.address()), (id, &*format!("?level={id}")));
        assert_eq!(tab.view().scenery, Some(WORLDS[id.world()]));
        master(&mut tab);
        assert_eq!(board(&tab).stars, [true; 3], "{id}");
        assert_eq!(
            board(&tab).back.is_some(),
            id != self::id("5-6"),
            "the main button leads there"
        );
        assert_eq!(tab.last_announcement(), "Level finished. Stars: 3 of 3.");
        tab.pass(1500.0);
        tab.press();
    }
    assert!(matches!(tab.view().dialog, Some(DialogView::Map(_))));
    assert_eq!((tab.view().stars, tab.playfield().best), (90, 0));
}

#[test]
fn the_map_opens_a_level_only_once_the_one_before_is_finished() {
    let mut tab = Tab::new();
    tab.act(Action::OpenMap);
    tab.act(Action::FlyLevel(id("1-2")));
    assert_eq!(tab.phase(), Phase::Title);
    tab.act(Action::FlyLevel(id("1-1")));
    crash_after(&mut tab, 5);
    assert_eq!(map(&mut tab), [0]);
    tab.pass(450.0);
    tab.press();
    master(&mut tab);
    tab.reload();
    assert_eq!((level_on_show(&tab), map(&mut tab)), (id("1-1"), vec![3, 0]));
}

#[test]
fn flapping_on_past_the_finish_line_does_not_skip_the_stars() {
    let mut tab = at_level(&Device::default(), "1-1");
    master(&mut tab);
    for _ in 0..8 {
        tab.press();
        tab.pass(300.0);
    }
    assert_eq!((tab.phase(), level_on_show(&tab)), (Phase::Over, id("1-1")));
}

#[test]
fn a_stuck_player_may_watch_after_three_failures_and_skip_after_ten() {
    let mut tab = at_level(&Device::default(), "1-1");
    for failures in 1..=10 {
        tab.act(Action::Level(LevelAction::Skip));
        crash_after(&mut tab, 1);
        assert_eq!(
            (board(&tab).can_watch_hint, board(&tab).can_skip),
            (failures >= 3, failures == 10)
        );
    }
    tab.act(Action::Level(LevelAction::WatchHint));
    tab.pass(50_000.0);
    assert_eq!(
        (tab.playfield().mode, tab.world().stars().count(), tab.view().stars),
        (Mode::Watch, 3, 0)
    );
    tab.act(Action::FlyWatched);
    crash_after(&mut tab, 1);
    tab.act(Action::Level(LevelAction::Skip));
    assert_eq!((level_on_show(&tab), map(&mut tab)), (id("1-2"), vec![0, 0]));
}

#[test]
fn back_leads_from_the_three_star_run_to_its_level_and_then_to_the_title() {
    let mut tab = at_level(&Device::default(), "2-1");
    (0..3).for_each(|_| crash_after(&mut tab, 1));
    tab.act(Action::Level(LevelAction::WatchHint));
    tab.go_back();
    assert_eq!((tab.playfield().mode, tab.address()), (Mode::Journey, "?level=2-1"));
    tab.go_back();
    assert_eq!(tab.phase(), Phase::Title);
}

#[test]
fn a_tunnel_that_sways_is_marked_as_a_moving_pipe_is() {
    let level = "par = 9\nfinish = 900\ncourse = [
        { tunnel = 300, length = 50, gap = [100, 340] },
        { tunnel = 350, length = 50, gap = [100, 340], to = [120, 360], every = 900 },
    ]";
    let run = solve_level(&level.parse().unwrap(), Effort::Bounded);
    let pieces = Tab::on(&Device::default(), &format!("#r={}", run.to_code())).scene().pieces;
    let classes = Vec::from_iter(pieces.iter().map(|piece| piece.shape.classes()[1]));
    assert_eq!(classes, ["tunnel", "tunnel", "tunnel sways", "tunnel sways"]);
}

#[test]
fn the_furthest_point_and_the_pipes_are_stored_when_the_page_hides_and_count_once() {
    let (device, run) = (Device::default(), id("1-3").three_star_run());
    let mut tab = at_level(&device, "1-3");
    tab.fly_until(run, run.fly().tick() / 2);
    tab.tell(Input::LookedAway);
    let percent = tab.view().level.unwrap().percent;
    assert!(percent > 40 && at_level(&device, "1-3").view().level.unwrap().furthest == percent);

    tab.press();
    tab.pass(1210.0);
    tab.finish(run);
    let stored: serde_json::Value =
        serde_json::from_str(&device.storage.text(History::KEY).unwrap()).unwrap();
    let pipes = stored["journey"]["pipes"].as_object().unwrap();
    assert_eq!(Vec::from_iter(pipes.values()), [run.fly().score()]);
}

#[test]
fn tabs_and_backups_merge_their_progress() {
    let device = Device::default();
    let (mut first, mut second) = (at_level(&device, "1-1"), at_level(&device, "1-2"));
    master(&mut first);
    master(&mut second);
    assert_eq!(map(&mut first), [3, 3, 0]);

    let backup = first.export();
    let mut elsewhere = at_level(&Device::default(), "1-3");
    master(&mut elsewhere);
    elsewhere.import(&backup);
    elsewhere.act(Action::OpenHistory);
    let Some(DialogView::History(history)) = elsewhere.view().dialog else { panic!("no history") };
    assert_eq!(english(&history.journey.unwrap()), "Stars on the Journey: 9");
    elsewhere.act(Action::Close);
    assert_eq!(map(&mut elsewhere), [3, 3, 3, 0]);

    let unfinished_with_stars = backup.replace("[true,true,true]", "[false,true,true]");
    assert_eq!(Backup::parse(&unfinished_with_stars), Err(BackupError::Impossible));
}

#[test]
fn a_history_and_a_backup_of_version_2_open_whole() {
    let (history, backup) =
        (include_str!("../fixtures/history-v2.json"), include_str!("../fixtures/backup-v2.json"));
    assert_eq!(History::parse(history).unwrap().to_text(), history.trim());
    assert_eq!(Backup::parse(backup).unwrap().to_text(), backup.trim());
    assert_eq!(History::parse(history).unwrap().journey.stars(), 3);
}

#[test]
fn a_link_to_a_level_s_run_is_a_ghost_to_beat_and_earns_stars_too() {
    let mut sender = at_level(&Device::default(), "2-1");
    master(&mut sender);
    let run = sender.shared_run();
    let mut tab = Tab::on(&Device::default(), &format!("#r={}", run.to_code()));
    crash_after(&mut tab, 8);
    let ActivityView::Challenge(challenge) = tab.view().activity else { panic!("no challenge") };
    let (flaps, percent) = (run.flaps.len(), tab.view().level.unwrap().percent);
    let verdict = format!("The other run won: ★★★ in {flaps} flaps. Yours: {percent}%.");
    assert_eq!(english(&challenge.verdict.unwrap()), verdict);

    tab.pass(450.0);
    tab.press();
    assert_eq!(tab.scene().ghosts.len(), 1);
    master(&mut tab);
    assert_eq!(tab.view().stars, 3);
}

#[test]
fn a_level_from_a_file_plays_from_its_link_and_earns_nothing() {
    let run = solve_level(&EVERYTHING.parse().unwrap(), Effort::Bounded);
    let mut tab = Tab::on(&Device::default(), &format!("#r={}", run.to_code()));
    let berries =
        |tab: &Tab| tab.scene().pieces.iter().filter(|it| it.shape == Shape::Berry).count();
    assert_eq!(berries(&tab), 1);
    tab.fly_until(&run, 260);
    assert_eq!(berries(&tab), 0);
    tab.finish(&run);
    assert_eq!((tab.view().level.unwrap().id, board(&tab).stars), (None, [true; 3]));
    assert_eq!((tab.view().stars, tab.playfield().best), (0, 0));
}

#[test]
fn practice_on_a_level_retries_from_a_pipe_and_earns_nothing() {
    let (mut tab, run) = (at_level(&Device::default(), "2-2"), id("2-2").three_star_run());
    crash_after(&mut tab, 1);
    tab.act(Action::Practise);
    tab.act(Action::PracticeSpeed(100));
    crash_after(&mut tab, 14);
    tab.act(Action::RetryFromPipe);
    assert_eq!((tab.playfield().mode, tab.phase()), (Mode::Practice, Phase::Paused));
    assert_eq!((tab.world().level(), tab.address()), (&run.level, "?level=2-2&mode=practice"));

    tab.pass(1300.0);
    tab.fall();
    tab.pass(6000.0);
    tab.press();
    master(&mut tab);
    assert_eq!(tab.view().stars, 0);
    assert_eq!(english(&board(&tab).again.unwrap().into()), "Fly for stars");
    tab.act(Action::Level(LevelAction::FlyAgain));
    assert_eq!(tab.playfield().mode, Mode::Journey);
}

#[test]
fn a_world_s_art_is_asked_for_when_it_is_needed_and_again_when_the_network_is_back() {
    let asked = |tab: &mut Tab| -> Vec<_> {
        let sheet = |effect| if let Effect::LoadSheet(name) = effect { Some(name) } else { None };
        tab.effects.drain(..).filter_map(sheet).collect()
    };
    let mut tab = Tab::new();
    tab.play(1);
    assert_eq!(asked(&mut tab), [""; 0]);
    tab.follow_link("?level=2-6");
    crash_after(&mut tab, 1);
    assert_eq!(asked(&mut tab), ["harbour"]);
    tab.send(wingbeat_shell::event::Event::Online);
    assert_eq!(asked(&mut tab), ["harbour"]);
    tab.click(Button::Home);
    assert_eq!((tab.view().scenery, tab.address()), (None, ""));
}

#[test]
fn a_link_to_a_level_is_read_as_people_paste_it_or_refused_by_name() {
    for rest in ["?level=3-2", "?fbclid=x&level=3-2).", "?level=3%2D2。快来"] {
        assert_eq!(level_on_show(&Tab::on(&Device::default(), rest)), id("3-2"), "{rest}");
    }
    let tab = at_level(&Device::default(), "6-1");
    assert!(tab.phase() == Phase::Title && tab.toasts()[0].contains("1-1 to 5-6"));
}

#[test]
fn each_part_of_a_level_is_heard_once_at_any_frame_rate() {
    use Happening::*;
    let run = solve_level(&EVERYTHING.parse().unwrap(), Effort::Bounded);
    for hertz in [30.0, 144.0] {
        let (mut viewer, mut clock, mut news) =
            (Viewer::new(&run), wingbeat_game::Clock::at(0.0), Vec::new());
        while viewer.is_moving(clock.now()) {
            viewer.advance(clock.advance(clock.now() + 1000.0 / hertz), &mut news);
        }
        news.retain(|it| !matches!(it, Flapped(_) | Scored));
        let snaps = news.extract_if(.., |it| *it == GateSnapped).count();
        let zone = EnteredZone(ZoneKind::Updraught);
        let stars = [StarLanded; 3];
        assert_eq!(
            news,
            [&[TookBerry, EnteredTunnel, zone, NearedMover, Finished], &stars[..]].concat()
        );
        assert_eq!(snaps, 2);
    }
}

#[test]
fn the_guide_tone_steers_for_a_berry_and_for_where_a_gap_will_be() {
    let level: Level = EVERYTHING.parse().unwrap();
    let aim_at = |tick| {
        let flight =
            Flight::paused_at(level.clone(), solve_level(&level, Effort::Bounded).flaps, tick);
        let world: &World = flight.world();
        let bird = world.hurtbox();
        (height_above_aim(world) + wingbeat_game::motion::pixels(bird.top + bird.bottom) / 2.0)
            .round()
    };
    assert_eq!([1, 260].map(aim_at), [120.0, 210.0]);
    assert!((270.0..=290.0).contains(&aim_at(800)), "the mover is then at its other end");
}
