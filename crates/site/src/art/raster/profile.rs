//! Converts pixels from their ICC profile to sRGB.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};
use resvg::tiny_skia::Pixmap;

/// For an RGB or grey picture. Phones save photos in Display P3, which looks dull if taken for sRGB.
pub fn of_light(image: &Pixmap, profile: &ColorProfile) -> Option<Pixmap> {
    let plain = image.clone().take_demultiplied();
    let pixels = plain.as_chunks::<4>().0.iter();
    let (layout, source) = match profile.color_space {
        DataColorSpace::Rgb => (Layout::Rgba, plain.clone()),
        DataColorSpace::Gray
            if pixels.clone().all(|[red, green, blue, _]| red == green && green == blue) =>
        {
            (Layout::GrayAlpha, pixels.flat_map(|&[grey, _, _, alpha]| [grey, alpha]).collect())
        }
        _ => return None,
    };
    let mut converted = image.clone();
    convert(profile, layout, &source, Layout::Rgba, converted.data_mut())?;
    premultiply(converted.data_mut());
    Some(converted)
}

/// For the four channels of a print shop's JPEG, in which 255 is no ink.
pub fn of_inks(mut image: Pixmap, profile: &ColorProfile) -> Option<Pixmap> {
    let inks = Vec::from_iter(image.data().iter().map(|level| u8::MAX - level));
    let mut light = vec![0; inks.len() / 4 * 3];
    convert(profile, Layout::Rgba, &inks, Layout::Rgb, &mut light)?;
    for (pixel, &[red, green, blue]) in
        image.data_mut().as_chunks_mut().0.iter_mut().zip(light.as_chunks().0)
    {
        *pixel = [red, green, blue, u8::MAX];
    }
    Some(image)
}

fn convert(
    profile: &ColorProfile,
    from: Layout,
    source: &[u8],
    to: Layout,
    target: &mut [u8],
) -> Option<()> {
    let srgb = ColorProfile::new_srgb();
    let conversion =
        profile.create_transform_8bit(from, &srgb, to, TransformOptions::default()).ok()?;
    conversion.transform(source, target).ok()
}

pub fn premultiply(bytes: &mut [u8]) {
    for [red, green, blue, alpha] in bytes.as_chunks_mut().0 {
        if *alpha < u8::MAX {
            let faded = |level: u8| (level as u16 * *alpha as u16 / 255) as u8;
            (*red, *green, *blue) = (faded(*red), faded(*green), faded(*blue));
        }
    }
}
