//! The studio's page, and the copy of the game that it plays beside its controls.

use anyhow::Result;
use include_dir::{Dir, include_dir};
use minijinja::{Value, context};

use crate::files::Files;
use crate::game::{add_game, add_module};
use crate::install::Links;
use crate::page::{self, Pages, attribute};
use crate::{Program, Studio, Theme, minify, words};

const STUDIO_PAGE: &str = "studio/index.html";
/// It lies beside the game's page, whose addresses it shares.
const PREVIEW_PAGE: &str = "studio-preview.html";

const TEMPLATE: &str = include_str!("../../web/page/studio/index.html");
const LOADER: &str = include_str!("../../web/page/studio/loader.js");
const PREVIEW_LOADER: &str = include_str!("../../web/page/studio/preview.js");
const WORKER: &str = include_str!("../../workshop/worker.js");
const MARKUP: [&str; 2] = [
    include_str!("../../web/page/studio/panels.html"),
    include_str!("../../web/page/studio/editor.html"),
];
static STYLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../web/page/studio");

/// The studio starts from the built-in theme, whatever the site's own is.
pub fn add(
    files: &mut Files,
    pages: &mut Pages,
    code: Studio,
    program: &Program,
    links: &Links,
    game_id: Option<&str>,
) -> Result<()> {
    let (theme, mut late) = (Theme::built_in(), Files::default());
    let mut config = add_game(files, &mut late, &theme, &Program { host: None, ..*program })?;
    late.0.into_iter().for_each(|file| files.add(&file.path, file.bytes));
    let values = context! { is_preview => true, ..pages.values(&theme, &config, links, "")? };
    files.add(PREVIEW_PAGE, pages.render(page::TEMPLATE, PREVIEW_LOADER, values)?);

    let mut studio = add_module(files, "studio", code.page)?;
    let words = serde_json::to_vec(&words::load()?.studio)?;
    studio["words"] = files.add_asset("studio", "json", words).into();
    let mut workshop = add_module(files, "workshop", code.workshop)?;
    workshop["worker"] = files.add_asset("workshop-worker", "js", minify::js(WORKER)?).into();
    // For the sites that it makes, which have no studio.
    workshop["starter"] = files.add_asset("starter", "js", program.starter).into();
    workshop["licences"] = files.add_asset("game-licences", "txt", program.licences).into();
    let styles = files.add_asset("studio", "css", page::style_sheets(&STYLES)?);
    let [js, wasm] =
        ["js", "wasm"].map(|part| attribute(studio[part].as_str().unwrap_or_default()));
    config["modules"]["studio"] = studio;
    config["modules"]["workshop"] = workshop;
    let values = context! {
        // The language that the player chose is in that game's save.
        game_id => game_id.unwrap_or_default(),
        studio_styles => attribute(&styles),
        studio_js => js,
        studio_wasm => wasm,
        markup => Value::from_safe_string(MARKUP.concat()),
        ..pages.values(&theme, &config, links, "")?
    };
    files.add(STUDIO_PAGE, pages.render(TEMPLATE, LOADER, values)?);
    Ok(())
}
