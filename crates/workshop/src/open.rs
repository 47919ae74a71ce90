//! Reads a theme's zip, or a level's file, back into a draft.

use crate::backup::{self, Backup};
use crate::file_store::FileStore;
use crate::picture;
use anyhow::Result;
use toml::{Table, Value};
use wingbeat_draft::{Draft, DraftCourse, MODES};
use wingbeat_journey::WORLDS;
use wingbeat_site::{
    Bundle, File, Memo, Recording, Theme, for_publishing, parse_colour, parse_level,
};

pub fn course(name: &str, file: &[u8]) -> Result<DraftCourse> {
    let blueprint = parse_level(file)?.blueprint().expect("a file's level has an end");
    Ok(DraftCourse { name: name.into(), ..DraftCourse::new(blueprint) })
}

pub fn theme(zip: &[u8], store: &mut FileStore, memo: &mut Memo) -> Result<Draft> {
    let bundle = Bundle::unzip("", zip)?;
    let backup = Backup::read(&bundle)?;
    if let Some(draft) = backup.as_ref().and_then(|backup| backup.restore(&bundle, store)) {
        return Ok(draft);
    }
    // From here on, every key is known to be right.
    let theme = Theme::from_bundle(&bundle, memo)?;
    let settings = Value::from(bundle.settings()?);
    let link = settings.get("link").unwrap_or(&settings);
    let shown = settings.get("modes").map(|modes| Vec::from_iter(list(modes).map(text)));
    let hidden =
        MODES.into_iter().filter(|mode| shown.as_ref().is_some_and(|it| !it.contains(mode)));
    let mut draft = Draft {
        id: theme.id().unwrap_or_default().into(),
        address: theme.address().map(|address| address.as_str().into()).unwrap_or_default(),
        title: field(&settings, "title").into(),
        tagline: field(&settings, "tagline").into(),
        link_text: field(link, "text").into(),
        link_url: field(link, "url").into(),
        ruleset: field(&settings, "ruleset").parse().unwrap_or_default(),
        hidden_modes: hidden.map(String::from).collect(),
        ..Draft::default()
    };
    for (name, value) in section(&settings, "colours").chain(section(&settings, "colors")) {
        draft.colours.insert(name.clone(), parse_colour(text(value))?);
    }
    for (sky, parts) in section(&settings, "skies") {
        for (part, value) in parts.as_table().into_iter().flatten() {
            draft.colours.insert(format!("{sky}-{part}"), parse_colour(text(value))?);
        }
    }
    read_art(&bundle, &settings, &mut draft, store)?;
    read_sounds(&bundle, &settings, &mut draft, store)?;
    for level in settings.get("levels").into_iter().flat_map(list) {
        let course = course(field(level, "name"), bundle.file(field(level, "file"))?)?;
        draft.courses.push(DraftCourse { is_in_journey: true, ..course });
    }
    draft.courses = match backup {
        Some(backup) => backup.courses(draft.courses),
        None => backup::earlier_courses(&bundle, draft.courses)?,
    };
    Ok(draft)
}

/// What came from one of our looks becomes that look again, so that another can take its place.
fn read_art(
    bundle: &Bundle,
    settings: &Value,
    draft: &mut Draft,
    store: &mut FileStore,
) -> Result<()> {
    let is_of = |world: &str, name: &str, path: &Value| {
        bundle.file(text(path)).is_ok_and(|bytes| is_art_of_world(bytes, world, name))
    };
    let count =
        |world| section(settings, "art").filter(|(name, path)| is_of(world, name, path)).count();
    // One picture is a borrowing, and half a dozen are a landscape.
    draft.scenery = WORLDS.into_iter().find(|world| count(world) >= 6).unwrap_or_default().into();
    for (name, path) in
        section(settings, "art").filter(|(name, path)| !is_of(&draft.scenery, name, path))
    {
        let art = picture::take(file_name(path), bundle.file(text(path))?, None, store)?;
        draft.art.insert(name.clone(), art);
    }
    Ok(())
}

/// As the world has it, or as a site publishes it.
fn is_art_of_world(bytes: &[u8], world: &str, slot: &str) -> bool {
    let (world, path) = (Bundle::of_world(world), format!("art/{slot}.svg"));
    let Some(original) = world.as_ref().and_then(|it| it.file(&path).ok()) else { return false };
    let published = || for_publishing(vec![File { path, bytes: original.into() }]);
    original == bytes || published().is_ok_and(|files| files[0].bytes == bytes)
}

fn read_sounds(
    bundle: &Bundle,
    settings: &Value,
    draft: &mut Draft,
    store: &mut FileStore,
) -> Result<()> {
    for (name, paths) in section(settings, "sounds") {
        for path in list(paths) {
            let sound = Recording::new(text(path), bundle.file(text(path))?.into(), "")?;
            let file = store.put(file_name(path), sound.extension, sound.bytes);
            draft.sounds.entry(name.clone()).or_default().push(file);
        }
    }
    for (name, volume) in section(settings, "volumes") {
        draft.volumes.insert(name.clone(), volume.clone().try_into()?);
    }
    Ok(())
}

fn section<'a>(settings: &'a Value, name: &str) -> impl Iterator<Item = (&'a String, &'a Value)> {
    settings.get(name).and_then(Value::as_table).into_iter().flat_map(Table::iter)
}

/// A single value counts as a list of one.
fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter()
}

fn field<'a>(table: &'a Value, key: &str) -> &'a str {
    table.get(key).map_or("", text)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default().trim()
}

fn file_name(path: &Value) -> &str {
    text(path).rsplit(['/', '\\']).next().unwrap_or_default()
}
