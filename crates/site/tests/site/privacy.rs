//! A site holds only what its maker could see or hear.

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use resvg::tiny_skia::{Color, Paint, Pixmap, Rect, Transform};
use resvg::usvg::{Options, Resolvers, Tree};
use wingbeat_site::for_publishing;

use super::pictures::*;
use super::*;

const DOT: &str = "<circle cx='20' cy='20' r='9' fill='red'/>";

fn published(path: &str, bytes: &[u8]) -> Vec<u8> {
    for_publishing(vec![File { path: path.into(), bytes: bytes.into() }]).unwrap().remove(0).bytes
}

fn cleaned(svg: &str) -> String {
    String::from_utf8(published("art/a.svg", svg.as_bytes())).unwrap()
}

fn embedded(svg: &str) -> Vec<u8> {
    let data = svg.split_once(";base64,").unwrap().1.split(['"', '\'', ')']).next().unwrap();
    BASE64_STANDARD.decode(data).unwrap()
}

fn data_url(subtype: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("data:image/{subtype};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn drawn(svg: &str) -> Pixmap {
    let tree = Tree::from_str(svg, &Options::default(), &Resolvers::default()).unwrap();
    let mut image =
        Pixmap::new(tree.size().width() as u32 * 2, tree.size().height() as u32 * 2).unwrap();
    resvg::render(&tree, Transform::from_scale(2.0, 2.0), &mut image.as_mut());
    image
}

/// Edges may be smoothed a little differently.
#[track_caller]
fn assert_same_look(svg: &str, name: &str) {
    let (before, after) = (drawn(svg), drawn(&cleaned(svg)));
    assert_eq!((before.width(), before.height()), (after.width(), after.height()), "{name}");
    if before == after {
        return;
    }
    let changed =
        before.data().iter().zip(after.data()).filter(|(old, new)| old.abs_diff(**new) > 70);
    assert_eq!(changed.count(), 0, "{name}");
}

#[test]
fn an_editors_notes_reach_no_file_of_the_site() {
    let site = themed(with_art("bird", fs::read(fixture("private.svg")).unwrap()));
    assert!(site.files().all(|file| !String::from_utf8_lossy(&file.bytes).contains("PRIVATE")));
    assert!(percent_decode_str(art(&site, "bird-mid")).decode_utf8_lossy().contains("#e33"));
}

#[test]
fn what_cannot_be_seen_is_left_out() {
    // 777 marks a shape.
    for content in [
        "<title>PRIVATE</title><desc>PRIVATE</desc><script>PRIVATE</script><?note PRIVATE?>",
        "<g id='PRIVATE' class='PRIVATE' data-name='PRIVATE' aria-label='PRIVATE' by-whom='PRIVATE'>DOT</g>",
        "<a href='https://PRIVATE.test' style='-inkscape-note:PRIVATE'>DOT</a>",
        "<linearGradient id='PRIVATE'><stop/></linearGradient><rect width='5' height='5' fill='url(#PRIVATE)'/>",
        "<style>/*! PRIVATE */@import 'PRIVATE.css';.PRIVATE,#PRIVATE{fill:blue}.gone{r:777px}</style>\
         <rect class='PRIVATE' width='5' height='5'/>",
        "<style>.off{display:none}</style><g class='off'><text y='9'>PRIVATE</text></g>",
        "<g opacity='0'><text y='9'>PRIVATE</text></g><rect width='777' height='9' fill-opacity='0'/>",
        "<text y='9' visibility='hidden'>PRIVATE</text><text y='9' fill='transparent'>PRIVATE</text>",
        "<rect width='777' height='9' fill='none'/><flowRoot><flowPara>PRIVATE</flowPara></flowRoot>",
        "<defs><text id='a'>PRIVATE</text><rect id='b' width='777' height='9'/></defs><use href='#b' x='50'/>",
        "<text x='-90' y='9'>PRIVATE</text><text y='-9'>PRIVATE</text><text x='-2' y='9' text-anchor='end'>PRIVATE</text>",
        "<text font-size='8'><tspan x='2' y='9'>Hi</tspan><tspan x='2' dy='60'>PRIVATE</tspan></text>",
        "<text y='9'>A<tspan fill='none'>PRIVATE</tspan>B<tspan display='none'>PRIVATE</tspan></text>",
        "<text y='20'>Something that runs off the page: PRIVATE</text>",
        "<text x='-200' y='20'>PRIVATE, and then a line that runs onto the page</text>",
        "<text x='30' y='20' text-anchor='end'>PRIVATE, and then its end</text>",
        "<text x='20' y='20' text-anchor='middle'>PRIVATE on each side of the middle of a line that is too long: PRIVATE</text>",
        "<filter id='f'><feGaussianBlur stdDeviation='2'/></filter><text y='9' font-size='6' filter='url(#f)'>PRIVATE</text>",
        "<polygon points='1 30 50 30 777 31 60 32 70 33 50 35 1 35'/>",
        "<polyline points='1 30 50 30 777 31 60 32 70 33 50 35 1 35' fill='none' stroke='blue'/>",
        "<rect width='9' height='9' style='cursor:url(PRIVATE.png),auto'/>",
        "<clipPath id='c'><rect width='9' height='9'/></clipPath><rect x='20' width='777' height='9' clip-path='url(#c)'/>",
        "<mask id='m'><rect width='9' height='9' fill='#fff'/></mask><g mask='url(#m)'><text x='20' y='30'>PRIVATE</text></g>",
        "<text x='2' y='9' font-size='4'>PRIVATE</text><rect width='40' height='20'/>",
        "<path d='M1 1h9v9zM60 1H777v9h-9z'/><path d='M1 30H50L777 31 60 32 70 33 50 35H1z'/>",
        "<linearGradient id='g'><stop/><stop offset='1' stop-color='red'/></linearGradient>\
         <path d='M1 1h9v9zM60 1H777v9h-9z'/><path d='M1 30h9v9zM60 1H99v9h-9z' fill='url(#g)'/>",
        "<filter id='f'><feGaussianBlur/></filter><rect x='777' width='9' height='9' filter='url(#f)'/>",
        "<style>@keyframes k{to{opacity:0}}circle{animation:k 1s}</style><text x='99'>PRIVATE</text>",
        "<foreignObject x='50' width='9' height='9'><p xmlns='http://www.w3.org/1999/xhtml'>PRIVATE</p></foreignObject>",
        "<switch><g requiredFeatures='old'/><text y='9'>PRIVATE</text></switch>",
        "<g>DOT<animateMotion path='M0 0h9' dur='1s'/><text display='none'>PRIVATE</text></g>",
    ] {
        let svg = svg(&(content.replace("DOT", DOT) + DOT));
        let cleaned = cleaned(&svg);
        assert!(!cleaned.contains("PRIVATE") && !cleaned.contains("777"), "{content}\n{cleaned}");
        assert_same_look(&svg, content);
    }
}

#[test]
fn what_a_browser_may_show_stays() {
    for content in [
        "<text x='-20' y='9'>SHOWN</text>",
        "<text x='50' y='9' text-anchor='end'>SHOWN</text>",
        "<text x='-99' y='9'>Then it is <tspan>SHOWN</tspan></text>",
        "<text y='9' font-size='6' style='filter:drop-shadow(0 0 9px red)'>SHOWN</text>",
        "<text y='9' font-size='6' style='filter:blur(.2px)'>SHOWN</text>",
        "<style>@font-face{font-family:a;src:url(data:font/woff2;base64,SHOWN000)}</style><text y='9'>A</text>",
        "<style>.big{font:bold 90px serif}</style><text class='big' x='-250' y='99'>SHOWN</text>",
        "<path id='p' d='M0 20H99'/><text x='-999'><textPath href='#p'>SHOWN</textPath></text>",
        "<text y='9' display='none'>SHOWN<set attributeName='display' to='inline' begin='1s'/></text>",
        "<style>@keyframes k{to{transform:none}}g{animation:k 1s}</style><g transform='translate(99)'><text>SHOWN</text></g>",
        "<style>text{opacity:0}text:last-child{opacity:1}</style><text y='9'>SHOWN</text>",
        "<text y='9' font-size='4'>SHOWN</text><rect width='40' height='40' opacity='.9'/>",
        "<clipPath id='c'><text y='20'>SHOWN</text></clipPath><rect width='40' height='40' clip-path='url(#c)'/>",
        "<marker id='m'><text>SHOWN</text></marker><path d='M1 1h9' fill='none' marker-end='url(#m)'/>",
        "<text y='9' font-size='4'>SHOWN</text><rect width='40' height='40' style='mask:linear-gradient(red,#0000)'/>",
        "<defs><g id='a'><path d='M0 0h9v9'/></g><text id='b'>SHOWN</text></defs>\
         <use href='#a'><animate attributeName='href' values='#a;#b' dur='1s'/></use>",
        "<foreignObject width='40' height='40'><p xmlns='http://www.w3.org/1999/xhtml'>SHOWN</p></foreignObject>",
    ] {
        assert!(cleaned(&svg(content)).contains("SHOWN"), "{content}\n{}", cleaned(&svg(content)));
    }
}

#[test]
fn all_our_own_art_keeps_its_look() {
    let mut folders = vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("../../themes")];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if path.extension().is_some_and(|ending| ending == "svg") {
                assert_same_look(&fs::read_to_string(&path).unwrap(), &path.display().to_string());
            }
        }
    }
}

