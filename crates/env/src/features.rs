//! What lies ahead of the bird, as a few numbers. docs/PYTHON.md says what each means.

use crate::task::Task;
use wingbeat_sim::{Length, PIXEL, World, ZoneKind};

/// No feature is further from 0.
pub const FEATURE_BOUND: f32 = 3.0;

/// The length that counts as 1. Other quantities are scaled to lengths first.
const UNIT: Length = 200 * PIXEL;
/// Further than any feature can tell, even after the longest way between two surveys.
const FAR: Length = 8 * UNIT;
const LONGEST_WAY: Length = 4 * UNIT;

/// How a feature follows the bird.
#[derive(Clone, Copy, PartialEq)]
enum Axis {
    Across,
    Down,
    Fixed,
}

use Axis::{Across, Down, Fixed};

const COUNT: usize = 27;
/// An endless course has only the first few.
const ENDLESS_COUNT: usize = 8;
const TABLE: [(&str, Axis); COUNT] = [
    ("height", Fixed),
    ("speed", Fixed),
    ("pipe_ahead", Across),
    ("gap_top", Down),
    ("gap_bottom", Down),
    ("pipe_2_ahead", Across),
    ("gap_2_top", Down),
    ("gap_2_bottom", Down),
    ("exit_ahead", Across),
    ("exit_top", Down),
    ("exit_bottom", Down),
    ("exit_2_ahead", Across),
    ("exit_2_top", Down),
    ("exit_2_bottom", Down),
    ("berry_ahead", Across),
    ("berry_below", Down),
    ("berry_2_ahead", Across),
    ("berry_2_below", Down),
    ("gravity", Fixed),
    ("pace", Fixed),
    ("draught", Fixed),
    ("air_ahead", Across),
    ("next_gravity", Fixed),
    ("next_pace", Fixed),
    ("next_draught", Fixed),
    ("finish_ahead", Across),
    ("flaps_left", Fixed),
];
// The places of some of those. A second pipe's or berry's follow the first's.
const PIPES: usize = 2;
const EXITS: usize = 8;
const BERRIES: usize = 14;
const AIR: usize = 18;
const FINISH: usize = 25;
const FLAPS_LEFT: usize = 26;

/// The observer of features.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    count: usize,
}

impl Features {
    /// Those that `task` needs.
    pub fn of(task: &Task) -> Features {
        Features { count: if task.has_levels() { COUNT } else { ENDLESS_COUNT } }
    }

    /// In their order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'static str> + use<> {
        TABLE[..self.count].iter().map(|(name, _)| *name)
    }
}

/// The features as they were at the last survey. Until the bird passes something, they only shift
/// by how far it has moved, which vector instructions do several at a time.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    /// The distance flown at the survey, and that from which it is out of date.
    since: Length,
    until: Length,
    berries: u32,
    /// Heights are those for a bird whose box begins at y = 0.
    values: [i32; COUNT],
}

impl Outlook {
    pub fn forget(&mut self) {
        self.until = 0;
    }

    #[inline]
    pub fn write(&mut self, world: &World, out: &mut [f32]) {
        if world.distance() >= self.until || world.berries() != self.berries {
            self.survey(world, out.len() == COUNT);
        }
        let (rules, y) = (world.rules(), world.y().max(-FAR));
        self.values[0] = (y + rules.bird_height / 2 - rules.ground_line / 2) as i32;
        // 10 pixels a frame count as 1, and so do 20 flaps.
        self.values[1] = (world.speed() * 20).min(FAR) as i32;
        let shift = [(world.distance() - self.since) as i32, y as i32];
        if let Ok(out) = <&mut [f32; ENDLESS_COUNT]>::try_from(&mut *out) {
            self.shifted(shift, out);
        } else if let Ok(out) = <&mut [f32; COUNT]>::try_from(out) {
            let left = Length::from(world.level().par().unwrap_or(0)) - Length::from(world.flaps());
            self.values[FLAPS_LEFT] = (left * UNIT / 20).max(-FAR) as i32;
            self.shifted(shift, out);
        }
    }

