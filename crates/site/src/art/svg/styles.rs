//! An SVG's styles. `lightningcss` reads and writes them, and `simplecss` matches their selectors.
//!
//! A rule that `simplecss` can't match is left to the browser. Here it only makes its properties
//! uncertain, on each element that it might match.

use std::cell::Cell;
use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Result, anyhow};
use lightningcss::declaration::DeclarationBlock;
use lightningcss::rules::style::StyleRule;
use lightningcss::rules::{CssRule, CssRuleList};
use lightningcss::selector::{Component, Selector};
use lightningcss::stylesheet::{ParserOptions, PrinterOptions, StyleSheet};
use lightningcss::traits::ToCss;
use lightningcss::values::ident::Ident;
use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, PseudoClass};

use super::budget::Budget;
use super::values;

/// Starting to parse a `style` attribute takes about as long as writing out this much.
const PARSER_BYTES: usize = 128;

#[derive(Clone)]
pub struct Declaration {
    pub name: String,
    pub value: String,
    /// All of it, in its shortest form.
    pub text: String,
    is_important: bool,
}

/// What the styles say about one element.
#[derive(Default)]
pub struct Style {
    /// Of two declarations of one property, the later wins.
    pub declarations: Vec<Declaration>,
    /// Those of its `style` attribute.
    pub inline: Vec<Declaration>,
    /// The properties that a browser may give another value.
    pub uncertain: BTreeSet<String>,
    rules: Vec<usize>,
}

pub struct Styles {
    css: String,
    pub of: HashMap<NodeId, Style>,
    /// The attributes that selectors test.
    pub attributes: HashSet<String>,
    /// Whether a selector may count an element's neighbours.
    pub counts_neighbours: bool,
    pub has_unmatched_rules: bool,
}

/// One selector of a style rule.
struct Rule {
    number: usize,
    specificity: u32,
    /// With none, only a browser can tell what it matches.
    selector: Option<String>,
    declarations: Vec<Declaration>,
}

/// The text of all style elements.
fn sheet(document: &Document) -> String {
    let text = |style: Node| {
        let css: String =
            style.children().filter(Node::is_text).filter_map(|it| it.text()).collect();
        style.attribute("media").map(|media| format!("@media {media}{{{css}}}")).unwrap_or(css)
    };
    document.descendants().filter(|node| node.tag_name().name() == "style").map(text).collect()
}

impl Styles {
    pub fn new(document: &Document, budget: &mut Budget) -> Result<Self> {
        let css = sheet(document);
        values::check_nesting(&css, budget)?;
        let mut sheet = parse(&css)?;
        // Editors write a rule for each shape, and trying each on each would take too long.
        let mut by_subject = HashMap::<_, Vec<_>>::new();
        let (mut selectors, mut animated, mut number) = (String::new(), BTreeSet::new(), 0);
        retain_rules(&mut sheet.rules, true, &mut |rule, is_top| {
            if let CssRule::Keyframes(animation) = rule {
                let frames = animation.keyframes.iter();
                animated
                    .extend(frames.flat_map(|it| declarations(&it.declarations)).map(|it| it.name));
            }
            let CssRule::Style(rule) = rule else { return true };
            number += 1;
            for selector in &rule.selectors.0 {
                let text = selector.to_css_string(PrinterOptions::default()).unwrap_or_default();
                let text = text.replace(":root", "svg");
                selectors += &text;
                let is_simple =
                    is_top && !text.replace(":first-child", "").contains([':', '~', '\\', '|']);
                by_subject.entry(subject(selector)).or_default().push(Rule {
                    number,
                    specificity: selector.specificity(),
                    selector: is_simple.then_some(text),
                    declarations: declarations(&rule.declarations),
                });
            }
            true
        });
        let has_unmatched_rules = by_subject.values().flatten().any(|rule| rule.selector.is_none());
        let mut of = HashMap::new();
        for node in document.descendants().filter(Node::is_element) {
            let mut style = style_of(node, &by_subject, budget)?;
            let names = style.declarations.iter().map(|it| &it.name).chain(&style.uncertain);
            if names.into_iter().any(|name| name.starts_with("animation")) {
                budget.spend(animated.iter().map(String::len).sum())?;
                style.uncertain.extend(animated.iter().cloned());
            }
            of.insert(node.id(), style);
        }
        let tests = selectors.split('[').skip(1);
        let attributes = tests
            .filter_map(|it| it.split([']', '=', '~', '|', '^', '$', '*']).next())
            .map(String::from)
            .collect();
        let counts_neighbours = selectors.contains([':', '+', '~']);
        Ok(Self { css: css.clone(), of, attributes, counts_neighbours, has_unmatched_rules })
    }

    /// The rules that the `kept` elements use, with the ids and classes that `rename` gives.
    pub fn published(
        &self,
        kept: &HashSet<NodeId>,
        has_text: bool,
        rename: &mut dyn FnMut(&str) -> String,
    ) -> Result<String> {
        let used: HashSet<_> =
            kept.iter().filter_map(|node| self.of.get(node)).flat_map(|it| &it.rules).collect();
        let (mut sheet, mut number) = (parse(&self.css)?, 0);
        retain_rules(&mut sheet.rules, true, &mut |rule, _| match rule {
            CssRule::Style(StyleRule { selectors, rules, .. }) => {
                number += 1;
                let is_used = used.contains(&number) || !rules.0.is_empty();
                selectors.0.iter_mut().filter(|_| is_used).for_each(|it| rename_in(it, rename));
                is_used
            }
            CssRule::FontFace(_) => has_text,
            other => !matches!(other, CssRule::Import(_) | CssRule::Unknown(_)),
        });
        sheet.license_comments.clear();
        Ok(sheet.to_css(PrinterOptions { minify: true, ..Default::default() })?.code)
    }
}

