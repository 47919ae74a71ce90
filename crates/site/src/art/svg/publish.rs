//! Writes an SVG anew, with only what can be seen of it. Whatever is not known to matter to the look
//! is left out, and ids and classes get names that say nothing.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;
use std::sync::LazyLock;

use anyhow::Result;
use lightningcss::properties::PropertyId;
use resvg::tiny_skia::Size;
use resvg::usvg::roxmltree::{Document, NS_XML_URI, Node, NodeId};

use super::kept::Kept;
use super::plain::Plain;
use super::source::{self, NAMESPACE};
use super::styles::Styles;
use super::visibility::Seen;
use super::{crop, links, text};

/// The attributes that change the look, besides those that `lightningcss` knows as properties.
const ATTRIBUTES: &str = "\
    x y x1 y1 x2 y2 cx cy r rx ry fx fy fr dx dy z pathLength viewBox preserveAspectRatio \
    offset spreadMethod gradientUnits gradientTransform patternUnits patternContentUnits \
    patternTransform clipPathUnits maskUnits maskContentUnits markerUnits markerWidth markerHeight \
    refX refY orient stop-color stop-opacity flood-color flood-opacity lighting-color paint-order \
    vector-effect clip systemLanguage textLength lengthAdjust startOffset method spacing side \
    text-anchor dominant-baseline alignment-baseline baseline-shift writing-mode filterUnits \
    primitiveUnits in in2 result mode type values operator k1 k2 k3 k4 stdDeviation edgeMode radius \
    tableValues slope intercept amplitude exponent kernelMatrix divisor bias targetX targetY \
    kernelUnitLength preserveAlpha surfaceScale diffuseConstant specularConstant specularExponent \
    azimuth elevation pointsAtX pointsAtY pointsAtZ limitingConeAngle xChannelSelector \
    yChannelSelector baseFrequency numOctaves seed stitchTiles attributeName begin dur end min max \
    restart repeatCount repeatDur calcMode keyTimes keySplines keyPoints from to by additive \
    accumulate path font-variant font-size-adjust glyph-orientation-vertical align valign face size \
    colspan rowspan dir";

/// Cleans the pictures that an SVG embeds.
pub trait PictureCleaner {
    /// The data URL and the size of an element's picture, if it has one.
    fn of_element(&mut self, node: NodeId) -> Result<Option<(String, [f32; 2])>>;
    /// What replaces the `url()` of a style, if anything does.
    fn of_style(&mut self, url: &str) -> Option<String>;
}

pub fn publish<'a>(
    document: &'a Document<'a>,
    styles: &Styles,
    plain: &Plain,
    seen: &HashMap<NodeId, Seen>,
    page: Size,
    pictures: &mut dyn PictureCleaner,
) -> Result<String> {
    let mut kept = Kept::new(document, styles, plain, seen);
    let is_kept = |node: &Node| kept.nodes.contains(&node.id());
    let has_text = document.descendants().filter(is_kept).any(|node| node.is_text());
    // A selector of an attribute may go by a part of a name.
    let keeps_names = ["id", "class"].iter().any(|it| styles.attributes.contains(*it));
    let mut names = Names { short: HashMap::new(), keeps_names };
    let sheet = styles.published(&kept.nodes, has_text, &mut |name| names.of(name))?;
    links::targets(&sheet, &kept.by_id).into_iter().for_each(|node| kept.add_linked(node));
    let sheet = links::relink(&sheet, |id| names.of(id));
    let sheet = links::change_urls(&sheet, |url| pictures.of_style(url));
    // One element holds all styles. It stays in its place, which a selector may count.
    let style = document.descendants().find(|node| node.tag_name().name() == "style");
    if let Some(style) = style.filter(|_| !sheet.is_empty()) {
        kept.nodes.extend(style.ancestors().map(|node| node.id()));
    }
    let has_relative_paint = document.descendants().any(|node| match node.tag_name().name() {
        "linearGradient" | "radialGradient" => {
            node.attribute("gradientUnits") != Some("userSpaceOnUse")
                && kept.nodes.contains(&node.id())
        }
        name => name == "pattern" && kept.nodes.contains(&node.id()),
    });
    let mut writer = Writer {
        kept,
        styles,
        seen,
        page,
        pictures,
        names,
        sheet,
        has_relative_paint,
        svg: String::new(),
    };
    writer.element(document.root_element(), "")?;
    Ok(writer.svg)
}

struct Names {
    short: HashMap<String, String>,
    keeps_names: bool,
}

impl Names {
    fn of(&mut self, name: &str) -> String {
        let (letter, round) =
            (char::from(b'a' + (self.short.len() % 26) as u8), self.short.len() / 26);
        let next = if round == 0 { letter.into() } else { format!("{letter}{round}") };
        self.short
            .entry(name.into())
            .or_insert(if self.keeps_names { name.into() } else { next })
            .clone()
    }
}

struct Writer<'a, 'b> {
    kept: Kept<'a>,
    styles: &'a Styles,
    seen: &'a HashMap<NodeId, Seen>,
    page: Size,
    pictures: &'b mut dyn PictureCleaner,
    names: Names,
    sheet: String,
    /// Such a paint goes by the size of a shape, which cutting would change.
    has_relative_paint: bool,
    svg: String,
}

