//! The dialog of the day's level, with a calendar of the days before.

use crate::context::Context;
use wingbeat_journey::{DailyId, KnownLevel, WORLDS};
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::time;
use wingbeat_shell::words::{self, daily};
use wingbeat_sim::Level;

const DAYS_ON_A_PAGE: u32 = 28;

pub struct DailyDialog {
    /// The one on the card.
    pub id: DailyId,
    pub level: Level,
    /// Whether the card moves on to the next level at midnight.
    follows_today: bool,
    /// How many pages the calendar has been turned back.
    page: u32,
}

/// One of the dialog's controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DailyAction {
    /// Puts a day of the calendar on the card, by its level's number.
    Choose(u32),
    /// Turns the calendar back by a page, or with -1 forward.
    TurnBack(i32),
    /// Flies the level on the card.
    Fly,
    /// Shows the player's best run on it.
    WatchBest,
    /// Shares how it went.
    Share,
    /// Flies today's endless course.
    FlyEndless,
}

/// The dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct DailyLevelView {
    /// The level on the card.
    pub id: DailyId,
    /// Its world, and what that is called.
    pub world: (&'static str, Key),
    /// For the finish, the berries and the par.
    pub stars: [bool; 3],
    /// Whether there is a run to watch and share.
    pub has_best: bool,
    /// The streak, and the time until the next level.
    pub standing: Text,
    /// What the button of the endless course says.
    pub endless: Text,
    /// Up to four weeks from a Monday on, and never past today, each day with its stars.
    pub calendar: Vec<(DailyId, u32)>,
    /// Whether the calendar has earlier pages, and later ones.
    pub can_turn: [bool; 2],
}

impl DailyDialog {
    /// At the level `id`, or else at today's.
    pub fn at(id: Option<DailyId>, context: &Context) -> DailyDialog {
        let today = today(context);
        let id = id.unwrap_or(today).min(today);
        let page = (last_sunday(today) - id.number()) / DAYS_ON_A_PAGE;
        DailyDialog { id, level: id.level(), follows_today: id == today, page }
    }

    pub fn choose(&mut self, number: u32, context: &Context) {
        *self = DailyDialog::at(DailyId::numbered(number), context);
    }

    pub fn turn_back(&mut self, pages: i32, context: &Context) {
        self.page = self.page.saturating_add_signed(pages).min(last_page(today(context)));
    }

    /// The date may have changed, in either direction.
    pub fn keep_up(&mut self, context: &Context) {
        if self.id > today(context) || self.follows_today && self.id < today(context) {
            *self = DailyDialog::at(None, context);
        }
    }

    pub fn view(&self, context: &Context) -> DailyLevelView {
        let (today, now) = (today(context), context.playfield.now);
        let record = |id| context.record(KnownLevel::Daily(id));
        let last = last_sunday(today).saturating_sub(self.page * DAYS_ON_A_PAGE);
        let numbers = last.saturating_sub(DAYS_ON_A_PAGE) + 1..last.min(today.number()) + 1;
        let world = WORLDS.iter().position(|&world| world == self.level.scenery()).unwrap_or(0);
        let streak = Some(context.history.get().streak(now.day())).filter(|&days| days > 0);
        let streak = streak.map(|days| daily::STREAK.with("days", days));
        let next = daily::NEXT_LEVEL.with("time", time::duration(time::until_next_day(now.date)));
        DailyLevelView {
            id: self.id,
            world: (WORLDS[world], words::world(world)),
            stars: record(self.id).stars,
            has_best: !record(self.id).tries.is_empty(),
            standing: Text::Joined(" · ", streak.into_iter().chain([next]).collect()),
            endless: daily::ENDLESS
                .with("rules", words::ruleset(context.playfield.session.ruleset)),
            calendar: numbers
                .filter_map(DailyId::numbered)
                .map(|id| (id, record(id).star_count()))
                .collect(),
            can_turn: [self.page < last_page(today), self.page > 0],
        }
    }
}

fn today(context: &Context) -> DailyId {
    DailyId::on(context.playfield.now.day())
}

/// The number of the level that ends this week.
fn last_sunday(today: DailyId) -> u32 {
    today.number().next_multiple_of(7)
}

fn last_page(today: DailyId) -> u32 {
    (last_sunday(today) - 1) / DAYS_ON_A_PAGE
}
