use super::*;

#[test]
fn version_1_is_read_and_the_rest_comes_from_the_default() {
    let site = of_version_1();
    let (sounds, defaults) = (&config(site)["sounds"], built_in());
    for variable in ["--accent:#ff6347;", "--dawn-top:#112233;", "--dawn-middle:#f3bfc6;"] {
        assert!(page(site).contains(variable), "{variable}");
    }
    assert_eq!(art(site, "pipe"), art(defaults, "pipe"));
    assert_eq!(sounds["flap"]["volume"], 0.25);
    assert_eq!(sounds["music"]["volume"], 0.0);
    assert_eq!(sounds["hit"], config(defaults)["sounds"]["hit"]);
    for (index, name) in ["flap.ogg", "flap.mp3"].into_iter().enumerate() {
        let served = file(site, sounds["flap"]["files"][index].as_str().unwrap());
        let bytes = fs::read(fixture("theme-v1/sounds").join(name)).unwrap();
        assert!(served.bytes == wingbeat_site::Recording::new(name, bytes, "").unwrap().bytes);
    }
}

#[test]
fn an_empty_theme_is_the_built_in_one() {
    assert!(themed(theme("", &[])).files().eq(built_in().files()));
}

#[test]
fn a_theme_may_be_named_by_its_file() {
    assert_eq!(config(&themed(fixture("theme-v1/theme.toml")))["title"], "Flügel 飞");
}

#[test]
fn files_as_people_save_them_give_the_same_site() {
    let clean = "title = \"Flügel\"\n[colours]\nink = \"#00f\"\n[art]\nbird = \"art/bird.svg\"\n";
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let site = |toml: &[u8]| themed(theme(toml, &[("art/bird.svg", DISC.as_bytes())]));
    let expected = site(clean.as_bytes());
    for variant in [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into_bytes(),
        clean.replace("\"art/bird.svg\"", r"'art\bird.svg'").into(),
        clean.replace("art/", r".\\art\\").into(),
        clean.replace('ü', "u\u{308}").into(),
        clean.replace("colours", "colors").replace("#00f", "0000FF").into(),
    ] {
        assert!(site(&variant).files().eq(expected.files()), "{}", variant.escape_ascii());
    }
}

#[test]
fn each_mistake_names_the_file_the_key_and_the_cause() {
    for (toml, parts) in [
        ("titel = 'x'", ["titel", "the keys here are version, title"]),
        ("id = 'my game'", ["id", "digits and dashes"]),
        ("address = 'ftp://a.test'", ["address", "http or https"]),
        ("title = 3", ["title", "text"]),
        ("title = ' '", ["title", "1 to 60"]),
        (r#"title = "a\nb""#, ["title", "one line"]),
        ("title = “x”", ["line 1", "straight quotes"]),
        ("title\u{a0}= 'x'", ["line 1", "no-break"]),
        ("version = 4\nart.hat = 'x'", ["version", "newer Wingbeat"]),
        ("art = 'x'", ["art", "[art]"]),
        ("art.brid = 'x'", ["art.brid", "bird, bird-up"]),
        ("art.bird = 'gone.png'", ["art.bird: \"gone.png\"", "no such file"]),
        ("art.bird = '.'", ["art.bird", "not a file"]),
        (r#"art.bird = "art\bird.png""#, ["art.bird", "backslash"]),
        (r#"art.pipe = "art\pipe.png""#, ["line 1", "backslash"]),
        ("art.bird = '../bird.svg'", ["art.bird", "leaves the theme's folder"]),
        (r"art.bird = '..\bird.svg'", ["art.bird", "leaves the theme's folder"]),
        ("art.bird = '/bird.svg'", ["art.bird", "leaves the theme's folder"]),
        (r"art.bird = 'C:\Users\me\bird.svg'", ["art.bird", "leaves the theme's folder"]),
        ("colours.ink = #fff", ["line 1", "double quotes"]),
        ("colours.ink = 'red;}body{display:none'", ["colours.ink", "not a colour"]),
        ("colours.ink = 'url(x.png)'", ["colours.ink", "not a colour"]),
        ("colours.ink = 'var(--paper)'", ["colours.ink", "not a colour"]),
        ("colours.ink = '#0008'", ["colours.ink", "solid"]),
        ("skies.noon.top = 'red'", ["skies.noon.top", "dawn, day"]),
        ("skies.day = 'red'", ["skies.day", "horizon ="]),
        ("volumes.flap = 1.01", ["volumes.flap", "0 to 1"]),
        ("volumes.flap = -1", ["volumes.flap", "0 to 1"]),
        ("volumes.flap = nan", ["volumes.flap", "0 to 1"]),
        ("volumes.flap = 0,5", ["line 1", "0.5"]),
        ("volumes.flap = 60%", ["line 1", "%"]),
        ("volumes.flap = 60", ["volumes.flap", "0 to 1, not 60"]),
        ("ruleset = 'clasic'", ["ruleset", "breeze"]),
        ("volumes.jump = 1", ["volumes.jump", "flap, point"]),
        ("sounds.flap = ['gone.ogg']", ["sounds.flap: \"gone.ogg\"", "no such file"]),
        ("sounds.flap = 'theme.toml'", ["sounds.flap", "ogg"]),
        ("sounds.flap = ['a', 'b', 'c', 'd', 'e']", ["sounds.flap", "4 files"]),
    ] {
        assert_refused(&theme(toml, &[]), &parts);
    }
}

#[test]
fn text_in_a_legacy_encoding_is_refused() {
    assert_refused(&theme(b"title = 'Fl\xfcgel'", &[]), &["UTF-8"]);
}

#[test]
fn notepads_hidden_ending_is_pointed_out() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("theme.toml.txt"), "").unwrap();
    assert_refused(&folder, &["theme.toml.txt"]);
}

#[test]
fn oversized_and_overnested_files_are_refused() {
    let folder = theme("sounds.music = 'long.wav'", &[]);
    fs::File::create(folder.path().join("long.wav")).unwrap().set_len((16 << 20) + 1).unwrap();
    assert_refused(&folder, &["sounds.music", "long.wav", "too large"]);
    assert_refused(&theme("#".repeat(70_000), &[]), &["too large"]);
    assert_refused(&theme(format!("title = {}", "[".repeat(60_000)), &[]), &["recurs"]);
}

#[cfg(unix)]
#[test]
fn a_link_may_not_lead_out_of_the_folder() {
    use std::os::unix::fs::symlink;
    let folder = theme("art.bird = 'inside.svg'", &[("bird.svg", DISC.as_bytes())]);
    symlink("bird.svg", folder.path().join("inside.svg")).unwrap();
    assert!(Theme::load(folder.path()).is_ok());

    let folder = theme("art.bird = 'art/bird.svg'", &[]);
    symlink(fixture("theme-v1/art"), folder.path().join("art")).unwrap();
    assert_refused(&folder, &["art.bird", "leaves the theme's folder"]);
}
