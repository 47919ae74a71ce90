use std::collections::BTreeSet;
use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{DynamicImage, ImageFormat, RgbaImage};
use resvg::tiny_skia::{Pixmap, PremultipliedColorU8};

use super::pictures::*;
use super::*;

const POSES: [&str; 4] = ["bird-up", "bird-mid", "bird-down", "bird-hit"];

/// Squares of several sizes, written in several ways.
fn squares() -> Vec<Vec<u8>> {
    let svg = |root: &str| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' {root}><path d='M0 0H96V96H0z'/></svg>")
    };
    let illustrator =
        "\u{feff}<?xml version='1.0'?>\r\n<!DOCTYPE svg [<!ENTITY box '0 0 96 96'>]>\r\n";
    vec![
        solid_png(1, 1),
        solid_png(999, 999),
        svg("viewBox='0 0 96 96'").into(),
        svg("").into(),
        svg("width='1em' height='1em' viewBox='0 0 96 96'").into(),
        svg("width='100vw' height='auto' viewBox='0 0 96 96'").into(),
        svg("width='6rem' height='6em'").into(),
        [b"<?xml version='1.0' encoding='ISO-8859-1'?><!-- \xfc -->", svg("").as_bytes()].concat(),
        svg("width='1in' height='1in'").into(),
        svg("width='500' height='500' viewBox='0 0 96 96'").into(),
        format!("{illustrator}{}", svg("viewBox='&box;'")).into(),
    ]
}

#[test]
fn a_bird_of_any_size_keeps_its_shape_in_the_middle_of_its_box() {
    for square in squares() {
        let bird = pixels(&own_art("bird", square));
        let (width, height) = (bird.width(), bird.height());
        assert!(width * 40 == height * 54 && width <= 54 * 4, "{width} x {height}");
        let alphas = [5, 9, 45, 49].map(|x| bird.pixel(x * width / 54, 0).unwrap().alpha());
        assert_eq!(alphas, [0, 255, 255, 0]);
    }
}

#[test]
fn a_pipe_of_any_size_covers_all_that_kills() {
    for square in squares() {
        let pipe = pixels(&own_art("pipe", square));
        assert_eq!(pipe.width() * 64, pipe.height() * 69);
        assert!(pipe.pixels().iter().all(|pixel| pixel.is_opaque()));
    }
}

#[test]
fn fine_detail_is_averaged_when_a_png_shrinks() {
    let mut stripes = Pixmap::new(1728, 1280).unwrap();
    for (index, pixel) in stripes.pixels_mut().iter_mut().enumerate() {
        let level = if index % 8 == 0 { 255 } else { 0 };
        *pixel = PremultipliedColorU8::from_rgba(level, level, level, 255).unwrap();
    }
    let bird = pixels(&own_art("bird", stripes.encode_png().unwrap()));
    assert!(bird.pixels().iter().all(|pixel| pixel.red().abs_diff(32) <= 2));
}

#[test]
fn a_themes_bird_is_never_mixed_with_the_built_in_one() {
    for key in ["bird", "bird-up", "bird-mid"] {
        let theme = Theme::load(with_art(key, DISC).path()).unwrap();
        assert!(
            POSES.iter().all(|pose| art_of(&theme, pose).contains("r=%225%22 fill=%22%2300f")),
            "{key}"
        );
    }
}

#[test]
fn poses_of_a_theme_stay_apart() {
    let dazed = DISC.replace("#00f", "#f00");
    let files = [("a.svg", DISC.as_bytes()), ("b.svg", dazed.as_bytes())];
    let site = themed(theme("art = { bird = 'a.svg', bird-hit = 'b.svg' }", &files));
    assert_eq!(POSES.map(|pose| art(&site, pose).contains("%23f00")), [false, false, false, true]);
}