#[test]
fn a_crop_takes_the_rest_off_an_embedded_drawing() {
    let inner =
        svg(&format!("<!-- PRIVATE -->{DOT}<text x='1' y='2' font-size='1.5'>PRIVATE</text>"));
    let image = format!("<image width='40' height='40' href='{}'/>", data_url("svg+xml", inner));
    let round = svg(&format!(
        "<clipPath id='c'><circle cx='20' cy='20' r='18'/></clipPath><g clip-path='url(#c)'>{image}</g>"
    ));
    let zoomed = svg(&format!("<g transform='matrix(2 0 0 2 -20 -20)'>{image}</g>"));
    for crop in [round, zoomed] {
        let inner = String::from_utf8(embedded(&cleaned(&crop))).unwrap();
        assert!(!inner.contains("PRIVATE") && inner.contains("red"), "{inner}");
        assert_same_look(&crop, &inner);
    }
}

#[test]
fn an_embedded_photo_loses_its_metadata_and_its_unseen_part() {
    let jpeg = data_url("jpeg", fs::read(fixture("photos/turned.jpg")).unwrap());
    let photo = embedded(&cleaned(&svg(&format!("<image width='40' height='40' href='{jpeg}'/>"))));
    assert!(!String::from_utf8_lossy(&photo).contains("Secret camera"));

    let (mut picture, mut green) = (Pixmap::new(80, 40).unwrap(), Paint::default());
    picture.fill(Color::BLACK);
    green.set_color_rgba8(0, 255, 0, 255);
    picture.fill_rect(
        Rect::from_xywh(50.0, 10.0, 20.0, 20.0).unwrap(),
        &green,
        <_>::default(),
        None,
    );
    let image = format!("<image href='{}'/>", data_url("png", picture.encode_png().unwrap()));
    for (content, is_green_seen) in [
        ("IMAGE", false),
        ("<g transform='scale(.5)'>IMAGE</g>", true),
        (
            "<g transform='scale(.5)'>IMAGE</g><rect x='22' y='2' width='16' height='16' fill='red'/>",
            false,
        ),
        (
            "<pattern id='p' width='1' height='1'>IMAGE</pattern><rect width='40' height='40' fill='url(#p)'/>",
            false,
        ),
    ] {
        let svg = svg(&content.replace("IMAGE", &image));
        let picture = Pixmap::decode_png(&embedded(&cleaned(&svg))).unwrap();
        assert_eq!(picture.pixels().iter().any(|it| it.green() > 0), is_green_seen, "{content}");
        assert_same_look(&svg, content);
    }
}

