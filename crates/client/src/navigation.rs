//! Keeps the address true of what is on show, so that a reload returns to it, and keeps one entry
//! of the game's own in the browser's history, so that Back goes back one screen.

use wingbeat_journey::KnownLevel;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::links::{self, LEVEL_PREFIX, OFFLINE_PARAMETER, PRACTICE_PARAMETER};
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::playfield::Options;

pub struct Navigation {
    page: String,
    parameters: Vec<String>,
    /// What was last asked for. An address that the game can't use stays until this changes, so
    /// that a reload can try it on a newer release.
    wanted: String,
    entry: HistoryEntry,
}

/// What is on show, as far as an address can name it.
pub struct Place {
    pub level: Option<KnownLevel>,
    pub is_practice: bool,
    pub fragment: String,
    /// Whether it is more than the bare title.
    pub can_go_back: bool,
}

/// What the browser's current entry is.
#[derive(Clone, Copy, PartialEq)]
enum HistoryEntry {
    /// The one that the page was opened at.
    First,
    /// The game's own, from which Back stays in the game.
    Marked,
    /// One that a link has added since, which will do as well.
    Linked,
}

impl Navigation {
    pub fn new(address: &str, is_marked: bool) -> Navigation {
        let (page, parameters) = links::split(address);
        let parameters: Vec<String> = parameters.map(String::from).collect();
        let entry = if is_marked { HistoryEntry::Marked } else { HistoryEntry::First };
        Navigation { wanted: join(page, &parameters), page: page.into(), parameters, entry }
    }

    /// The browser has moved to another entry, which may hold a link. Returns whether the game's
    /// own entry was left for the first.
    pub fn moved(&mut self, address: &str, is_marked: bool, has_link: bool) -> bool {
        let entry = match (is_marked, has_link) {
            (true, _) => HistoryEntry::Marked,
            (false, true) => HistoryEntry::Linked,
            (false, false) => HistoryEntry::First,
        };
        match entry {
            HistoryEntry::Marked => self.wanted.clear(),
            HistoryEntry::First => self.wanted = Navigation::new(address, false).wanted,
            HistoryEntry::Linked => {}
        }
        std::mem::replace(&mut self.entry, entry) == HistoryEntry::Marked
            && entry == HistoryEntry::First
    }

    pub fn follow(&mut self, place: Place, options: &Options) -> Outcome {
        let Place { level, is_practice, fragment, can_go_back } = place;
        // An option that the player has overruled would undo their choice at the next reload.

        self.parameters.retain(|parameter| {
            let is_overruled = |prefix, holds: bool| parameter.starts_with(prefix) && !holds;
            !is_overruled("rules=", options.ruleset.is_some())
                && !is_overruled("lang=", options.language.is_some())
                && ![LEVEL_PREFIX, PRACTICE_PARAMETER, OFFLINE_PARAMETER]
                    .iter()
                    .any(|own| parameter.starts_with(own))
        });
        let bare = join(&self.page, &self.parameters);
        let level = level.map(|id| format!("{LEVEL_PREFIX}{id}"));
        let practice = is_practice.then(|| PRACTICE_PARAMETER.into());
        let parameters = [&self.parameters, level.as_slice(), practice.as_slice()].concat();
        let address = join(&self.page, &parameters) + &fragment;
        let replace = |is_marked| Effect::ReplaceAddress(address.clone(), is_marked);
        let outcome = match self.entry {
            HistoryEntry::First if can_go_back => Outcome::of(Effect::ReplaceAddress(bare, false))
                .and(Effect::PushAddress(address.clone())),
            HistoryEntry::Linked if can_go_back => replace(true).into(),
            entry if address != self.wanted => replace(entry == HistoryEntry::Marked).into(),
            _ => Outcome::none(),
        };
        self.wanted = address;
        if can_go_back {
            self.entry = HistoryEntry::Marked;
        }
        outcome
    }
}

fn join(page: &str, parameters: &[String]) -> String {
    if parameters.is_empty() { page.into() } else { [page, "?", &parameters.join("&")].concat() }
}
