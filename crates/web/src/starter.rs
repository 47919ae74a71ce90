//! Joins the [`Starter`] to the page.

use crate::runner::{self, Frontend};
use crate::screen::Screen;
use crate::{device, dom};
use web_sys::Event;
use wingbeat_client::Starter;
use wingbeat_shell::playfield::{Input, PlayfieldEffect, PlayfieldView};

struct StarterFrontend(Screen);

/// Makes the game playable.
pub fn start() {
    runner::run(|| (Starter::new(device::launch()), StarterFrontend(Screen::new(SEND, true))));
    SEND(Input::Resized, None);
}

/// Stops for good, and returns what the client goes on from.
pub fn hand_over() -> Vec<u8> {
    runner::stop::<StarterFrontend>().map(Starter::hand_over).unwrap_or_default()
}

/// The client will not come.
pub fn play_on_alone() {
    SEND(Input::RestFailed, None);
}

const SEND: fn(Input, Option<Event>) = runner::send::<StarterFrontend>;

impl Frontend for StarterFrontend {
    type App = Starter;

    fn show(&mut self, view: &PlayfieldView) {
        self.0.page.speak(view.language);
        dom::playfield::show(&mut self.0.page, view);
    }

    fn carry_out(&mut self, effect: PlayfieldEffect, cause: Option<&Event>) {
        self.0.carry_out(effect, cause);
    }

    fn looks_the_same(shown: &PlayfieldView, view: &PlayfieldView) -> bool {
        shown == view
    }

    fn notice(&mut self, input: &Input) {
        self.0.notice(Some(input));
    }

    fn draw(&mut self, app: &Starter, view: &PlayfieldView) {
        self.0.animate(app, view.is_moving);
    }
}
