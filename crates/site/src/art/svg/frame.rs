//! Gives an SVG the size of its box. Its root stays the root, so its styles mean what they did.

use std::fmt::Write;

use anyhow::{Result, ensure};
use minijinja::HtmlEscape;
use resvg::tiny_skia::{Size, Transform};
use resvg::usvg::roxmltree::Document;
use svgtypes::ViewBox;

use super::drawing::Drawing;
use super::source::NAMESPACE;
use crate::art::data_url;
use crate::art::placement::{area, box_size, placement};
use crate::art::slots::{Fit, Slot};

/// On the root, properties that start like these go by its size, which the box would change.
const TIED_TO_SIZE: [&str; 10] = [
    "background",
    "border",
    "padding",
    "transform",
    "translate",
    "rotate",
    "scale",
    "filter",
    "clip-path",
    "mask",
];

/// Styles of the root that would give it another size than its attributes do.
const FULL_SIZE: &str = "width:100%!important;height:100%!important;min-width:0!important;\
    min-height:0!important;max-width:none!important;max-height:none!important;margin:0!important;";

pub fn frame(document: &Document, drawing: &Drawing, slot: Slot) -> String {
    let (page, size) = (drawing.tree.size(), box_size(slot));
    let written = drawing.root.get("viewBox").and_then(|text| text.parse::<ViewBox>().ok());
    let whole_page = format!("0 0 {} {}", page.width(), page.height());
    let view_box = written.map_or(&whole_page, |_| &drawing.root["viewBox"]);
    let aspect = drawing.root.get("preserveAspectRatio").map_or("", String::as_str);

    let fills_page = written.is_none_or(|it| is_alike(page, (it.w / it.h) as f32))
        || aspect == "none" && slot.fit == Fit::Fill;
    let is_tied =
        drawing.root.keys().any(|name| TIED_TO_SIZE.iter().any(|it| name.starts_with(it)));
    if fills_page && !is_tied {
        return resized(document, size, view_box, box_aspect(slot), &clip(page, size, slot.fit));
    }
    // This is right for any SVG, but larger, and Safari may draw it late.
    let page = in_whole_pixels(page);
    let style = transform_style(drawing).unwrap_or_default();
    in_frame(&resized(document, page, view_box, aspect, &style), page, aspect, slot)
}

/// For an SVG that was drawn for this very box.
pub fn of_exact(document: &Document, slot: Slot) -> Result<String> {
    let view_box = format!("0 0 {} {}", slot.width, slot.height);
    let written = document.root_element().attribute("viewBox");
    ensure!(written == Some(&view_box), "its viewBox must be {view_box}");
    Ok(resized(document, box_size(slot), &view_box, box_aspect(slot), ""))
}

fn box_aspect(slot: Slot) -> &'static str {
    if slot.fit == Fit::Fill { "none" } else { "" }
}

/// Icon sites flip a drawing by an attribute of its root, which WebKit follows only as a style.
fn transform_style(drawing: &Drawing) -> Option<String> {
    let svgtypes::Transform { a, b, c, d, e, f } = drawing.root.get("transform")?.parse().ok()?;
    Some(format!("transform:matrix({a},{b},{c},{d},{e},{f});"))
}

/// Firefox goes by the image element's `aspect`, and the others by that of the SVG in it.
fn in_frame(svg: &str, page: Size, aspect: &str, slot: Slot) -> String {
    let size = box_size(slot);
    let (width, height) = (size.width(), size.height());
    let Transform { sx, sy, tx, ty, .. } = placement(page, area(size), slot.fit);
    format!(
        "<svg xmlns='{NAMESPACE}' width='{width}' height='{height}' viewBox='0 0 {width} {height}' \
         preserveAspectRatio='none'><image width='{}' height='{}' preserveAspectRatio='{}' \
         transform='matrix({sx} 0 0 {sy} {tx} {ty})' href='{}'/></svg>",
        page.width(),
        page.height(),
        HtmlEscape(aspect),
        data_url::in_base64("svg+xml", svg.as_bytes())
    )
}

/// Browsers round an image's size, which would change the proportions of a small one.
fn in_whole_pixels(page: Size) -> Size {
    if page.width().fract() == 0.0 && page.height().fract() == 0.0 {
        return page;
    }
    page.scale_to(Size::from_wh(1000.0, 1000.0).expect("it is a size")).to_int_size().to_size()
}

fn is_alike(size: Size, proportion: f32) -> bool {
    (size.width() / size.height() / proportion - 1.0).abs() < 0.002
}

/// A style that hides what lies off the page, where the page doesn't fill the box.
fn clip(page: Size, size: Size, fit: Fit) -> String {
    if fit == Fit::Fill || is_alike(page, size.width() / size.height()) {
        return String::new();
    }
    let place = placement(page, area(size), fit);
    let (down, across) = (100.0 * place.ty / size.height(), 100.0 * place.tx / size.width());
    format!("clip-path:inset({down:.2}% {across:.2}%);")
}

/// The cleaned document's text with other attributes on its root. An empty one is left out.
fn resized(document: &Document, size: Size, view_box: &str, aspect: &str, style: &str) -> String {
    let (text, root) = (document.input_text(), document.root_element());
    let is_styled = root.has_attribute("style")
        || document.descendants().any(|node| node.tag_name().name() == "style");
    let full_size = if is_styled { FULL_SIZE } else { "" };
    let new = [
        ("width", &size.width().to_string()[..]),
        ("height", &size.height().to_string()),
        ("viewBox", view_box),
        ("preserveAspectRatio", aspect),
        ("style", &[full_size, style, root.attribute("style").unwrap_or_default()].concat()),
    ]
    .map(|(name, value)| (name, HtmlEscape(value).to_string()));

    let (mut svg, mut copied) = ("<svg".to_owned(), "<svg".len());
    for old in root.attributes().filter(|old| old.namespace().is_none()) {
        if new.iter().any(|(name, _)| *name == old.name()) {
            svg += text[copied..old.range().start].trim_end();
            copied = old.range().end;
        }
    }
    for (name, value) in new.iter().filter(|(_, value)| !value.is_empty()) {
        let _ = write!(svg, " {name}=\"{value}\"");
    }
    svg + &text[copied..root.range().end]
}
