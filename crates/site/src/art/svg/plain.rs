//! Writes a copy of an SVG for `usvg`, which knows little CSS and no animation: styles become
//! attributes, and each `use` becomes what it shows.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fmt::Write;

use anyhow::Result;
use minijinja::HtmlEscape;
use resvg::usvg::roxmltree::{Document, Node, NodeId};
use svgtypes::{Length, LengthUnit};

use super::budget::{Budget, ELEMENT_BYTES, deeper};
use super::embedded::Pictures;
use super::links::{self, ById, id_of};
use super::source::{self, SHAPES};
use super::styles::Styles;
use super::text::{self, Pen, Run};
use super::values::{self, Properties};

pub const MOTION: &str = "animation";

/// `usvg` reads these only from the `style` attribute.
const STYLE_ONLY: [&str; 3] = ["mix-blend-mode", "isolation", "image-rendering"];
const LENGTHS: [&str; 8] = ["x", "y", "width", "height", "cx", "cy", "r", "stroke-width"];
/// These can't move an element, or hide another.
const HARMLESS: [&str; 5] = ["--", "animation", "transition", "stop-", "color"];

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Icon,
    /// A box stands in for each text, and whatever might show in a browser is made to show.
    Visibility,
}

#[derive(Default)]
pub struct Plain {
    pub text: String,
    pub root: Properties,
    /// Whether anything in it was changed for [`Purpose::Visibility`].
    pub has_stand_ins: bool,
    /// What only a browser can show, in words for a warning.
    pub left_out: BTreeSet<&'static str>,
    /// Elements that may lie anywhere, such as animated ones.
    pub unplaced: HashSet<NodeId>,
    /// Those with `display: none`, which no animation or rule undoes.
    pub hidden: HashSet<NodeId>,
    pub runs: HashMap<NodeId, Option<Run>>,
}

struct Writer<'a> {
    styles: &'a Styles,
    pictures: &'a Pictures,
    by_id: ById<'a>,
    /// The attributes that SMIL changes.
    animated: HashMap<NodeId, Vec<&'a str>>,
    purpose: Purpose,
    budget: &'a mut Budget,
    pen: Pen,
    plain: Plain,
}

/// What an element takes from its parent.
#[derive(Clone, Default)]
struct Scope {
    /// Variables, and the properties that matter here.
    inherited: Properties,
    depth: usize,
    is_unplaced: bool,
    is_in_clip: bool,
    is_in_text: bool,
}

impl Plain {
    pub fn new<'a>(
        document: &'a Document<'a>,
        styles: &'a Styles,
        pictures: &'a Pictures,
        purpose: Purpose,
        budget: &'a mut Budget,
    ) -> Result<Plain> {
        let (by_id, mut animated) = (links::by_id(document), HashMap::<_, Vec<_>>::new());
        for node in document.descendants().filter(|node| source::is_animation(*node)) {
            let target = links::target(node, &by_id).or(node.parent()).unwrap_or(node);
            let name = node.attribute("attributeName").unwrap_or("transform");
            animated.entry(target.id()).or_default().push(name);
        }
        let (pen, mut plain) = (Pen::default(), Plain::default());
        plain.left_out.extend(styles.has_unmatched_rules.then_some("newer CSS rules"));
        let mut writer = Writer { styles, pictures, by_id, animated, purpose, budget, pen, plain };
        writer.plain.text = writer.element(document.root_element(), &Scope::default(), None)?;
        Ok(writer.plain)
    }
}

