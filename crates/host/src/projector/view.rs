//! Shows a room to a hall: its lobby, its race and its podium.

use super::action::ProjectorDialog;
use super::formats::describe;
use super::model::Projector;
use wingbeat_shell::playfield::Playfield;

use wingbeat_game::{Millis, Species};
use wingbeat_protocol::{EndedRoom, HostControls, Hosting, Undoable};
use wingbeat_scene::GHOST_TINTS;
use wingbeat_shell::links;
use wingbeat_shell::names::{tint_of, width_in_ems};
use wingbeat_shell::race::{aim, round_line, winner};
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::time::duration;
use wingbeat_shell::words::{host_room, race};

const PODIUM_PLACES: u32 = 3;

/// A room's big screen.
#[derive(Clone, Debug, PartialEq)]
pub struct ProjectorView {
    /// The value of `data-show`: `waiting`, `ended`, `lobby`, `race` or `podium`.
    pub show: &'static str,
    /// Whether this screen has the controls.
    pub is_host: bool,
    /// For reading aloud.
    pub code: String,
    /// The host's choices.
    pub hosting: Option<Hosting>,
    /// Those that only the host is told.
    pub controls: HostControls,
    /// What the button that takes back the host's latest step says, if there is one.
    pub undo: Option<Key>,
    /// This browser's rooms that have ended, the latest first.
    pub ended: Vec<EndedRoom>,
    /// Whether the room that this screen was in is among them.
    pub has_just_ended: bool,
    /// Whether one of them can be opened again from here.
    pub can_reopen: bool,
    /// Over the list: how many have joined, what is left of the race, or that it shows points.
    pub heading: Option<Text>,
    /// Which round it is, and what is flown.
    pub caption: Option<Text>,
    /// How the race is won, during its countdown.
    pub aim: Option<Key>,
    /// Everyone.
    pub rows: Vec<BigRow>,
    /// The best of the round, or at last of the series.
    pub podium: Vec<PodiumStep>,
    /// Who has won that.
    pub verdict: Option<Text>,
    /// What the button that starts a round says, if that is the next thing.
    pub start: Option<Key>,
    /// Whether anyone is there to fly.
    pub can_start: bool,
    /// Whether a round can be ended early.
    pub can_end_round: bool,
    /// What is wrong with the line or the room.
    pub trouble: Option<Text>,
    /// What is open over it.
    pub dialog: Option<ProjectorDialog>,
}

/// One of the first three places, with all who share it.
#[derive(Clone, Debug, PartialEq)]
pub struct PodiumStep {
    /// From 1.
    pub place: u32,
    /// Their pipes or points.
    pub score: u32,
    /// Who stands there.
    pub racers: Vec<BigRow>,
}

/// A racer on a big screen.
#[derive(Clone, Debug, PartialEq)]
pub struct BigRow {
    /// Their seat.
    pub id: u32,
    /// As the room knows them.
    pub name: String,
    /// About how wide that is, so that a long one can be set smaller and not cut.
    pub ems: f32,
    /// Their bird's colour.
    pub tint: &'static str,
    /// What they fly as.
    pub species: Species,
    /// Their place and their pipes or points, but in the lobby.
    pub result: Option<(u32, u32)>,
    /// The points of the last round.
    pub gained: Option<u32>,
    /// Whether they are away, or their bird is down.
    pub is_faint: bool,
}

