//! The model of the first download: the title and solo runs. Once the whole client has arrived it
//! hands over all that it has, in mid-flight if need be.

use crate::base::{
    Attempt, Base, BaseEffect, BaseEvent, BaseHandover, BaseView, Launch, Mode, Order, Status,
};
use crate::calendar::Now;
use crate::online::wallet;
use crate::storage::Storage;
use serde::{Deserialize, Serialize};
use std::rc::Rc;
use wingbeat_game::{Demo, EndlessCourse, Moment, Phase};
use wingbeat_scene::{Scene, Sight};

/// Plays until the [`Client`](crate::Client) takes over, or for good if that never comes.
pub struct Starter {
    base: Base,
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
    pub base: BaseHandover,
    pub screen: Screen,
}

impl Starter {
    /// At the title. Give it any event to get the effects of starting.
    pub fn new(launch: Launch) -> Starter {
        let storage = launch.storage.clone();
        let mut base = Base::new(launch, None);
        Starter { screen: Screen::Title(base.new_demo()), base, storage, flown: Vec::new() }
    }

    /// The only way to change it.
    pub fn update(&mut self, event: BaseEvent, now: Now) -> Vec<BaseEffect> {
        self.base.now = now;
        let status = self.status();
        let order = self.base.interpret(event, &status);
        let span = self.base.pass_time(order, &status, false);
        match &mut self.screen {
            Screen::Title(demo) => demo.advance(span),
            Screen::Solo(attempt) => attempt.advance(span, &mut self.base),
        }
        self.base.carried.animator.advance(span, self.screen.moment());

        match (order, &mut self.screen) {
            (Some(Order::ShowTitle), _) => self.show_title(),
            (Some(Order::Press(_)), Screen::Title(_)) => self.get_ready(),
            (Some(Order::Press(at)), Screen::Solo(attempt)) => {
                if attempt.press(at, &mut self.base) {
                    self.get_ready();
                }
            }
            (Some(Order::TogglePause), Screen::Solo(attempt)) => {
                attempt.toggle_pause(&mut self.base)
            }
            (Some(Order::Pause), Screen::Solo(attempt)) => attempt.pause(&mut self.base),
            (_, Screen::Title(demo)) if demo.flies() == self.base.reduced_motion() => {
                self.show_title()
            }
            _ => {}
        }

        while let Some(run) = self.base.output.landed.pop() {
            self.base.uncounted.update(|runs| runs.put(run));
        }
        self.base.settle(&self.status());
        std::mem::take(&mut self.base.output).effects
    }

    /// What the page shows.
    pub fn view(&self) -> BaseView {
        self.base.view(&self.status(), false)
    }

    /// What the stage draws.
    pub fn scene(&self, sight: Sight) -> Scene {
        self.base.scene(self.screen.moment(), sight)
    }

    /// The course and the bird that the scene is made from.
    pub fn moment(&self) -> Moment<'_> {
        self.screen.moment()
    }

    /// What [`Client::new`](crate::Client::new) goes on from.
    pub fn hand_over(self) -> Vec<u8> {
        let handover = Handover { base: self.base.hand_over(), screen: self.screen };
        postcard::to_allocvec(&handover).unwrap_or_default()
    }

    fn status(&self) -> Status {
        match &self.screen {
            Screen::Title(_) => {
                Status::waiting(Phase::Title, Mode::Solo, self.base.carried.ruleset)
            }
            Screen::Solo(attempt) => attempt.status(self.base.time()),
        }
    }

    fn show_title(&mut self) {
        self.leave();
        self.base.carried.last_score = None;
        self.screen = Screen::Title(self.base.new_demo());
    }

    fn get_ready(&mut self) {
        self.leave();
        let ruleset = self.base.carried.ruleset;
        let course = self.base.linked_course().or_else(|| {
            let mut ticketed =
                wallet::unflown_courses(&*self.storage, self.base.now.date).into_iter();
            let course = ticketed.find(|it| it.ruleset() == ruleset && !self.flown.contains(it))?;
            self.flown.push(course);
            Some(course)
        });
        let course = course.unwrap_or_else(|| self.base.random_course());
        self.screen = Screen::Solo(Attempt::new(course.level(), Mode::Solo));
    }

    fn leave(&mut self) {
        if let Screen::Solo(attempt) = &mut self.screen {
            attempt.abandon(&mut self.base);
        }
        self.base.carried.animator.leave(self.screen.moment());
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
