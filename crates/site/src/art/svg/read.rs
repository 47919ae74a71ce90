//! Takes an SVG, and the pictures that it embeds, through each step.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use data_url::DataUrl;
use resvg::tiny_skia::Mask;
use resvg::usvg::roxmltree::{Document, NodeId};
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::budget::Budget;
use super::drawing::Drawing;
use super::embedded::{Embedded, Pictures};
use super::plain::{Plain, Purpose};
use super::publish::{PictureCleaner, publish};
use super::styles::Styles;
use super::visibility::{self, Seen, open_grid};
use super::{crop, links, source, values};
use crate::art::data_url::in_base64;
use crate::art::format::{self, Format};
use crate::art::raster::{self, Raster};

/// Of SVGs embedded in each other.
const MAX_LEVELS: usize = 3;

/// Starting to decode a picture takes about as long as writing out this much.
const DECODER_BYTES: usize = 4096;

/// Shapes of this many segments in all, such as a few shadows, say nothing that a filter could hide.
const FEW_SEGMENTS: usize = 32;

/// Returns an SVG without what is `hidden` of its page, and the whole drawing for icons.
pub fn read(
    bytes: &[u8],
    hidden: Mask,
    level: usize,
    budget: &mut Budget,
) -> Result<(String, Drawing)> {
    let text = source::decode(bytes)?;
    let document = source::parse(&text)?;
    let styles = Styles::new(&document, budget)?;
    let (mut pictures, mut left_out) = (Pictures::new(), Vec::new());
    for node in document.descendants() {
        let is_picture = matches!(node.tag_name().name(), "image" | "feImage");
        let link = links::href(node).filter(|link| !link.is_empty() && !link.starts_with('#'));
        let Some(link) = link.filter(|_| is_picture) else { continue };
        match embedded(link, level, budget)? {
            Some(picture) => {
                left_out.extend(&picture.left_out);
                pictures.insert(node.id(), picture);
            }
            None => left_out.push("embedded picture, which is damaged or of another format"),
        }
    }

    let copy =
        |purpose, budget: &mut Budget| Plain::new(&document, &styles, &pictures, purpose, budget);
    let mut icon_budget = budget.clone();
    let probe = copy(Purpose::Visibility, budget)?;
    let own_icon =
        probe.has_stand_ins.then(|| copy(Purpose::Icon, &mut icon_budget)).transpose()?;
    let icon = own_icon.as_ref().unwrap_or(&probe);
    let tree_of = |plain: &Plain, budget: &mut Budget| {
        let copy = Document::parse(&plain.text)?;
        links::weigh(&copy, budget)?;
        tree(&copy, |href| Some(pictures.get(&links::node_of(href)?)?.for_renderer.clone()))
    };
    let probe_tree =
        probe.has_stand_ins.then(|| tree_of(&probe, &mut budget.clone())).transpose()?;
    let icon_tree = tree_of(icon, budget)?;
    let seen = visibility::find(
        probe_tree.as_ref().unwrap_or(&icon_tree),
        &probe,
        icon_tree.size(),
        hidden,
    );

    // A picture has no outline.
    let segments = |part: &Seen| part.outline.as_ref().map_or(FEW_SEGMENTS + 1, |it| it.len());
    let obscured: usize = seen.values().filter(|part| part.is_obscured).map(segments).sum();
    let has_obscured_detail = obscured > FEW_SEGMENTS;
    let mut cleaner =
        Cleaner { pictures: &pictures, seen: &seen, level, budget, has_obscured_detail };
    let cleaned = publish(&document, &styles, &probe, &seen, icon_tree.size(), &mut cleaner)?;
    // Icons lack nothing by leaving out text that nobody sees.
    let is_missed = |part: &&str| *part != "text" || level > 0 || cleaned.contains("<text");
    let left_out = icon.left_out.iter().copied().filter(is_missed).chain(left_out).collect();
    Ok((cleaned, Drawing::new(icon_tree, icon.root.clone(), left_out, cleaner.has_obscured_detail)))
}

struct Cleaner<'a> {
    pictures: &'a Pictures,
    seen: &'a HashMap<NodeId, Seen>,
    level: usize,
    budget: &'a mut Budget,
    /// In the SVG, or in one that it embeds.
    has_obscured_detail: bool,
}

