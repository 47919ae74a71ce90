//! Keys, mouse and touch, and what the player means by them.

use super::status::Status;
use crate::time::Now;
use wingbeat_game::Millis;

/// A tap this soon after another, and within this many CSS pixels of it, was not aimed afresh.
pub const DOUBLE_TAP: Millis = 400.0;
const DOUBLE_TAP_REACH: f64 = 24.0;
/// A thumb that goes on flapping stays within this many CSS pixels of where it was.
const FLAPPING_REACH: f64 = 60.0;
/// Two fingers that land within this long are one press.
const SAME_TOUCH: Millis = 200.0;
/// A tap's click comes within this long of its touch.
const LONGEST_TAP: Millis = 600.0;
/// After this long with no press, the player has stopped flapping.
const LULL: Millis = 800.0;
/// Someone who is still pressing this long after a run's end does mean it.
const LONGEST_LEFTOVER: Millis = 5000.0;
/// Some keyboards stamp their events with 0, or with a time long past.
const OLDEST_STAMP: Millis = 1000.0;

/// What even the first download hears from the browser.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A frame is about to be drawn, for this time.
    Frame(Millis),
    /// A key has gone down.
    Key(KeyPress),
    /// A finger or the mouse's main button has come down.
    Touch(Touch),
    /// One of the page's own buttons was clicked.
    Click(Button),
    /// The page has lost the focus or been hidden, or the phone was turned.
    LookedAway,
    /// The page is in view again.
    LookedBack,
    /// The picture must be drawn afresh.
    Resized,
    /// Another tab has written to storage.
    StorageChanged,
    /// The system's preferences have changed.
    SystemChanged(System),
    /// The rest of the game could not be downloaded.
    RestFailed,
}

/// The buttons that are in the page from the start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    /// Play, Resume or Play again: the one button, made visible.
    Press,
    /// On the title, turns to the next ruleset.
    NextRuleset,
    /// Back to the title.
    Home,
    /// Pauses or resumes.
    Pause,
    /// Turns all sound off or on.
    Mute,
}

/// A `keydown`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyPress {
    /// What it means in the player's layout.
    pub key: String,
    /// Where it is on the keyboard.
    pub code: String,
    /// The event's time stamp.
    pub at: Millis,
    /// Whether it has been held since an earlier one.
    pub repeats: bool,
    /// Whether Shift is held.
    pub shift: bool,
    /// Whether Control, Alt or Meta is held.
    pub is_shortcut: bool,
    /// What has the keyboard.
    pub focus: Focus,
}

/// The kind of element that has the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    /// The playfield, or a button that does what a press on it does.
    #[default]
    Game,
    /// Any other button, or a switch.
    Button,
    /// A range.
    Slider,
    /// A `<select>`.
    Menu,
    /// Something to type in.
    Field,
}

/// A `pointerdown`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Touch {
    /// The event's time stamp.
    pub at: Millis,
    /// In CSS pixels.
    pub place: (f64, f64),
    /// Whether it is on a control, a panel or a dialog, and not on the playfield.
    pub on_control: bool,
    /// Whether it is on the same thing as the touch before it. The playfield is not the same as a
    /// Play button that was there a moment ago.
    pub on_the_same: bool,
    /// Whether another finger is down.
    pub is_second_finger: bool,
}

/// What the browser says of the player, which holds where they have set nothing else.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct System {
    /// `prefers-reduced-motion`.
    pub reduced_motion: bool,
    /// `prefers-contrast`, or forced colours.
    pub high_contrast: bool,
    /// Language tags, the most wanted first.
    pub languages: Vec<String>,
}

/// What an event asks of the activity on show.
#[derive(Clone, Copy, PartialEq)]
pub enum Intent {
    Frame(Millis),
    /// The one button, pressed at this time.
    Press(Millis),
    TogglePause,
    Pause,
    ShowTitle,
}

/// What a key is for.
#[derive(Clone, Copy, PartialEq)]
pub enum KeyRole {
    Press,
    Pause,
    Mute,
}

