//! From the bytes of an SVG to its elements.

use std::borrow::Cow;

use anyhow::{Result, anyhow, ensure};
use encoding_rs::{Encoding, UTF_8};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};

use super::budget::MAX_EXPANDED_MIB;
use crate::art::format::ADVICE;

pub const NAMESPACE: &str = "http://www.w3.org/2000/svg";
pub const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];

/// Escaping may triple this, and Chromium drops a CSS variable of more than 2 MiB.
const MAX_KIB: usize = 512;
/// Base64 needs no escaping.
const MAX_KIB_WITH_PICTURES: usize = 1400;

/// The parser lets one entity bring in this many others.
const MAX_NESTED_ENTITIES: usize = 255;

/// The parser compares each attribute of an element with each other.
const MAX_ATTRIBUTES: usize = 500;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    // A byte order mark wins over both.
    let (text, _, is_garbled) = declared_encoding(bytes).unwrap_or(UTF_8).decode(bytes);
    ensure!(
        text.trim_start().starts_with('<'),
        "it is not a picture that Wingbeat knows; {ADVICE}"
    );
    ensure!(!is_garbled, "its text is not in the encoding that it names; save it again as UTF-8");
    let pictures = text.split(";base64,").skip(1).filter_map(|rest| rest.find(['"', '\'', ')']));
    ensure!(
        text.len() <= MAX_KIB_WITH_PICTURES << 10
            && text.len() - pictures.sum::<usize>() <= MAX_KIB << 10,
        "an SVG may be {MAX_KIB} KiB at most, or {MAX_KIB_WITH_PICTURES} KiB with the pictures that it \
         embeds; a PNG may be larger"
    );
    Ok(text)
}

/// Text that is valid UTF-8 is taken as that, since editors leave old declarations behind.
fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = str::from_utf8(&bytes[..str::from_utf8(bytes).err()?.valid_up_to()]).ok()?;
    let (declaration, _) = start.strip_prefix("<?xml")?.split_once("?>")?;
    Encoding::for_label(quoted(declaration.split_once("encoding")?.1)?.as_bytes())
}

pub fn parse(text: &str) -> Result<Document<'_>> {
    ensure!(
        most_entity_bytes(text) <= MAX_EXPANDED_MIB << 20,
        "its entities could pass the limit of {MAX_EXPANDED_MIB} MiB; save it as a plain SVG"
    );
    let tags = text.split('<').filter(|tag| !tag.starts_with('!'));
    tags.map(attribute_count).try_for_each(check_attributes)?;
    // Illustrator declares entities in a document type.
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)
        .map_err(|error| anyhow!("it is not a well-formed SVG ({error})"))?;
    let root = document.root_element().tag_name().name();
    ensure!(root == "svg", "it starts with <{root}>, so it is no SVG; {ADVICE}");
    Ok(document)
}

pub fn check_attributes(count: usize) -> Result<()> {
    ensure!(
        count <= MAX_ATTRIBUTES,
        "an element passes the limit of {MAX_ATTRIBUTES} attributes and styles"
    );
    Ok(())
}

/// The parser writes out entities with no bound on their sum.
fn most_entity_bytes(text: &str) -> usize {
    let references = |text: &str| text.matches('&').count() - text.matches("&#").count();
    let values = text.match_indices("<!ENTITY").filter_map(|(start, _)| quoted(&text[start..]));
    let longest = values.clone().map(str::len).max().unwrap_or(0);
    let nested =
        if values.map(references).any(|count| count > 0) { MAX_NESTED_ENTITIES } else { 1 };
    longest.saturating_mul(nested).saturating_mul(references(text))
}

/// `tag` is the text after a `<`.
fn attribute_count(mut tag: &str) -> usize {
    let mut count = 0;
    while let Some(start) = tag.find(['"', '\'', '>'])
        && !tag[start..].starts_with('>')
        && let Some(value) = quoted(&tag[start..])
    {
        count += 1;
        tag = &tag[start + value.len() + 2..];
    }
    count
}

/// What stands between the first pair of quotes.
fn quoted(text: &str) -> Option<&str> {
    let (quote, rest) = text[text.find(['"', '\''])?..].split_at(1);
    Some(rest.split_once(quote)?.0)
}

/// Whether it is an element of SVG that may draw, or that another may use to draw.
pub fn is_drawn(node: Node) -> bool {
    let tag = node.tag_name();
    node.is_element()
        && tag.namespace().is_none_or(|namespace| namespace == NAMESPACE)
        && !matches!(tag.name(), "style" | "script" | "metadata" | "title" | "desc")
}

pub fn is_animation(node: Node) -> bool {
    matches!(node.tag_name().name(), "set" | "animate" | "animateTransform" | "animateMotion")
}
