//! The events that can race each other, in any order: none may lose a seat, a run or a record.

use crate::harness::{Device, Tab};
use crate::room::{BO, YOU, race, roster, standings};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wingbeat_client::Action;
use wingbeat_client::records::Player;
use wingbeat_game::Phase;
use wingbeat_protocol::{ClientMessage, ServerMessage};
use wingbeat_shell::api::Reply;
use wingbeat_shell::event::Event;
use wingbeat_shell::playfield::Input;
use wingbeat_shell::race::SocketEvent;
use wingbeat_shell::speaker::AudioEvent;
use wingbeat_shell::storage::Stored;
use wingbeat_sim::Ruleset::{self, Classic};

/// Something that the player didn't choose the moment of.
#[derive(Clone, Copy, Debug)]
enum Chance {
    CodeArrives,
    /// One of the replies that are on their way, by its place.
    ReplyArrives(usize),
    /// The server got the request, and the tab never learns.
    ReplyIsLost(usize),
    ServerGoesOrComes,
    TabIsHidden,
    TabIsDiscarded,
    AnotherTabOpens,
    StorageEventArrives,
    SoundStarts,
    TimePasses,
}

fn chances(most: usize) -> impl Strategy<Value = Vec<Chance>> {
    use Chance::*;
    let chance = (0..12usize, 0..6usize).prop_map(|(kind, place)| {
        let fixed = [
            CodeArrives,
            ServerGoesOrComes,
            TabIsHidden,
            TabIsDiscarded,
            AnotherTabOpens,
            StorageEventArrives,
            SoundStarts,
            TimePasses,
            ReplyIsLost(place),
        ];
        fixed.get(kind).copied().unwrap_or(ReplyArrives(place))
    });
    prop::collection::vec(chance, 0..most)
}

fn befall(tab: &mut Tab, chance: Chance) {
    let device = tab.device.clone();
    match chance {
        Chance::CodeArrives => tab.load_the_rest(),
        Chance::ReplyArrives(_) | Chance::ReplyIsLost(_) if tab.calls.is_empty() => {}
        Chance::ReplyArrives(place) => tab.deliver(place % tab.calls.len()),
        Chance::ReplyIsLost(place) => {
            let call = tab.calls.remove(place % tab.calls.len());
            device.server().answer(&call);
            tab.send(Event::Replied(call, Reply::Lost));
        }
        Chance::ServerGoesOrComes => device.server().is_down ^= true,
        Chance::TabIsHidden => {
            [Input::LookedAway, Input::LookedBack].into_iter().for_each(|it| tab.tell(it))
        }
        Chance::TabIsDiscarded => {
            tab.close();
            tab.load_starter();
        }
        Chance::AnotherTabOpens => Tab::on(&device, "").press(),
        Chance::StorageEventArrives => tab.tell(Input::StorageChanged),
        Chance::SoundStarts => tab.send(Event::Audio(AudioEvent::Running(true))),
        Chance::TimePasses => tab.sleep(700.0),
    }
}

thread_local! {
    /// A test's cases are players of one server, which takes longer to start than a case to run.
    static FIRST_DEVICE: Device = Device::online();
}

fn new_player() -> Device {
    let device = FIRST_DEVICE.with(Device::another);
    device.server().is_down = false;
    device.server().repeat_courses();
    device
}

fn score_on_board(device: &Device, ruleset: Ruleset) -> Option<u32> {
    let secret = Stored::<Player>::open(&device.site_storage()).get().secret.clone().unwrap();
    let board = device.server().board(&secret, ruleset, None);
    board.top.iter().chain(&board.near_caller).find(|row| row.you).map(|row| row.score)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 200, ..ProptestConfig::default()
    })]

    /// Each run is flown past a few pipes, with chances before it, in mid-air and after it.
    #[test]
    fn every_run_is_counted_once_and_the_best_reaches_its_board(
        runs in prop::collection::vec((0..2usize, 1..4u32, chances(5), chances(5), chances(5)), 1..4),
    ) {
        let device = new_player();
        let mut tab = Tab::named(&device);
        (tab.holds_replies, tab.hertz) = (true, 20.0);
        befall(&mut tab, Chance::TabIsDiscarded);
        let mut flown = Vec::new();
        for (ruleset, pipes, before, during, after) in runs {
            let ruleset = Ruleset::ALL[ruleset];
            before.into_iter().for_each(|chance| befall(&mut tab, chance));
            tab.choose(ruleset);
            tab.press();
            tab.fly_past(pipes);
            flown.push((ruleset, pipes));
            during.into_iter().for_each(|chance| befall(&mut tab, chance));
            tab.fall();
            after.into_iter().for_each(|chance| befall(&mut tab, chance));
        }

        device.server().is_down = false;
        device.wait(5000);
        tab.holds_replies = false;
        tab.reload();
        tab.act(Action::CountRun);
        for &ruleset in Ruleset::ALL {
            let scores: Vec<_> = flown.iter().filter(|run| run.0 == ruleset).map(|run| run.1).collect();
            let counted: Vec<_> = device.history().books[ruleset].recent.iter().map(|run| run.score).collect();
            prop_assert_eq!(&counted, &scores);
            prop_assert_eq!(device.history().books[ruleset].total().runs, scores.len() as u64);
            tab.choose(ruleset);
            prop_assert_eq!(tab.playfield().best, scores.iter().max().copied().unwrap_or(0));
            prop_assert_eq!(score_on_board(&device, ruleset), scores.iter().max().copied());
        }
    }

    /// After a reload in a room, with chances and dropped lines between any two of its messages.
    #[test]
    fn a_seat_is_never_given_up(steps in prop::collection::vec((chances(4), any::<bool>()), 5)) {
        let mut tab = Tab::joining_on(&new_player());
        tab.admit();
        tab.holds_replies = true;
        tab.reload();
        let messages = [roster(1), roster(2), ServerMessage::Race(race(&[YOU, BO])), ServerMessage::Flaps(vec![(BO, 9)]), standings(&[BO, YOU])];
        for (step, ((chances, drops), message)) in steps.into_iter().zip(messages).enumerate() {
            if drops {
                tab.send(Event::Socket(SocketEvent::Closed));
                tab.sleep(4100.0);
            }
            if drops || step == 0 {
                tab.send(Event::Socket(SocketEvent::Opened));
                tab.welcome();
            }
            chances.into_iter().filter(|it| !matches!(it, Chance::TabIsDiscarded)).for_each(|it| befall(&mut tab, it));
            tab.hear(message);
            tab.pass(100.0);
            prop_assert_eq!(tab.address(), "#room=407123");
        }
        let keys: Vec<_> = tab.sent.iter().filter_map(|it| if let ClientMessage::Join(join) = it { Some(&join.seat_key) } else { None }).collect();
        prop_assert!(keys.iter().all(|key| *key == keys[0]) && !tab.sent.contains(&ClientMessage::Leave));
        prop_assert_eq!((tab.room().stage, tab.phase(), tab.playfield().ruleset), ("standings", Phase::Over, Classic));
    }
}
