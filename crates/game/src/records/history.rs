//! The runs that a player has flown. Merging the same history twice changes nothing, so tabs
//! and imports can meet in any order.

use super::{parse_versioned, to_json};
use crate::medal::Medal;
use crate::messages::{Mode, Outcome};
use crate::save::PerRuleset;
use crate::storage::{Document, Trouble};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use wingbeat_sim::{MAX_CODE_LEN, Ruleset};

pub const VERSION: u32 = 1;

const MOST_RECENT_RUNS: usize = 40;
const MOST_BEST_RUNS: usize = 5;
/// The runners-up share this many characters of replay. The best run is always kept.
const RUNNERS_UP_CHARACTERS: usize = 100_000;
const MOST_DAYS: usize = 4000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub version: u32,
    /// Names this browser's own tally.
    device: Option<u64>,
    pub books: PerRuleset<Book>,
    /// The UTC days on which a daily course was flown.
    days: BTreeSet<u32>,
}

/// The history of one ruleset.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Book {
    /// One for each browser. Each only grows, so the larger of two copies is the later.
    pub(super) tallies: BTreeMap<u64, Tally>,
    /// Oldest first.
    pub recent: Vec<RecentRun>,
    /// Best first.
    pub best: Vec<SavedRun>,
    /// The best run of the latest daily course flown.
    pub(super) daily: Option<DailyRun>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tally {
    pub runs: u64,
    pub pipes: u64,
    /// In the order of [`Medal::ALL`].
    pub medals: [u64; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RecentRun {
    /// Milliseconds since 1970.
    pub at: u64,
    pub score: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRun {
    pub at: u64,
    pub score: u32,
    pub code: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyRun {
    pub day: u32,
    pub run: SavedRun,
}

impl History {
    /// Notes a run that ended `at`. Practice leaves no trace.
    pub fn record(&mut self, outcome: &Outcome, at: u64) {
        if !outcome.mode.counts() {
            return;
        }
        let score = outcome.score;
        let book = &mut self.books[outcome.replay.ruleset];
        let medals = Medal::ALL.map(|medal| u64::from(Medal::for_score(score) == Some(medal)));
        let tally = book.tallies.entry(*self.device.get_or_insert(at)).or_default();
        *tally = tally.plus(&Tally { runs: 1, pipes: score.into(), medals });

        let run = SavedRun { at, score, code: outcome.replay.to_code() };
        let replayable = run.code.len() <= MAX_CODE_LEN;
        let mut latest = Book { recent: vec![RecentRun { at, score }], ..Book::default() };
        if let Mode::Daily { day } = outcome.mode {
            self.days.insert(day);
            latest.daily = replayable.then(|| DailyRun { day, run: run.clone() });
        }
        latest.best.extend(Some(run).filter(|_| replayable && score > 0));
        book.merge(latest);
        self.forget_old_days();
    }

    /// Takes in the history of another browser.
    pub fn import(&mut self, other: History) {
        self.books.classic.merge(other.books.classic);
        self.books.drift.merge(other.books.drift);
        self.days.extend(other.days);
        self.forget_old_days();
    }

    pub fn daily_best(&self, ruleset: Ruleset, day: u32) -> Option<&SavedRun> {
        let daily = self.books[ruleset].daily.as_ref()?;
        (daily.day == day).then_some(&daily.run)
    }

    /// Days in a row with a daily run. It isn't broken until `today` is over.
    pub fn streak(&self, today: u32) -> usize {
        let open_today = usize::from(!self.days.contains(&today));
        (0..=today).rev().skip(open_today).take_while(|day| self.days.contains(day)).count()
    }

    fn forget_old_days(&mut self) {
        while self.days.len() > MOST_DAYS {
            self.days.pop_first();
        }
    }
}

impl Book {
    pub fn total(&self) -> Tally {
        self.tallies.values().fold(Tally::default(), |total, tally| total.plus(tally))
    }

    fn merge(&mut self, other: Book) {
        for (device, tally) in other.tallies {
            let known = self.tallies.entry(device).or_default();
            *known = tally.max(*known);
        }

        let recent: BTreeSet<_> = self.recent.drain(..).chain(other.recent).collect();
        self.recent.extend(recent.iter().skip(recent.len().saturating_sub(MOST_RECENT_RUNS)));

        self.best.extend(other.best);
        self.best.sort_by_key(|run| (Reverse(run.score), run.at));
        self.best.dedup();
        let mut characters = 0;
        let runners_up = self.best.iter().skip(1).take_while(|run| {
            characters += run.code.len();
            characters <= RUNNERS_UP_CHARACTERS
        });
        self.best.truncate((1 + runners_up.count()).min(MOST_BEST_RUNS));

        let dailies = self.daily.take().into_iter().chain(other.daily);
        self.daily =
            dailies.max_by_key(|daily| (daily.day, daily.run.score, Reverse(daily.run.at)));
    }
}

impl Tally {
    fn plus(&self, other: &Tally) -> Tally {
        Tally {
            runs: self.runs.saturating_add(other.runs),
            pipes: self.pipes.saturating_add(other.pipes),
            medals: std::array::from_fn(|at| self.medals[at].saturating_add(other.medals[at])),
        }
    }
}

impl Default for History {
    fn default() -> Self {
        let books = PerRuleset::default();
        History { version: VERSION, device: None, books, days: BTreeSet::new() }
    }
}

impl Document for History {
    const KEY: &'static str = "wingbeat.history";

    fn parse(text: &str) -> Result<Self, Trouble> {
        parse_versioned(text, VERSION)
    }

    fn to_text(&self) -> String {
        to_json(self)
    }

    fn merge(&mut self, stored: History) {
        self.device = stored.device.or(self.device);
        self.import(stored);
    }
}
