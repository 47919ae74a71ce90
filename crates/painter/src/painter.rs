//! Paints a scene as the page's style sheets do.

use crate::canvas::{Area, Canvas};
use crate::sprites::{Look, Sprites};
use wingbeat_game::motion::pixels;
use wingbeat_game::{Moment, Species, Stance};
use wingbeat_journey::world_of;
use wingbeat_scene::art::{self, BANDS, GROUND, GROUND_LINE_DEPTH};
use wingbeat_scene::{Animator, Bird, Layout, Piece, SafeArea, Scene, Shape};
use wingbeat_sim::{PipeKind, World, ZoneKind};

/// How far a wall's body reaches up behind its rim, in field pixels.
const RIM_OVERLAP: f64 = 6.0;

/// Keeps the art that it has drawn at its size, so only the first frames are slow.
pub struct Painter {
    size: [u32; 2],
    sprites: Sprites,
}

impl Painter {
    /// For pictures of this width and height.
    pub fn new(size: [u32; 2]) -> Painter {
        Painter { size, sprites: Sprites::default() }
    }

    /// Rows of red, green and blue, of birds on one level. The picture follows the one that has
    /// flown furthest. The first is the game's own bird, and the others take turns at the other kinds.
    pub fn paint(&mut self, birds: &[World]) -> Vec<u8> {
        let leader =
            birds.iter().max_by_key(|it| (it.distance(), it.berries())).expect("there is a bird");
        let [width, height] = self.size.map(f64::from);
        let layout =
            Layout::fit(SafeArea { left: 0.0, top: 0.0, width, height }, leader.rules(), false);
        let (time, distance) = (leader.tick().into(), pixels(leader.distance()));
        let moment = Moment { world: leader, time, distance, stance: Stance::Absent };
        let scene = Animator::default().scene(moment, 0.0, layout.sight(width), false);
        let look =
            Look { world: world_of(leader.level()), daytime: scene.daytime, scale: layout.scale };
        self.sprites.choose(look);
        let ground = (layout.top + layout.snap(pixels(scene.rules.ground_line))) as i32;
        let canvas = self.sprites.sky(self.size, ground).clone();

        let mut frame =
            Frame { canvas, sprites: &mut self.sprites, scene: &scene, layout, ground, time };
        frame.landscape();
        scene.pieces.iter().filter(|it| it.shape != Shape::Berry).for_each(|it| frame.piece(it));
        scene.pieces.iter().filter(|it| it.shape == Shape::Berry).for_each(|it| frame.piece(it));
        frame.ground_and_ceiling();
        for (place, world) in birds.iter().enumerate().rev() {
            frame.bird(world, Species::ALL[place % Species::ALL.len()]);
        }
        if leader.level().finish().is_none() {
            let score = frame.sprites.score(leader.score());
            frame.canvas.put_middle(score, [frame.canvas.width / 2, layout.snap(48.0) as i32]);
        }
        frame.canvas.pixels.into_flattened()
    }
}

struct Frame<'a> {
    canvas: Canvas,
    sprites: &'a mut Sprites,
    scene: &'a Scene,
    layout: Layout,
    /// The row of the ground line.
    ground: i32,
    /// In ticks.
    time: f64,
}

