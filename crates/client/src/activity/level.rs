//! What a level with a finish line adds to any activity: its name, the way so far, and its board.

use crate::context::Context;
use crate::records::{LevelRecord, NO_RECORD};
use wingbeat_game::{Phase, percent_flown};
use wingbeat_journey::KnownLevel;
use wingbeat_shell::playfield::{Mode, Status};
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::words::{daily, journey};
use wingbeat_sim::World;

/// The level on show.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelView {
    /// Unless it is from a file.
    pub id: Option<KnownLevel>,
    /// With its number.
    pub name: Text,
    /// How much of it the bird has flown.
    pub percent: u8,
    /// The most that any of the player's runs has.
    pub furthest: u8,
    /// Those taken, and how many there are.
    pub berries: (u32, u32),
    /// Those made, and the par.
    pub flaps: (u32, u32),
    /// Once the run is over.
    pub board: Option<LevelBoard>,
}

/// What a run on a level ends with.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelBoard {
    /// Over the board.
    pub heading: Key,
    /// What this run earned: the finish, the berries and the par.
    pub stars: [bool; 3],
    /// What the main button says, if it leads on, and not to another try.
    pub onward: Option<Key>,
    /// What a lesser button says, if one leads to another try that counts.
    pub again: Option<Key>,
    /// What one says that leads to the map or to the days' levels, if one does.
    pub back: Option<Key>,
    /// Whether one leads to practice on this level.
    pub can_practise: bool,
    /// Whether one shows the autopilot's run.
    pub can_watch_hint: bool,
    /// Whether one opens the next level.
    pub can_skip: bool,
}

impl LevelView {
    pub(crate) fn of(world: &World, status: &Status, context: &Context) -> Option<LevelView> {
        let (level, par, levels) = (world.level(), world.level().par()?, &context.levels);
        let id = levels.id_of(level);
        let record = id.map_or(&NO_RECORD, |id| context.record(id));
        let is_trial = id.is_none() && status.mode == Mode::Journey;
        Some(LevelView {
            id,
            name: if is_trial { journey::OWN_LEVEL.into() } else { levels.heading(level) },
            percent: percent_flown(world),
            furthest: record.furthest,
            berries: (world.berries(), level.berries().len() as u32),
            flaps: (world.flaps(), par),
            board: (status.phase == Phase::Over)
                .then(|| board(world, status.mode, id, record, context)),
        })
    }

    /// What a screen reader says on arriving here.
    pub(crate) fn announcement(&self) -> Option<Text> {
        let board = self.board.as_ref()?;
        let stars = board.stars.into_iter().map(u32::from).sum::<u32>();
        Some(match stars {
            0 => journey::SAY_CRASHED.with("percent", u32::from(self.percent)),
            _ => journey::SAY_FINISHED.with("stars", stars),
        })
    }
}

fn board(
    end: &World,
    mode: Mode,
    id: Option<KnownLevel>,
    record: &LevelRecord,
    context: &Context,
) -> LevelBoard {
    let (stars, levels) = (end.stars(), &context.levels);
    let place = if let Some(KnownLevel::Journey(id)) = id { Some(id) } else { None };
    let (is_for_stars, next) =
        (mode == Mode::Journey && id.is_some(), place.and_then(|id| levels.next(id)));
    let is_journey = is_for_stars && place.is_some();
    let onward = (is_journey && stars.finish).then(|| next.map_or(journey::MAP, |_| journey::NEXT));
    LevelBoard {
        heading: match stars.count() {
            0 => journey::CRASHED,
            _ if is_journey && context.history.get().journey.has_every_star(levels) => {
                journey::EVERY_STAR
            }
            _ if is_journey && next.is_none() => journey::THE_END,
            3 => journey::PERFECT,
            _ => journey::FINISHED,
        },
        stars: [stars.finish, stars.berries, stars.par],
        onward,
        again: match mode {
            Mode::Practice => id.map(|_| journey::FOR_STARS),
            _ => onward.map(|_| journey::AGAIN),
        },
        back: match id {
            Some(KnownLevel::Daily(_)) => Some(daily::TITLE),
            _ => Some(journey::MAP).filter(|&map| onward != Some(map)),
        },
        can_practise: !stars.finish && mode != Mode::Practice,
        can_watch_hint: is_for_stars && record.may_watch_hint(),
        can_skip: is_journey && record.may_skip() && next.is_some(),
    }
}
