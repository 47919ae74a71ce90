//! What the browser tells an app.

use crate::api::{Call, Reply};
use crate::effect::{Card, Timer};
use crate::gamepad::Reading;
use crate::playfield::Input;
use crate::race::SocketEvent;
use crate::speaker::AudioEvent;

/// What an app with a playfield takes. Each has actions of its own.
#[derive(Clone, Debug)]
pub enum Message<Action> {
    /// A control has been worked.
    Action(Action),
    Event(Event),
}

impl<Action> Message<Action> {
    pub fn input(&self) -> Option<&Input> {
        if let Message::Event(Event::Input(input)) = self { Some(input) } else { None }
    }
}

impl<Action> From<Event> for Message<Action> {
    fn from(event: Event) -> Self {
        Message::Event(event)
    }
}

/// Something that has happened in the browser.
#[derive(Clone, Debug)]
pub enum Event {
    /// One that the first download hears too.
    Input(Input),
    /// Escape, or a phone's Back, has asked the dialog on top to close. It can't be refused.
    Dismissed,
    /// The browser has taken over a touch, to scroll.
    TouchCancelled,
    /// A gamepad's state has changed.
    Gamepad(Reading),
    /// A gamepad was unplugged, or has gone to sleep.
    GamepadLost,
    /// The browser has moved to another entry of its history, with this address. The flag says
    /// whether it is marked as the game's own.
    Navigated(String, bool),
    /// A timer has run out.
    Woke(Timer),
    /// The network is back.
    Online,
    /// A style sheet of art could not be loaded.
    SheetFailed,
    /// What came of a request.
    Replied(Call, Reply),
    /// News of the race's socket.
    Socket(SocketEvent),
    /// News of the audio output.
    Audio(AudioEvent),
    /// The share sheet could not be opened.
    ShareFailed,
    /// Whether the clipboard took the text.
    Copied(bool),
    /// The address of a score card's picture, unless it could not be painted.
    CardPainted(Card, Option<String>),
    /// The studio, whose preview this is, wants something shown.
    Cued(Cue),
}

/// What the studio can ask its preview to show.
#[derive(Clone, Debug, PartialEq)]
pub enum Cue {
    /// The title screen.
    Title,
    /// The game-over board.
    Board,
    /// The level in this code, ready to fly.
    Fly(String),
}
