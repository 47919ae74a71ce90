//! Joins the whole [`Client`] to the page.

use crate::backends::{Backends, Senders};
use crate::mailbox::{App, Mailbox};
use crate::{browser, device, dom, gamepad};
use wingbeat_client::{Client, Cue, Event, Input, View};

/// Ghosts fly with the bird, or a little behind it.
const GHOST_REACH: f64 = 90.0;

struct WholeApp {
    model: Client,
    backends: Backends,
    shown: Option<View>,
}

thread_local! {
    static MAILBOX: Mailbox<WholeApp> = const { Mailbox::new() };
}

/// Takes over from the starter, or without a `handover` starts the game.
pub fn start(handover: Option<&[u8]>) {
    let environment = device::environment();
    // Events wait until there is an app to take them.
    MAILBOX.with(|mailbox| {
        let mut app = mailbox.app.borrow_mut();
        let senders = Senders { event: send, playfield: send_input, redraw };
        let backends = Backends::new(senders, handover.is_none(), GHOST_REACH);
        dom::install(&environment, send);
        gamepad::listen(send);
        browser::listen(&browser::window(), "online", |_: web_sys::Event| send(Event::Online));
        let model = Client::new(device::launch(), environment, handover);
        *app = Some(WholeApp { model, backends, shown: None });
    });
    redraw();
}

/// Shows what the studio asks for.
pub fn cue(what: String) {
    send(Event::Cued(match &*what {
        "title" => Cue::Title,
        "board" => Cue::Board,
        _ => Cue::Fly(what),
    }));
}

fn redraw() {
    send_input(Input::Resized, None);
}

fn send(event: Event) {
    MAILBOX.with(|mailbox| mailbox.post(event, None));
}

fn send_input(event: Input, cause: Option<web_sys::Event>) {
    MAILBOX.with(|mailbox| mailbox.post(Event::Input(event), cause));
}

impl App for WholeApp {
    type Event = Event;

    fn handle(&mut self, event: Event, cause: Option<&web_sys::Event>) {
        let is_frame = matches!(&event, Event::Input(event) if self.backends.screen.notice(event));
        // A control has moved by itself, and goes back if the model doesn't follow.
        let has_control_moved = matches!(event, Event::Act(_));
        let effects = self.model.update(event, browser::now());
        let view = self.model.view();
        if has_control_moved || self.shown.as_ref() != Some(&view) {
            dom::show(&mut self.backends.screen.page, &view);
        }
        effects.into_iter().for_each(|effect| self.backends.carry_out(effect, cause));
        if is_frame {
            let model = &self.model;
            self.backends.draw(model.moment().world.rules(), |sight| model.scene(sight));
        }
        if view.playfield.is_moving || !is_frame {
            self.backends.screen.request_frame();
        }
        self.shown = Some(view);
    }
}
