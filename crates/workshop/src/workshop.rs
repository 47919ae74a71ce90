//! One job at a time.

use crate::crop::Cropper;
use crate::file_store::{FileStore, error_about};
use crate::theme_files::ThemeFiles;
use crate::{autopilot, open, picture};
use anyhow::{Context, Result, ensure};
use serde_json::json;
use wingbeat_draft::{Draft, ErrorKind, Job, JobError, Outcome, Upload, ZipKind};
use wingbeat_scene::art::slot;
use wingbeat_site::{
    Bundle, File, MAX_SOUND_BYTES, Memo, Module, Outfit, Program, Recording, Site, THEME_IN_SITE,
    Theme, built_in_wav, zip,
};
use wingbeat_sound::Sound;

/// With the files of a draft, and what it has worked out so far.
#[derive(Default)]
pub struct Workshop {
    store: FileStore,
    cropper: Cropper,
    memo: Memo,
    /// The bindings and the module of the starter, and then those of the whole game.
    pub game: Vec<Vec<u8>>,
    /// What the last job has made for the page.
    pub outputs: Vec<File>,
}

impl Workshop {
    /// Gives it back a file that it has made before.
    pub fn restore(&mut self, id: String, bytes: Vec<u8>) {
        self.store.0.insert(id, bytes);
    }

    /// The files that it has, with their ids.
    pub fn files(&self) -> impl Iterator<Item = (&String, &Vec<u8>)> {
        self.store.0.iter()
    }

    /// `file` is the one that comes with the job, if any does.
    pub fn work(&mut self, job: &Job, file: Vec<u8>) -> Result<Outcome, JobError> {
        self.outputs.clear();
        match job {
            Job::TakePicture(name, place) => {
                picture::take(name, &file, slot(place), &mut self.store)
                    .map(Outcome::Picture)
                    .map_err(error_about(ErrorKind::Picture, name))
            }
            Job::TakeSound(name, _) => self
                .take_sound(name, file)
                .map(Outcome::Sound)
                .map_err(error_about(ErrorKind::Sound, name)),
            Job::Open(name) if file.starts_with(b"PK") || name.to_lowercase().ends_with(".zip") => {
                let draft = open::theme(&file, &mut self.store, &mut self.memo);
                Ok(Outcome::Theme(draft.map_err(error_about(ErrorKind::Zip, name))?.into()))
            }
            Job::Open(name) => open::course(name.split('.').next().unwrap_or(name), &file)
                .map(Outcome::Course)
                .map_err(error_about(ErrorKind::LevelFile, name)),
            Job::Check(blueprint) => {
                let level = blueprint
                    .build()
                    .map_err(|error| error_about(ErrorKind::Course, "")(error.into()))?;
                Ok(Outcome::Checked(autopilot::check(&level)))
            }
            Job::Hear(name, file) => self.hear(name, file.as_ref()).map(|()| Outcome::Output),
            Job::BuildPreview(draft) => {
                let (files, error) = self.theme_files(draft);
                self.build_preview(files)
                    .map_err(error_about(ErrorKind::Theme, ""))
                    .map(|()| Outcome::Preview(error))
            }
            Job::Pack(draft, kind) => match self.theme_files(draft) {
                (_, Some(error)) => Err(error),
                (files, None) => self
                    .pack(files, *kind)
                    .map_err(error_about(ErrorKind::Theme, ""))
                    .map(|()| Outcome::Output),
            },
        }
    }

    fn take_sound(&mut self, name: &str, bytes: Vec<u8>) -> Result<Upload> {
        ensure!(bytes.len() as u64 <= MAX_SOUND_BYTES, "it is over {} MiB", MAX_SOUND_BYTES >> 20);
        let Recording { extension, bytes, warning } = Recording::new(name, bytes, "")?;
        ensure!(warning.is_none(), "{}", warning.unwrap_or_default().trim_start_matches(": "));
        Ok(self.store.put(name, extension, bytes))
    }

    fn hear(&mut self, name: &str, file: Option<&Upload>) -> Result<(), JobError> {
        let bytes = match file {
            Some(file) => self.store.get(file)?.into(),
            None => {
                let sound = Sound::ALL.into_iter().find(|sound| sound.name() == name);
                sound
                    .context("there is no such sound")
                    .and_then(built_in_wav)
                    .map_err(error_about(ErrorKind::Sound, name))?
            }
        };
        self.outputs.push(File { path: name.into(), bytes });
        Ok(())
    }

    /// With the first thing that had to be left out.
    fn theme_files(&mut self, draft: &Draft) -> (Vec<File>, Option<JobError>) {
        let theme = ThemeFiles::of(draft, &self.store, &mut self.cropper, &mut self.memo);
        let error = theme.errors.first().cloned();
        (theme.into_files(), error)
    }

    /// Hands out the outfit as JSON, and then the sounds that it names.
    fn build_preview(&mut self, files: Vec<File>) -> Result<()> {
        let theme = Theme::from_bundle(&Bundle::new(files), &mut self.memo)?;
        let Outfit { scenery, styles, words, config, sounds } = theme.outfit()?;
        let outfit =
            json!({ "scenery": scenery, "styles": styles, "words": words, "config": config });
        self.outputs.push(File { path: "outfit.json".into(), bytes: outfit.to_string().into() });
        self.outputs.extend(sounds);
        Ok(())
    }

    fn pack(&mut self, files: Vec<File>, kind: ZipKind) -> Result<()> {
        let mut packed = File { path: THEME_IN_SITE.into(), bytes: zip(&files)? };
        // Read as it will be again, which also holds it to the limits of a zip.
        let theme = Theme::from_bundle(&Bundle::unzip("", &packed.bytes)?, &mut self.memo)?;
        if kind == ZipKind::Site {
            let module = |first: usize| {
                let [js, wasm] = self
                    .game
                    .get(first..)
                    .and_then(<[_]>::first_chunk)
                    .context("the game is missing")?;
                anyhow::Ok(Module { js: str::from_utf8(js)?, wasm })
            };
            let (starter, whole) = (module(0)?, module(2)?);
            let site = Site::build(
                &theme,
                &Program { starter, whole, host: None, studio: None, address: None },
            )?;
            packed.bytes = zip(site.files().chain([&packed]))?;
        }
        self.outputs.push(packed);
        Ok(())
    }
}
