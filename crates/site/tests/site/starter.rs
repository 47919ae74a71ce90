use wingbeat_sound::{SAMPLE_RATE, Sound, render};

use super::*;

fn starter() -> TempDir {
    let folder = TempDir::new().unwrap();
    Theme::write_starter(folder.path()).unwrap();
    folder
}

#[test]
fn the_starter_is_the_built_in_theme_with_its_sounds_as_files() {
    let (site, defaults) = (themed(starter()), built_in());
    let style =
        |site| page(site).split(['<', '>']).find(|text| text.starts_with(":root{--")).unwrap();
    assert!(style(&site) == style(&defaults));
    for sound in Sound::ALL {
        let entry = &config(&site)["sounds"][sound.name()];
        assert_eq!(entry["volume"], sound.default_volume());
        let bytes = &*file(&site, entry["files"][0].as_str().unwrap()).bytes;
        let wav = hound::WavReader::new(bytes).unwrap();
        let expected = render(sound);
        assert_eq!((wav.spec().sample_rate, wav.len() as usize), (SAMPLE_RATE, expected.len()));
        let mut samples =
            wav.into_samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32767.0);
        assert!(expected.iter().all(|sample| (sample - samples.next().unwrap()).abs() < 1e-4));
    }
}

#[test]
fn replacing_one_pose_of_the_starter_replaces_the_bird() {
    let folder = starter();
    fs::write(folder.path().join("art/bird-mid.svg"), DISC).unwrap();
    let site = themed(&folder);
    assert!(art(&site, "bird-mid").contains("%2300f"));
    assert_eq!(art(&site, "bird-up"), art(&site, "bird-mid"));
}

#[test]
fn a_folder_in_use_is_left_alone() {
    let folder = theme("title = 'Mine'", &[]);
    let error = Theme::write_starter(folder.path()).unwrap_err();
    assert!(error.to_string().contains("already holds files"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(config(&themed(&folder))["title"], "Mine");
}
