//! The Game tab: its words, its ruleset and its modes.

use crate::history::History;
use crate::names::one_line;
use wingbeat_draft::{Draft, MAX_LINE_CHARS, MAX_TITLE_CHARS, MAX_URL_CHARS, MODES};
use wingbeat_shell::event::Cue;
use wingbeat_sim::Ruleset;

#[derive(Clone, Copy, Debug)]
pub enum Field {
    Title,
    Tagline,
    LinkText,
    LinkUrl,
    /// Its field is on the Download tab.
    Address,
}

impl Field {
    /// Those on this tab, from the top.
    pub const WORDS: [Field; 4] = [Field::Title, Field::Tagline, Field::LinkText, Field::LinkUrl];
}

#[derive(Clone, Debug)]
pub enum GameAction {
    Type(Field, String),
    Ruleset(Ruleset),
    /// By its place in [`MODES`].
    ToggleMode(usize),
}

pub struct GameView {
    /// In the order of [`Field::WORDS`].
    pub texts: [String; 4],
    pub has_bad_link: bool,
    pub ruleset: Ruleset,
    /// Whether each of [`MODES`] shows.
    pub modes: [bool; MODES.len()],
}

/// Returns the screen of the game that shows the change.
pub(crate) fn act(action: GameAction, history: &mut History) -> Cue {
    let is_on_board = matches!(action, GameAction::Type(Field::LinkText | Field::LinkUrl, _));
    match action {
        GameAction::Type(field, typed) => history.adjust(|draft| {
            let (text, most) = match field {
                Field::Title => (&mut draft.title, MAX_TITLE_CHARS),
                Field::Tagline => (&mut draft.tagline, MAX_LINE_CHARS),
                Field::LinkText => (&mut draft.link_text, MAX_LINE_CHARS),
                Field::LinkUrl => (&mut draft.link_url, MAX_URL_CHARS),
                Field::Address => (&mut draft.address, MAX_URL_CHARS),
            };
            *text = one_line(&typed, most);
        }),
        GameAction::Ruleset(ruleset) => history.edit(|draft| draft.ruleset = ruleset),
        GameAction::ToggleMode(place) => history.edit(|draft| {
            if !draft.hidden_modes.remove(MODES[place]) {
                draft.hidden_modes.insert(MODES[place].into());
            }
        }),
    }
    if is_on_board { Cue::Board } else { Cue::Title }
}

pub(crate) fn view(draft: &Draft, has_bad_link: bool) -> GameView {
    let Draft { title, tagline, link_text, link_url, ruleset, hidden_modes, .. } = draft;
    GameView {
        texts: [title, tagline, link_text, link_url].map(String::from),
        has_bad_link,
        ruleset: *ruleset,
        modes: MODES.map(|mode| !hidden_modes.contains(mode)),
    }
}