impl Writer<'_, '_> {
    fn element(&mut self, node: Node, outer_namespace: &str) -> Result<()> {
        let (name, namespace) =
            (node.tag_name().name(), node.tag_name().namespace().unwrap_or(NAMESPACE));
        let mut attributes = if name == "style" { Vec::new() } else { self.attributes(node)? };
        if namespace != outer_namespace {
            attributes.insert(0, ("xmlns".into(), namespace.into()));
        }
        write!(self.svg, "<{name}")?;
        for (name, value) in attributes {
            write!(self.svg, " {name}=\"{}\"", escaped(&value).replace('"', "&quot;"))?;
        }
        self.svg += ">";
        let start = self.svg.len();
        if name == "style" {
            self.svg += &escaped(&self.sheet).replace("]]>", "]]&gt;");
        }
        let has_words =
            node.ancestors().any(|it| matches!(it.tag_name().name(), "text" | "foreignObject"));
        let needs_places = name != "switch" && self.styles.counts_neighbours;
        for child in node.children().filter(|_| name != "style") {
            if child.is_text() && has_words {
                self.words(child);
            } else if child.is_element() && self.kept.nodes.contains(&child.id()) {
                self.element(child, namespace)?;
            } else if child.is_element() && needs_places {
                let is_drawn = source::is_drawn(child) && !has_words;
                write!(self.svg, "<{}/>", if is_drawn { child.tag_name().name() } else { "desc" })?;
            }
        }
        match self.svg.len() == start {
            true => self.svg.insert(start - 1, '/'),
            false => write!(self.svg, "</{name}>")?,
        }
        Ok(())
    }

    fn words(&mut self, node: Node) {
        let (text, id) = (node.text().unwrap_or_default(), node.id());
        let (seen, run) = (self.seen.get(&id), self.kept.plain.runs.get(&id));
        let text = match (seen, run) {
            (Some(Seen { is_readable: false, .. }), _) => text::scrambled(text),
            (Some(&Seen { bounds: Some(bounds), .. }), Some(Some(run))) => run.within(text, bounds),
            _ if self.kept.nodes.contains(&id) => text.into(),
            // Clear letters still push the others along.
            _ => text.replace(|letter: char| !letter.is_whitespace(), "\u{2002}"),
        };
        self.svg += &escaped(&text).replace("]]>", "]]&gt;");
    }

    fn attributes(&mut self, node: Node) -> Result<Vec<(String, String)>> {
        let (tag, id) = (node.tag_name().name(), node.id());
        let mut written = Vec::new();
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            let value = match name {
                "space" | "lang" if attribute.namespace() == Some(NS_XML_URI) => {
                    written.push((format!("xml:{name}"), value.into()));
                    continue;
                }
                _ if attribute.namespace().is_some() => continue,
                "id" if self.kept.linked.contains(&id)
                    || source::is_animation(node)
                    || self.names.short.contains_key(value)
                    || self.names.keeps_names =>
                {
                    self.names.of(value)
                }
                "class" if !self.sheet.is_empty() => {
                    Vec::from_iter(value.split_whitespace().map(|it| self.names.of(it))).join(" ")
                }
                "style" => {
                    Vec::from_iter(self.styles.of[&id].inline.iter().map(|it| &*it.text)).join(";")
                }
                "begin" | "end" => {
                    let time = |time: &str| match time.trim().split_once('.') {
                        Some((id, rest)) if self.kept.by_id.contains_key(id) => {
                            format!("{}.{rest}", self.names.of(id))
                        }
                        _ => time.into(),
                    };
                    Vec::from_iter(value.split(';').map(time)).join(";")
                }
                "attributeName" => value.replace("xlink:", ""),
                "values" | "from" | "to" if links::animates_href(node) => {
                    let ids = value.split(';').map(|link| link.trim().trim_start_matches('#'));
                    Vec::from_iter(ids.map(|id| format!("#{}", self.names.of(id)))).join(";")
                }
                "d" | "points" => {
                    let seen = self.seen.get(&id).filter(|it| {
                        !(self.kept.whole.contains(&id) || it.is_shaded && self.has_relative_paint)
                    });
                    seen.and_then(|it| crop::outline(name, it.outline.as_ref()?, it.bounds?))
                        .unwrap_or(value.into())
                }
                _ if changes_the_look(name) || self.styles.attributes.contains(name) => {
                    value.into()
                }
                _ => continue,
            };
            let value = links::relink(&value, |id| self.names.of(id));
            written
                .push((name.into(), links::change_urls(&value, |it| self.pictures.of_style(it))));
        }
        let mut size =
            node.parent_element().is_none().then_some([self.page.width(), self.page.height()]);
        if let Some((url, own_size)) = self.pictures.of_element(id)? {
            written.push(("href".into(), url));
            size = (tag == "image").then_some(own_size);
        } else if let Some(target) = links::target(node, &self.kept.by_id).filter(|_| tag != "a") {
            written.push((
                "href".into(),
                format!("#{}", self.names.of(target.attribute("id").unwrap_or_default())),
            ));
        }
        // Where the content gave the size, taking some away must not change it.
        if !["width", "height", "viewBox"].iter().any(|name| node.has_attribute(*name)) {
            let sides = size.into_iter().flatten().map(|side| side.to_string());
            written.extend(["width", "height"].map(String::from).into_iter().zip(sides));
        }
        written.retain(|(_, value)| !value.is_empty());
        Ok(written)
    }
}

fn changes_the_look(attribute: &str) -> bool {
    static KNOWN: LazyLock<HashSet<&str>> = LazyLock::new(|| ATTRIBUTES.split(' ').collect());
    KNOWN.contains(attribute) || !matches!(PropertyId::from(attribute), PropertyId::Custom(_))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}
