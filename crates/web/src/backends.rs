//! All that carries out a model's effects beside a playfield, and draws its scenes.

use crate::audio::Audio;
use crate::input::SendInput;
use crate::net::{self, Socket};
use crate::runner::{self, Frontend};
use crate::screen::Screen;
use crate::sharing::{self, Sharing};
use crate::stage::Ghosts;
use crate::wake_lock::WakeLock;
use crate::{address, browser, dom, gamepad, sheets};
use gloo_timers::callback::Timeout;
use wingbeat_shell::app::{Animated, App};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::event::Event;
use wingbeat_shell::playfield::Input;

pub struct Backends {
    pub screen: Screen,
    ghosts: Ghosts,
    timers: Vec<(Timer, Timeout)>,
    socket: Socket,
    /// Without Web Audio the game plays on in silence.
    audio: Option<Audio>,
    sharing: Sharing,
    wake_lock: WakeLock,
    send: fn(Event),
    redraw: fn(),
}

impl Backends {
    /// `is_first` says that no other model has set the page up. Ghosts can be drawn up to
    /// `ghost_reach` field pixels behind the field.
    pub fn new<F: Frontend<App: App<Event: From<Event>>>>(
        is_first: bool,
        ghost_reach: f64,
    ) -> Backends {
        let (send, redraw): (fn(Event), fn()) = (send::<F>, redraw::<F>);
        let send_input: SendInput =
            |input, cause| runner::send::<F>(Event::Input(input).into(), cause);
        address::listen(send);
        Backends {
            screen: Screen::new(send_input, is_first),
            ghosts: Ghosts::new(redraw, ghost_reach),
            timers: Vec::new(),
            socket: Socket::new(send),
            audio: Audio::start(send),
            sharing: Sharing::new(send),
            wake_lock: WakeLock::default(),
            send,
            redraw,
        }
    }

    pub fn animate(&mut self, app: &impl Animated, is_moving: bool) {
        if let Some((scene, fit)) = self.screen.animate(app, is_moving) {
            self.ghosts.draw(&scene.ghosts, fit, &self.screen.page);
        }
    }

    pub fn carry_out(&mut self, effect: Effect, cause: Option<&web_sys::Event>) {
        let (page, send) = (&self.screen.page, self.send);
        match effect {
            Effect::Playfield(effect) => self.screen.carry_out(effect, cause),
            Effect::Wake(timer, millis) => {
                self.timers.retain(|(other, _)| *other != timer);
                self.timers.push((timer, Timeout::new(millis, move || send(Event::Woke(timer)))));
            }

            Effect::LoadSheet(name) => {
                sheets::load_or_else(name, self.redraw, move || send(Event::SheetFailed))
            }
            Effect::StayAwake(is_wanted) => self.wake_lock.hold(is_wanted),

            Effect::Call(call) => net::call("", call, send),
            Effect::Connect => self.socket.connect(),
            Effect::Send(text) => self.socket.send(&text),
            Effect::HangUp => self.socket.hang_up(),

            Effect::Sound(action) => self.audio.iter().for_each(|audio| audio.play(action)),
            Effect::ResumeAudio => self.audio.iter().for_each(Audio::resume),
            Effect::SuspendAudio => self.audio.iter().for_each(Audio::suspend),

            Effect::PushAddress(new) => address::push(&new),
            Effect::ReplaceAddress(new, is_marked) => address::replace(&new, is_marked),
            Effect::GoBack => address::go_back(),

            Effect::Fill(element, text) => dom::elements::fill(element, &text),
            Effect::Focus(element) => dom::elements::focus(element),
            Effect::Select(element) => dom::elements::select(element),
            Effect::Reveal(element) => dom::elements::reveal(element),
            Effect::MoveFocus(focus_move) => gamepad::move_focus(focus_move, page),

            Effect::Share(text) => self.sharing.share(&page.spell(&text)),
            Effect::Copy(text) => self.sharing.copy(page.spell(&text)),
            Effect::PaintCard(card) => self.sharing.paint_card(page.spell(&card.caption), card),
            Effect::ShareCard => self.sharing.share_card(),
            Effect::SaveCard => self.sharing.save_card(),
            Effect::SaveFile(name, text) => sharing::save_file(&name, &text),
            Effect::TellStudio(code) => browser::announce("finished", &code),
            Effect::PickBackup => dom::backups::pick_file(),
        }
    }
}

pub fn send<F: Frontend<App: App<Event: From<Event>>>>(event: Event) {
    runner::send::<F>(event.into(), None);
}

pub fn redraw<F: Frontend<App: App<Event: From<Event>>>>() {
    send::<F>(Event::Input(Input::Resized));
}