impl Frame<'_> {
    fn landscape(&mut self) {
        for (place, (&(slot, _), moved)) in BANDS.iter().zip(self.scene.bands).enumerate() {
            let (moved, height) = (self.length(moved), self.length(slot.height));
            let top = if place == 0 {
                (self.layout.top * 0.7) as i32 + self.length(50.0)
            } else {
                self.ground - height
            };
            let area = Area(0..self.canvas.width, top..top + height);
            self.canvas.tile(self.sprites.band(slot), area, [-moved, top], false);
        }
    }

    fn piece(&mut self, &Piece { shape, x, y, width, .. }: &Piece) {
        let [left, y] = self.place(x, y);
        let across = left..left + self.length(width);
        let column = Area(across.clone(), 0..self.ground);
        match shape {
            Shape::Zone(kind) => {
                let [right, down] = drift(kind).map(|speed| self.length(speed * self.time));
                let sprite = self.sprites.picture(art::named(shape.classes()[1]), 1.5);
                self.canvas.tile(sprite, column, [left + right, down], false);
            }
            Shape::Finish => self.canvas.tile(
                self.sprites.picture(art::FINISH, 1.0),
                column,
                [left, self.ground],
                false,
            ),
            Shape::Berry => {
                self.canvas.put(self.sprites.picture(art::named("berry"), 1.0), [left, y])
            }
            Shape::UpperWall(kind, moves) => self.wall(kind, moves, across, y, -1),
            Shape::LowerWall(kind, moves) => self.wall(kind, moves, across, y, 1),
        }
    }

    /// It reaches from its `mouth` downward, or with a `way` of -1 upward.
    fn wall(
        &mut self,
        kind: PipeKind,
        moves: bool,
        across: std::ops::Range<i32>,
        mouth: i32,
        way: i32,
    ) {
        let [body, rim] = match kind {
            PipeKind::Gate => ["gate", "gate-rim"],
            PipeKind::Tunnel => ["tunnel", "tunnel-rim"],
            _ => ["pipe", "pipe-rim"],
        }
        .map(art::named);
        let (rim_height, overlap) = (self.length(rim.height), self.length(RIM_OVERLAP));
        for (slot, from, to) in
            [(body, rim_height - overlap, self.canvas.height), (rim, 0, rim_height)]
        {
            let [from, to] = [from, to].map(|depth| (mouth + way * depth).min(self.ground));
            let area = Area(across.clone(), from.min(to)..from.max(to));
            let sprite = self.sprites.wall(slot, across.len() as u32);
            self.canvas.tile(sprite, area, [across.start, from], way < 0);
        }
        if moves && kind != PipeKind::Gate {
            let middle =
                [across.start + self.length(34.0), mouth + way * self.length(rim.height + 28.0)];
            self.canvas.put_middle(self.sprites.picture(art::named("mover"), 1.0), middle);
        }
    }

    fn ground_and_ceiling(&mut self) {
        let (width, moved) = (self.canvas.width, -self.length(self.scene.camera));
        let top = self.ground - self.length(GROUND_LINE_DEPTH);
        let bottom = top + self.length(GROUND.height);
        let soil = Area(0..width, bottom - 1..self.canvas.height);
        self.canvas.tile(self.sprites.soil(), soil, [moved, bottom], false);
        self.canvas.tile(
            self.sprites.picture(GROUND, 1.0),
            Area(0..width, top..bottom),
            [moved, top],
            false,
        );
        if self.scene.rules.ceiling_kills {
            let (line, ceiling) =
                (self.layout.top as i32, self.sprites.picture(art::named("ceiling"), 1.0));
            let start = line - ceiling.height() as i32;
            self.canvas.tile(ceiling, Area(0..width, start..line), [0, start], false);
            self.canvas.tile(
                self.sprites.above_ceiling(),
                Area(0..width, 0..start + 1),
                [0, 0],
                false,
            );
        }
    }

    fn bird(&mut self, world: &World, species: Species) {
        let bird = Bird::of(world);
        let middle = self.place(bird.x + pixels(world.distance()), bird.y);
        let size = pixels(world.rules().bird_width) / art::BIRD_BOX_WIDTH;
        if middle[0] > -self.length(art::BIRD.width) {
            self.canvas.put_middle(self.sprites.bird(species, bird, size), middle);
        }
    }

    /// Of a point along the level.
    fn place(&self, x: f64, y: f64) -> [i32; 2] {
        let Layout { left, top, .. } = self.layout;
        [left as i32 + self.length(x) - self.length(self.scene.camera), top as i32 + self.length(y)]
    }

    fn length(&self, field_pixels: f64) -> i32 {
        self.layout.snap(field_pixels) as i32
    }
}

/// The field pixels that an air's weather moves in a tick, rightward and downward.
fn drift(kind: ZoneKind) -> [f64; 2] {
    match kind {
        ZoneKind::Updraught => [0.0, -1.2],
        ZoneKind::Downdraught => [0.0, 2.0],
        ZoneKind::Fast => [2.9, 0.0],
        ZoneKind::Light => [0.0, -0.25],
        ZoneKind::Heavy => [0.0, 1.0],
        _ => [-0.15, 0.0],
    }
}

#[test]
fn every_piece_and_ruleset_is_painted_at_any_size_and_the_same_each_time() {
    use wingbeat_sim::{Level, Replay, Ruleset};
    let endless =
        Ruleset::ALL.iter().map(|&ruleset| Replay::new(Level::endless(ruleset, 1), vec![0]));
    for (run, size) in (0..13)
        .map(|seed| Replay::generate(seed, 1))
        .chain(endless)
        .zip([[16, 16], [90, 40], [30, 90]].into_iter().cycle())
    {
        let (mut world, mut painter) = (World::on_level(run.level.clone()), Painter::new(size));
        let first = painter.paint(&[world.clone()]);
        for tick in (0..6000).step_by(400) {
            world.advance_to(tick, &run.flaps);
            assert_eq!(painter.paint(&[world.clone()]).len() as u32, 3 * size[0] * size[1]);
        }
        assert_ne!(painter.paint(&[world.clone()]), first);
        assert_eq!(painter.paint(&[world.clone()]), Painter::new(size).paint(&[world]));
    }
}
