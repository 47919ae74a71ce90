//! Takes an SVG, and the pictures that it embeds, through each step.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use data_url::DataUrl;
use resvg::tiny_skia::Mask;
use resvg::usvg::roxmltree::Document;
use resvg::usvg::{ImageHrefResolver, ImageKind, Options, Resolvers, Tree};

use super::budget::Budget;
use super::drawing::Drawing;
use super::embedded::{Embedded, Pictures};
use super::plain::{Plain, Purpose};
use super::publish::publish;
use super::styles::Styles;
use super::visibility::{self, whole_page};
use super::{crop, links, source, values};
use crate::art::data_url::in_base64;
use crate::art::format::{self, Format};
use crate::art::raster::{self, Raster};

/// Of SVGs embedded in each other.
const MAX_LEVELS: usize = 3;

/// Starting to decode a picture takes about as long as writing out this much.
const DECODER_BYTES: usize = 4096;

/// Returns an SVG of what shows through `window`, and the whole drawing for icons.
pub fn read(
    bytes: &[u8],
    window: &Mask,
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

    let mut icon = Plain::new(&document, &styles, &pictures, Purpose::Icon, &mut budget.clone())?;
    let probe = Plain::new(&document, &styles, &pictures, Purpose::Visibility, budget)?;
    let tree_of = |plain: &Plain, budget: &mut Budget| {
        let copy = source::parse(&plain.text)?;
        links::weigh(&copy, budget)?;
        tree(&copy, |href| Some(pictures.get(&links::node_of(href)?)?.for_renderer.clone()))
    };
    let is_same = probe.text == icon.text;
    let probe_tree = (!is_same).then(|| tree_of(&probe, &mut budget.clone())).transpose()?;
    let icon_tree = tree_of(&icon, budget)?;
    let seen = visibility::find(
        probe_tree.as_ref().unwrap_or(&icon_tree),
        &probe,
        icon_tree.size(),
        window,
    );

    let picture_url = |node| {
        let Some(Embedded { file, raster, size, .. }) = pictures.get(&node) else {
            return Ok(None);
        };
        let window =
            seen.get(&node).and_then(|part| part.window.clone()).unwrap_or_else(whole_page);
        let url = match raster {
            Some(raster) => crop::raster(raster, &window, file.len())?,
            None => {
                let (svg, _) = read(file, &window, level + 1, &mut Budget::default())?;
                in_base64("svg+xml", svg.as_bytes())
            }
        };
        Ok(Some((url, *size)))
    };
    let cleaned = publish(&document, &styles, &probe, &seen, icon_tree.size(), &picture_url)?;
    // Icons lack nothing by leaving out text that nobody sees.
    icon.left_out.retain(|&part| part != "text" || level > 0 || cleaned.contains("<text"));
    icon.left_out.extend(left_out);
    Ok((cleaned, Drawing::new(icon_tree, icon.root, icon.left_out)))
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
            let (_, drawing) = read(&file, &visibility::nothing(), level + 1, budget)?;
            let (size, left_out) = (drawing.size(), Vec::from_iter(drawing.left_out));
            (size, None, ImageKind::SVG(cut_to_page(drawing.tree)?), left_out)
        }
        _ => return Ok(None),
    };
    let weight = budget.spent() - spent;
    Ok(Some(Embedded { size, weight, file, raster, for_renderer, left_out }))
}
