//! Writes a draft out as the files of a theme. They are published, so they hold only what the
//! preview shows.

use crate::crop::Cropper;
use crate::file_store::{FileStore, error_about};
use anyhow::{Result, ensure};
use toml::{Table, Value};
use wingbeat_draft::{CourseId, Draft, DraftCourse, ErrorKind, JobError, MODES};
use wingbeat_journey::LevelId;
use wingbeat_scene::art::{POSTCARD, slot};
use wingbeat_site::{Bundle, File, Memo, PublicAddress, THEME_VERSION, parse_web_address};

/// A world's art that gives way to the built-in pieces, once those have a colour of their own.
const PAINTED: [&str; 4] = ["pipe", "pipe-rim", "tunnel", "tunnel-rim"];

#[derive(Default)]
pub struct ThemeFiles {
    settings: Table,
    files: Vec<File>,
    /// The courses that it has as levels.
    pub listed_courses: Vec<CourseId>,
    /// What has been left out.
    pub errors: Vec<JobError>,
}

impl ThemeFiles {
    pub fn of(
        draft: &Draft,
        store: &FileStore,
        cropper: &mut Cropper,
        memo: &mut Memo,
    ) -> ThemeFiles {
        let mut theme = ThemeFiles::default();
        theme.add_world(draft);
        theme.add_identity(draft);
        theme.add_words(draft);
        theme.add_art(draft, store, cropper);
        theme.add_sounds(draft, store);
        theme.add_levels(draft, memo);
        theme.set(&["version"], THEME_VERSION);
        theme.set(&["ruleset"], draft.ruleset.name());
        let modes = MODES.into_iter().filter(|mode| !draft.hidden_modes.contains(*mode));
        theme.set(&["modes"], Vec::from_iter(modes));
        for (name, colour) in &draft.colours {
            match name.split_once('-') {
                Some((sky, part)) => theme.set(&["skies", sky, part], colour.to_string()),
                None => theme.set(&["colours", name], colour.to_string()),
            }
        }
        theme
    }

    /// For the preview, which has no records or links, and would start again with each new address.
    pub fn without_identity(mut self) -> ThemeFiles {
        self.settings.retain(|key, _| !["id", "address"].contains(&key));
        self
    }

    pub fn into_files(mut self) -> Vec<File> {
        self.files
            .insert(0, File { path: "theme.toml".into(), bytes: self.settings.to_string().into() });
        self.files
    }

    fn add_world(&mut self, draft: &Draft) {
        let Some(world) = Bundle::of_world(&draft.scenery) else { return };
        self.settings = world.settings().expect("a world is a theme");
        let art = self.settings.remove("art");
        for (name, path) in art.iter().filter_map(Value::as_table).flatten() {
            let is_painted = draft.colours.contains_key("pipe") && PAINTED.contains(&&**name);
            if !is_painted && name != POSTCARD.name && !draft.art.contains_key(name) {
                let bytes =
                    world.file(path.as_str().unwrap_or_default()).expect("a world is whole");
                self.add_picture(name, ("svg", bytes.into()));
            }
        }
    }

    fn add_identity(&mut self, draft: &Draft) {
        if !draft.id.is_empty() {
            self.set(&["id"], &*draft.id);
        }
        let typed = draft.address.trim();
        if !typed.is_empty() {
            let address = parse_web_address(typed).and_then(|url| url.parse::<PublicAddress>());
            if let Some(address) =
                self.allow(address.map_err(error_about(ErrorKind::Address, typed)))
            {
                self.set(&["address"], address.as_str());
            }
        }
    }

    fn add_words(&mut self, draft: &Draft) {
        let typed = Some(draft.link_url.trim()).filter(|url| !url.is_empty());
        let url = typed.and_then(|url| {
            self.allow(parse_web_address(url).map_err(error_about(ErrorKind::Link, url)))
        });
        for (key, text) in [
            (&["title"][..], &draft.title),
            (&["tagline"], &draft.tagline),
            (&["link", "text"], &draft.link_text),
            (&["link", "url"], &url.unwrap_or_default()),
        ] {
            if !text.trim().is_empty() {
                self.set(key, text.trim());
            }
        }
    }

