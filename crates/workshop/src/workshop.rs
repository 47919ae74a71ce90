//! One job at a time.

use crate::backup::Backup;
use crate::crop::Cropper;
use crate::file_store::{FileStore, error_about};
use crate::theme_files::ThemeFiles;
use crate::{autopilot, open, picture};
use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use wingbeat_draft::{Draft, ErrorKind, Job, JobError, Outcome, Upload, ZipKind};
use wingbeat_scene::art::slot;
use wingbeat_site::{
    Bundle, File, MAX_SOUND_BYTES, Memo, Module, Overrides, Program, Recording, Site,
    THEME_IN_SITE, Theme, built_in_wav, for_publishing, zip,
};
use wingbeat_sound::Sound;

/// With the files of a draft, and what it has worked out so far.
#[derive(Default)]
pub struct Workshop {
    store: FileStore,
    cropper: Cropper,
    memo: Memo,
    /// The starter's script, the client's bindings and module, and their licences.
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
            Job::Check(blueprint) => autopilot::check(blueprint)
                .map(Outcome::Checked)
                .map_err(error_about(ErrorKind::Course, "")),
            Job::CountFewestFlaps(blueprint) => autopilot::fewest_flaps(blueprint)
                .map(Outcome::FewestFlaps)
                .map_err(error_about(ErrorKind::Course, "")),
            Job::Hear(name, file) => self.hear(name, file.as_ref()).map(|()| Outcome::Playable),
            Job::BuildPreview(draft) => {
                let theme = self.theme_files(draft).without_identity();
                let left_out = theme.errors.clone();
                self.build_preview(theme).map_err(error_about(ErrorKind::Theme, ""))?;
                Ok(Outcome::Preview(left_out))
            }
            Job::Pack(draft, kind) => {
                let theme = self.theme_files(draft);
                let left_out = theme.errors.first().cloned();
                // Unfinished work must not be published, and is what a backup is for.
                let zip = match (kind, left_out.clone()) {
                    (ZipKind::Site, Some(error)) => return Err(error),
                    (ZipKind::Site, None) => self.pack_site(theme),
                    (ZipKind::Theme, _) => self.pack_backup(draft, theme),
                };
                let bytes = zip.map_err(error_about(ErrorKind::Theme, ""))?;
                self.outputs.push(File { path: String::new(), bytes });
                Ok(Outcome::Packed(left_out))
            }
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

    fn theme_files(&mut self, draft: &Draft) -> ThemeFiles {
        ThemeFiles::of(draft, &self.store, &mut self.cropper, &mut self.memo)
    }

    /// Outputs how the theme differs from the built-in one as JSON, and then the sounds that it names.
    fn build_preview(&mut self, theme: ThemeFiles) -> Result<()> {
        let theme = Theme::from_bundle(&Bundle::new(theme.into_files()), &mut self.memo)?;
        let Overrides { scenery, styles, words, config, sounds } = theme.overrides()?;
        let overrides =
            json!({ "scenery": scenery, "styles": styles, "words": words, "config": config });
        self.outputs
            .push(File { path: "overrides.json".into(), bytes: overrides.to_string().into() });
        self.outputs.extend(sounds);
        Ok(())
    }

    fn pack_backup(&mut self, draft: &Draft, theme: ThemeFiles) -> Result<Vec<u8>> {
        let backup = zip(&Backup::write(draft, theme, &self.store)?)?;
        self.read_back(&backup)?;
        Ok(backup)
    }

    fn pack_site(&mut self, theme: ThemeFiles) -> Result<Vec<u8>> {
        let files = theme.into_files();
        let theme = self.read_back(&zip(&files)?)?;
        let [starter, client_js, client_wasm, licences] = &self.game[..] else {
            bail!("the game is missing");
        };
        let program = Program {
            starter: str::from_utf8(starter)?,
            client: Module { js: str::from_utf8(client_js)?, wasm: client_wasm },
            host: None,
            licences: str::from_utf8(licences)?,
            studio: None,
            address: None,
        };
        let site = Site::build(&theme, &program)?;
        let public_theme =
            File { path: THEME_IN_SITE.into(), bytes: zip(&for_publishing(files)?)? };
        zip(site.files().chain([&public_theme]))
    }

    /// Reads a zip as it will be read again, which also holds it to the limits of one.
    fn read_back(&mut self, zip: &[u8]) -> Result<Theme> {
        Theme::from_bundle(&Bundle::unzip("", zip)?, &mut self.memo)
    }
}
