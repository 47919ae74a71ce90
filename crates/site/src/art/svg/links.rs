//! The references between an SVG's elements.

use std::collections::HashMap;

use anyhow::Result;
use cssparser::{Parser, ParserInput};
use percent_encoding::percent_decode_str;
use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::budget::{Budget, ELEMENT_BYTES, deeper};

const XLINK: &str = "http://www.w3.org/1999/xlink";

pub type ById<'a> = HashMap<&'a str, Node<'a, 'a>>;

/// Of two elements with one id, the first counts.
pub fn by_id<'a>(document: &'a Document<'a>) -> ById<'a> {
    document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect()
}

pub fn href<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let with = |namespace| {
        node.attributes().find(|link| link.name() == "href" && link.namespace() == namespace)
    };
    Some(with(None).or(with(Some(XLINK)))?.value().trim())
}

/// The element that the `href` of `node` names.
pub fn target<'a>(node: Node, by_id: &ById<'a>) -> Option<Node<'a, 'a>> {
    let id = percent_decode_str(href(node)?.strip_prefix('#')?).decode_utf8_lossy();
    by_id.get(&*id).copied()
}

pub fn animates_href(node: Node) -> bool {
    node.attribute("attributeName").is_some_and(|name| name.ends_with("href"))
}

/// Replaces each `url()` in a value for which `change` gives another.
pub fn change_urls(mut value: &str, mut change: impl FnMut(&str) -> Option<String>) -> String {
    let mut done = String::new();
    while let Some(start) = value.find("url(") {
        let mut input = ParserInput::new(&value[start..]);
        let mut css = Parser::new(&mut input);
        let new = match css.expect_url() {
            Ok(url) => change(url.trim()).map(|url| format!("url({url})")),
            Err(_) => Some("invalid".into()),
        };
        let (old, rest) = value[start..].split_at(css.position().byte_index());
        done.extend([&value[..start], new.as_deref().unwrap_or(old)]);
        value = rest;
    }
    done + value
}

/// Gives each `url(#id)` in a value the id that `rename` returns.
pub fn relink(value: &str, mut rename: impl FnMut(&str) -> String) -> String {
    change_urls(value, |url| {
        let id = percent_decode_str(url.strip_prefix('#')?).decode_utf8_lossy();
        Some(format!("#{}", rename(&id)))
    })
}

/// The elements that a value's `url(#id)`s name.
pub fn targets<'a>(value: &str, by_id: &ById<'a>) -> Vec<Node<'a, 'a>> {
    let mut found = Vec::new();
    relink(value, |id| {
        found.extend(by_id.get(id));
        String::new()
    });
    found
}

/// In the plain copy, an element's id is its place in the original.
pub fn id_of(node: Node) -> String {
    format!("n{}", node.id().get())
}

pub fn node_of(id: &str) -> Option<NodeId> {
    Some(NodeId::new(id.strip_prefix('n')?.parse().ok()?))
}

/// Weighs a plain copy as the renderer will hold it: with each mask, pattern and marker repeated
/// wherever it is used.
pub fn weigh(plain: &Document, budget: &mut Budget) -> Result<()> {
    add(plain.root_element(), 1, &by_id(plain), &mut Vec::new(), budget)
}

fn add(
    node: Node,
    times: usize,
    by_id: &ById,
    path: &mut Vec<NodeId>,
    budget: &mut Budget,
) -> Result<()> {
    let bytes: usize = node.attributes().map(|it| it.name().len() + it.value().len()).sum();
    let picture = node.attribute("weight").and_then(|weight| weight.parse().ok()).unwrap_or(0);
    budget.spend((ELEMENT_BYTES + bytes + picture).saturating_mul(times))?;
    // The renderer breaks a circle of references too.
    if path.contains(&node.id()) {
        return Ok(());
    }
    deeper(path.len())?;
    path.push(node.id());
    for child in node.children().filter(Node::is_element).chain(target(node, by_id)) {
        add(child, times, by_id, path, budget)?;
    }
    for attribute in node.attributes().filter(|it| it.value().contains("url(")) {
        // A corner takes at least two letters to write.
        let corners = if attribute.name() == "marker-mid" { bytes / 2 } else { 1 };
        for target in targets(attribute.value(), by_id) {
            add(target, times.saturating_mul(corners), by_id, path, budget)?;
        }
    }
    path.pop();
    Ok(())
}
