//! A theme as a zip.

use super::*;
use std::io::{Cursor, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const TOML: &[u8] = "title = 'Zipped'\nart.bird = 'art/Vögel.svg'".as_bytes();

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in entries {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// For what a zip's writer would not write.
fn patched(mut zip: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    while let Some(place) = zip.windows(old.len()).position(|part| part == old) {
        zip[place..][..new.len()].copy_from_slice(new);
    }
    zip
}

fn load(zip: &[u8]) -> Result<Theme, String> {
    let folder = theme("", &[("My Game.ZIP", zip)]);
    Theme::load(&folder.path().join("My Game.ZIP")).map_err(|error| format!("{error:#}"))
}

#[test]
fn zips_as_windows_and_macos_make_them_give_the_site_of_the_folder() {
    let bird = DISC.as_bytes();
    let expected = themed(theme(TOML, &[("art/Vögel.svg", bird)]));
    let plain = zipped(&[("theme.toml", TOML), ("art/Vögel.svg", bird)]);
    let of_finder = zipped(&[
        ("My Game/", b""),
        ("__MACOSX/My Game/._theme.toml", b"\0\x05\x16\x07"),
        ("My Game/.DS_Store", b"\0"),
        ("My Game/theme.toml", TOML),
        ("My Game/art/Vo\u{308}gel.svg", bird),
    ]);
    let of_windows = zipped(&[("game\\Theme.toml", TOML), ("game\\Art\\V#GEL.SVG", bird)]);
    let of_studio = zipped(&[("site/index.html", b""), ("site/theme.zip", &plain)]);
    for (place, zip) in
        [plain, of_finder, patched(of_windows, b"V#GEL", b"V\x99GEL"), of_studio].iter().enumerate()
    {
        let site = Site::build(&load(zip).unwrap(), &GAME).unwrap();
        assert!(site.files().eq(expected.files()), "{place}");
    }
}

#[test]
fn names_in_any_code_page_of_windows_are_found() {
    for (name, raw) in [
        ("表ソ鳥", &b"\x95\x5c\x83\x5c\x92\xb9"[..]),
        ("小鸟", b"\xd0\xa1\xc4\xf1"),
        ("小鳥", b"\xa4\x70\xb3\xbe"),
        ("참새", b"\xc2\xfc\xbb\xf5"),
        ("птица", b"\xaf\xe2\xa8\xe6\xa0"),
        ("łabędź", b"\x88ab\xa9d\xab"),
        ("pavão", b"pav\xc6o"),
        ("kuşum", b"ku\x9fum"),
        ("πουλί", b"\xa7\xa6\xac\xa2\xe5"),
    ] {
        let (toml, mark) = (format!("art.bird = '{name}.svg'"), "#".repeat(raw.len()));
        let (settings, bird) = (format!("{mark}/theme.toml"), format!("{mark}/{mark}.svg"));
        let zip = zipped(&[(&settings, toml.as_bytes()), (&bird, DISC.as_bytes())]);
        let theme = load(&patched(zip, mark.as_bytes(), raw)).unwrap_or_else(|it| panic!("{it}"));
        assert!(pictures::art_of(&theme, "bird-mid").contains("%2300f"), "{name}");
    }
}

#[test]
fn a_bad_zip_is_refused_with_its_name_and_the_cause() {
    let whole = zipped(&[("theme.toml", b"")]);
    let names = Vec::from_iter((0..1001).map(|number| number.to_string()));
    let many = Vec::from_iter(names.iter().map(|name| (&**name, &b""[..])));
    let claims_2_gib =
        patched(zipped(&[("theme.toml", &[b' '; 0x1234])]), b"\x34\x12\0\0", b"\0\0\0\x7f");
    for (zip, cause) in [
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        (vec![0; (64 << 20) + 1], "64 MiB"),
        (zipped(&[("bird.svg", b"")]), "no theme.toml"),
        (zipped(&[("a/theme.toml", b""), ("b/theme.toml", b"")]), "2 themes"),
        (zipped(&[("theme.toml", b""), ("../bird.svg", b"")]), "outside"),
        (zipped(&[("theme.toml", b""), ("/etc/bird.svg", b"")]), "outside"),
        (zipped(&[(&"a".repeat(256), b"")]), "longer than 255"),
        (zipped(&many), "the limit is 1000"),
        (claims_2_gib, "128 MiB"),
        (zipped(&[("theme.toml", TOML)]), "art.bird"),
    ] {
        let message = load(&zip).err().expect(cause);
        assert!(message.contains("My Game.ZIP") && message.contains(cause), "{cause}: {message}");
    }
}
