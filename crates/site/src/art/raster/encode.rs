//! Writes fitted pixels as a data URL.

use anyhow::Result;
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::webp::WebPEncoder;
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use crate::art::data_url;

const JPEG_QUALITY: u8 = 82;

pub fn exact(image: &Pixmap) -> Result<String> {
    Ok(data_url::in_base64("png", &image.encode_png()?))
}

/// Gives up exactness only if that saves half of the bytes.
pub fn photo(image: &Pixmap) -> Result<String> {
    let (exact, lossy) = (exact(image)?, lossy(image)?);
    Ok(if lossy.len() < exact.len() / 2 { lossy } else { exact })
}

/// A JPEG has no transparency, so an SVG cuts it out where that is needed.
fn lossy(image: &Pixmap) -> Result<String> {
    let jpeg = jpeg(image)?;
    if is_opaque(image) {
        return Ok(jpeg);
    }
    let size = format!("width='{}' height='{}'", image.width(), image.height());
    Ok(data_url::of_svg(&format!(
        "<svg xmlns='http://www.w3.org/2000/svg' {size} viewBox='0 0 {} {}' \
         preserveAspectRatio='none'><mask id='m'><image {size} href='{}'/></mask>\
         <image {size} mask='url(#m)' href='{jpeg}'/></svg>",
        image.width(),
        image.height(),
        exact(&silhouette(image))?
    )))
}

pub fn jpeg(image: &Pixmap) -> Result<String> {
    let colours = image.pixels().iter().map(PremultipliedColorU8::demultiply);
    let rgb: Vec<_> =
        colours.flat_map(|colour| [colour.red(), colour.green(), colour.blue()]).collect();
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode(
        &rgb,
        image.width(),
        image.height(),
        ExtendedColorType::Rgb8,
    )?;
    Ok(data_url::in_base64("jpeg", &bytes))
}

pub fn webp(image: &Pixmap) -> Result<Vec<u8>> {
    let (mut file, plain) = (Vec::new(), image.clone().take_demultiplied());
    WebPEncoder::new_lossless(&mut file).encode(
        &plain,
        image.width(),
        image.height(),
        ExtendedColorType::Rgba8,
    )?;
    Ok(file)
}

pub fn is_opaque(image: &Pixmap) -> bool {
    image.pixels().iter().all(PremultipliedColorU8::is_opaque)
}

/// White, and as transparent as the image.
fn silhouette(image: &Pixmap) -> Pixmap {
    let mut silhouette = image.clone();
    for pixel in silhouette.data_mut().as_chunks_mut::<4>().0 {
        *pixel = [pixel[3]; 4];
    }
    silhouette
}
