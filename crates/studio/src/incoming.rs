//! Decides what each file that is chosen, dropped or pasted is for.

use crate::names::hyphenated;
use crate::notices::Notice;
use crate::tab::Tab;
use wingbeat_draft::{Draft, Job};
use wingbeat_scene::art::{BIRD, LOGO, slots};
use wingbeat_shell::words::studio;
use wingbeat_sound::Sound;

/// No theme may be larger, and a phone shouldn't try to read a film.
const MOST_MEBIBYTES: u32 = 64;
/// Systems disagree on the media types of these.
const SOUND_ENDINGS: [&str; 4] = [".mp3", ".ogg", ".wav", ".m4a"];

/// A file, whose bytes stay with the page.
pub struct IncomingFile {
    /// What the page knows it by.
    pub number: usize,
    pub name: String,
    /// As the browser guesses it from the name, such as `audio/ogg`.
    pub media_type: String,
    pub bytes: u64,
}

/// What the maker has open.
pub struct Target<'a> {
    pub draft: &'a Draft,
    pub tab: Tab,
    pub slot: &'static str,
    pub sound: &'static str,
}

#[derive(Default)]
pub struct Plan {
    /// Each with the number of its file.
    pub jobs: Vec<(Job, usize)>,
    pub refusals: Vec<Notice>,
}

/// A file's kind decides what it is for, so that it can be dropped anywhere.
pub fn plan(files: Vec<IncomingFile>, Target { draft, tab, slot, sound }: Target) -> Plan {
    let (mut plan, is_single) = (Plan::default(), files.len() == 1);
    let [mut zips, mut levels, mut pictures, mut sounds] = [const { Vec::new() }; 4];
    for file in files {
        if file.bytes > u64::from(MOST_MEBIBYTES) << 20 {
            let refusal = studio::TOO_LARGE.with("name", file.name).with("most", MOST_MEBIBYTES);
            plan.refusals.push(refusal.into());
            continue;
        }
        let is_named = |ending: &str| file.name.to_lowercase().contains(ending);
        let group = match (file.media_type.split('/').next(), tab) {
            (Some("image"), _) => &mut pictures,
            _ if is_named(".zip") => &mut zips,
            _ if is_named(".toml") => &mut levels,
            _ if SOUND_ENDINGS.into_iter().any(is_named) => &mut sounds,
            (Some("audio"), _) | (_, Tab::Sounds) => &mut sounds,
            (_, Tab::Courses | Tab::Download) => &mut levels,
            _ => &mut pictures,
        };
        group.push(file);
    }
    // A zip replaces the draft, so the files beside it must come after it.
    plan.jobs.extend(zips.into_iter().chain(levels).map(|it| (Job::Open(it.name), it.number)));

    // A file on its own goes where the maker is, whatever it is called.
    let by_name = |keys: Vec<&'static str>| if is_single { Vec::new() } else { keys };
    let empty = [BIRD.name, LOGO.name].into_iter().filter(|name| !draft.art.contains_key(*name));
    let slots = by_name(slots().map(|slot| slot.name).collect());
    plan.place(pictures, &slots, [slot].into_iter().chain(empty).collect(), Job::TakePicture);
    plan.place(sounds, &by_name(Sound::ALL.map(Sound::name).into()), vec![sound], Job::TakeSound);
    plan
}

impl Plan {
    /// A file goes to the one of `keys` that it is named after, or else to the next of `spare`. No
    /// file replaces another that came with it.
    fn place(
        &mut self,
        files: Vec<IncomingFile>,
        keys: &[&'static str],
        spare: Vec<&'static str>,
        job: fn(String, String) -> Job,
    ) {
        let mut files = Vec::from_iter(files.into_iter().map(|it| (key_in(&it.name, keys), it)));
        files.sort_by_key(|(key, _)| key.is_none());
        let mut taken = Vec::new();
        for (named, IncomingFile { name, number, .. }) in files {
            let choices = if named.is_some() { named.as_slice() } else { &spare };
            match choices.iter().find(|key| !taken.contains(*key)) {
                Some(&key) => {
                    taken.push(key);
                    self.jobs.push((job(name, key.into()), number));
                }
                None => self.refusals.push(studio::NO_PLACE.with("name", name).into()),
            }
        }
    }
}

/// The longest key whose words are in the name, as `pipe-rim` is in `My Pipe_Rim 2.png`.
fn key_in(name: &str, keys: &[&'static str]) -> Option<&'static str> {
    let words = |text| format!("-{}-", hyphenated(text));
    keys.iter().copied().filter(|key| words(name).contains(&words(key))).max_by_key(|key| key.len())
}
