//! The runs that a player has flown. Merging the same history twice changes nothing, so tabs
//! and imports can meet in any order.

use super::journey::{Journey, MOST_DAYS};
use super::number_keys;
use crate::fingerprint::fingerprint;
use crate::journey_levels::JourneyLevels;
use litemap::LiteMap;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use wingbeat_game::{EndlessCourse, Medal};
use wingbeat_journey::KnownLevel;
use wingbeat_shell::json;
use wingbeat_shell::per_ruleset::PerRuleset;
use wingbeat_shell::playfield::RunProgress;
use wingbeat_shell::storage::{Document, StorageError, read_document};
use wingbeat_shell::time::{Date, day_of};
use wingbeat_sim::{MAX_CODE_LEN, Replay, Ruleset};

pub const VERSION: u32 = 4;

const MOST_RECENT_RUNS: usize = 40;
const MOST_BEST_RUNS: usize = 5;
/// The runners-up share this many characters of replay. The best run is always kept.
const RUNNERS_UP_CHARACTERS: usize = 100_000;
const MOST_LINKED_RUNS: usize = 500;

/// A run that has ended, and counts.
pub struct ScoredRun {
    pub(crate) course: EndlessCourse,
    pub(crate) replay: Replay,
    pub(crate) score: u32,
    pub(crate) began: Date,
    /// The day, if it was flown on the course of the day on which it began.
    pub(crate) day: Option<u32>,
}

impl ScoredRun {
    /// Today's course is today's course, however it was opened.
    pub fn new(course: EndlessCourse, flaps: Vec<u32>, began: Date) -> ScoredRun {
        let day = Some(day_of(began))
            .filter(|&day| EndlessCourse::daily(course.ruleset(), day) == course);
        let replay = Replay::new(course.level(), flaps);
        ScoredRun { course, score: replay.fly().score(), replay, began, day }
    }
}

/// The document `wingbeat.history`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    pub(super) version: u32,
    /// Names this browser's own tally.
    device: Option<u64>,
    /// The runs themselves.
    pub books: PerRuleset<Book>,
    /// The UTC days on which that day's level or course was flown, in order.
    pub(super) days: Vec<u32>,
    /// The levels.
    #[serde(default)]
    pub journey: Journey,
    /// The fingerprints of the player's runs that are in links, oldest first. A link names nobody.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    linked: Vec<u32>,
}

/// The history of one ruleset.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Book {
    /// One for each browser. Each only grows, so the larger of two copies is the later.
    #[serde(with = "number_keys")]
    pub(super) tallies: LiteMap<u64, Tally>,
    /// Oldest first.
    pub recent: Vec<RecentRun>,
    /// Best first.
    pub best: Vec<SavedRun>,
    /// The best run of the latest daily course flown.
    pub(super) daily: Option<DailyRun>,
}

/// What runs add up to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tally {
    /// How many were flown.
    pub runs: u64,
    /// The sum of their scores.
    pub pipes: u64,
    /// In the order of [`Medal::ALL`].
    pub medals: [u64; 4],
}

/// A bar of the chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RecentRun {
    /// Milliseconds since 1970.
    pub at: u64,
    /// The pipes that it passed.
    pub score: u32,
}

/// A run that can be watched again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRun {
    /// Milliseconds since 1970.
    pub at: u64,
    /// The pipes that it passed.
    pub score: u32,
    /// Its replay code.
    pub code: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyRun {
    pub day: u32,
    pub run: SavedRun,
}

impl History {
    /// Counts a run.
    pub fn record(&mut self, scored: &ScoredRun, today: u32) {
        let ScoredRun { score, began: mut at, day, .. } = *scored;
        let book = &mut self.books[scored.course.ruleset()];
        // A run is known by when it began, even on a clock that has stopped.
        while book.has_run(at) {
            at += 1;
        }
        let medals = Medal::ALL.map(|medal| u64::from(Medal::for_score(score) == Some(medal)));
        let tally = book.tallies.entry(*self.device.get_or_insert(at)).or_default();
        *tally = tally.plus(&Tally { runs: 1, pipes: score.into(), medals });

        let run = SavedRun { at, score, code: scored.replay.to_code() };
        let run = Some(run).filter(|run| run.code.len() <= MAX_CODE_LEN);
        let latest = Book {
            recent: vec![RecentRun { at, score }],
            daily: day.zip(run.clone()).map(|(day, run)| DailyRun { day, run }),
            best: run.filter(|_| score > 0).into_iter().collect(),
            ..Book::default()
        };
        book.merge(latest, today);
        self.add_days(day.as_slice());
    }

    pub(crate) fn record_progress(
        &mut self,
        id: KnownLevel,
        levels: &JourneyLevels,
        progress: &RunProgress,
    ) {
        self.journey.record(id, levels, progress, *self.device.get_or_insert(progress.began));
        if let KnownLevel::Daily(id) = id
            && id.day() == day_of(progress.began)
        {
            self.add_days(&[id.day()]);
        }
    }

    /// Takes in the history of another browser.
    pub fn import(&mut self, other: History, today: u32) {
        self.take_in(other, |_| today);
    }

