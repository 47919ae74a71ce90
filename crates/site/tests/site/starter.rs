use wingbeat_sound::{SAMPLE_RATE, Sound, render};

use super::*;

fn starter() -> TempDir {
    let folder = TempDir::new().unwrap();
    Theme::write_starter(folder.path()).unwrap();
    folder
}

#[test]
fn the_starter_gives_the_built_in_site_under_an_id_of_its_own() {
    let [first, second] = [(); 2].map(|()| Theme::load(starter().path()).unwrap());
    assert_ne!(first.id(), second.id());
    let expected = themed(theme(format!("id = '{}'", first.id().unwrap()), &[]));
    assert!(Site::build(&first, &GAME).unwrap().files().eq(expected.files()));
}

#[test]
fn only_a_changed_sound_is_downloaded() {
    let folder = starter();
    let sounds = folder.path().join("sounds");
    fs::copy(sounds.join("hit.wav"), sounds.join("flap.wav")).unwrap();
    let site = themed(&folder);
    let flap = file(&site, config(&site)["sounds"]["flap"]["files"][0].as_str().unwrap());
    assert!(flap.bytes == fs::read(sounds.join("hit.wav")).unwrap());
    assert_eq!(site.files().filter(|file| file.path.ends_with(".wav")).count(), 1);
}

#[test]
fn the_starter_has_each_sound_as_a_wav() {
    let folder = starter();
    for sound in Sound::ALL {
        let path = folder.path().join(format!("sounds/{}.wav", sound.name()));
        let wav = hound::WavReader::open(path).unwrap();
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
    let theme = Theme::load(folder.path()).unwrap();
    let [mid, up] = ["bird-mid", "bird-up"].map(|pose| pictures::art_of(&theme, pose));
    assert!(mid.contains("%2300f"));
    assert_eq!(up, mid);
}

#[test]
fn a_folder_in_use_is_left_alone() {
    let folder = theme("title = 'Mine'", &[]);
    let error = Theme::write_starter(folder.path()).unwrap_err();
    assert!(error.to_string().contains("already holds files"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(config(&themed(&folder))["title"], "Mine");
}