impl Writer<'_> {
    /// `user` has the properties of the `use` that shows this element, if one does.
    fn element(&mut self, node: Node, parent: &Scope, user: Option<&Properties>) -> Result<String> {
        let mut scope = Scope { depth: deeper(parent.depth)?, ..parent.clone() };
        let mut name = node.tag_name().name();
        let mut own = self.properties(node, &mut scope)?;
        let moves = source::is_animation(node) || own.keys().any(|it| it.starts_with("animation"));
        self.plain
            .left_out
            .extend(unsupported(name, &own).into_iter().chain(moves.then_some(MOTION)));
        if parent.depth == 0 {
            // A picture has no parent to take a share of.
            let is_size = |it: Length| it.unit != LengthUnit::Percent && it.number > 0.0;
            own.retain(|name, value| {
                !["width", "height"].contains(&&**name) || value.parse().is_ok_and(is_size)
            });
            self.plain.root = own.clone();
        }
        if let (Some(user), "symbol" | "svg") = (user, name) {
            name = "svg";
            for side in ["width", "height"] {
                let length = user.get(side).or(own.get(side)).map_or("100%", String::as_str);
                own.insert(side.into(), length.into());
            }
        }
        let target = links::target(node, &self.by_id);
        own.extend(target.map(|target| ("href".into(), format!("#{}", id_of(target)))));
        if let Some(picture) = self.pictures.get(&node.id()) {
            own.extend([
                ("href".into(), id_of(node)),
                ("weight".into(), picture.weight.to_string()),
            ]);
            if name == "image" && !own.contains_key("width") && !own.contains_key("height") {
                let size = picture.size.map(|side| side.to_string());
                own.extend(["width", "height"].map(String::from).into_iter().zip(size));
            }
        }
        scope.is_in_clip |= name == "clipPath";
        scope.is_in_text |= name == "text";
        if self.purpose == Purpose::Visibility {
            let is_text = target.unwrap_or(node).tag_name().name() == "text";
            let is_html = name == "foreignObject";
            let overflows = is_html && own.get("overflow").is_some_and(|it| it == "visible");
            let is_text_clip = scope.is_in_clip && is_text;
            scope.is_unplaced |=
                self.allow_for_browsers(node, &mut own) || overflows || is_text_clip;
            self.plain.has_stand_ins |= scope.is_unplaced || scope.is_in_text || is_html;
            if scope.is_unplaced {
                self.plain.unplaced.insert(node.id());
            }
            own.extend(is_html.then(|| ("fill".into(), "#8888".into())));
            if is_html || is_text_clip || scope.is_unplaced && SHAPES.contains(&name) {
                let unit = ["width", "height"].map(|side| (side.into(), "1".into()));
                own.extend(unit.into_iter().filter(|_| scope.is_unplaced));
                own.retain(|name, _| !name.starts_with("marker"));
                return Ok(tag("rect", &own, ""));
            }
            if scope.is_in_text {
                scope.is_unplaced |= !self.pen.enter(node, &own, &scope.inherited);
                name = "g";
            }
        }
        let mut content = String::new();
        if name == "use" && !scope.is_in_clip {
            name = "g";
            own.remove("href");
            if let Some(target) = target.filter(|&target| node.ancestors().all(|it| it != target)) {
                let mut place = Properties::from([("overflow".into(), "visible".into())]);
                place.extend(["x", "y"].into_iter().filter_map(|axis| own.remove_entry(axis)));
                content = tag("svg", &place, &self.element(target, &scope, Some(&own))?);
            }
        }
        for child in node.children() {
            if source::is_drawn(child) {
                content += &self.element(child, &scope, None)?;
            } else if scope.is_in_text && child.is_text() && self.purpose == Purpose::Visibility {
                let (stand_in, run) = self.pen.write(child, &scope.inherited);
                self.budget.spend(ELEMENT_BYTES + child.text().map_or(0, str::len))?;
                self.plain.runs.insert(child.id(), run);
                self.plain.unplaced.extend(scope.is_unplaced.then_some(child.id()));
                content += &stand_in;
            }
        }
        Ok(tag(name, &own, &content))
    }

    /// Its attributes with its styles laid over them. Updates what `scope` inherits.
    fn properties(&mut self, node: Node, scope: &mut Scope) -> Result<Properties> {
        let declarations = &self.styles.of[&node.id()].declarations;
        let attributes = node.attributes().filter(|it| it.namespace().is_none());
        let attributes = attributes.map(|it| (it.name(), it.value(), false));
        let inherited = &mut scope.inherited;
        let bytes: usize = inherited.iter().map(|(name, value)| name.len() + value.len()).sum();
        self.budget.spend(ELEMENT_BYTES + bytes)?;
        let variables = declarations.iter().filter(|it| it.name.starts_with("--"));
        inherited.extend(variables.map(|it| (it.name.clone(), it.value.clone())));

        let mut own = Properties::new();
        for (name, value, is_css) in
            attributes.chain(declarations.iter().map(|it| (&*it.name, &*it.value, true)))
        {
            // Browsers no longer read `requiredFeatures`.
            if matches!(name, "href" | "style" | "class" | "weight" | "requiredFeatures") {
                continue;
            }
            self.budget.spend(name.len() + value.len())?;
            let Some(value) = values::plain(name, value, inherited, self.budget)? else { continue };
            let linked = |id: &str| self.by_id.get(id).copied().map(id_of).unwrap_or_default();
            let value = links::relink(&value, linked);
            match name {
                // A browser ignores a filter that is missing, and `usvg` hides the element.
                "filter" if value == "url(#)" => {}
                "marker" => {
                    own.extend(
                        ["start", "mid", "end"].map(|at| (format!("marker-{at}"), value.clone())),
                    );
                }
                "transform" if is_css => {
                    _ = own.insert(name.into(), values::matrix(&value).unwrap_or(value))
                }
                _ => _ = own.insert(name.into(), value),
            }
        }
        source::check_attributes(own.len())?;
        own.insert("id".into(), id_of(node));
        text::inherit(&own, inherited);
        // Each shape names its own paints and markers, so that they are weighed for each.
        for name in ["fill", "stroke", "marker-start", "marker-mid", "marker-end"] {
            match (own.get(name).filter(|value| *value != "inherit"), inherited.get(name)) {
                (Some(value), _) if value.contains("url(") => {
                    _ = inherited.insert(name.into(), value.clone())
                }
                (Some(_), _) => _ = inherited.remove(name),
                (None, Some(link)) if SHAPES.contains(&node.tag_name().name()) => {
                    own.insert(name.into(), link.clone());
                }
                (None, _) => {}
            }
        }
        Ok(own)
    }

    /// Makes the element show if a browser might show it. Returns whether its place is unknown.
    fn allow_for_browsers(&mut self, node: Node, own: &mut Properties) -> bool {
        let tag = node.tag_name().name();
        let is_odd = |(name, value): (&String, &String)| match &**name {
            "transform" => value != "none" && value.parse::<svgtypes::Transform>().is_err(),
            "d" => value.contains('('),
            "clipPathUnits" | "maskContentUnits" => value == "objectBoundingBox",
            "mask" | "mask-image" | "offset-path" => value != "none" && !value.starts_with("url(#"),
            name => {
                LENGTHS.contains(&name) && !tag.starts_with('t') && value.parse::<Length>().is_err()
            }
        };
        let mut is_unplaced = own.iter().any(is_odd) || unsupported_style(tag, own).is_some();
        // Markers show even on a line that doesn't.
        if own.iter().any(|(name, value)| name.starts_with("marker-") && value.contains("url(")) {
            own.entry("fill".into())
                .and_modify(|fill| *fill = fill.replace("none", "red"))
                .or_insert("red".into());
            is_unplaced = true;
        }
        let styled = self.styles.of[&node.id()].uncertain.iter().map(String::as_str);
        let animated = self.animated.get(&node.id()).into_iter().flatten().copied();
        let mut is_uncertain = false;
        for name in
            styled.chain(animated).filter(|name| !HARMLESS.iter().any(|it| name.starts_with(it)))
        {
            is_uncertain = true;
            let value = match name {
                "display" => "inline",
                "visibility" => "visible",
                "opacity" | "fill-opacity" | "stroke-opacity" => "0.5",
                "fill" | "stroke" => "#8888",
                _ => {
                    is_unplaced = true;
                    own.remove(name);
                    continue;
                }
            };
            own.insert(name.into(), value.into());
        }
        self.plain.has_stand_ins |= is_uncertain;
        // It may not be there to cover anything.
        if is_uncertain && own.get("opacity").is_none_or(|it| it.parse() != Ok(0.0)) {
            own.insert("opacity".into(), "0.5".into());
        }
        if own.get("display").is_some_and(|display| display == "none") {
            self.plain.hidden.insert(node.id());
        }
        is_unplaced
    }
}

