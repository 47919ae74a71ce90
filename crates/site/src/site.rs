//! Puts a site together.

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use wingbeat_scene::art::{BIRD, EDGE};

use crate::files::{File, Files};
use crate::page::{self, HOST_PAGE, NOT_FOUND_PAGE, Pages};
use crate::{PublicAddress, Theme, install, minify, preview, sheets, studio, words};

const WORKER: &str = include_str!("../../web/worker.js");

/// The game's code, and where it will run.
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    /// All that the first flap needs.
    pub starter: Module<'a>,
    /// What takes over from it.
    pub whole: Module<'a>,
    /// The hosts' screens and page, if our server will serve it, with races and leaderboards.
    pub host: Option<Module<'a>>,
    /// The studio's own module and its workshop, if the site is to have it.
    pub studio: Option<[Module<'a>; 2]>,
    /// Where players find it. This overrides the theme's address. With neither, shared links start
    /// with the page's own.
    pub address: Option<&'a PublicAddress>,
}

/// A WebAssembly module, bound for the browser.
#[derive(Clone, Copy, Debug)]
pub struct Module<'a> {
    /// The JavaScript that binds it.
    pub js: &'a str,
    /// The module itself.
    pub wasm: &'a [u8],
}

/// All that a browser downloads. Every URL in it is relative, so it works under any path.
pub struct Site {
    files: Vec<File>,
    content_security_policy: String,
    address: Option<PublicAddress>,
}

impl Site {
    /// Builds the site. The same theme and program always give the same bytes.
    pub fn build(theme: &Theme, program: &Program) -> Result<Self> {
        let program = &Program { address: program.address.or(theme.address()), ..*program };
        // A browser stores `files` with the release, `late` when it needs them, and `unstored` never.
        let [mut files, mut late, mut unstored] = [(); 3].map(|()| Files::default());
        let mut config = add_game(&mut files, &mut late, theme, program)?;
        let bird = install::large_bird(theme)?;
        let links = install::add_manifest(&mut files, theme, &bird)?;
        let mut preview = unstored.add_asset("preview", "png", preview::draw(theme, &bird)?);
        if let Some(address) = program.address {
            preview = address.of_file(&preview);
        }
        let mut host_styles = None;
        if let Some(module) = program.host {
            let mut host = add_module(&mut late, "host", module)?;
            let words = serde_json::to_vec(&words::load()?.host)?;
            host["words"] = late.add_asset("host", "json", words).into();
            host_styles = Some(late.add_asset("host", "css", page::host_styles()?));
            host["styles"] = host_styles.clone().into();
            config["modules"]["host"] = host;
        }

        let mut pages = Pages::default();
        let values = pages.values(theme, &config, &links, &preview)?;
        unstored.add(NOT_FOUND_PAGE, pages.not_found(&values, theme)?);
        if let Some(styles) = host_styles {
            unstored.add(HOST_PAGE, pages.host(&values, &styles)?);
        }
        install::add_page_and_service_worker(&mut files, &late, &pages.game(&values)?)?;
        let mut all = Files([unstored.0, late.0, files.0].concat());
        if let Some(modules) = program.studio {
            studio::add(&mut all, &mut pages, modules, program, &links, theme.id())?;
        }
        let content_security_policy = pages.content_security_policy(program.studio.is_some());
        Ok(Self { files: all.0, content_security_policy, address: program.address.cloned() })
    }

    /// The files. The page is `index.html`.
    pub fn files(&self) -> impl Iterator<Item = &File> {
        self.files.iter()
    }

    /// Where players find it, if the program or the theme says.
    pub fn address(&self) -> Option<&PublicAddress> {
        self.address.as_ref()
    }

    /// The `Content-Security-Policy` header for a server to send with the files.
    pub fn content_security_policy(&self) -> &str {
        &self.content_security_policy
    }
}

/// Adds the game's code, styles, words and sounds, and returns what the page is told of them.
pub(crate) fn add_game(
    files: &mut Files,
    late: &mut Files,
    theme: &Theme,
    program: &Program,
) -> Result<Value> {
    let words = words::load()?;
    let starter = add_module(files, "starter", program.starter)?;
    let mut whole = add_module(files, "whole", program.whole)?;
    whole["worker"] = files.add_asset("worker", "js", minify::js(WORKER)?).into();
    let sheets: Map<_, _> = sheets::build(theme)?
        .into_iter()
        .map(|(name, css)| (name.to_owned(), late.add_asset(name, "css", css).into()))
        .collect();
    let styles = page::later_styles(theme, program.studio.is_some())?;
    let mut config = add_theme(files, theme);
    config["title"] = theme.title.as_str().into();
    config["modules"] = json!({ "starter": starter, "whole": whole });
    config["online"] = program.host.is_some().into();
    config["moreStyles"] = files.add_asset("styles", "css", styles).into();
    config["sheets"] = sheets.into();
    config["words"] = json!(words.first);
    config["moreWords"] =
        files.add_asset("words", "json", serde_json::to_vec(&words.later)?).into();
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
        sounds.insert(name.to_owned(), json!({ "volume": sound.volume, "files": urls }));
    }
    sounds
}
