//! The model of the first download: the title and solo runs. Once the client has arrived it
//! hands over all that it has, in mid-flight if need be.

use serde::{Deserialize, Serialize};
use std::rc::Rc;
use wingbeat_game::{Demo, EndlessCourse, Moment, Phase};
use wingbeat_scene::{Scene, Sight};
use wingbeat_shell::app::{Animated, App};
use wingbeat_shell::playfield::{
    Attempt, Earned, Input, Intent, Launch, Mode, Playfield, PlayfieldEffect, PlayfieldHandover,
    PlayfieldView, Status,
};
use wingbeat_shell::storage::Storage;
use wingbeat_shell::time::Now;
use wingbeat_shell::wallet;

/// Plays until the [`Client`](crate::Client) takes over, or for good if that never comes.
pub struct Starter {
    playfield: Playfield,
    screen: Screen,
    storage: Rc<dyn Storage>,
    /// It only reads the tickets of an earlier visit, so it must remember which it has used.
    flown: Vec<EndlessCourse>,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Screen {
    Title(Demo),
    Solo(Attempt),
}

/// Both models come from one build, so the bytes of this need no version.
#[derive(Serialize, Deserialize)]
pub(crate) struct Handover {
    pub playfield: PlayfieldHandover,
    pub screen: Screen,
}

impl Starter {
    /// At the title.
    pub fn new(launch: Launch) -> Starter {
        let storage = launch.storage.clone();
        let playfield = Playfield::new(launch, None);
        Starter {
            screen: Screen::Title(playfield.new_demo()),
            playfield,
            storage,
            flown: Vec::new(),
        }
    }

    /// What [`Client::new`](crate::Client::new) goes on from.
    pub fn hand_over(self) -> Vec<u8> {
        let handover = Handover { playfield: self.playfield.hand_over(), screen: self.screen };
        postcard::to_allocvec(&handover).unwrap_or_default()
    }

    fn obey(&mut self, intent: Option<Intent>) {
        let playfield = &mut self.playfield;
        let earned = match (intent, &mut self.screen) {
            (Some(Intent::ShowTitle), _) => return self.show_title(),
            (Some(Intent::Press(at)), Screen::Solo(attempt))
                if !attempt.is_ready_for_another(playfield) =>
            {
                attempt.press(at, playfield)
            }
            (Some(Intent::Press(_)), _) => return self.get_ready(),
            (Some(Intent::TogglePause), Screen::Solo(attempt)) => attempt.toggle_pause(playfield),
            (Some(Intent::Pause), Screen::Solo(attempt)) => attempt.pause(playfield),
            (_, Screen::Title(demo)) if demo.flies() == playfield.reduced_motion() => {
                return self.show_title();
            }
            _ => None,
        };
        self.store(earned);
    }

    /// The client counts it, on this visit or a later one.
    fn store(&mut self, earned: Option<Earned>) {
        if let Some(Earned::Run(run)) = earned {
            self.playfield.uncounted.update(|runs| runs.put(run));
        }
    }

    fn status(&self) -> Status {
        match &self.screen {
            Screen::Title(_) => {
                Status::waiting(Phase::Title, Mode::Solo, self.playfield.session.ruleset)
            }
            Screen::Solo(attempt) => attempt.status(self.playfield.time()),
        }
    }

    fn show_title(&mut self) {
        self.leave();
        self.playfield.session.last_score = None;
        self.screen = Screen::Title(self.playfield.new_demo());
    }

    fn get_ready(&mut self) {
        self.leave();
        let ruleset = self.playfield.session.ruleset;
        let course = self.playfield.linked_course().or_else(|| {
            let mut ticketed =
                wallet::unflown_courses(&*self.storage, self.playfield.now.date).into_iter();
            let course = ticketed.find(|it| it.ruleset() == ruleset && !self.flown.contains(it))?;
            self.flown.push(course);
            Some(course)
        });
        let course = course.unwrap_or_else(|| self.playfield.random_course());
        self.screen = Screen::Solo(Attempt::new(course.level(), Mode::Solo));
    }

    fn leave(&mut self) {
        if let Screen::Solo(attempt) = &mut self.screen {
            let earned = attempt.abandon(&mut self.playfield);
            self.store(earned);
        }
        self.playfield.session.animator.leave(self.screen.moment());
    }
}

impl App for Starter {
    type Event = Input;
    type Effect = PlayfieldEffect;
    type View = PlayfieldView;

    fn update(&mut self, input: Input, now: Now) -> Vec<PlayfieldEffect> {
        self.playfield.now = now;
        let status = self.status();
        let intent = self.playfield.interpret(input, &status);
        let span = self.playfield.pass_time(intent, &status, false);
        match &mut self.screen {
            Screen::Title(demo) => demo.advance(span),
            Screen::Solo(attempt) => {
                let earned = attempt.advance(span, &mut self.playfield);
                self.store(earned);
            }
        }
        self.playfield.session.animator.advance(span, self.screen.moment());
        self.obey(intent);

        let status = self.status();
        self.playfield.announce_screen(&status);
        // Sound comes with the second download.
        self.playfield.take_sounds();
        self.playfield.take_effects(&status)
    }

    fn view(&self) -> PlayfieldView {
        self.playfield.view(&self.status(), false)
    }
}

impl Animated for Starter {
    fn scene(&self, sight: Sight) -> Scene {
        self.playfield.scene(self.screen.moment(), sight)
    }

    fn moment(&self) -> Moment<'_> {
        self.screen.moment()
    }
}

impl Screen {
    fn moment(&self) -> Moment<'_> {
        match self {
            Screen::Title(demo) => demo.moment(),
            Screen::Solo(attempt) => attempt.flight.moment(),
        }
    }
}
