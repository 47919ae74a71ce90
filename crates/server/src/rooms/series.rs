//! The points of a room's rounds.

use crate::sheet::{Cell, Sheet};
use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use wingbeat_protocol::{MAX_ROUNDS, Separator, Standing, Total};

/// How many series a room keeps for its export.
const MOST_SERIES: usize = 20;

/// The series under way, and those before it.
#[derive(Default)]
pub struct Scorebook {
    pub current: Series,
    earlier: VecDeque<Series>,
}

#[derive(Default)]
pub struct Series {
    pub flown: u8,
    /// By the racer's id.
    lines: BTreeMap<u32, Line>,
}

#[derive(Default)]
struct Line {
    name: String,
    /// Of each round that they flew.
    points: [Option<u32>; MAX_ROUNDS as usize],
    pipes: u32,
}

impl Scorebook {
    pub fn begin_series(&mut self) {
        if self.current.flown > 0 {
            self.earlier.push_back(std::mem::take(&mut self.current));
        }
        if self.earlier.len() == MOST_SERIES {
            self.earlier.pop_front();
        }
    }

    pub fn rename(&mut self, id: u32, name: &str) {
        let lines = self.every_series().filter_map(|series| series.lines.get_mut(&id));
        lines.for_each(|line| line.name = name.into());
    }

    pub fn strike(&mut self, id: u32) {
        self.every_series().for_each(|series| drop(series.lines.remove(&id)));
    }

    pub fn to_csv(&self) -> String {
        let all = || self.earlier.iter().chain([&self.current]);
        let rounds = all().map(|series| usize::from(series.flown)).max().unwrap_or(0);
        let headings = ["series", "rank", "name", "points", "pipes"].map(String::from);
        let mut sheet = Sheet::new(
            Separator::Comma,
            headings.into_iter().chain((1..=rounds).map(|n| format!("round {n}"))),
        );
        for (series, number) in all().zip(1..) {
            for Total { place, id, name, points, pipes, .. } in series.totals() {
                let of_rounds =
                    series.lines[&id].points[..rounds].iter().map(|&points| points.into());
                let cells: [Cell; 5] =
                    [number.into(), place.into(), name.into(), points.into(), pipes.into()];
                sheet.add(cells.into_iter().chain(of_rounds));
            }
        }
        sheet.finish()
    }

    fn every_series(&mut self) -> impl Iterator<Item = &mut Series> {
        self.earlier.iter_mut().chain([&mut self.current])
    }
}

impl Series {
    /// A point for flying, and one for each bird beaten.
    pub fn add_round(&mut self, standings: &[Standing]) {
        for Standing { place, id, name, finish } in standings {
            let beaten = standings.iter().filter(|other| other.place > *place).count() as u32;
            let line = self.lines.entry(*id).or_default();
            line.name.clone_from(name);
            line.points[usize::from(self.flown)] = Some(1 + beaten);
            line.pipes += finish.score;
        }
        self.flown += 1;
    }

    pub fn totals(&self) -> Vec<Total> {
        let merit = |line: &Line| (line.points.iter().flatten().sum::<u32>(), line.pipes);
        let total = |(&id, line): (&u32, &Line)| Total {
            place: 1 + self.lines.values().filter(|other| merit(other) > merit(line)).count()
                as u32,
            id,
            name: line.name.clone(),
            points: merit(line).0,
            gained: line.points[usize::from(self.flown) - 1].unwrap_or(0),
            pipes: line.pipes,
        };
        let mut totals: Vec<_> = self.lines.iter().map(total).collect();
        totals.sort_by_key(|total| Reverse((total.points, total.pipes)));
        totals
    }
}
