//! Fills in the pages' templates. Styles, font, art and the starter are inline, to save round trips.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use include_dir::{Dir, include_dir};
use minijinja::value::{Serde, Value};
use minijinja::{Environment, UndefinedBehavior, context};
use serde_json::Value as Json;
use sha2::{Digest, Sha256};
use wingbeat_scene::art::LEVEL_SLOTS;

use crate::install::Links;
use crate::variables::{art, boxes, colours};
use crate::{Theme, brand, minify, preview};
use wingbeat_painter::{EM, Lettering};

pub const TEMPLATE: &str = include_str!("../../web/page/index.html");
const DOWNLOADS: &str = include_str!("../../web/page/downloads.js");
const LOADER: &str = include_str!("../../web/page/loader.js");
const PRELUDE: &str = include_str!("../../web/page/prelude.js");
const NOT_FOUND_TEMPLATE: &str = include_str!("../../web/page/not-found.html");
const NOT_FOUND_STYLE: &str = include_str!("../../web/page/not-found.css");
const NOT_FOUND_SCRIPT: &str = include_str!("../../web/page/not-found.js");
const HOST_TEMPLATE: &str = include_str!("../../web/page/host/index.html");
const HOST_LOADER: &str = include_str!("../../web/page/host/loader.js");
const DISPLAY_FONT: &[u8] = include_bytes!("../../web/page/font/wingbeat.woff2");
/// It comes with the menus, which have nearly all of the running text.
pub const TEXT_FONT: &[u8] = include_bytes!("../../web/page/font/wingbeat-text.woff2");
static STYLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../web/page/styles");
static LATER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../web/page/later");
static HOST: Dir = include_dir!("$CARGO_MANIFEST_DIR/../web/page/host");

/// The path of the host's page, which only our server's site has.
pub const HOST_PAGE: &str = "host/index.html";

/// The path of the page that a host should show for an address that it doesn't know.
pub const NOT_FOUND_PAGE: &str = "404.html";

/// Every page of a themed game has this, before any script.
const ID_TAG: &str =
    r#"{% if game_id %}<meta name="wingbeat-game" content="{{ game_id }}">{% endif %}"#;

/// No script shows these words, so the first download's dictionary goes without them.
const ONLY_IN_MARKUP: [&str; 3] = ["game.description", "game.no_javascript", "game.not_found"];

/// A longer word of a title may break, in ems. On a phone it would get too small to be a title.
const LONGEST_WHOLE_WORD: f32 = 14.0;

/// Writes the pages of one site, and notes their inline styles and scripts for its policy.
#[derive(Default)]
pub struct Pages {
    styles: Vec<String>,
    scripts: Vec<String>,
}

impl Pages {
    /// What the templates of the game, the host's page and the studio share. `preview` is the URL of
    /// the picture for links.
    pub fn values(
        &mut self,
        theme: &Theme,
        config: &Json,
        links: &Links,
        preview: &str,
    ) -> Result<Value> {
        let sheets = style_sheets(&STYLES)? + &brand::styles(theme)?;
        let (colours, art) = (colours(theme, |_| true), art(theme, |name| !is_for_levels(name)));
        let variables = [colours, art, boxes(&sheets), title_measures(theme)].concat();

        let font = format!("data:font/woff2;base64,{}", BASE64_STANDARD.encode(DISPLAY_FONT));

        let (words, mut config) = (&config["words"], config.clone());
        for texts in config["words"].as_object_mut().into_iter().flat_map(|all| all.values_mut()) {
            let texts = texts.as_object_mut().context("a language is no table")?;
            texts.retain(|key, _| !ONLY_IN_MARKUP.contains(&key.as_str()));
        }
        Ok(context! {
            game_id => theme.id().unwrap_or_default(),
            title => theme.title.as_str(),
            tagline => theme.brand.tagline.as_str(),
            board_line => theme.brand.board_line(),
            link_url => theme.brand.link_url.as_str(),
            style => self.style(format!(":root{{{variables}}}{}{sheets}", font_face("Wingbeat", &font))),
            prelude => self.script(PRELUDE)?,
            // Without a "<", no text can end the script element.
            config => Value::from_safe_string(config.to_string().replace('<', "\\u003c")),
            words => Serde(words),
            icon => attribute(&links.tab_icon),
            touch_icon => attribute(&links.touch_icon),
            manifest => attribute(&links.manifest),
            preview => attribute(preview),
            preview_width => preview::WIDTH,
            preview_height => preview::HEIGHT,
            theme_color => theme.frame_colour().to_string(),
            more_styles => attribute(config["moreStyles"].as_str().unwrap_or_default()),
        })
    }

    pub fn game(&mut self, values: &Value, starter: &str) -> Result<String> {
        let starter = self.script(starter)?;
        self.render(TEMPLATE, LOADER, context! { is_preview => false, starter, ..values.clone() })
    }

    pub fn host(&mut self, values: &Value, styles: &str) -> Result<String> {
        let values = context! { host_styles => attribute(styles), ..values.clone() };
        self.render(HOST_TEMPLATE, HOST_LOADER, values)
    }