    #[inline]
    fn shifted<const N: usize>(&self, [across, down]: [i32; 2], out: &mut [f32; N]) {
        for place in 0..N {
            let axis = TABLE[place].1;
            let shift = across * i32::from(axis == Across) + down * i32::from(axis == Down);
            let value = (self.values[place] - shift) as f32 / UNIT as f32;
            out[place] = value.clamp(-FEATURE_BOUND, FEATURE_BOUND);
        }
    }

    fn survey(&mut self, world: &World, is_level: bool) {
        (self.since, self.berries) = (world.distance(), world.berries());
        self.until = self.since + LONGEST_WAY;
        self.survey_pipes(world, is_level);
        if is_level {
            self.survey_berries(world);
            self.survey_air(world);
            let finish = world.level().finish().map_or(FAR, |line| line - world.hurtbox().right);
            self.set(FINISH, &[finish]);
        }
    }

    fn survey_pipes(&mut self, world: &World, has_exits: bool) {
        let (bird, level, y) = (world.hurtbox(), world.level(), world.y());
        let first = level.first_pipe_past(bird.left);
        let room = |top, bottom| [top - bird.top + y, bottom - bird.bottom + y];
        for later in 0..2 {
            let Some(pipe) = world.pipe(first + later as u32) else {
                let [top, bottom] = room(0, world.rules().ground_line);
                [PIPES, EXITS]
                    .into_iter()
                    .for_each(|at| self.set(at + 3 * later, &[FAR, top, bottom]));
                continue;
            };
            let (entry, exit) = (pipe.gap.left - bird.right, pipe.gap.right - bird.left);
            self.expire_after(if pipe.can_move { entry.max(1) } else { exit });
            for (at, ahead) in
                [(PIPES, entry), (EXITS, exit)].into_iter().take(1 + usize::from(has_exits))
            {
                let moved = || level.pipe(pipe.index, world.distance() + ahead.max(0));
                let gap = pipe.can_move.then(moved).flatten().unwrap_or(pipe).gap;
                let [top, bottom] = room(gap.top, gap.bottom);
                self.set(at + 3 * later, &[ahead, top, bottom]);
            }
        }
    }

    fn survey_berries(&mut self, world: &World) {
        let (bird, rules) = (world.hurtbox(), world.rules());
        let left = world
            .level()
            .berries()
            .enumerate()
            .filter(|(place, it)| it.right > bird.left && !world.has_berry(*place));
        let mut left = left.map(|(_, berry)| berry);
        for later in 0..2 {
            let (ahead, y) = match left.next() {
                Some(berry) => {
                    self.expire_after(berry.right - bird.left);
                    (
                        (berry.left + berry.right - bird.left - bird.right) / 2,
                        (berry.top + berry.bottom) / 2,
                    )
                }
                None => (FAR, rules.ground_line / 2),
            };
            self.set(BERRIES + 2 * later, &[ahead, y - rules.bird_height / 2]);
        }
    }

    fn survey_air(&mut self, world: &World) {
        let bird = world.hurtbox();
        let middle = (bird.left + bird.right) / 2;
        let edges = world.level().zones().flat_map(|zone| [zone.left, zone.right]);
        let change = edges.filter(|&edge| edge > middle).min();
        let ahead = change.map_or(FAR, |edge| edge - middle);
        self.expire_after(ahead);
        self.set(AIR, &air_at(world, middle));
        self.set(AIR + 3, &[ahead]);
        self.set(AIR + 4, &air_at(world, change.unwrap_or(middle)));
    }

    fn expire_after(&mut self, way: Length) {
        self.until = self.until.min(self.since + way);
    }

    fn set(&mut self, from: usize, values: &[Length]) {
        for (place, value) in (from..).zip(values) {
            self.values[place] = *value.min(&FAR) as i32;
        }
    }
}

/// How its gravity, pace and draught differ from still air's, with 100% as 1.
fn air_at(world: &World, x: Length) -> [Length; 3] {
    let mut air = [0; 3];
    for zone in world.level().zones().filter(|zone| zone.holds(x)) {
        let (quantity, sign) = match zone.kind {
            ZoneKind::Heavy => (0, 1),
            ZoneKind::Light => (0, -1),
            ZoneKind::Fast => (1, 1),
            ZoneKind::Slow => (1, -1),
            ZoneKind::Downdraught => (2, 1),
            _ => (2, -1),
        };
        air[quantity] += sign * Length::from(zone.percent) * UNIT / 100;
    }
    air
}
