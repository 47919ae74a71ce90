//! The points of a room's rounds.

use crate::sheet::{Cell, Sheet};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use wingbeat_protocol::{Separator, Standing, Total};

/// The series under way, and those before it.
#[derive(Serialize, Deserialize)]
pub struct Scorebook {
    pub current: Series,
    earlier: Vec<Series>,
    /// Of everyone who has flown, by their id.
    names: BTreeMap<u32, String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Series {
    /// How many rounds decide it.
    pub length: u8,
    rounds: Vec<Round>,
    /// Who was put out before it was decided. Their points are hidden, and wait for their return.
    struck: BTreeSet<u32>,
}

/// The points and the pipes of each racer who flew, by their id.
type Round = BTreeMap<u32, (u32, u32)>;

impl Scorebook {
    pub fn new(length: u8) -> Scorebook {
        Scorebook { current: Series::new(length), earlier: Vec::new(), names: BTreeMap::new() }
    }

    pub fn begin_series(&mut self, length: u8) {
        self.earlier.push(mem::replace(&mut self.current, Series::new(length)));
    }

    /// Undoes [`Self::begin_series`], before any round of the new one.
    pub fn return_to_last_series(&mut self) {
        if let Some(last) = self.earlier.pop() {
            self.current = last;
        }
    }

    /// A point for flying, and one for each bird beaten.
    pub fn add_round(&mut self, standings: &[Standing]) {
        let mut round = Round::new();
        for Standing { place, id, name, finish } in standings {
            let beaten = standings.iter().filter(|other| other.place > *place).count() as u32;
            round.insert(*id, (1 + beaten, finish.score));
            self.names.insert(*id, name.clone());
        }
        self.current.rounds.push(round);
    }

    pub fn drop_last_round(&mut self) {
        self.current.rounds.pop();
    }

    /// In all series.
    pub fn rounds_flown(&self) -> usize {
        self.all_series().map(|series| series.rounds.len()).sum()
    }

    pub fn rename(&mut self, id: u32, name: &str) {
        self.names.entry(id).and_modify(|known| *known = name.into());
    }

    /// A series that has been decided stays as it is.
    pub fn strike(&mut self, id: u32) {
        if !self.current.is_decided() {
            self.current.struck.insert(id);
        }
    }

    pub fn reinstate(&mut self, id: u32) {
        for series in self.earlier.iter_mut().chain([&mut self.current]) {
            series.struck.remove(&id);
        }
    }

    /// Of the series under way, best first.
    pub fn totals(&self) -> Vec<Total> {
        self.current.totals(&self.names)
    }

    pub fn to_csv(&self, separator: Separator) -> String {
        let rounds = self.all_series().map(|series| series.rounds.len()).max().unwrap_or(0);
        let headings = ["series", "rank", "name", "points", "pipes"].map(String::from);
        let of_rounds = (1..=rounds).map(|number| format!("round {number}"));
        let mut sheet = Sheet::new(separator, headings.into_iter().chain(of_rounds));
        for (series, number) in self.all_series().zip(1..) {
            for Total { place, id, name, points, pipes, .. } in series.totals(&self.names) {
                let cells: [Cell; 5] =
                    [number.into(), place.into(), name.into(), points.into(), pipes.into()];
                let of_rounds = (0..rounds).map(|round| series.points(round, id).into());
                sheet.add(cells.into_iter().chain(of_rounds));
            }
        }
        sheet.finish()
    }

    fn all_series(&self) -> impl Iterator<Item = &Series> {
        self.earlier.iter().chain([&self.current])
    }
}

impl Series {
    fn new(length: u8) -> Series {
        Series { length, ..Series::default() }
    }

    pub fn flown(&self) -> u8 {
        self.rounds.len() as u8
    }

    pub fn is_decided(&self) -> bool {
        self.flown() >= self.length
    }

    pub fn is_struck(&self, id: u32) -> bool {
        self.struck.contains(&id)
    }

    fn points(&self, round: usize, id: u32) -> Option<u32> {
        Some(self.rounds.get(round)?.get(&id)?.0)
    }

    fn totals(&self, names: &BTreeMap<u32, String>) -> Vec<Total> {
        let mut sums = Round::new();
        for (&id, (points, pipes)) in self.rounds.iter().flatten() {
            let sum = sums.entry(id).or_default();
            *sum = (sum.0 + points, sum.1 + pipes);
        }
        sums.retain(|&id, _| !self.is_struck(id));
        let total = |(&id, &(points, pipes)): (&u32, &(u32, u32))| Total {
            place: 1 + sums.values().filter(|&&other| other > (points, pipes)).count() as u32,
            id,
            name: names.get(&id).cloned().unwrap_or_default(),
            points,
            gained: self.points(self.rounds.len() - 1, id).unwrap_or(0),
            pipes,
        };
        let mut totals: Vec<_> = sums.iter().map(total).collect();
        totals.sort_by_key(|total| Reverse((total.points, total.pipes)));
        totals
    }
}