/// The player's latest presses, by which a deliberate one is told from an accident.
#[derive(Default)]
pub struct PressGuard {
    last_touch: Option<(Touch, Now)>,
    /// Whether that touch landed on something that the one before it had put there.
    is_stray: bool,
    /// Where the last two flaps came down, as two thumbs may take turns.
    flap_places: [Option<(f64, f64)>; 2],
    last_press: Option<Now>,
    /// Whether the latest press followed closely on another.
    is_flapping: bool,
    /// Whether the control with the focus has done its job. Space then plays, and Enter works it.
    has_used_control: bool,
}

impl PressGuard {
    /// The role of `key`, unless it is the browser's.
    pub fn key(&mut self, key: &KeyPress) -> Option<KeyRole> {
        self.is_stray = false;
        self.has_used_control &= key.key != "Tab";
        let role = self.role_of(key);
        if role.is_none() {
            self.aim();
        }
        role
    }

    /// Returns whether `touch` counts. With a bird in the air, one on the playfield always does.
    pub fn touch(&mut self, touch: Touch, now: Now, status: &Status) -> bool {
        let is_within = |reach: f64, (x, y): (f64, f64)| {
            (touch.place.0 - x).abs().max((touch.place.1 - y).abs()) < reach
        };
        self.press(now);
        let follows = self.last_touch.replace((touch, now)).is_some_and(|(last, then)| {
            let is_on_new = !touch.on_the_same || self.is_stray && touch.on_control;
            is_within(DOUBLE_TAP_REACH, last.place) && is_on_new && now.since(then) < DOUBLE_TAP
                || touch.is_second_finger && !touch.on_control && now.since(then) < SAME_TOUCH
        });
        let is_flap_on_control = touch.on_control
            && status.ended_at.is_some_and(|at| self.is_leftover(now.page - at))
            && self.flap_places.iter().flatten().any(|&place| is_within(FLAPPING_REACH, place));
        self.is_stray = (follows || is_flap_on_control) && !status.is_under_way();
        if touch.on_control && !self.is_stray {
            self.flap_places = [None; 2];
        } else if status.is_under_way() {
            self.flap_places = [Some(touch.place), self.flap_places[0]];
        }
        !self.is_stray
    }

    /// Returns whether a control that was just worked should act.
    pub fn use_control(&mut self, now: Now) -> bool {
        self.has_used_control = true;
        !(self.is_stray && self.last_touch.is_some_and(|(_, then)| now.since(then) < LONGEST_TAP))
    }

    pub fn press(&mut self, now: Now) {
        self.is_flapping = self.last_press.replace(now).is_some_and(|then| now.since(then) < LULL);
    }

    /// The player has done something that no flapping does, such as moving the focus.
    pub fn aim(&mut self) {
        (self.last_press, self.is_flapping, self.is_stray) = (None, false, false);
    }

    /// Whether the latest press was still meant for a bird whose run ended `age` ago.
    pub fn is_leftover(&self, age: Millis) -> bool {
        self.is_flapping && age < LONGEST_LEFTOVER
    }

    fn role_of(&self, key: &KeyPress) -> Option<KeyRole> {
        // The key's place covers other alphabets, and input methods that hide the letter.
        let letter = match (key.key.as_bytes(), key.code.as_bytes()) {
            (&[letter], _) if letter.is_ascii_alphabetic() => Some(letter),
            (_, &[b'K', b'e', b'y', letter]) => Some(letter),
            _ => None,
        };
        match (key.focus, key.key.as_str(), letter.map(|it| it.to_ascii_lowercase())) {
            _ if key.is_shortcut => None,
            (Focus::Field, ..) => None,
            (_, " ", _) if self.has_used_control => Some(KeyRole::Press),
            (Focus::Menu, ..)
            | (Focus::Button, " " | "Enter", _)
            | (Focus::Slider, "ArrowUp", _) => None,
            (_, "Escape", _) | (.., Some(b'p')) => Some(KeyRole::Pause),
            (.., Some(b'm')) => Some(KeyRole::Mute),
            (_, " " | "Enter" | "ArrowUp", _) | (.., Some(_)) => Some(KeyRole::Press),
            _ => None,
        }
    }
}

/// When an event with the time stamp `at` really happened.
pub fn time_of(at: Millis, now: Now) -> Millis {
    if at > 0.0 && now.page - at < OLDEST_STAMP { at.min(now.page) } else { now.page }
}
