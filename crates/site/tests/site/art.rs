use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use resvg::tiny_skia::{Color, Pixmap, PremultipliedColorU8, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::*;

const POSES: [&str; 4] = ["bird-up", "bird-mid", "bird-down", "bird-hit"];

fn with_art(name: &str, bytes: impl AsRef<[u8]>) -> TempDir {
    theme(format!("art.{name} = 'picture'"), &[("picture", bytes.as_ref())])
}

fn solid_png(width: u32, height: u32) -> Vec<u8> {
    let mut image = Pixmap::new(width, height).unwrap();
    image.fill(Color::BLACK);
    image.encode_png().unwrap()
}

fn pixels(data_url: &str) -> Pixmap {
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
        svg("width='1in' height='1in'").into(),
        svg("width='500' height='500' viewBox='0 0 96 96'").into(),
        format!("{illustrator}{}", svg("viewBox='&box;'")).into(),
    ]
}

#[test]
fn a_bird_of_any_size_keeps_its_shape_in_the_middle_of_its_box() {
    for square in squares() {
        let bird = pixels(art(&themed(with_art("bird", square)), "bird-mid"));
        let (width, height) = (bird.width(), bird.height());
        assert!(width * 40 == height * 54 && width <= 54 * 4, "{width} x {height}");
        let alphas = [5, 9, 45, 49].map(|x| bird.pixel(x * width / 54, 0).unwrap().alpha());
        assert_eq!(alphas, [0, 255, 255, 0]);
    }
}

#[test]
fn a_pipe_of_any_size_covers_all_that_kills() {
    for square in squares() {
        let pipe = pixels(art(&themed(with_art("pipe", square)), "pipe"));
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
    let bird = pixels(art(&themed(with_art("bird", stripes.encode_png().unwrap())), "bird-mid"));
    assert!(bird.pixels().iter().all(|pixel| pixel.red().abs_diff(32) <= 2));
}

#[test]
fn a_themes_bird_is_never_mixed_with_the_built_in_one() {
    for key in ["bird", "bird-up", "bird-mid"] {
        let site = themed(with_art(key, DISC));
        assert!(
            POSES.iter().all(|pose| art(&site, pose).contains("r=%225%22 fill=%22%2300f")),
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
    let svg = DISC.replace("<circle", r#"<style>a{b:"\"}</style><script>run()</script><circle"#);
    let site = themed(with_art("sun", svg));
    assert!(art(&site, "sun").ends_with("/svg>") && !art(&site, "sun").contains(['<', '\\']));
}

#[test]
fn art_that_a_browser_would_not_show_is_refused() {
    let png = solid_png(64, 64);
    let nested = format!("{}{}<circle", "<g>".repeat(50_000), "</g>".repeat(50_000));
    for (bytes, cause) in [
        (b"\xff\xd8\xff\xe0 JFIF".to_vec(), "neither a PNG nor"),
        (Vec::new(), "neither a PNG nor"),
        (b"<html/>".to_vec(), "neither a PNG nor"),
        (DISC[..60].into(), "well-formed"),
        (png[..png.len() / 2].into(), "damaged"),
        (solid_png(8193, 1), "8192"),
        (format!("{DISC}{}", " ".repeat(512 << 10)).into(), "512 KiB"),
        (DISC.replace("<circle", "<image href='photo.png'/><circle").into(), "embed"),
        (DISC.replace("<circle", &nested).into(), "limit"),
    ] {
        assert_refused(&with_art("bird", bytes), &["art.bird", "picture", cause]);
    }
}