    /// The best run on the course of `day`, if that is the latest that was flown.
    pub fn daily_best(&self, ruleset: Ruleset, day: u32) -> Option<&SavedRun> {
        let daily = self.books[ruleset].daily.as_ref()?;
        (daily.day == day).then_some(&daily.run)
    }

    /// Whether the run of this code is one of the player's best, or one that they made a link to.
    pub fn holds(&self, ruleset: Ruleset, code: &str) -> bool {
        self.books[ruleset].saved_runs().any(|run| run.code == code)
            || self.linked.contains(&fingerprint(code))
    }

    /// Notes that a run of the player's is going into a link.
    pub(crate) fn note_link(&mut self, code: &str) {
        self.add_linked(&[fingerprint(code)]);
    }

    /// Days in a row with a daily run. It isn't broken until `today` is over.
    pub fn streak(&self, today: u32) -> u32 {
        let was_flown = |day: &u32| self.days.binary_search(day).is_ok();
        let open_today = usize::from(!was_flown(&today));
        (0..=today).rev().skip(open_today).take_while(was_flown).count() as u32
    }

    pub(super) fn longest_streak(&self) -> u32 {
        let streaks = self.days.chunk_by(|&day, &next| day + 1 == next);
        streaks.map(|streak| streak.len() as u32).max().unwrap_or(0)
    }

    pub(super) fn total_pipes(&self) -> u64 {
        let endless = Ruleset::ALL.iter().map(|&ruleset| self.books[ruleset].total().pipes);
        endless.fold(self.journey.total_pipes(), u64::saturating_add)
    }

    fn take_in(&mut self, mut other: History, today: impl Fn(&Book) -> u32) {
        for &ruleset in Ruleset::ALL {
            let book = std::mem::take(&mut other.books[ruleset]);
            let today = today(&book);
            self.books[ruleset].merge(book, today);
        }
        self.journey.merge(other.journey);
        self.add_linked(&other.linked);
        self.add_days(&other.days);
    }

    fn add_linked(&mut self, runs: &[u32]) {
        for run in &runs[runs.len().saturating_sub(MOST_LINKED_RUNS)..] {
            if !self.linked.contains(run) {
                self.linked.push(*run);
            }
        }
        self.linked.drain(..self.linked.len().saturating_sub(MOST_LINKED_RUNS));
    }

    fn add_days(&mut self, days: &[u32]) {
        self.days.extend(days);
        tiny_sort::stable::sort(&mut self.days);
        self.days.dedup();
        self.days.drain(..self.days.len().saturating_sub(MOST_DAYS));
    }
}

impl Book {
    /// Of all browsers together.
    pub fn total(&self) -> Tally {
        self.tallies.values().fold(Tally::default(), |total, tally| total.plus(tally))
    }

    /// Whether one of the recent runs `began` then.
    pub(crate) fn has_run(&self, began: Date) -> bool {
        self.recent.iter().any(|run| run.at == began)
    }

    pub(super) fn saved_runs(&self) -> impl Iterator<Item = &SavedRun> {
        self.best.iter().chain(self.daily.iter().map(|daily| &daily.run))
    }

    fn merge(&mut self, other: Book, today: u32) {
        for (device, tally) in other.tallies {
            let known = self.tallies.entry(device).or_default();
            *known = tally.max(*known);
        }

        // A backup may have had a run while it was paused, with a lower score.
        self.recent.extend(other.recent);
        tiny_sort::stable::sort_by_key(&mut self.recent, |run| (run.at, Reverse(run.score)));
        self.recent.dedup_by_key(|run| run.at);
        self.recent.drain(..self.recent.len().saturating_sub(MOST_RECENT_RUNS));

        self.best.extend(other.best);
        tiny_sort::stable::sort_by_key(&mut self.best, |run| (Reverse(run.score), run.at));
        let mut seen = LiteMap::new_vec();
        self.best.retain(|run| seen.insert(run.at, ()).is_none());
        let mut characters = 0;
        let runners_up = self.best.iter().skip(1).take_while(|run| {
            characters += run.code.len();
            characters <= RUNNERS_UP_CHARACTERS
        });
        self.best.truncate((1 + runners_up.count()).min(MOST_BEST_RUNS));

        // A day that has yet to come is from a clock that was wrong, and gives way to any other.
        let dailies = self.daily.take().into_iter().chain(other.daily);
        self.daily = dailies
            .max_by_key(|DailyRun { day, run }| (*day <= today, *day, run.score, Reverse(run.at)));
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
        History {
            version: VERSION,
            device: None,
            books,
            days: Vec::new(),
            journey: Journey::default(),
            linked: Vec::new(),
        }
    }
}

impl Document for History {
    const KEY: &'static str = "wingbeat.history";

    fn parse(text: &str) -> Result<Self, StorageError> {
        read_document(text, VERSION)
    }

    fn to_text(&self) -> String {
        json::write(self)
    }

    fn merge(&mut self, stored: History) {
        self.device = stored.device.or(self.device);
        // The tab that wrote it knew the date later than this one did.
        self.take_in(stored, |book| book.daily.as_ref().map_or(u32::MAX, |daily| daily.day));
    }
}
