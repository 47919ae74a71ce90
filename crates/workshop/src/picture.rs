//! Takes in a picture. Only its pixels are kept, so a photo's place and date never reach a site.

use crate::file_store::FileStore;
use crate::pixels;
use anyhow::{Result, ensure};
use image_webp::{ColorType, WebPEncoder};
use resvg::tiny_skia::Pixmap;
use wingbeat_draft::{Art, Crop};
use wingbeat_scene::art::{BIRD, Fit, Slot};
use wingbeat_site::{Medium, Source};

/// A file's ending and content.
pub type Encoded = (&'static str, Vec<u8>);

/// With the crop that it most likely wants in `slot`, or with none.
pub fn take(name: &str, bytes: &[u8], slot: Option<Slot>, store: &mut FileStore) -> Result<Art> {
    let Source { pixels, medium } = Source::read(bytes)?;
    let (ending, bytes) = match medium {
        Medium::Svg(_) => ("svg", bytes.into()),
        _ => encode(&pixels, medium)?,
    };
    let mut figure = pixels.clone();
    let is_plain = !matches!(medium, Medium::Svg(_)) && pixels::plain_background(&pixels).is_some();
    let has_background = is_plain && pixels::clear_background(&mut figure);
    let is_bird = slot.is_some_and(|slot| slot.name.starts_with(BIRD.name));
    ensure!(
        !is_bird || pixels::trimmed(&pixels).is_some(),
        "all of it is see-through, so the bird would be invisible"
    );
    let crop = slot.and_then(|slot| {
        let is_cleared = slot.fit == Fit::Whole && has_background;
        let is_oblong = pixels.pixels().iter().all(|pixel| pixel.is_opaque()) && !is_cleared;
        let is_round = is_oblong && medium == Medium::Photo && is_bird;
        let is_wanted = slot.fit == Fit::Whole || medium == Medium::Photo;
        is_wanted.then_some(Crop { is_cleared, is_round, ..Crop::default() })
    });
    Ok(Art {
        file: store.put(name, ending, bytes),
        crop,
        swatches: pixels::swatches(figure.pixels()),
    })
}

/// Both formats are exact, but a theme's WebP counts as a photo, and
/// so may be compressed further once it has its final size.
pub fn encode(pixels: &Pixmap, medium: Medium) -> Result<Encoded> {
    if medium != Medium::Photo {
        return Ok(("png", pixels.encode_png()?));
    }
    let (mut file, plain) = (Vec::new(), pixels.clone().take_demultiplied());
    WebPEncoder::new(&mut file).encode(
        &plain,
        pixels.width(),
        pixels.height(),
        ColorType::Rgba8,
    )?;
    Ok(("webp", file))
}