impl Cleaner<'_> {
    fn url(&mut self, picture: &Embedded, hidden: Mask) -> Result<String> {
        if let Some(raster) = &picture.raster {
            return crop::raster(raster, &hidden, picture.file.len());
        }
        let (svg, drawing) = read(&picture.file, hidden, self.level + 1, &mut Budget::default())?;
        self.has_obscured_detail |= drawing.has_obscured_detail;
        Ok(in_base64("svg+xml", svg.as_bytes()))
    }
}

impl PictureCleaner for Cleaner<'_> {
    fn of_element(&mut self, node: NodeId) -> Result<Option<(String, [f32; 2])>> {
        let Some(picture) = self.pictures.get(&node) else { return Ok(None) };
        let hidden = self.seen.get(&node).and_then(|part| part.hidden.clone());
        Ok(Some((self.url(picture, hidden.unwrap_or_else(open_grid))?, picture.size)))
    }

    /// Fonts stay. A link to a file never loads, so it would only give away the file's name.
    fn of_style(&mut self, url: &str) -> Option<String> {
        let is_font = || DataUrl::process(url).is_ok_and(|it| it.mime_type().type_ != "image");
        if url.starts_with('#') {
            return None;
        }
        match embedded(url, self.level, self.budget) {
            Ok(Some(picture)) => Some(self.url(&picture, open_grid()).unwrap_or_default()),
            Ok(None) if is_font() => None,
            _ => Some(String::new()),
        }
    }
}

fn tree(plain: &Document, image: impl Fn(&str) -> Option<ImageKind> + Sync) -> Result<Tree> {
    let options = Options { font_size: values::FONT_SIZE, ..Options::default() };
    // The default would read from the disk, and decode pictures of any size.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|href, _, _| image(href)),
    };
    Ok(Tree::from_xmltree(plain, &options, &Resolvers { image_href })?)
}

/// The renderer hides what lies off an embedded SVG's page only when it is told to slice it.
fn cut_to_page(whole: Tree) -> Result<Tree> {
    let size = format!("width='{}' height='{}'", whole.size().width(), whole.size().height());
    let image = format!("<image {size} href='whole' preserveAspectRatio='xMidYMid slice'/>");
    let page = format!("<svg {size}>{image}</svg>");
    tree(&Document::parse(&page)?, |_| Some(ImageKind::SVG(whole.clone())))
}

/// Gives nothing for a picture that we can't read, since a browser shows the rest.
fn embedded(link: &str, level: usize, budget: &mut Budget) -> Result<Option<Embedded>> {
    budget.spend(DECODER_BYTES)?;
    let spent = budget.spent();
    // A browser would leave it out in silence.
    let Ok(url) = DataUrl::process(link) else {
        bail!("it links to the picture {link:?}; embed that picture in the SVG");
    };
    let Ok((file, _)) = url.decode_to_vec() else { return Ok(None) };
    let (size, raster, for_renderer, left_out) = match format::identify(&file) {
        Ok(Format::Raster(format)) => {
            let Ok((width, height)) = raster::upright_size(&file, format) else { return Ok(None) };
            budget.spend_pixels(width, height)?;
            let Ok(raster) = Raster::decode(&file, format) else { return Ok(None) };
            let image = ImageKind::PNG(Arc::new(raster.pixels.encode_png()?));
            ([width as f32, height as f32], Some(raster), image, Vec::new())
        }
        Ok(Format::Svg) if source::decode(&file).is_ok_and(|text| source::parse(&text).is_ok()) => {
            ensure!(level < MAX_LEVELS, "its embedded SVGs nest past the limit of {MAX_LEVELS}");
            // Only the drawing is wanted so far.
            let mut all_hidden = open_grid();
            all_hidden.data_mut().fill(visibility::HIDDEN);
            let (_, drawing) = read(&file, all_hidden, level + 1, budget)?;
            let (size, left_out) = (drawing.size(), Vec::from_iter(drawing.left_out));
            (size, None, ImageKind::SVG(cut_to_page(drawing.tree)?), left_out)
        }
        _ => return Ok(None),
    };
    let weight = budget.spent() - spent;
    Ok(Some(Embedded { size, weight, file, raster, for_renderer, left_out }))
}