impl Projector {
    pub fn view(&self, playfield: &Playfield) -> ProjectorView {
        let (now, hosting) = (playfield.time(), self.hosting.as_ref());
        let (race, present) =
            (self.race(now), self.roster.iter().filter(|racer| racer.present).count());
        let standings = self.standings.as_deref().filter(|_| race.is_none());
        let is_counting = race.is_some_and(|race| race.camera.own().countdown(now).is_some());
        let format =
            race.and_then(|race| race.live_race.record.format).or(hosting.map(|it| it.format));
        let honoured = if standings.is_some() { self.order_of_honour() } else { Vec::new() };
        let winners = honoured.iter().filter(|row| matches!(row.result, Some((1, _)))).count();
        ProjectorView {
            show: match (&self.failure, hosting, race, standings) {
                (Some(_), ..) => "ended",
                (_, None, ..) => "waiting",
                (.., Some(_), _) => "race",
                (.., Some(_)) => "podium",
                _ => "lobby",
            },
            is_host: self.is_host,
            code: self.room.map(links::spaced).unwrap_or_default(),
            hosting: hosting.map(|it| Hosting { totals: Vec::new(), ..*it }),
            controls: self.controls.clone(),
            undo: self.controls.undo.map(undo_label),
            ended: self.ended.rooms.clone(),
            has_just_ended: self.just_ended().is_some(),
            can_reopen: self.can_reopen(),
            heading: Some(match (race, standings) {
                (Some(race), _) => {
                    match race.camera.own().seconds_left(now).filter(|_| self.standings.is_none()) {
                        Some(seconds) => duration(1000 * u64::from(seconds)).into(),
                        None if race.live_race.is_timed() => race::TIME_UP.into(),
                        None => {
                            let places = race.places();
                            let flying = places.iter().filter(|it| !it.is_down).count();
                            race::COUNT
                                .with("flying", flying as u32)
                                .with("birds", places.len() as u32)
                        }
                    }
                }
                (None, Some(_)) => host_room::POINTS.into(),
                (None, None) if present == 0 => host_room::NOBODY.into(),
                (None, None) => host_room::PRESENT.with("racers", present as u32),
            }),
            caption: hosting.zip(format).map(|(hosting, format)| {
                let round = round_line(hosting, self.standings.is_some());
                Text::Joined(
                    " · ",
                    [round]
                        .into_iter()
                        .chain(standings.is_none().then(|| describe(format)))
                        .collect(),
                )
            }),
            aim: is_counting.then(|| aim(format)),
            rows: self.rows(now),
            podium: podium(&honoured),
            verdict: match winners {
                ..=1 => standings.and_then(|standings| winner(standings, hosting, None)),
                _ => Some(host_room::TIE.with("racers", winners as u32)),
            },
            start: hosting.filter(|it| race.is_none() && !it.is_decided()).map(|hosting| {
                match hosting.flown {
                    0 => race::START,
                    _ => host_room::NEXT_ROUND,
                }
            }),
            can_start: present > 0,
            can_end_round: race.is_some() && !is_counting && self.standings.is_none(),
            trouble: match (&self.failure, &self.connection) {
                (Some(failure), _) => Some(failure.explain()),
                (None, connection) => {
                    connection.as_ref().and_then(|it| it.trouble(playfield.now.page))
                }
            },
            dialog: self.dialog.clone(),
        }
    }

    pub(super) fn rows(&self, now: Millis) -> Vec<BigRow> {
        if let Some(race) = self.race(now) {
            let places = race.places().into_iter();
            return places
                .map(|it| BigRow {
                    is_faint: it.is_down,
                    ..self.row(it.bird.id, &it.bird.name, Some((it.place, it.score)))
                })
                .collect();
        }
        let totals = self.totals().filter(|_| self.standings.is_some());
        let mut rows: Vec<_> = totals.collect();
        // On a podium these are latecomers, whom the host may want to deal with before the next round.
        let others = self.roster.iter().filter(|racer| rows.iter().all(|row| row.id != racer.id));
        let others: Vec<_> = others
            .map(|it| BigRow { is_faint: !it.present, ..self.row(it.id, &it.name, None) })
            .collect();
        rows.extend(others);
        rows
    }

    fn totals(&self) -> impl Iterator<Item = BigRow> {
        let totals = self.hosting.iter().flat_map(|hosting| &hosting.totals);
        totals.map(|it| BigRow {
            gained: Some(it.gained),
            ..self.row(it.id, &it.name, Some((it.place, it.points)))
        })
    }

    fn order_of_honour(&self) -> Vec<BigRow> {
        if self.hosting.as_ref().is_some_and(Hosting::is_decided) {
            return self.totals().collect();
        }
        let best = self.standings.iter().flatten();
        best.map(|it| self.row(it.id, &it.name, Some((it.place, it.finish.score)))).collect()
    }

    fn row(&self, id: u32, name: &str, result: Option<(u32, u32)>) -> BigRow {
        let tint = GHOST_TINTS[usize::from(tint_of(id))];
        let look = self.roster.iter().find(|racer| racer.id == id).map_or(0, |racer| racer.look);
        let species = Species::from_number(look);
        BigRow {
            id,
            name: name.into(),
            ems: width_in_ems(name),
            tint,
            species,
            result,
            gained: None,
            is_faint: false,
        }
    }
}

fn podium(best_first: &[BigRow]) -> Vec<PodiumStep> {
    let place = |row: &BigRow| row.result.map(|(place, _)| place);
    let steps = best_first.chunk_by(|a, b| place(a) == place(b)).filter_map(|racers| {
        let (place, score) = racers[0].result?;
        Some(PodiumStep { place, score, racers: racers.to_vec() })
    });
    steps.filter(|step| step.place <= PODIUM_PLACES).collect()
}

fn undo_label(step: Undoable) -> Key {
    match step {
        Undoable::Removal => host_room::UNDO_REMOVAL,
        Undoable::Rename => host_room::UNDO_RENAME,
        Undoable::Rounds => host_room::UNDO_ROUNDS,
        Undoable::NewSeries => host_room::UNDO_NEW_SERIES,
        Undoable::EndRound => host_room::UNDO_END_ROUND,
        Undoable::DroppedRound => host_room::UNDO_DROPPED_ROUND,
    }
}
