//! From a file to the pixels that a browser would show. Of an animation, that is the first frame.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::metadata::Orientation::{self, Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
use image::{ImageDecoder, ImageFormat, ImageReader};
use moxcms::{ColorProfile, DataColorSpace};
use resvg::tiny_skia::{IntSize, Pixmap};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::profile::{self, premultiply};
use super::scale::{dynamic, pixmap, shrunk};

pub const MAX_SIDE: u32 = 8192;

/// Reads only the header.
pub fn upright_size(bytes: &[u8], format: ImageFormat) -> Result<(u32, u32)> {
    let mut header = header(bytes, format)?;
    let (width, height) = header.dimensions();
    Ok(match orientation(&mut header) {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => (height, width),
        _ => (width, height),
    })
}

/// Halves the picture until it has at most `max_pixels`.
pub fn decode(bytes: &[u8], format: ImageFormat, max_pixels: u32) -> Result<Pixmap> {
    let mut header = header(bytes, format)?;
    let (width, height) = header.dimensions();
    ensure!(
        width.max(height) <= MAX_SIDE,
        "it has {width} x {height} pixels, and a side may have {MAX_SIDE} at most"
    );
    let millions = max_megapixels(format);
    ensure!(
        width * height <= millions * 1_000_000,
        "it has {width} x {height} pixels, and a {} may have {millions} million at most",
        name(format)
    );
    ensure!(width.min(height) > 0, "it has no pixels");
    let mut divisor = 1;
    while width.div_ceil(divisor) * height.div_ceil(divisor) > max_pixels {
        divisor *= 2;
    }
    let small = |image| shrunk(image, width.div_ceil(divisor), height.div_ceil(divisor));
    // As in a browser, a profile that can't be used is ignored.
    let profile = header.icc_profile().ok().flatten();
    let profile = profile.and_then(|profile| ColorProfile::new_from_slice(&profile).ok());
    let of_inks = profile
        .as_ref()
        .and_then(|profile| profile::of_inks(small(inks(bytes, profile)?), profile));
    let image = match of_inks {
        Some(image) => image,
        None => {
            let image = small(pixels(bytes, format).with_context(|| damaged(format))?);
            profile.and_then(|profile| profile::of_light(&image, &profile)).unwrap_or(image)
        }
    };
    let mut image = dynamic(image);
    image.apply_orientation(orientation(&mut header));
    Ok(pixmap(image))
}

fn header(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder> {
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.into_decoder().with_context(|| damaged(format))
}

/// As many as decode within a few seconds. Phones take JPEGs of just over 50.
fn max_megapixels(format: ImageFormat) -> u32 {
    match format {
        ImageFormat::Png => MAX_SIDE.pow(2).div_ceil(1_000_000),
        ImageFormat::Jpeg => 51,
        _ => 32,
    }
}

fn name(format: ImageFormat) -> String {
    format.to_mime_type().trim_start_matches("image/").to_uppercase()
}

fn damaged(format: ImageFormat) -> String {
    format!("the {} is damaged", name(format))
}

fn orientation(header: &mut impl ImageDecoder) -> Orientation {
    header.orientation().unwrap_or(Orientation::NoTransforms)
}

fn pixels(bytes: &[u8], format: ImageFormat) -> Result<Pixmap> {
    // This needs a third of the memory for a PNG of 16 bits.
    if format == ImageFormat::Png {
        return Ok(Pixmap::decode_png(bytes)?);
    }
    let image = image::load_from_memory_with_format(bytes, format)?;
    let has_alpha = image.has_alpha();
    let mut image = image.into_rgba8();
    if has_alpha {
        premultiply(&mut image);
    }
    Ok(pixmap(image.into()))
}

/// The four inks of a CMYK or YCCK JPEG that has a profile for them. `image` would mix them without it.
fn inks(jpeg: &[u8], profile: &ColorProfile) -> Option<Pixmap> {
    let options =
        DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(jpeg), options);
    decoder.decode_headers().ok()?;
    let has_inks = matches!(decoder.input_colorspace()?, ColorSpace::CMYK | ColorSpace::YCCK);
    let (width, height) =
        decoder.dimensions().filter(|_| has_inks && profile.color_space == DataColorSpace::Cmyk)?;
    Pixmap::from_vec(decoder.decode().ok()?, IntSize::from_wh(width as u32, height as u32)?)
}
