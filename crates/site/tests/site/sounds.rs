use super::*;

fn served_flap(site: &Site) -> &File {
    file(site, config(site)["sounds"]["flap"]["files"][0].as_str().unwrap())
}

#[test]
fn compressed_samples_are_served_as_plain_ones() {
    assert!(Theme::load(&fixture("adpcm-wav")).unwrap().warnings().is_empty());
    let site = themed(fixture("adpcm-wav"));
    let wav = hound::WavReader::new(&served_flap(&site).bytes[..]).unwrap();
    assert_eq!((wav.spec().sample_rate, wav.spec().bits_per_sample), (22_050, 16));
    // The file's last block is padded.
    assert!((11_025..11_025 + 505).contains(&wav.len()), "{}", wav.len());
    let loudest = wav.into_samples::<i16>().map(Result::unwrap).max().unwrap();
    assert!(loudest > 4_000, "{loudest}");
}

#[test]
fn a_file_that_browsers_may_not_play_gets_a_warning_and_is_served_only_if_it_is_a_sound() {
    assert!(Theme::load(&fixture("theme-v1")).unwrap().warnings().is_empty());
    let ogg = fs::read(fixture("theme-v1/sounds/flap.ogg")).unwrap();
    let mut gsm = fs::read(fixture("adpcm-wav/flap.wav")).unwrap();
    gsm[20] = 0x31;
    let alac = [&fs::read(fixture("tagged/a.m4a")).unwrap()[..], b"\0\0\0\x24alac"].concat();
    for (bytes, cause, files) in [
        (&b""[..], "empty", 0),
        (b"text", "doesn't start like any sound", 0),
        (&ogg[..100], "cut short", 0),
        (b"MThd\0\0\0\x06", "format is MID", 0),
        (&gsm, "codec", 1),
        (&alac, "Apple Lossless", 1),
    ] {
        let folder = theme("sounds.flap = 'a.ogg'", &[("a.ogg", bytes)]);
        let warning = Theme::load(folder.path()).unwrap().warnings().concat();
        assert!(warning.contains("sounds.flap: \"a.ogg\"") && warning.contains(cause), "{warning}");
        let served = &theme_config(&folder)["sounds"]["flap"]["files"];
        assert_eq!(served.as_array().unwrap().len(), files, "{cause}");
    }
}
