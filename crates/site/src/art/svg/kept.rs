//! The elements to publish: those that are seen, and all that they need.

use std::collections::{HashMap, HashSet};

use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::links::{self, ById};
use super::plain::Plain;
use super::source::{is_animation, is_drawn};
use super::styles::Styles;
use super::visibility::Seen;

const HTML: &str = "http://www.w3.org/1999/xhtml";

pub struct Kept<'a> {
    pub by_id: ById<'a>,
    pub plain: &'a Plain,
    styles: &'a Styles,
    pub nodes: HashSet<NodeId>,
    /// Kept with all their content, as a gradient or a clip is.
    pub whole: HashSet<NodeId>,
    /// Those that need their ids.
    pub linked: HashSet<NodeId>,
}

impl<'a> Kept<'a> {
    pub fn new(
        document: &'a Document<'a>,
        styles: &'a Styles,
        plain: &'a Plain,
        seen: &HashMap<NodeId, Seen>,
    ) -> Self {
        let [nodes, whole, linked] = Default::default();
        let mut kept = Kept { by_id: links::by_id(document), plain, styles, nodes, whole, linked };
        kept.add(document.root_element(), false);
        for node in document.descendants().filter(|node| seen.contains_key(&node.id())) {
            kept.add(node, node.tag_name().name() == "foreignObject");
        }
        for animation in document.descendants().filter(|node| is_animation(*node)) {
            let target = links::target(animation, &kept.by_id).or(animation.parent());
            if target.is_some_and(|target| kept.nodes.contains(&target.id())) {
                kept.add(animation, true);
                let frames = ["values", "from", "to"]
                    .into_iter()
                    .filter_map(|name| animation.attribute(name));
                for link in
                    frames.flat_map(|it| it.split(';')).filter(|_| links::animates_href(animation))
                {
                    if let Some(&frame) = kept.by_id.get(link.trim().trim_start_matches('#')) {
                        kept.add_linked(frame);
                    }
                }
            }
        }
        kept
    }

    pub fn add_linked(&mut self, node: Node<'a, 'a>) {
        self.linked.insert(node.id());
        self.add(node, true);
    }

    fn add(&mut self, node: Node<'a, 'a>, is_whole: bool) {
        let mut waiting = vec![(node, is_whole)];
        while let Some((node, is_whole)) = waiting.pop() {
            let is_newly_whole = is_whole && self.whole.insert(node.id());
            if !self.nodes.insert(node.id()) && !is_newly_whole {
                continue;
            }
            let tag = node.tag_name().name();
            waiting.extend(node.parent_element().map(|parent| (parent, false)));
            // A line of text that is not seen may still place the next.
            if is_whole || ["text", "tspan"].contains(&tag) {
                let shown = node.children().filter(|it| !self.plain.hidden.contains(&it.id()));
                let needed =
                    shown.filter(|&it| is_drawn(it) || is_whole && (it.is_text() || is_html(it)));
                waiting.extend(needed.map(|child| (child, is_whole)));
            }
            let style = self.styles.of.get(&node.id());
            let styled = style.iter().flat_map(|it| &it.declarations).map(|it| &*it.value);
            let values = node.attributes().map(|it| it.value()).chain(styled);
            let by_url = values.flat_map(|value| links::targets(value, &self.by_id));
            // What a `use` shows has been seen piece by piece.
            let needs_whole = !is_animation(node) && (is_whole || tag != "use");
            let by_href = links::target(node, &self.by_id).filter(|_| tag != "a");
            for link in by_url.map(|it| (it, true)).chain(by_href.map(|it| (it, needs_whole))) {
                self.linked.insert(link.0.id());
                waiting.push(link);
            }
        }
    }
}

fn is_html(node: Node) -> bool {
    let tag = node.tag_name();
    tag.namespace() == Some(HTML) && !["style", "script"].contains(&tag.name())
}
