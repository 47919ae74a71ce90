//! The Game tab: its words, its ruleset and its modes.

use crate::studio::Studio;
use wingbeat_client::Cue;
use wingbeat_draft::{Draft, ErrorKind, MAX_LINE_CHARS, MAX_TITLE_CHARS, MAX_URL_CHARS, MODES};
use wingbeat_sim::AnyRuleset;

#[derive(Clone, Copy, Debug)]
pub enum Field {
    Title,
    Tagline,
    LinkText,
    LinkUrl,
}

impl Field {
    pub const ALL: [Field; 4] = [Field::Title, Field::Tagline, Field::LinkText, Field::LinkUrl];
}

#[derive(Clone, Debug)]
pub enum GameAction {
    Type(Field, String),
    Ruleset(AnyRuleset),
    /// By its place in [`MODES`].
    ToggleMode(usize),
}

pub struct GameView {
    /// In the order of [`Field`].
    pub texts: [String; 4],
    pub has_bad_link: bool,
    pub ruleset: AnyRuleset,
    /// Whether each of [`MODES`] shows.
    pub modes: [bool; MODES.len()],
}

impl Studio {
    pub(crate) fn act_on_game(&mut self, action: GameAction) {
        let is_on_board = matches!(action, GameAction::Type(Field::LinkText | Field::LinkUrl, _));
        self.spotlight = if is_on_board { Cue::Board } else { Cue::Title };
        match action {
            GameAction::Type(field, typed) => self.history.adjust(|draft| {
                let (text, most) = match field {
                    Field::Title => (&mut draft.title, MAX_TITLE_CHARS),
                    Field::Tagline => (&mut draft.tagline, MAX_LINE_CHARS),
                    Field::LinkText => (&mut draft.link_text, MAX_LINE_CHARS),
                    Field::LinkUrl => (&mut draft.link_url, MAX_URL_CHARS),
                };
                *text = one_line(&typed, most);
            }),
            GameAction::Ruleset(ruleset) => self.history.edit(|draft| draft.ruleset = ruleset),
            GameAction::ToggleMode(place) => self.history.edit(|draft| {
                if !draft.hidden_modes.remove(MODES[place]) {
                    draft.hidden_modes.insert(MODES[place].into());
                }
            }),
        }
    }

    pub(crate) fn game_view(&self) -> GameView {
        let Draft { title, tagline, link_text, link_url, ruleset, hidden_modes, .. } = self.draft();
        GameView {
            texts: [title, tagline, link_text, link_url].map(String::from),
            has_bad_link: self.jobs.left_out.as_ref().is_some_and(|it| it.kind == ErrorKind::Link),
            ruleset: *ruleset,
            modes: MODES.map(|mode| !hidden_modes.contains(mode)),
        }
    }
}

/// What is pasted from a document may have tabs and line ends in it.
pub(crate) fn one_line(typed: &str, most: usize) -> String {
    typed.chars().map(|it| if it.is_control() { ' ' } else { it }).take(most).collect()
}