#[test]
fn a_photo_in_a_style_loses_its_metadata() {
    let jpeg = fs::read(fixture("photos/turned.jpg")).unwrap();
    let style = format!("mask-image:url({})", data_url("jpeg", jpeg));
    for content in [
        format!("<rect width='9' height='9' style='{style}'/>"),
        format!("<style>circle{{{style}}}</style>{DOT}"),
    ] {
        let photo = embedded(&cleaned(&svg(&content)));
        assert!(image::load_from_memory(&photo).is_ok());
        assert!(!String::from_utf8_lossy(&photo).contains("Secret camera"));
    }
}

#[test]
fn nobody_can_take_a_blur_off_what_it_hides() {
    let bars = (0..20).map(|bar| format!("<path d='M{} 10.777h.5v20h-.5z'/>", 10 + bar));
    let filter = "<filter id='f'><feGaussianBlur stdDeviation='2'/></filter>";
    let blurred = svg(&format!("{filter}<g filter='url(#f)'>{}</g>", String::from_iter(bars)));
    let inside =
        format!("<image width='40' height='40' href='{}'/>", data_url("svg+xml", &blurred));
    for svg in [blurred.clone(), svg(&inside)] {
        let in_game = pixels(&own_art("bird", &svg));
        let alphas = (92..124).map(|x| in_game.pixel(x, 80).unwrap().alpha());
        assert!(alphas.into_iter().all(|alpha| (100..150).contains(&alpha)));
        assert!(own_art("bird", &svg).starts_with("data:image/png"));
        assert!(Pixmap::decode_png(&embedded(&cleaned(&svg))).is_ok());
        assert!(!cleaned(&svg).contains("<path") && !cleaned(&svg).contains("<filter"));
        assert_same_look(&svg, &svg);
    }
    // Pixels would stop an animation, and shadows hide nothing.
    let moving = blurred.replace("</g>", "<animateMotion path='M0 0h9' dur='1s'/></g>");
    let shadow = svg(&format!("{filter}<g filter='url(#f)'>{DOT}</g>"));
    let over_shadow = blurred.replace("feGaussianBlur", "feDropShadow");
    assert!([moving, shadow, over_shadow].iter().all(|svg| cleaned(svg).contains("<filter")));
}

