//! The levels of this site's Journey: ours, or those that its theme brings. The days' levels are
//! the same on every site.

use crate::fingerprint::fingerprint;
use wingbeat_journey::{DailyId, KnownLevel, LevelId, WORLDS};
use wingbeat_shell::text::Text;
use wingbeat_shell::words::{self, daily, journey};
use wingbeat_sim::{Level, Replay};

/// A theme's levels take the first ids.
#[derive(Default)]
pub struct JourneyLevels {
    own: Vec<OwnLevel>,
}

struct OwnLevel {
    name: String,
    run: Replay,
    fingerprint: u32,
}

/// What a level's record is kept under. A theme may change or reorder its levels, and a star must
/// stay with the course that it was earned on.
#[derive(Clone, Copy)]
pub enum RecordKey {
    Ours(LevelId),
    Own(u32),
    Daily(u32),
}

impl JourneyLevels {
    /// From the name of each of a theme's levels and the code of a run that finishes it. With none,
    /// it is our Journey.
    pub fn new(levels: impl IntoIterator<Item = (String, String)>) -> JourneyLevels {
        let mut own: Vec<OwnLevel> = Vec::new();
        for (name, code) in levels {
            let Ok(run) = Replay::from_trusted_code(&code) else { continue };
            let mut fingerprint = fingerprint_of_flight(&run.level);
            // One course may come twice, as by day and by night. Each then has its own stars.
            while own.iter().any(|earlier| earlier.fingerprint == fingerprint) {
                fingerprint = fingerprint.wrapping_add(1);
            }
            own.push(OwnLevel { name, run, fingerprint });
        }
        JourneyLevels { own }
    }

    /// The keys that version 2 of the history may have used for a theme's level, each with today's.
    /// They took in the look, which may have changed since. Those of the present look come first.
    pub(crate) fn old_keys(&self) -> impl Iterator<Item = (u32, RecordKey)> {
        let present = self.own.iter().map(|own| (own.run.level.clone(), own));
        let earlier =
            self.own.iter().flat_map(|own| in_every_look(&own.run.level).map(move |it| (it, own)));
        present.chain(earlier).map(|(level, own)| {
            let old = fingerprint(Replay::new(level, vec![0]).to_code());
            (old, RecordKey::Own(own.fingerprint))
        })
    }

    pub(crate) fn is_own(&self) -> bool {
        !self.own.is_empty()
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = LevelId> + use<> {
        LevelId::all().take(if self.is_own() { self.own.len() } else { LevelId::COUNT })
    }

    pub(crate) fn has_own(&self, fingerprint: u32) -> bool {
        self.own.iter().any(|own| own.fingerprint == fingerprint)
    }

    pub(crate) fn has(&self, id: KnownLevel) -> bool {
        !matches!(id, KnownLevel::Journey(id) if id.index() >= self.ids().count())
    }

    pub(crate) fn id_of(&self, level: &Level) -> Option<KnownLevel> {
        if !self.is_own() {
            return KnownLevel::of(level);
        }
        let own = self.ids().zip(&self.own).find(|(_, own)| own.run.level == *level);
        own.map(|(id, _)| KnownLevel::Journey(id)).or(DailyId::of(level).map(KnownLevel::Daily))
    }

    pub(crate) fn next(&self, id: LevelId) -> Option<LevelId> {
        self.ids().nth(id.index() + 1)
    }

    pub(crate) fn level(&self, id: KnownLevel) -> Level {
        self.autopilot_run(id).level
    }

    pub(crate) fn autopilot_run(&self, id: KnownLevel) -> Replay {
        match id {
            KnownLevel::Journey(id) if let Some(own) = self.own.get(id.index()) => own.run.clone(),
            _ => id.three_star_run(),
        }
    }

    pub(crate) fn key(&self, id: KnownLevel) -> RecordKey {
        match id {
            KnownLevel::Journey(id) => self
                .own
                .get(id.index())
                .map_or(RecordKey::Ours(id), |it| RecordKey::Own(it.fingerprint)),
            KnownLevel::Daily(id) => RecordKey::Daily(id.number()),
        }
    }

    pub(crate) fn name(&self, id: LevelId) -> Text {
        self.own.get(id.index()).map_or(words::level(id).into(), |level| level.name.clone().into())
    }

    /// "2-3 High Tide".
    pub(crate) fn heading(&self, level: &Level) -> Text {
        match self.id_of(level) {
            Some(KnownLevel::Daily(id)) => daily::NAME.with("number", id.number()),
            Some(KnownLevel::Journey(id)) => {
                Text::Joined(" ", vec![id.to_string().into(), self.name(id)])
            }
            None => journey::OTHER_LEVEL.into(),
        }
    }
}

/// Of all that decides how a run goes. The sky, the scenery and the par don't.
fn fingerprint_of_flight(level: &Level) -> u32 {
    let flight = level.blueprint().map(|plan| (plan.physics, plan.finish, plan.pieces));
    fingerprint(postcard::to_allocvec(&flight).unwrap_or_default())
}

fn in_every_look(level: &Level) -> impl Iterator<Item = Level> {
    let skies = ["", "dawn", "day", "dusk", "night"];
    let looks = [""].into_iter().chain(WORLDS).flat_map(move |world| skies.map(|sky| (world, sky)));
    looks.filter_map(|(world, sky)| {
        let mut blueprint = level.blueprint()?;
        (blueprint.scenery, blueprint.sky) = (world.into(), sky.into());
        blueprint.build().ok()
    })
}
