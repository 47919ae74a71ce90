//! Joins the [`Client`] to the page.

use crate::backends::{self, Backends};
use crate::dom::controls::Controls;
use crate::language::Language;
use crate::runner::{self, Frontend};
use crate::{browser, device, dom, gamepad};
use wingbeat_client::{Action, Client, View};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::{Cue, Event, Message};
use wingbeat_shell::playfield::Input;

/// Ghosts fly with the bird, or a little behind it.
const GHOST_REACH: f64 = 90.0;

const SEND: fn(Event) = backends::send::<ClientFrontend>;

struct ClientFrontend {
    backends: Backends,
    language: Language,
}

/// Takes over from the starter, or without a `handover` starts the game.
pub fn start(handover: Option<&[u8]>) {
    runner::run(|| {
        let environment = device::environment();
        let backends = Backends::new::<ClientFrontend>(handover.is_none(), GHOST_REACH);
        let controls = Controls(|action| runner::act::<ClientFrontend>(Message::Action(action)));
        dom::install(&environment, controls, SEND);
        gamepad::listen(SEND);
        browser::listen(&browser::window(), "online", |_: web_sys::Event| SEND(Event::Online));
        let language = Language::default();
        (
            Client::new(device::launch(), environment, handover),
            ClientFrontend { backends, language },
        )
    });
    backends::redraw::<ClientFrontend>();
}

/// The words of another language have arrived.
pub fn show_again() {
    runner::act::<ClientFrontend>(Event::Input(Input::Resized).into());
}

/// Shows what the studio asks for.
pub fn cue(what: String) {
    SEND(Event::Cued(match &*what {
        "title" => Cue::Title,
        "board" => Cue::Board,
        _ => Cue::Fly(what),
    }));
}

impl Frontend for ClientFrontend {
    type App = Client;

    fn show(&mut self, view: &View) {
        let page = &mut self.backends.screen.page;
        page.speak(self.language.follow(view.playfield.language));
        dom::show(page, view);
    }

    fn carry_out(&mut self, effect: Effect, cause: Option<&web_sys::Event>) {
        self.backends.carry_out(effect, cause);
    }

    fn looks_the_same(shown: &View, view: &View) -> bool {
        shown == view
    }

    fn notice(&mut self, message: &Message<Action>) {
        self.backends.screen.notice(message.input());
    }

    fn draw(&mut self, app: &Client, view: &View) {
        self.backends.animate(app, view.playfield.is_moving);
    }
}
