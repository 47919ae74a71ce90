//! Joins the [`Starter`] to the page.

use crate::mailbox::{App, Mailbox};
use crate::screen::Screen;
use crate::{browser, device, dom};
use web_sys::Event;
use wingbeat_client::{Input, PlayfieldView, Starter};

struct StarterApp {
    model: Starter,
    screen: Screen,
    shown: Option<PlayfieldView>,
}

thread_local! {
    static MAILBOX: Mailbox<StarterApp> = const { Mailbox::new() };
}

/// Makes the game playable.
pub fn start() {
    let app = StarterApp {
        model: Starter::new(device::launch()),
        screen: Screen::new(send, true),
        shown: None,
    };
    MAILBOX.with(|mailbox| mailbox.app.replace(Some(app)));
    send(Input::Resized, None);
}

/// Stops for good, and returns what the whole client goes on from.
pub fn hand_over() -> Vec<u8> {
    MAILBOX.with(|mailbox| mailbox.app.take()).map(|app| app.model.hand_over()).unwrap_or_default()
}

/// The whole client will not come.
pub fn play_on_alone() {
    send(Input::RestFailed, None);
}

fn send(event: Input, cause: Option<Event>) {
    MAILBOX.with(|mailbox| mailbox.post(event, cause));
}

impl App for StarterApp {
    type Event = Input;

    fn handle(&mut self, event: Input, cause: Option<&Event>) {
        let is_frame = self.screen.notice(&event);
        let effects = self.model.update(event, browser::now());
        let view = self.model.view();
        if self.shown.as_ref() != Some(&view) {
            dom::playfield::show(&mut self.screen.page, &view);
        }
        effects.into_iter().for_each(|effect| self.screen.carry_out(effect, cause));
        if is_frame {
            let model = &self.model;
            self.screen.stage.draw(model.moment().world.rules(), |sight| model.scene(sight));
        }
        if view.is_moving || !is_frame {
            self.screen.request_frame();
        }
        self.shown = Some(view);
    }
}
