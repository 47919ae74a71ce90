//! Short files that stand for a vast amount of work.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::pictures::*;
use super::*;

fn square(attributes: &str) -> String {
    format!("<rect width='40' height='40' {attributes}/>")
}

/// Nine levels, each made by `level` from its own id and that of the next.
fn tower(level: impl Fn(&str, &str) -> String) -> String {
    (0..9).map(|index| level(&format!("a{index}"), &format!("#a{}", index + 1))).collect()
}

fn pattern(side: u32) -> String {
    let size = format!("width='{side}' height='{side}'");
    let tile =
        format!("<pattern id='p' patternUnits='userSpaceOnUse' {size}><rect {size}/></pattern>");
    tile + &square("fill='url(#p)'")
}

fn filtered(steps: &str, shapes: usize) -> String {
    format!("<filter id='f'>{steps}</filter>{}", square("filter='url(#f)'").repeat(shapes))
}

#[track_caller]
fn assert_each_refused<const N: usize>(name: &str, files: [(String, &str); N]) {
    for (text, cause) in files {
        assert_refused(&with_art(name, text), &[&format!("art.{name}: \"picture\""), cause]);
    }
}

#[test]
fn references_and_styles_that_multiply_are_refused() {
    let uses = tower(|id, next| {
        format!("<g id='{id}'>{}</g>", format!("<use href='{next}'/>").repeat(10))
    });
    let masks = tower(|id, next| {
        format!("<mask id='{id}'>{}</mask>", square(&format!("mask='url({next})'")).repeat(10))
    });
    let markers = tower(|id, next| {
        let line = format!("<path d='M0 0{}'/>", " 1 1".repeat(50));
        format!("<marker id='{id}' style='marker:url({next})'>{line}</marker>")
    });
    let variables =
        tower(|id, next| format!("--{id}:{};", format!("var(--{})", &next[1..]).repeat(20)));
    let variables = format!("<g style='{variables}--a9:x'/>");
    let selector = format!("<style>a {}{{x:0}}</style>", "g ".repeat(25));
    let selector = selector + &"<g>".repeat(100) + &"</g>".repeat(100);
    let entities = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "x".repeat(9_000));
    let files = [uses, masks, markers, variables, selector].map(|content| (svg(&content), "8 MiB"));
    assert_each_refused("sun", files);
    assert_each_refused("sun", [(entities + &svg(&"&a;".repeat(1_000)), "entities")]);
}

#[test]
fn an_svg_past_a_limit_of_size_or_depth_is_refused() {
    let nested =
        |depth| svg(&("<g opacity='.999'>".repeat(depth) + &square("") + &"</g>".repeat(depth)));
    let attributes: String = (0..501).map(|index| format!("a{index}='' ")).collect();
    assert_each_refused(
        "bird",
        [
            (format!("{DISC}{}", " ".repeat(512 << 10)), "512 KiB"),
            (nested(20_000), "limit of 128"),
            (svg(&format!("<style>a{{b:{}}}</style>", "(".repeat(100_000))), "limit of 10"),
            (svg(&square(&attributes)), "limit of 500"),
        ],
    );
    assert_ne!(colour_at(&icon(&themed(with_art("bird", nested(126)))), 0.5, 0.5), SKY);
}

#[test]
fn too_many_pixels_are_refused_in_a_file_and_in_an_svg() {
    let wide = solid_png(8193, 1);
    let embedded =
        format!("<image href='data:image/png;base64,{}'/>", BASE64_STANDARD.encode(&wide));
    let gif = b"GIF89a\0\x20\0\x20\x80\0\0\0\0\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";
    assert_refused(&with_art("sun", wide), &["picture", "8193 x 1", "8192"]);
    assert_refused(&with_art("sun", svg(&embedded)), &["picture", "8193 x 1", "8192"]);
    assert_refused(&with_art("sun", gif), &["picture", "8192 x 8192", "32 million"]);
}

#[test]
fn a_bird_that_is_too_heavy_for_icons_is_a_white_disc_there() {
    let contents = [
        pattern(10_000),
        filtered("<feGaussianBlur stdDeviation='3'/>", 4_000),
        filtered("<feTurbulence baseFrequency='.1' numOctaves='99999999'/>", 1),
        square("stroke='red' stroke-dasharray='.0001'"),
    ];
    for content in contents {
        let theme = Theme::load(with_art("bird", svg(&content)).path()).unwrap();
        assert!(theme.warnings().concat().contains("too heavy"), "{}", &content[..50]);
        assert_eq!(colour_at(&icon(&Site::build(&theme, &GAME).unwrap()), 0.5, 0.5), [255; 3]);
    }
}

#[test]
fn a_heavy_bird_is_drawn_smaller_and_enlarged() {
    let icon = icon(&themed(with_art("bird", svg(&pattern(2_000)))));
    assert_eq!(
        [0.15, 0.2, 0.8, 0.85].map(|x| colour_at(&icon, x, 0.5)),
        [SKY, [0; 3], [0; 3], SKY]
    );
}
