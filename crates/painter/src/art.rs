//! The built-in theme's and the worlds' pictures and colours.

use include_dir::{Dir, include_dir};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};
use wingbeat_game::Species;
use wingbeat_scene::art::Slot;

static THEMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../themes");

/// The picture of a slot in a `world`, or with `None` at home.
pub fn picture(world: Option<&str>, slot: Slot) -> Tree {
    svg(own_or_default(world, &format!("art/{}.svg", slot.name)))
}

pub fn bird(species: Species, pose: Slot) -> Tree {
    let path = format!("birds/{}/{}.svg", species.name(), pose.name.trim_start_matches("bird-"));
    THEMES.get_file(path).map_or_else(|| picture(None, pose), |file| svg(file.contents()))
}

/// The colour under a `path` of keys in the world's `theme.toml`.
pub fn colour(world: Option<&str>, path: &[&str]) -> [u8; 3] {
    let found = [world, None].into_iter().find_map(|world| {
        let theme: toml::Value = toml::from_slice(own_or_default(world, "theme.toml")).ok()?;
        let written = path.iter().try_fold(&theme, |table, key| table.get(key))?;
        written.as_str()?.parse::<svgtypes::Color>().ok()
    });
    let colour = found.expect("the built-in theme has every colour");
    [colour.red, colour.green, colour.blue]
}

/// Stretched to `size`, and turned by `degrees` on a canvas with `margin` pixels round that.
pub fn draw(picture: &Tree, [width, height]: [u32; 2], degrees: f32, margin: u32) -> Pixmap {
    let mut canvas = blank(width + 2 * margin, height + 2 * margin);
    let (size, middle) =
        (picture.size(), [canvas.width(), canvas.height()].map(|it| it as f32 / 2.0));
    let transform =
        Transform::from_scale(width as f32 / size.width(), height as f32 / size.height())
            .post_translate(margin as f32, margin as f32)
            .post_rotate_at(degrees, middle[0], middle[1]);
    resvg::render(picture, transform, &mut canvas.as_mut());
    canvas
}

pub fn blank(width: u32, height: u32) -> Pixmap {
    Pixmap::new(width.max(1), height.max(1)).expect("it has pixels")
}

fn own_or_default(world: Option<&str>, path: &str) -> &'static [u8] {
    let own = world.and_then(|world| THEMES.get_file(format!("journey/{world}/{path}")));
    own.or_else(|| THEMES.get_file(format!("default/{path}"))).expect("it is built in").contents()
}

fn svg(file: &[u8]) -> Tree {
    Tree::from_data(file, &Options::default(), &Default::default())
        .expect("the built-in art is valid")
}