#[test]
fn an_svg_cannot_end_its_url_or_the_style_element() {
    let svg = DISC.replace("<circle", r#"<style>circle{b:"\"&lt;/style>"}</style><circle"#);
    let site = themed(with_art("sun", svg));
    assert!(art(&site, "sun").ends_with("/svg>") && !art(&site, "sun").contains(['<', '\\']));
}

fn colours(image: &Pixmap) -> BTreeSet<[u8; 4]> {
    image.data().as_chunks().0.iter().copied().collect()
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Soft colours with grain, like a photo.
fn grainy(width: u32, height: u32) -> RgbaImage {
    let mut seed = 1_u32;
    RgbaImage::from_fn(width, height, |x, y| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let grain = (seed >> 28) as u8;
        [(x / 8) as u8 + grain, (y / 8) as u8 + grain, 100 + grain, 255].into()
    })
}

#[test]
fn an_icon_shows_an_svgs_page_in_its_styles() {
    const TOMATO: [u8; 3] = [255, 99, 71];
    let em = icon(&themed(fixture("svg-em")));
    let across = [0.18, 0.22, 0.78, 0.82].map(|x| colour_at(&em, x, 0.5));
    assert_eq!(across, [SKY, TOMATO, TOMATO, SKY]);

    let styled = icon(&themed(fixture("svg-icon")));
    assert_eq!([0.5, 0.85].map(|x| colour_at(&styled, x, 0.5)), [TOMATO, SKY]);
}

#[test]
fn what_icons_cannot_show_is_pointed_out_for_the_bird_alone() {
    let warnings =
        |name, bytes: &str| Theme::load(with_art(name, bytes).path()).unwrap().warnings();
    for (content, cause) in [
        ("<text>A</text>", "its text"),
        ("<style>g:last-child{fill:red}</style>", "its newer CSS rules"),
        ("<image href='data:image/png;base64,AAAA'/>", "its embedded picture"),
        ("<g style='transform:translate(50%)'/>", "its CSS transforms"),
    ] {
        let [warning] = &warnings("bird", &svg(content))[..] else { panic!("{content}") };
        assert!(warning.contains("art.bird: \"picture\"") && warning.contains(cause), "{warning}");
        assert!(warnings("sun", &svg(content)).is_empty());
    }
    assert!(warnings("bird", DISC).is_empty());
    assert!(warnings("bird", &svg("<text x='99'>A</text>")).is_empty());
}

#[test]
fn photos_are_upright_in_their_colours_and_leave_no_metadata() {
    for photo in fs::read_dir(fixture("photos")).unwrap() {
        let path = photo.unwrap().path();
        let site = themed(with_art("bird", fs::read(&path).unwrap()));
        for image in [pixels(art(&site, "bird-mid")), icon(&site)] {
            let seen = [(0.5, 0.3), (0.4, 0.7), (0.6, 0.7)].map(|(x, y)| colour_at(&image, x, y));
            let right = [200, 60, 40, 80, 170, 70, 40, 60, 200];
            let is_near = seen.as_flattened().iter().zip(right).all(|(a, b)| a.abs_diff(b) < 8);
            assert!(is_near, "{}: {seen:?}", path.display());
        }
        let embedded = art(&site, "bird-mid").split("base64,").skip(1);
        let embedded =
            embedded.map(|rest| BASE64_STANDARD.decode(rest.split('\'').next().unwrap()).unwrap());
        for bytes in embedded.chain([file(&site, "assets/icon-512").bytes.clone()]) {
            assert!(!String::from_utf8_lossy(&bytes).contains("Secret camera"));
        }
    }
}

#[test]
fn inks_and_greys_go_by_their_profile() {
    for (name, right) in [("cmyk", [255, 127, 0]), ("ycck", [255, 127, 0]), ("grey", [188; 3])] {
        let jpeg = fs::read(fixture(&format!("profiles/{name}.jpg"))).unwrap();
        let seen = colour_at(&pixels(&own_art("bird", jpeg)), 0.5, 0.5);
        assert!(seen.iter().zip(right).all(|(a, b)| a.abs_diff(b) < 12), "{name}: {seen:?}");
    }
}

#[test]
fn a_photo_is_no_larger_in_the_page_than_as_a_file() {
    let jpeg = encoded(DynamicImage::from(grainy(1200, 800)).into_rgb8(), ImageFormat::Jpeg);
    let files = [("photo.jpg", &jpeg[..])];
    let folder = theme("art = { far = 'photo.jpg', sun = 'photo.jpg' }", &files);
    let theme = Theme::load(folder.path()).unwrap();
    let [far, sun] = ["far", "sun"].map(|name| art_of(&theme, name));
    assert!(far.len() < jpeg.len() && sun.len() < jpeg.len() / 2);
    let sun = pixels(&sun);
    assert_eq!([10, 240].map(|y| sun.pixel(240, y).unwrap().alpha()), [0, 255]);
}

#[test]
fn pixel_art_gains_no_colour_between_its_own() {
    let bytes = fs::read(fixture("pixel-art/bird.png")).unwrap();
    let mut allowed = colours(&Pixmap::decode_png(&bytes).unwrap());
    allowed.extend([[0; 4], [SKY[0], SKY[1], SKY[2], 255]]);
    let gif = encoded(image::load_from_memory(&bytes).unwrap(), ImageFormat::Gif);
    for bytes in [bytes, gif] {
        let site = themed(theme("art = { bird = 'a', far = 'a' }", &[("a", &bytes)]));
        let (bird, far) = (pixels(art(&site, "bird-mid")), pixels(art(&site, "far")));
        assert_eq!((bird.width(), far.width()), (54 * 4, 768 * 4));
        for image in [bird, icon(&site)] {
            assert!(colours(&image).len() > 2 && colours(&image).is_subset(&allowed));
        }
    }
}

#[test]
fn art_that_we_cannot_use_is_refused_with_its_format_or_fault() {
    let png = solid_png(64, 64);
    let boxed = |brand: &[u8]| [b"\0\0\0\x18ftyp", brand, b"\0\0\0\0mif1", brand].concat();
    for (bytes, cause) in [
        (boxed(b"heic"), "its format is HEIC, which Wingbeat can't use; save or export it as PNG"),
        (boxed(b"avif"), "AVIF"),
        (b"II*\0\x08\0\0\0\0\0\0\0".into(), "TIFF"),
        (b"%PDF-1.7".into(), "PDF"),
        (b"8BPS\0\x01".into(), "PSD"),
        (b"\x1f\x8b\x08\0".into(), "SVGZ"),
        (b"\xff\xd8\xff\xe0 JFIF".into(), "the JPEG is damaged"),
        (Vec::new(), "empty"),
        (b"bird".into(), "not a picture"),
        (b"<html/>".into(), "<html>"),
        (DISC[..60].into(), "well-formed"),
        (png[..png.len() / 2].into(), "the PNG is damaged"),
        (svg("<image href='photo.png'/>").into(), "embed"),
    ] {
        assert_refused(&with_art("bird", bytes), &["art.bird", "picture", cause]);
    }
}
