use crate::harness::{BLUE, Maker, ORANGE, english, logo, unzip};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, RgbaImage};
use std::io::Cursor;
use wingbeat_draft::ZipKind;
use wingbeat_scene::Colour;
use wingbeat_scene::art::slots;
use wingbeat_shell::event::Cue;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::studio_names;
use wingbeat_sound::Sound;
use wingbeat_studio::art::ArtAction;
use wingbeat_studio::course::SKIES;
use wingbeat_studio::look::{LOOKS, LookAction};
use wingbeat_studio::{Action, Tab, name_of};

fn picture(maker: &mut Maker, path: &str) -> RgbaImage {
    image::load_from_memory(&maker.theme_file(path)).unwrap().into()
}

/// The colour at these shares of its width and height.
fn at(picture: &RgbaImage, x: f32, y: f32) -> [u8; 4] {
    picture[((picture.width() as f32 * x) as u32, (picture.height() as f32 * y) as u32)].0
}

fn opaque([red, green, blue]: [u8; 3]) -> [u8; 4] {
    [red, green, blue, 255]
}

/// As a phone saves it: on its side, with a note of that and of the camera. Upright, its top is red.
fn photo() -> Vec<u8> {
    let shade = |x: u32, y: u32| ((x + 2 * y) / 4) as u8;
    let image = RgbImage::from_fn(400, 300, |x, y| {
        Rgb(if x < 200 { [255, shade(x, y), 0] } else { [0, shade(x, y), 255] })
    });
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    let exif =
        b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0At home, by SecretCam";
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.encode_image(&image).unwrap();
    file
}

#[test]
fn a_photo_becomes_a_round_upright_bird_and_leaves_its_metadata_behind() {
    let tells = |bytes: &[u8]| bytes.windows(9).any(|part| part == b"SecretCam");
    let mut maker = Maker::new();
    assert!(tells(&photo()));
    maker.drop_file("IMG_0042.jpg", &photo());
    let bird = picture(&mut maker, "art/bird.webp");
    let (top, bottom) = (at(&bird, 0.5, 0.25), at(&bird, 0.5, 0.75));
    assert!(top[0] > 200 && top[2] < 50 && bottom[0] < 50 && bottom[2] > 200, "{top:?} {bottom:?}");
    assert_eq!(at(&bird, 0.18, 0.08)[3], 0);

    let kept = [
        unzip(&maker.download(ZipKind::Theme)),
        unzip(&maker.download(ZipKind::Site)),
        maker.disk.files.take(),
    ];
    assert!(kept.iter().flatten().all(|(_, bytes)| !tells(bytes)));
}

#[test]
fn a_logo_loses_its_plain_background_but_not_the_white_inside_it() {
    let mut maker = Maker::new();
    maker.drop_art("bird", "logo.png", &logo());
    let bird = picture(&mut maker, "art/bird.png");
    assert_eq!([at(&bird, 0.5, 0.1)[3], at(&bird, 0.5, 0.9)[3]], [0, 0]);
    assert_eq!([0.1, 0.5, 0.9].map(|x| at(&bird, x, 0.5)), [ORANGE, [255; 3], BLUE].map(opaque));

    maker.act(Action::Art(ArtAction::Clear));
    assert_eq!(at(&picture(&mut maker, "art/bird.png"), 0.03, 0.5), [255; 4]);
}

#[test]
fn a_wordmark_loses_the_white_inside_its_letters_and_a_mascot_beside_it_keeps_its_eye() {
    let image = RgbImage::from_fn(400, 100, |x, y| match (x % 100, y) {
        (35..65, 35..65) => Rgb([255; 3]),
        (10..90, 10..50) if x < 100 => Rgb(ORANGE),
        (10..90, 10..90) => Rgb(BLUE),
        _ => Rgb([255; 3]),
    });
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    let mut maker = Maker::new();
    maker.drop_art("logo", "logo.png", &file.into_inner());
    let logo = picture(&mut maker, "art/logo.png");
    assert_eq!([0.1, 0.37, 0.63, 0.9].map(|x| at(&logo, x, 0.5)[3]), [255, 0, 0, 0]);
}

#[test]
fn a_picture_is_flipped_zoomed_and_dragged() {
    let mut maker = Maker::new();
    maker.drop_art("bird", "logo.png", &logo());
    maker.act(Action::Art(ArtAction::Flip));
    assert_eq!(at(&picture(&mut maker, "art/bird.png"), 0.9, 0.5), opaque(ORANGE));
    maker.act(Action::Art(ArtAction::Zoom(400)));
    maker.act(Action::Release);
    assert_eq!(at(&picture(&mut maker, "art/bird.png"), 0.9, 0.1), opaque(BLUE));
    for step in
        [ArtAction::Grab([900, 500]), ArtAction::Drag([0, 500]), ArtAction::Drag([-900, 500])]
    {
        maker.act(Action::Art(step));
    }
    assert_eq!(at(&picture(&mut maker, "art/bird.png"), 0.5, 0.5), opaque(ORANGE));
    maker.act(Action::Undo);
    assert_eq!(maker.art().own.map(|(_, crop)| (crop.zoom, crop.shift)), Some((400, [0, 0])));
}