fn style_of(
    node: Node,
    by_subject: &HashMap<String, Vec<Rule>>,
    budget: &mut Budget,
) -> Result<Style> {
    let classes = node.attribute("class").unwrap_or_default().split_whitespace();
    let subjects = classes.chain(node.attribute("id")).chain([node.tag_name().name(), ""]);
    let mut rules = Vec::from_iter(subjects.filter_map(|name| by_subject.get(name)).flatten());
    rules.sort_by_key(|rule| (rule.specificity, rule.number));
    let mut style = Style::default();
    for rule in rules {
        let room = Cell::new(budget.room());
        let selector = rule.selector.as_deref().and_then(simplecss::Selector::parse);
        let verdict = selector.map(|selector| selector.matches(&Element(node, &room)));
        let bytes: usize = rule.declarations.iter().map(|it| it.text.len()).sum();
        let selector_bytes = rule.selector.as_ref().map_or(0, String::len);
        budget.spend(budget.room() - room.get() + selector_bytes + bytes + 1)?;
        match verdict {
            Some(false) => continue,
            Some(true) => style.declarations.extend(rule.declarations.iter().cloned()),
            None => style.uncertain.extend(rule.declarations.iter().map(|it| it.name.clone())),
        }
        style.rules.push(rule.number);
    }
    if let Some(inline) = node.attribute("style") {
        budget.spend(PARSER_BYTES + inline.len())?;
        values::check_nesting(inline, budget)?;
        let block = DeclarationBlock::parse_string(inline, forgiving());
        style.inline = block.iter().flat_map(declarations).collect();
    }
    style.declarations.extend(style.inline.iter().cloned());
    style.declarations.sort_by_key(|declaration| declaration.is_important);
    Ok(style)
}

/// Visits each rule, also inside others. `is_top` says that no condition or other rule is around it.
fn retain_rules<'a>(
    rules: &mut CssRuleList<'a>,
    is_top: bool,
    keep: &mut dyn FnMut(&mut CssRule<'a>, bool) -> bool,
) {
    rules.0.retain_mut(|rule| {
        let is_kept = keep(rule, is_top);
        match rule {
            CssRule::Style(rule) => retain_rules(&mut rule.rules, false, keep),
            CssRule::Media(rule) => retain_rules(&mut rule.rules, false, keep),
            CssRule::Supports(rule) => retain_rules(&mut rule.rules, false, keep),
            CssRule::LayerBlock(rule) => retain_rules(&mut rule.rules, false, keep),
            _ => {}
        }
        is_kept
    });
}

fn parse(css: &str) -> Result<StyleSheet<'_>> {
    StyleSheet::parse(css, forgiving()).map_err(|error| anyhow!("its styles are damaged ({error})"))
}

/// Skips what is invalid, as a browser does.
fn forgiving<'i>() -> ParserOptions<'i> {
    ParserOptions { error_recovery: true, ..ParserOptions::default() }
}

fn declarations(block: &DeclarationBlock) -> Vec<Declaration> {
    let short = || PrinterOptions { minify: true, ..PrinterOptions::default() };
    let declarations = block.iter().filter_map(|(property, is_important)| {
        Some(Declaration {
            name: property.property_id().name().to_owned(),
            value: property.value_to_css_string(PrinterOptions::default()).ok()?,
            text: property.to_css_string(is_important, short()).ok()?,
            is_important,
        })
    });
    declarations.filter(|declaration| !declaration.name.contains("inkscape")).collect()
}

/// A class, id or tag that each element has which the selector matches, or else nothing.
fn subject(selector: &Selector) -> String {
    let names = selector.iter().filter_map(|part| match part {
        Component::Class(name) | Component::ID(name) => Some(name.0.to_string()),
        Component::LocalName(tag) => Some(tag.name.0.to_string()),
        _ => None,
    });
    names.last().unwrap_or_default()
}

fn rename_in(selector: &mut Selector, rename: &mut dyn FnMut(&str) -> String) {
    for part in selector.iter_mut_raw_match_order() {
        match part {
            Component::Class(name) | Component::ID(name) => *name = Ident(rename(&name.0).into()),
            Component::Is(list)
            | Component::Where(list)
            | Component::Negation(list)
            | Component::Has(list) => {
                list.iter_mut().for_each(|inner| rename_in(inner, rename));
            }
            _ => {}
        }
    }
}

/// With the steps that matching may still take, since a short selector can ask for a vast number.
struct Element<'a>(Node<'a, 'a>, &'a Cell<usize>);

impl<'a> Element<'a> {
    fn step_to(&self, other: Option<Node<'a, 'a>>) -> Option<Self> {
        let room = self.1.get().saturating_sub(4);
        self.1.set(room);
        Some(Element(other.filter(|_| room > 0)?, self.1))
    }
}

impl simplecss::Element for Element<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.step_to(self.0.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step_to(self.0.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.0.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