    fn add_art(&mut self, draft: &Draft, store: &FileStore, cropper: &mut Cropper) {
        for (name, art) in &draft.art {
            let Some(bytes) = self.allow(store.get(&art.file)) else { continue };
            let Some((crop, slot)) = art.crop.zip(slot(name)) else {
                self.add_picture(name, (art.file.ending(), bytes.into()));
                continue;
            };
            let picture = cropper.crop(&art.file, bytes, crop, slot);
            if let Some(picture) =
                self.allow(picture.map_err(error_about(ErrorKind::Picture, &art.file.name)))
            {
                self.add_picture(name, picture);
            }
        }
    }

    fn add_picture(&mut self, name: &str, (ending, bytes): (&str, Vec<u8>)) {
        let path = self.add_file(format!("art/{name}.{ending}"), bytes);
        self.set(&["art", name], path);
    }

    fn add_sounds(&mut self, draft: &Draft, store: &FileStore) {
        for (name, files) in &draft.sounds {
            let mut paths = Vec::new();
            for (number, file) in (1..).zip(files) {
                let path = format!("sounds/{name}-{number}.{}", file.ending());
                let bytes = self.allow(store.get(file));
                paths.extend(bytes.map(|bytes| self.add_file(path, bytes.into())));
            }
            self.set(&["sounds", name], paths);
        }
        for (name, &volume) in &draft.volumes {
            self.set(&["volumes", name], (f64::from(volume) * 1e4).round() / 1e4);
        }
    }

    fn add_levels(&mut self, draft: &Draft, memo: &mut Memo) {
        if draft.hidden_modes.contains("journey") {
            return;
        }
        let (mut levels, mut texts) = (Vec::new(), Vec::new());
        let numbered = draft.courses.iter().zip(1..).filter(|(course, _)| course.is_in_journey);
        for (DraftCourse { id, name, blueprint, .. }, place) in numbered {
            let subject =
                if name.trim().is_empty() { u32::to_string(&place) } else { format!("\"{name}\"") };
            let text = blueprint.to_string();
            let checked = check_level(&text, &texts, memo);
            if self.allow(checked.map_err(error_about(ErrorKind::Course, &subject))).is_some() {
                let number = (levels.len() + 1).to_string();
                let file = self.add_file(format!("levels/{number}.toml"), text.clone().into());
                let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(&number);
                levels.push(toml::toml! { name = name file = file });
                texts.push(text);
                self.listed_courses.push(*id);
            }
        }
        if !levels.is_empty() {
            self.set(&["levels"], levels);
        }
    }

    fn add_file(&mut self, path: String, bytes: Vec<u8>) -> String {
        self.files.push(File { path: path.clone(), bytes });
        path
    }

    fn set(&mut self, key: &[&str], value: impl Into<Value>) {
        let (last, sections) = key.split_last().expect("a key has a part");
        let table = sections.iter().fold(&mut self.settings, |table, &section| {
            table
                .entry(section)
                .or_insert(Table::new().into())
                .as_table_mut()
                .expect("it is a section")
        });
        table.insert((*last).into(), value.into());
    }

    fn allow<T>(&mut self, result: Result<T, JobError>) -> Option<T> {
        result.map_err(|error| self.errors.push(error)).ok()
    }
}

/// Whether the level with this file can follow the `earlier` ones in a Journey.
fn check_level(file: &String, earlier: &[String], memo: &mut Memo) -> Result<()> {
    ensure!(earlier.len() < LevelId::COUNT, "a Journey has at most {} levels", LevelId::COUNT);
    ensure!(!earlier.contains(file), "an earlier level is the same");
    memo.finishing_run(file.clone().into()).map(drop)
}