#[test]
fn the_hurtbox_is_shown_over_a_bird_alone() {
    let mut maker = Maker::new();
    assert_eq!(maker.art().hurtbox, Some([36.0 / 54.0, 28.0 / 40.0]));
    maker.act(Action::Art(ArtAction::Choose("logo".into())));
    assert_eq!(maker.art().hurtbox, None);
}

#[test]
fn every_slot_takes_a_picture_or_a_drawing_and_the_preview_gets_it() {
    let svg = b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle cx='4' cy='4' r='4'/></svg>";
    for (place, slot) in slots().enumerate() {
        let mut maker = Maker::new();
        let (name, file) = if place % 2 == 0 { ("a.png", logo()) } else { ("a.svg", svg.into()) };
        maker.drop_art(slot.name, name, &file);
        maker.act(Action::Art(ArtAction::Round));
        assert_eq!(maker.notice(), "", "{}", slot.name);
        assert!(
            maker.previewed["scenery"].as_str().unwrap().contains(&format!("--art-{}", slot.name)),
            "{}",
            slot.name
        );
    }
}

#[test]
fn art_that_only_levels_have_is_shown_in_one() {
    let mut maker = Maker::new();
    maker.drop_art("gate-rim", "logo.png", &logo());
    assert!(maker.previewed_level().blueprint().unwrap().to_string().contains("gate = 300"));
    maker.act(Action::Open(Tab::Look));
    assert_eq!(maker.cue, Some(Cue::Title));
}

#[test]
fn a_palette_has_the_logos_own_colours() {
    let mut maker = Maker::new();
    maker.drop_art("logo", "logo.png", &logo());
    maker.act(Action::Look(LookAction::MatchLogo));
    let colours = &maker.studio.draft().colours;
    assert_eq!((colours["pipe"], colours["highlight"]), (Colour(BLUE), Colour(ORANGE)));
    assert!(maker.previewed["styles"].as_str().unwrap().contains("--highlight:#ff7a1a"));
    assert!(maker.previewed["scenery"].as_str().unwrap().contains("--art-pipe:"));
}

#[test]
fn each_look_is_a_theme_that_opens_as_that_look_again() {
    for look in &LOOKS {
        let (mut maker, mut other) = (Maker::new(), Maker::new());
        maker.act(Action::Look(LookAction::Choose(look.scenery.into())));
        other.drop_file("theme.zip", &maker.download(ZipKind::Theme));
        assert_eq!(
            (&*other.studio.draft().scenery, other.studio.draft().art.len()),
            (look.scenery, 0)
        );
        assert_eq!(other.previewed, maker.previewed);
    }
}

#[test]
fn everything_has_a_name_and_no_name_is_spare() {
    let keys = slots().map(|slot| slot.name).chain(Sound::ALL.map(Sound::name)).chain(SKIES);
    let named = Vec::from_iter(keys.map(name_of).chain([LOOKS[0].name.into()]));
    assert_eq!(named.iter().find(|name| matches!(name, Text::Plain(_))), None);
    let spare = studio_names::ALL.iter().find(|&&key| !named.contains(&key.into()));
    assert_eq!(spare.map(|&key| english(&key.into())), None);
}

fn png(image: RgbaImage) -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn no_picture_makes_the_bird_invisible() {
    let (mut maker, plain) =
        (Maker::new(), |colour| png(RgbaImage::from_pixel(99, 99, image::Rgba(colour))));
    maker.drop_file("blue.png", &plain(opaque(BLUE)));
    for _ in 0..2 {
        assert_eq!(at(&picture(&mut maker, "art/bird.png"), 0.5, 0.5), opaque(BLUE));
        maker.act(Action::Art(ArtAction::Clear));
    }
    maker.drop_file("clear.png", &plain([0; 4]));
    assert!(maker.notice().contains("see-through"));
    maker.drop_art("clouds", "clear.png", &plain([0; 4]));
    assert_eq!(maker.notice(), "");
}

#[test]
fn pipes_stand_out_from_the_sky_whatever_the_logo() {
    for colour in [[255; 3], [0; 3], [255, 240, 60], [190, 255, 220]] {
        let mut maker = Maker::new();
        maker.drop_art(
            "logo",
            "logo.png",
            &png(RgbaImage::from_pixel(99, 99, image::Rgba(opaque(colour)))),
        );
        maker.act(Action::Look(LookAction::MatchLogo));
        let colours = &maker.studio.draft().colours;
        assert!(colours["pipe"].contrast(colours["day-middle"]) >= 2.0, "{colour:?}");
    }
}
