//! One race as a big screen follows it.

use std::cmp::Reverse;
use wingbeat_game::{Flock, Millis, RaceFlight, Span, Spectator};
use wingbeat_protocol::{Bird, Race, Standing};
use wingbeat_scene::parade_spacing;
use wingbeat_shell::race::{LiveRace, end_of};

pub struct Broadcast {
    pub live_race: LiveRace,
    pub camera: Spectator,
    /// What is drawn: the birds one behind another, and so each at a moment of its own.
    pub parade: Flock,
    /// The same birds abreast, for scores that can be compared.
    abreast: Flock,
}

/// How a bird is doing.
pub struct LivePlace<'a> {
    pub bird: &'a Bird,
    pub place: u32,
    pub score: u32,
    pub is_down: bool,
}

impl Broadcast {
    /// `start` is tick 0 on the page's clock.
    pub fn new(live_race: LiveRace, start: Millis) -> Broadcast {
        let camera = Spectator::after(RaceFlight::new(live_race.contest.clone(), start), start);
        let (parade, abreast) = flocks(&live_race);
        Broadcast { live_race, camera, parade, abreast }
    }

    pub fn advance(&mut self, span: Span) {
        self.camera.advance(span, &mut self.parade, &mut Vec::new());
        self.abreast.keep_up(self.camera.own().race_time(span.now));
    }

    /// After a reconnection, or when a bird has been renamed or removed.
    pub fn revise(&mut self, record: Race) {
        self.live_race.record = record;
        (self.parade, self.abreast) = flocks(&self.live_race);
    }

    pub fn add_flap(&mut self, id: u32, tick: u32, now: Millis) {
        let race_time = self.camera.own().race_time(now);
        self.live_race.add_flap(id, tick);
        self.parade.add_flap(id, tick, race_time);
        self.abreast.add_flap(id, tick, race_time);
    }

    pub fn end(&mut self, standings: &[Standing]) {
        self.parade.end_at(end_of(standings));
        self.abreast.end_at(end_of(standings));
    }

    /// Best first.
    pub fn places(&self) -> Vec<LivePlace<'_>> {
        let birds = self.live_race.record.birds.iter().zip(self.abreast.birds());
        let mut merits: Vec<_> = birds
            .map(|(bird, ghost)| {
                let (world, is_timed) = (ghost.world(), self.live_race.is_timed());
                let is_down = world.crash().is_some();
                let lasted = if is_down && !is_timed { world.tick() } else { u32::MAX };
                let score = bird.finish.map_or(world.score(), |finish| finish.score);
                (
                    (lasted, if is_timed { score } else { 0 }),
                    LivePlace { bird, place: 0, score, is_down },
                )
            })
            .collect();
        merits.sort_by_key(|(merit, _)| Reverse(*merit));
        let order: Vec<_> = merits.iter().map(|(merit, _)| *merit).collect();
        let place = |merit| 1 + order.partition_point(|ahead| *ahead > merit) as u32;
        merits.into_iter().map(|(merit, it)| LivePlace { place: place(merit), ..it }).collect()
    }
}

fn flocks(live_race: &LiveRace) -> (Flock, Flock) {
    let spacing = parade_spacing(live_race.record.birds.len());
    (live_race.flock(None).in_file(spacing), live_race.flock(None).in_file(0.0))
}