    pub fn not_found(&mut self, values: &Value, theme: &Theme) -> Result<String> {
        let style =
            format!(":root{{{}}}{}", colours(theme, |_| true), minify::css(NOT_FOUND_STYLE)?);
        let values = context! { style => self.style(style), ..values.clone() };
        self.fill_in(NOT_FOUND_TEMPLATE, NOT_FOUND_SCRIPT, values)
    }

    /// A page that starts a module.
    pub fn render(&mut self, template: &str, loader: &str, values: Value) -> Result<String> {
        self.fill_in(template, &[DOWNLOADS, loader].concat(), values)
    }

    fn fill_in(&mut self, template: &str, script: &str, values: Value) -> Result<String> {
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        let values = context! { loader => self.script(script)?, ..values };
        // The name's ending turns on the escaping of HTML.
        let template = template.replacen("<title>", &format!("{ID_TAG}<title>"), 1);
        Ok(environment.render_named_str("page.html", &template, values)?)
    }

    /// There is no `frame-ancestors`, because the game is meant to be embedded.
    pub fn content_security_policy(&self, has_studio: bool) -> String {
        let hash = |inline| format!(" 'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(inline)));
        let hashes = |inlines: &[String]| {
            String::from_iter(BTreeSet::from_iter(inlines.iter().cloned().map(hash)))
        };
        // 'self' covers WebSockets to the same host. The studio plays sounds that are in no file.
        let connections = match has_studio {
            true => "connect-src 'self' blob:; media-src blob:; frame-src 'self'",
            false => "connect-src 'self'",
        };
        [
            "default-src 'none'",
            &format!("script-src 'self' 'wasm-unsafe-eval'{}", hashes(&self.scripts)),
            &format!("style-src 'self'{}", hashes(&self.styles)),
            "img-src 'self' data: blob:",
            "font-src 'self' data:",
            "worker-src 'self' blob:",
            connections,
            "manifest-src 'self'",
            "base-uri 'none'",
            "form-action 'self'",
        ]
        .join("; ")
    }

    fn style(&mut self, css: String) -> Value {
        let css = with_unix_line_ends(&css);
        self.styles.push(css.clone());
        Value::from_safe_string(css)
    }

    fn script(&mut self, source: &str) -> Result<Value> {
        let script =
            minify::js(&with_unix_line_ends(source)).context("can't minify a page's script")?;
        self.scripts.push(script.clone());
        Ok(Value::from_safe_string(script))
    }
}

/// A browser changes CRLF to LF before it hashes an inline script or style.
fn with_unix_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n")
}

/// A URL for between double quotes. The template would escape its slashes too, and a crawler need
/// not undo that.
pub fn attribute(url: &str) -> Value {
    Value::from_safe_string(url.replace('&', "&amp;").replace('"', "&quot;"))
}

/// What sizes the title to fit: its widest word, and the side of a square of all of it, in ems.
pub fn title_measures(theme: &Theme) -> String {
    let width = |text| Lettering::new(text).width / EM;
    let word = theme.title.split(' ').map(width).fold(1.0, f32::max).min(LONGEST_WHOLE_WORD);
    format!("--title-word:{word:.2};--title-side:{:.2};", width(&theme.title).sqrt())
}

fn is_for_levels(name: &str) -> bool {
    LEVEL_SLOTS.iter().any(|slot| slot.name == name)
}

fn font_face(family: &str, url: &str) -> String {
    format!(
        "@font-face{{font-family:{family};font-weight:100 900;font-display:swap;src:url(\"{url}\")}}"
    )
}

/// The styles of the menus and of levels, which load with them. `font` is the address of the
/// [`TEXT_FONT`] from their folder.
pub fn later_styles(theme: &Theme, has_studio: bool, font: &str) -> Result<String> {
    let no_studio = if has_studio { "" } else { "#open-studio,#remix{display:none!important}" };
    let sheets = font_face("Wingbeat Text", font) + &style_sheets(&LATER)? + no_studio;
    Ok(format!(":root{{{}{}}}{sheets}", art(theme, is_for_levels), boxes(&sheets)))
}

/// The styles of the hosts' screens and page.
pub fn host_styles() -> Result<String> {
    style_sheets(&HOST)
}

pub fn style_sheets(folder: &Dir) -> Result<String> {
    folder
        .files()
        .filter(|file| file.path().extension().is_some_and(|extension| extension == "css"))
        .map(|file| minify::css(str::from_utf8(file.contents())?))
        .collect()
}

#[test]
fn a_checkout_with_crlf_gives_the_same_policy() {
    let policy = |line_end| {
        let mut pages = Pages::default();
        pages.script(&"let a = `one\ntwo`\nlet b".replace('\n', line_end)).unwrap();
        pages.style("a{}\nb{}".replace('\n', line_end));
        pages.content_security_policy(false)
    };
    assert_eq!(policy("\r\n"), policy("\n"));
}
