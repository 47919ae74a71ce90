//! The shape of a level: it shows an idea, develops it, brings in a second, and ends on both.

use super::figures::Figure::{self, *};
use super::figures::Strain;
use super::sketch::{MIDDLE, Sketch};
use crate::level::design::Design;
use crate::level::parts::ZoneKind;

/// A figure, and any air that a whole phrase of it is flown in.
#[derive(Clone, Copy)]
struct Idea(Figure, Option<ZoneKind>);

const WORLDS: [(&str, [Idea; 4]); 5] = [
    ("orchard", [Idea(Stair, None), Idea(Swoop, None), Idea(Slalom, None), Idea(Cave, None)]),
    (
        "harbour",
        [
            Idea(Crane, None),
            Idea(Oyster, None),
            Idea(Slalom, Some(ZoneKind::Slow)),
            Idea(Lock, None),
        ],
    ),
    ("canyon", [Idea(Thermal, None), Idea(Waterfall, None), Idea(Cave, None), Idea(Stair, None)]),
    ("clockwork", [Idea(Shutter, None), Idea(Pincer, None), Idea(Lift, None), Idea(Stair, None)]),
    (
        "starfall",
        [
            Idea(Slalom, Some(ZoneKind::Light)),
            Idea(Stair, Some(ZoneKind::Heavy)),
            Idea(Stair, Some(ZoneKind::Fast)),
            Idea(Shutter, None),
        ],
    ),
];

/// The world and the leading idea of each seed in turn. Any thirteen seeds in a row use every kind
/// of piece, and no neighbours share a world. Thirteen shares no factor with the days of a week.
const ROTA: [(u8, u8); 13] = [
    (0, 0),
    (1, 0),
    (2, 0),
    (3, 0),
    (4, 0),
    (0, 1),
    (1, 1),
    (2, 1),
    (4, 1),
    (3, 1),
    (1, 2),
    (2, 2),
    (4, 2),
];

const SKIES: [&str; 4] = ["dawn", "day", "dusk", "night"];

/// The height of a gap in the finale, at each difficulty.
const GAPS: [i32; 7] = [186, 166, 149, 135, 124, 114, 107];

/// Its walls and berries are where they were meant to be, and have yet to be fitted to a flight.
pub fn compose(seed: u64, difficulty: u8) -> Design {
    let (world, lead) = ROTA[(seed % ROTA.len() as u64) as usize];
    let (scenery, ideas) = WORLDS[usize::from(world)];
    let mut composer = Composer { pen: Sketch::new(seed), difficulty: difficulty.into() };
    let second = (i32::from(lead) + composer.pen.random(1, 3)) % 4;
    let (lead, second) = (ideas[usize::from(lead)], ideas[second as usize]);
    let sky = SKIES[composer.pen.random(0, 3) as usize];
    // The ticks of each phrase. It goes on to the end of the figure that it has begun.
    let more = 28 * composer.difficulty + composer.pen.random(0, 50);

    composer.phrase(lead.1, 0, &[(lead.0, 420)]);
    composer.phrase(lead.1, 1, &[(lead.0, 520 + more)]);
    composer.phrase(second.1, 0, &[(second.0, 380)]);
    let finale = [(lead.0, 150 + more), (second.0, 200 + more), (lead.0, 100 + more)];
    composer.phrase(lead.1.or(second.1), 2, &finale);

    let Sketch { design, x, .. } = composer.pen;
    Design { scenery: scenery.into(), sky: sky.into(), finish: x as u16 + 110, ..design }
}

struct Composer {
    pen: Sketch,
    difficulty: i32,
}

impl Composer {
    /// Repeats each figure for its ticks, and then rests.
    fn phrase(&mut self, air: Option<ZoneKind>, stage: i32, figures: &[(Figure, i32)]) {
        let (pen, difficulty) = (&mut self.pen, self.difficulty);
        // Its strength, the pace in it, and the gap and room that its hops need beyond the usual.
        let (percent, pace, more_gap, more_room) = match air {
            Some(ZoneKind::Light) => (40, 100, 30, 50),
            Some(ZoneKind::Heavy) => (60, 100, -8, 0),
            Some(ZoneKind::Fast) => (50, 150, -4, 0),
            Some(ZoneKind::Slow) => (35, 65, 4, 0),
            _ => (0, 100, 0, 0),
        };
        let step = 70 + 8 * difficulty + 18 * stage;
        let strain = Strain { stage, step, room: 165 - 7 * difficulty - 8 * stage + more_room };
        let left = pen.x + 30;
        (pen.gap, pen.pace) =
            (GAPS[difficulty as usize - 1] + [28, 8, 0][stage as usize] + more_gap, pace);
        for &(figure, ticks) in figures {
            let until = pen.time + ticks;
            while pen.time < until {
                figure.draw(pen, strain, stage > 0 && pen.design.walls.len() % 4 == 0);
            }
        }
        if let Some(kind) = air {
            pen.wait(40);
            pen.air(kind, percent, left);
        }
        pen.pace = 100;
        self.rest();
    }

    /// Open sky, with berries far from the line that the next gap asks for.
    fn rest(&mut self) {
        let pen = &mut self.pen;
        let (away, count) = (pen.random(70, 95) + 5 * self.difficulty, pen.random(1, 2));
        let way = if pen.y < MIDDLE { 1 } else { -1 };
        pen.wait(70);
        for place in (0..count).rev() {
            pen.wait(80);
            pen.berry(0, MIDDLE + way * (away - 35 * place));
        }
        pen.move_to(MIDDLE + way * away / 2);
        pen.heading = way;
        pen.wait(20);
    }
}