/// What `usvg` would skip or get wrong in this element.
fn unsupported(tag: &str, properties: &Properties) -> Option<&'static str> {
    match tag {
        "text" => Some("text"),
        // Illustrator keeps its own data in one that browsers skip.
        "foreignObject" if !properties.contains_key("requiredExtensions") => Some("HTML"),
        _ => unsupported_style(tag, properties),
    }
}

fn unsupported_style(tag: &str, properties: &Properties) -> Option<&'static str> {
    let value = |name: &str| properties.get(name).map_or("", String::as_str);
    let is_set = |name: &str| !matches!(value(name), "" | "none");
    let is_relative = value("transform").contains('%') || value("transform-box") == "fill-box";
    let has_own_axis =
        !tag.starts_with("fe") && ["translate", "rotate", "scale"].into_iter().any(is_set);
    let problems = [
        (is_set("vector-effect"), "non-scaling strokes"),
        (is_set("transform") && is_relative || has_own_axis, "CSS transforms"),
        (is_set("clip-path") && !value("clip-path").starts_with("url"), "CSS shapes"),
    ];
    problems.into_iter().find_map(|(applies, name)| applies.then_some(name))
}

fn tag(name: &str, properties: &Properties, content: &str) -> String {
    let (mut attributes, mut style) = (String::new(), String::new());
    let is_name = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    for (name, value) in properties.iter().filter(|(name, _)| is_name(name)) {
        let _ = match name.as_str() {
            "xmlns" | "background-color" => continue,
            name if STYLE_ONLY.contains(&name) && is_name(value) => {
                write!(style, "{name}:{value};")
            }
            _ => write!(attributes, " {name}=\"{}\"", HtmlEscape(value)),
        };
    }
    if !style.is_empty() {
        let _ = write!(attributes, " style=\"{style}\"");
    }
    format!("<{name}{attributes}>{content}</{name}>")
}
