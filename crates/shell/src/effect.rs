//! What an app asks of the browser.

use crate::api::Call;
use crate::playfield::PlayfieldEffect;
use crate::text::Text;
use wingbeat_game::{Medal, Species};
use wingbeat_scene::Daytime;

/// Something for the browser to do, once it shows the new view.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// One that the first download has too.
    Playfield(PlayfieldEffect),
    /// Sets a timer for this many milliseconds, in place of any earlier setting.
    Wake(Timer, u32),

    /// Adds one of the site's further style sheets to the page, unless it is there.
    LoadSheet(&'static str),

    /// Keeps the device's screen on until the page is hidden, or lets it sleep again.
    StayAwake(bool),

    /// Makes a request, and answers with `Replied`.
    Call(Call),
    /// Opens the race's socket, in place of any other.
    Connect,
    /// Sends a text on it.
    Send(String),
    /// Closes it. It then says nothing more.
    HangUp,

    /// Plays or stops something.
    Sound(wingbeat_sound::Action),
    /// Asks the audio output to run.
    ResumeAudio,
    /// Lets the audio device sleep.
    SuspendAudio,

    /// Adds an entry to the browser's history, marked as the game's own.
    PushAddress(String),
    /// Changes the address of the current entry, and whether it is marked.
    ReplaceAddress(String, bool),
    /// Goes back one entry.
    GoBack,

    /// Puts a text into a field.
    Fill(ElementId, String),
    /// Moves the focus to a control.
    Focus(ElementId),
    /// Moves the focus to a field, and selects its text.
    Select(ElementId),
    /// Scrolls a list to its current row.
    Reveal(ElementId),
    /// Does for a gamepad what the browser does for a keyboard.
    MoveFocus(FocusMove),

    /// Opens the share sheet with a text, and may answer with `ShareFailed`.
    Share(Text),
    /// Puts a text on the clipboard, and answers with `Copied`.
    Copy(Text),
    /// Paints a score card, and answers with `CardPainted`.
    PaintCard(Card),
    /// Opens the share sheet with that card as a file, and may answer with `ShareFailed`.
    ShareCard,
    /// Downloads that card.
    SaveCard,
    /// Downloads a file with this name and this text.
    SaveFile(String, String),
    /// Lets the player pick a backup file.
    PickBackup,

    /// Gives the studio, whose preview this is, the code of a run that has finished its course.
    TellStudio(String),
}

impl Effect {
    /// Replaces what the playfield reads out of a new screen.
    pub fn announce(text: impl Into<Text>) -> Effect {
        Effect::Playfield(PlayfieldEffect::Announce(text.into()))
    }

    /// Downloads a CSV. Decoding a reply drops the mark by which a spreadsheet knows UTF-8.
    pub fn save_csv(name: String, csv: &str) -> Effect {
        Effect::SaveFile(name, format!("\u{FEFF}{}", csv.trim_start_matches('\u{FEFF}')))
    }
}

/// What a timer is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    /// The countdown to the next day.
    DailyCountdown,
    /// The end of the day whose board or rank is on show.
    Midnight,
    /// Another try at sending runs.
    Outbox,
    /// A room's pings, its reconnecting and its countdown.
    Room,
    /// The moment at which a new bird lands on the board.
    NewBird,
    /// The end of a taste of the music.
    Audition,
    /// The end of the last fade, after which the audio device may sleep.
    AudioSleep,
    /// A direction that is held on a gamepad acts again.
    GamepadRepeat,
    /// A host's screen looks at the clock, and asks the server for news.
    Poll,
}

/// An element that an effect acts on.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ElementId {
    Home,
    ShareLink,
    ShareLines,
    BackupText,
    Ranks,
    NameField,
    NameKeep,
    NameDelete,
    RaceName,
    RaceCode,
    RaceCreate,
    RaceJoin,
    RoomLink,
    Standings,
    Map,
    /// The field for a name on a host's screen.
    HostName,
    HostKey,
}

/// What a gamepad does among controls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FocusMove {
    /// To the next control, or with -1 the previous.
    Step(i32),
    /// Moves a slider or a menu, or turns the last character of a field.
    Adjust(i32),
    /// Clicks a button.
    Click,
    /// Adds a character to a field.
    Append,
    /// Takes the last character from a field.
    Erase,
}

/// What stands largest on a [`Card`].
#[derive(Clone, Debug, PartialEq)]
pub enum Headline {
    /// The score, or how much of a level was flown.
    Figure(String),
    /// Those of a finished level.
    Stars(u32),
}

/// What a run's picture shows.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    /// How well the run went.
    pub headline: Headline,
    /// The line under it.
    pub caption: Text,
    /// The medal in the corner.
    pub medal: Option<Medal>,
    /// The sky.
    pub daytime: Daytime,
    /// The bird.
    pub species: Species,
}
