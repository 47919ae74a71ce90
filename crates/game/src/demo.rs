//! The autopilot's flight behind the title.

use crate::clock::Span;
use crate::moment::Moment;
use crate::run::Run;
use serde::{Deserialize, Serialize};
use wingbeat_sim::{Autopilot, Level};

/// A new pilot may find itself just before a pipe, and must see past it at once.
const FIRST_BUDGET: u32 = 8 * Autopilot::FRAME_BUDGET;

/// A bird that flies by itself, in silence.
#[derive(Serialize, Deserialize)]
pub struct Demo {
    run: Run,
    /// Made when it is first needed, from wherever the bird is.
    #[serde(skip)]
    pilot: Option<Autopilot>,
    /// With reduced motion the bird only hovers.
    flies: bool,
}

impl Demo {
    /// A bird at the start of `level`. Unless it `flies`, it hovers there.
    pub fn new(level: Level, flies: bool) -> Demo {
        let mut run = Run::new(level);
        run.track.add_flap(0);
        Demo { run, pilot: None, flies }
    }

    /// Lets time pass.
    pub fn advance(&mut self, span: Span) {
        if !self.flies {
            return;
        }
        self.run.time += self.run.ticks_in(span.elapsed);
        if let Some(pilot) = &mut self.pilot {
            pilot.think(Autopilot::FRAME_BUDGET);
        }
        let track = &mut self.run.track;
        for tick in track.world().tick() + 1..=self.run.time as u32 {
            track.seek(tick);
            let pilot = self.pilot.get_or_insert_with(|| {
                let mut pilot = Autopilot::new(track.world());
                pilot.think(FIRST_BUDGET);
                pilot
            });
            if pilot.flap_now(track.world()) {
                track.add_flap(tick);
            }
        }
        if track.world().is_over() {
            *self = Demo::new(track.world().level().clone(), true);
        }
    }

    /// Whether the bird flies, and doesn't just hover.
    pub fn flies(&self) -> bool {
        self.flies
    }

    /// What there is to draw.
    pub fn moment(&self) -> Moment<'_> {
        if self.flies { self.run.moment(false) } else { self.run.hovering() }
    }
}
