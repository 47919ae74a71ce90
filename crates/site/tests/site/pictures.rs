//! Makes pictures for themes, and reads them back from a site.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::*;

pub const SKY: [u8; 3] = [0x94, 0xd6, 0xf2];

pub fn with_art(name: &str, bytes: impl AsRef<[u8]>) -> TempDir {
    theme(format!("art.{name} = 'picture'"), &[("picture", bytes.as_ref())])
}

/// The data URL that the page gets. This spares the time of drawing icons.
pub fn own_art(name: &str, bytes: impl AsRef<[u8]>) -> String {
    art_of(&Theme::load(with_art(name, bytes).path()).unwrap(), &name.replace("bird", "bird-mid"))
}

pub fn art_of(theme: &Theme, name: &str) -> String {
    art_in(&theme.overrides().unwrap().scenery, name).into()
}

pub fn solid_png(width: u32, height: u32) -> Vec<u8> {
    let mut image = Pixmap::new(width, height).unwrap();
    image.fill(Color::BLACK);
    image.encode_png().unwrap()
}

pub fn pixels(data_url: &str) -> Pixmap {
    let (kind, data) = data_url.split_once(',').unwrap();
    if kind == "data:image/png;base64" {
        return Pixmap::decode_png(&BASE64_STANDARD.decode(data).unwrap()).unwrap();
    }
    let svg = percent_decode_str(data).decode_utf8().unwrap();
    let tree = Tree::from_str(&svg, &Options::default(), &Resolvers::default()).unwrap();
    let mut image = Pixmap::new(tree.size().width() as u32, tree.size().height() as u32).unwrap();
    resvg::render(&tree, Transform::identity(), &mut image.as_mut());
    image
}

pub fn svg(content: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 40'>{content}</svg>")
}

pub fn icon(site: &Site) -> Pixmap {
    Pixmap::decode_png(&file(site, "assets/icon-512").bytes).unwrap()
}

/// The colour at shares of the width and the height.
pub fn colour_at(image: &Pixmap, across: f32, down: f32) -> [u8; 3] {
    let (x, y) = (image.width() as f32 * across, image.height() as f32 * down);
    let pixel = image.pixel(x as u32, y as u32).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}