fn tagged_sounds() -> impl Iterator<Item = (String, Vec<u8>)> {
    let files = fs::read_dir(fixture("tagged")).unwrap().map(Result::unwrap);
    files.map(|file| {
        (format!("sounds/{}", file.file_name().display()), fs::read(file.path()).unwrap())
    })
}

/// `e2e/themes.spec.js` checks that they still sound the same.
#[test]
fn a_sound_loses_its_tags_cover_and_video() {
    let is_private = |bytes: &[u8]| String::from_utf8_lossy(bytes).contains("PRIVATE");
    for (path, bytes) in tagged_sounds() {
        let sound = wingbeat_site::Recording::new(&path, bytes.clone(), "").unwrap();
        assert!(
            is_private(&bytes) && !is_private(&sound.bytes) && sound.warning.is_none(),
            "{path}"
        );
        assert!(published(&path, &bytes) == sound.bytes, "{path}");
        assert!(published(&path, &sound.bytes) == sound.bytes, "{path}, cleaned twice");
    }
}

#[test]
fn no_damage_to_a_sound_causes_a_panic() {
    let adpcm =
        ("sounds/a.wav".into(), fs::read(fixture("adpcm-wav/flap.wav")).unwrap()[..600].into());
    for (path, bytes) in tagged_sounds().chain([adpcm]) {
        let mut refusals = 0;
        let places = (0..bytes.len() - 1).filter(|&at| at < 62 || at % 23 == 0);
        for (at, value) in places.flat_map(|at| [0, 1, 0x7f, 0xff].map(|value| (at, value))) {
            let mut damaged = bytes.clone();
            damaged[at..][..2].fill(value);
            damaged.truncate(if value == 1 { at } else { usize::MAX });
            refusals += usize::from(published(&path, &damaged).is_empty());
        }
        assert!(refusals > 0, "{path}");
    }
}

#[test]
fn a_sound_that_is_turned_off_is_not_published() {
    let (toml, mp3) = (
        "volumes.flap = 0.0\nsounds.flap = ['sounds/a.mp3']",
        fs::read(fixture("tagged/a.mp3")).unwrap(),
    );
    assert!(
        themed(theme(toml, &[("sounds/a.mp3", &mp3)]))
            .files()
            .all(|file| !file.path.ends_with(".mp3"))
    );
    let files = [("theme.toml", toml.into()), ("sounds/a.mp3", mp3)]
        .map(|(path, bytes)| File { path: path.into(), bytes });
    let [settings] = &for_publishing(files.into()).unwrap()[..] else {
        panic!("the sound is there")
    };
    assert!(!String::from_utf8_lossy(&settings.bytes).contains("mp3"));
}
