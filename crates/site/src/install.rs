//! What makes the game installable and lets it start offline: icons, manifest and service worker.

use anyhow::{Context, Result};
use resvg::tiny_skia::{Pixmap, Rect};
use serde_json::json;
use wingbeat_scene::art::Fit;

use crate::art::draw_smooth;
use crate::files::{File, Files, fingerprint};
use crate::theme::paint;
use crate::{Theme, minify};

pub const SERVICE_WORKER: &str = "service-worker.js";
const MANIFEST: &str = "manifest.webmanifest";
const SERVICE_WORKER_SOURCE: &str = include_str!("../service-worker.js");

/// The bird's share of an icon's width. Launchers may crop all but a circle of 80%.
const BIRD_SHARE: f32 = 0.66;

const LARGEST_ICON: u32 = 512;
/// Twice the size of a tab's icon. It shares the line with the client, so it is no larger.
const TAB_ICON: u32 = 32;

/// URLs for the page's head.
pub struct Links {
    pub tab_icon: String,
    pub manifest: String,
    pub touch_icon: String,
}

pub fn add_manifest(files: &mut Files, theme: &Theme, large_bird: &Pixmap) -> Result<Links> {
    let mut icons = Vec::new();
    for (side, bird) in [(192, &bird(theme, 192)?), (LARGEST_ICON, large_bird)] {
        icons.push(json!({
            "src": files.add_asset(&format!("icon-{side}"), "png", icon(theme, bird, side)?),
            "sizes": format!("{side}x{side}"),
            "type": "image/png",
            "purpose": "any maskable",
        }));
    }
    // With no `id`, the start URL is the identity, so games in two folders of a host are two apps.
    // It names the page, because itch.io refuses a folder's address.
    let manifest = json!({
        "name": theme.title,
        "short_name": theme.title,
        "start_url": "./index.html",
        "scope": "./",
        "display": "standalone",
        "categories": ["games"],
        "theme_color": theme.frame_colour().to_string(),
        "background_color": theme.icon_colour().to_string(),
        "icons": icons,
    });
    files.add(MANIFEST, manifest.to_string());
    let touch_icon = files.add_asset("icon-180", "png", icon(theme, &bird(theme, 180)?, 180)?);
    let (mut tab, whole) = square(TAB_ICON)?;
    draw_smooth(large_bird, &mut tab, whole, Fit::Whole);
    let tab_icon = files.add_asset("tab-icon", "png", tab.encode_png()?);
    Ok(Links { manifest: format!("./{MANIFEST}"), tab_icon, touch_icon })
}

/// The bird on a clear square. It is drawn once for all its uses, since a heavy one takes a second.
pub fn large_bird(theme: &Theme) -> Result<Pixmap> {
    bird(theme, LARGEST_ICON)
}

fn bird(theme: &Theme, icon_side: u32) -> Result<Pixmap> {
    let margin = (icon_side as f32 * (1.0 - BIRD_SHARE) / 2.0).round() as u32;
    let (mut canvas, whole) = square(icon_side - 2 * margin)?;
    theme.bird().draw(&mut canvas, whole)?;
    Ok(canvas)
}

fn icon(theme: &Theme, bird: &Pixmap, side: u32) -> Result<Vec<u8>> {
    let (mut canvas, _) = square(side)?;
    canvas.fill(paint(theme.icon_colour()));
    let margin = (side - bird.width()) as i32 / 2;
    canvas.draw_pixmap(margin, margin, bird.as_ref(), &<_>::default(), <_>::default(), None);
    Ok(canvas.encode_png()?)
}

fn square(side: u32) -> Result<(Pixmap, Rect)> {
    let whole = Rect::from_xywh(0.0, 0.0, side as f32, side as f32);
    Pixmap::new(side, side).zip(whole).context("an icon has no size")
}

/// Comes last, because the release is named after all else. The page carries that name, so that
/// the service worker never stores it beside the files of another release. It stores the `late`
/// files only when the page asks it to.
pub fn add_page_and_service_worker(files: &mut Files, late: &Files, html: &str) -> Result<()> {
    let worker = minify::js(SERVICE_WORKER_SOURCE).context("can't minify the service worker")?;
    let contents: String = files.0.iter().map(File::fingerprint).collect();
    let id = fingerprint(format!("{contents}{html}{worker}"));
    let paths = |files: &Files| files.0.iter().map(|file| file.path.clone()).collect::<Vec<_>>();
    let release = json!({ "id": id, "files": paths(files), "lateFiles": paths(late) });
    files.add("index.html", format!("{html}\n<!-- release {id} -->\n"));
    files.add(SERVICE_WORKER, format!("const RELEASE={release};\n{worker}"));
    Ok(())
}
