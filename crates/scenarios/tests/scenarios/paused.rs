//! Whatever was being flown comes back as what it was.

use crate::harness::{Device, Tab, english, run_of};
use wingbeat_client::Action;
use wingbeat_client::activity::ActivityView;
use wingbeat_client::dialog::RanksAction;
use wingbeat_game::{Label, Phase};
use wingbeat_journey::LevelId;
use wingbeat_shell::playfield::{Button, Input, Mode};
use wingbeat_sim::Ruleset::Classic;
use wingbeat_sim::{Effort, LinkKind, Replay, solve_level};

/// Its text and its second button.
fn offer(tab: &Tab) -> Option<[String; 2]> {
    let ActivityView::Title(offer) = tab.view().activity else { panic!("not the title") };
    offer.map(|offer| [english(&offer.text), english(&offer.decline.into())])
}

fn level_run() -> &'static Replay {
    LevelId::default().three_star_run()
}

fn shared_level_run() -> Replay {
    let file = "par = 30\nfinish = 1500\ncourse = [{ pipe = 400, gap = [120, 330] }]";
    solve_level(&file.parse().unwrap(), Effort::Bounded)
}

fn halfway(device: &Device, address: &str, run: &Replay) -> Tab {
    let mut tab = Tab::on(device, address);
    tab.fly_until(run, run.fly().tick() / 2);
    tab
}

#[test]
fn a_reload_or_the_title_brings_back_a_challenge_or_a_level_where_it_was() {
    let link = |run: &Replay| format!("#r={}", run.to_code());
    for (address, run, mode, offered) in [
        (link(&run_of(7)), run_of(9), Mode::Challenge, ["Unfinished challenge: ", "Count it"]),
        (
            link(&shared_level_run()),
            shared_level_run(),
            Mode::Challenge,
            ["Unfinished challenge: ", "Discard"],
        ),
        (
            "?level=1-1".into(),
            level_run().clone(),
            Mode::Journey,
            ["1-1 First Flight, paused at ", "Discard"],
        ),
    ] {
        for by_title in [false, true] {
            let device = Device::default();
            let mut tab = halfway(&device, &address, &run);
            let (world, ghosts) = (tab.world(), tab.scene().ghosts.len());
            tab.reload();
            tab.reload();
            assert_eq!(
                (tab.phase(), tab.playfield().countdown),
                (Phase::Paused, None),
                "{address}"
            );
            if by_title {
                tab.close();
                tab = Tab::on(&device, "");
                let [text, decline] = offer(&tab).unwrap();
                assert!(text.starts_with(offered[0]) && decline == offered[1], "{text} {decline}");
                tab.act(Action::ResumeRun);
            } else {
                tab.press();
            }
            tab.frame_after(0.0);
            assert_eq!(
                (tab.playfield().mode, tab.world(), tab.scene().ghosts.len()),
                (mode, world, ghosts)
            );
            tab.pass(1210.0);
            tab.finish(&run);
            assert_eq!((tab.shared_run(), tab.toasts().len()), (run.clone(), 0));
            let counted = device.history().books[Classic].total();
            let wanted = if run.level.seed().is_some() { (1, 9) } else { (0, 0) };
            assert_eq!(
                ((counted.runs, counted.pipes), offer(&Tab::on(&device, ""))),
                (wanted, None)
            );
        }
    }
}

#[test]
fn a_resumed_level_counts_each_pipe_once() {
    let mut tab = halfway(&Device::default(), "?level=1-1", level_run());
    tab.reload();
    tab.press();
    tab.pass(1210.0);
    tab.finish(level_run());
    let journey = serde_json::to_value(tab.device.history().journey).unwrap();
    let pipes = Vec::from_iter(journey["pipes"].as_object().unwrap().values());
    assert_eq!(pipes, [level_run().fly().score()]);
    assert_eq!(tab.view().stars, 3);
}

#[test]
fn a_rival_from_the_boards_keeps_their_name() {
    let device = Device::online();
    device.server().add("Bo", run_of(5));
    let mut tab = Tab::on(&device, "");
    tab.act(Action::OpenRanks);
    tab.act(Action::Ranks(RanksAction::Open(1, LinkKind::Challenge)));
    tab.fly_past(2);
    tab.reload();
    assert_eq!(tab.frame_after(0.0).ghosts[0].label, Some(Label::Name("Bo".into())));
}

#[test]
fn practice_on_any_level_stays_practice_before_and_during_its_run() {
    let shared = shared_level_run();
    for (address, run) in
        [("?level=1-1".into(), level_run()), (format!("#c={}", shared.to_code()), &shared)]
    {
        let mut tab = Tab::on(&Device::default(), &address);
        tab.press();
        tab.fall();
        tab.act(Action::Practise);
        tab.act(Action::PracticeSpeed(50));
        tab.reload();
        assert_eq!((tab.playfield().mode, tab.world().level()), (Mode::Practice, &run.level));
        tab.fly_at(0.5, run, 300);
        tab.reload();
        assert_eq!((tab.playfield().mode, tab.phase()), (Mode::Practice, Phase::Paused));
        tab.press();
        tab.pass(1210.0);
        tab.fly_at(0.5, run, run.fly().tick() + 9);
        assert_eq!((tab.world().has_finished(), tab.view().stars), (true, 0));
        tab.click(Button::Home);
        assert_eq!(tab.address(), "");
    }
}

#[test]
fn endless_practice_is_offered_as_practice_and_never_counts() {
    let mut tab = Tab::new();
    tab.act(Action::Practise);
    tab.act(Action::PracticeSpeed(100));
    tab.fly_past(2);
    tab.reload();
    assert_eq!(offer(&tab).unwrap(), ["Unfinished practice: 2", "Discard"]);
    tab.act(Action::ResumeRun);
    assert_eq!((tab.playfield().mode, tab.playfield().score), (Mode::Practice, 2));
    tab.reload();
    tab.act(Action::CountRun);
    tab.reload();
    assert_eq!((offer(&tab), tab.playfield().best), (None, 0));
}

#[test]
fn a_level_that_was_left_or_was_taken_up_elsewhere_is_not_offered() {
    let device = Device::default();
    let mut tab = halfway(&device, "?level=1-1", level_run());
    tab.key("p");
    let mut title = Tab::on(&device, "");
    assert!(offer(&title).is_some());
    tab.click(Button::Home);
    title.tell(Input::StorageChanged);
    assert_eq!((offer(&title), Tab::on(&device, "?level=1-1").phase()), (None, Phase::Ready));
}

#[test]
fn version_1_of_the_paused_runs_opens_whole() {
    let device = Device::holding("wingbeat.paused", include_str!("../fixtures/paused-v1.json"));
    let modes = [0; 3].map(|_| {
        let mut tab = Tab::on(&device, "");
        tab.act(Action::ResumeRun);
        let mode = tab.playfield().mode;
        tab.click(Button::Home);
        mode
    });
    assert_eq!(modes, [Mode::Practice, Mode::Challenge, Mode::Journey]);
}
