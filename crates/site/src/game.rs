//! The game's code, styles, words and sounds, which its page and the studio's preview both load.

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use wingbeat_scene::art::{BIRD, EDGE};

use crate::files::{ASSETS, Files};
use crate::{PublicAddress, Theme, install, minify, page, sheets, words};

const WORKER: &str = include_str!("../../web/worker.js");

/// The game's code, and where it will run.
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    /// All that the first flap needs, as one script. It is part of the page, to save a round trip.
    pub starter: &'a str,
    /// What takes over from it.
    pub client: Module<'a>,
    /// The hosts' screens and page, if our server will serve it, with races and leaderboards.
    pub host: Option<Module<'a>>,
    /// The notices of the code in those modules.
    pub licences: &'a str,
    /// The studio, if the site is to have it.
    pub studio: Option<Studio<'a>>,
    /// Where players find it. This overrides the theme's address. With neither, shared links start
    /// with the page's own.
    pub address: Option<&'a PublicAddress>,
}

/// The studio's code.
#[derive(Clone, Copy, Debug)]
pub struct Studio<'a> {
    /// What runs its page.
    pub page: Module<'a>,
    /// What reads and writes its files, in a worker.
    pub workshop: Module<'a>,
    /// The notices of the code in these modules and the game's.
    pub licences: &'a str,
}

/// A WebAssembly module, bound for the browser.
#[derive(Clone, Copy, Debug)]
pub struct Module<'a> {
    /// The JavaScript that binds it.
    pub js: &'a str,
    /// The module itself.
    pub wasm: &'a [u8],
}

/// Adds the game's code, styles, words and sounds, and returns what the page is told of them.
pub(crate) fn add_game(
    files: &mut Files,
    late: &mut Files,
    theme: &Theme,
    program: &Program,
) -> Result<Value> {
    let words = words::load()?;
    let mut client = add_module(files, "client", program.client)?;
    client["worker"] = files.add_asset("worker", "js", minify::js(WORKER)?).into();
    let sheets: Map<_, _> = sheets::build(theme)?
        .into_iter()
        .map(|(name, css)| (name.to_owned(), late.add_asset(name, "css", css).into()))
        .collect();
    let font = files.add_asset("text", "woff2", page::TEXT_FONT).replace(ASSETS, "");
    let styles = page::later_styles(theme, program.studio.is_some(), &font)?;
    let mut config = add_theme(files, theme);
    config["title"] = theme.title.as_str().into();
    config["modules"] = json!({ "client": client });
    config["online"] = program.host.is_some().into();
    config["moreStyles"] = files.add_asset("styles", "css", styles).into();
    config["sheets"] = sheets.into();
    config["words"] = json!(words.first);
    for tag in words.later.keys() {
        // Every browser stores English, to have something to say with no network.
        let files = if tag == words::ENGLISH { &mut *files } else { &mut *late };
        let texts = serde_json::to_vec(&words.later_in(tag))?;
        config["moreWords"][tag] = files.add_asset(&format!("words-{tag}"), "json", texts).into();
    }
    if theme.has_own_landscape() {
        config["hasOwnLandscape"] = true.into();
    }
    config["serviceWorker"] = format!("./{}", install::SERVICE_WORKER).into();
    if let Some(address) = program.address {
        config["publicAddress"] = address.as_str().into();
    }
    Ok(config)
}

/// The part of that which the game's code needs of a theme.
pub(crate) fn add_theme(files: &mut Files, theme: &Theme) -> Value {
    let mut config = json!({
        "ruleset": theme.ruleset,
        "hasEdge": theme.has_own(EDGE.name),
        "hasOwnBird": theme.has_own(BIRD.name),
        "sounds": add_sounds(files, theme),
    });
    if theme.brand.hides("rulesets") {
        config["hasOneRuleset"] = true.into();
    }
    if !theme.levels.is_empty() {
        let levels = theme.levels.iter().map(|level| json!([level.name, level.run.to_code()]));
        config["levels"] = levels.collect();
    }
    config
}

pub(crate) fn add_module(files: &mut Files, name: &str, module: Module) -> Result<Value> {
    let js = minify::js(module.js).with_context(|| format!("can't minify the module {name}"))?;
    Ok(json!({
        "js": files.add_asset(name, "js", js),
        "wasm": files.add_asset(name, "wasm", module.wasm),
    }))
}

fn add_sounds(files: &mut Files, theme: &Theme) -> Map<String, Value> {
    let mut sounds = Map::new();
    for (&name, sound) in &theme.sounds {
        let urls: Vec<_> = sound
            .recordings
            .iter()
            // Nobody can hear a sound that the theme turns off.
            .filter(|recording| sound.volume > 0.0 && !recording.bytes.is_empty())
            .map(|recording| files.add_asset(name, recording.extension, &*recording.bytes))
            .collect();
        // As it is, 0.4 would be written as 0.4000000059604645.
        let volume = (f64::from(sound.volume) * 1e6).round() / 1e6;
        sounds.insert(name.to_owned(), json!({ "volume": volume, "files": urls }));
    }
    sounds
}
