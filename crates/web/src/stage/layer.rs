//! One element that the compositor moves. Its art is rasterised once, and never repainted.

use std::fmt::{self, Write};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement};

#[wasm_bindgen]
extern "C" {
    /// web-sys has only `setProperty`, which would send the property's name across each time.
    type Style;
    #[wasm_bindgen(method, setter)]
    fn set_transform(this: &Style, value: &str);
}

pub struct Layer {
    style: Style,
    shown: Option<Placement>,
    /// Reused, so that a frame allocates nothing.
    css: String,
}

/// In CSS pixels and degrees.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    pub x: f64,
    pub y: f64,
    pub angle: f64,
    pub scale: (f64, f64),
}

impl Placement {
    /// Hiding a layer any other way would make the browser rebuild its list of layers,
    /// and from much further away it would drop the layer's picture.
    pub const OUT_OF_SIGHT: Placement = Placement::at(-1500.0, -1500.0);

    pub const fn at(x: f64, y: f64) -> Placement {
        Placement { x, y, angle: 0.0, scale: (1.0, 1.0) }
    }
}

impl Layer {
    pub fn new(element: &HtmlElement) -> Layer {
        Layer { style: element.style().unchecked_into(), shown: None, css: String::new() }
    }

    /// The layer that carries this art.
    pub fn around(art: &Element) -> Layer {
        Layer::new(art.parent_element().unwrap_throw().unchecked_ref())
    }

    pub fn place(&mut self, placement: Placement) {
        if self.shown.replace(placement) == Some(placement) {
            return;
        }
        let Placement { x, y, angle, scale: (wide, tall) } = placement;
        self.css.clear();
        let _ = write!(self.css, "translate({}px,{}px)", Decimal(x), Decimal(y));
        if placement != Placement::at(x, y) {
            let (angle, wide, tall) = (Decimal(angle), Decimal(wide), Decimal(tall));
            let _ = write!(self.css, " rotate({angle}deg) scale({wide},{tall})");
        }
        self.style.set_transform(&self.css);
    }
}

/// A number to four places, which is as exact as a layer's position needs to be.
pub struct Decimal(pub f64);

impl fmt::Display for Decimal {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}e-4", (self.0 * 1e4).round() as i32)
    }
}
