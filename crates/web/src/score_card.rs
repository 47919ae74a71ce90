//! Paints a run's score card from the theme's art, under the sky that the run reached.

use crate::{browser, picture};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};
use wingbeat_scene::Daytime;
use wingbeat_scene::art::{self, Slot};
use wingbeat_shell::effect::{Card, Headline};

/// In field pixels. At three times that, it is the 1200 × 630 that link previews use.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 210.0;
const SCALE: f64 = 3.0;
const GROUND_LINE: f64 = 188.0;
/// The bands are drawn smaller than in the game, to leave room for the sky.
const BAND_SCALE: f64 = 0.55;
const TEXT_MIDDLE: f64 = 128.0;
const TEXT_WIDTH: f64 = 220.0;
const STAR_SCALE: f64 = 1.5;
const PIPE_LEFT: f64 = 316.0;
/// How far a pipe's body reaches up behind its rim.
const RIM_OVERLAP: f64 = 6.0;

struct Painter(CanvasRenderingContext2d);

pub async fn paint(card: &Card, caption: &str) -> Result<HtmlCanvasElement, JsValue> {
    let canvas: HtmlCanvasElement = browser::create("canvas").unchecked_into();
    canvas.set_width((WIDTH * SCALE) as u32);
    canvas.set_height((HEIGHT * SCALE) as u32);
    let painter = Painter(canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into());
    painter.0.scale(SCALE, SCALE)?;

    painter.landscape(card.daytime).await?;
    painter.pipes().await?;
    painter.row(art::GROUND, GROUND_LINE - art::GROUND_LINE_DEPTH, 1.0).await?;
    let bird = picture::load_bird(card.species, art::POSES[0]);
    painter.figure(bird, art::BIRD, [244.0, 70.0, 1.5]).await?;
    if let Some(medal) = card.medal {
        let slot = art::MEDALS[medal as usize];
        painter.figure(picture::load(slot), slot, [10.0, 132.0, 0.9]).await?;
    }
    painter.text(&browser::document().title(), 36.0, 30.0, "--glow")?;
    match &card.headline {
        Headline::Stars(earned) => painter.stars(*earned).await?,
        Headline::Figure(figure) => painter.text(figure, 102.0, 88.0, "--pale")?,
    }
    painter.text(caption, 158.0, 16.0, "--pale")?;
    Ok(canvas)
}

impl Painter {
    async fn landscape(&self, daytime: Daytime) -> Result<(), JsValue> {
        let colour = |height| browser::theme(&format!("--{}-{height}", daytime.name()));
        let sky = self.0.create_linear_gradient(0.0, 0.0, 0.0, GROUND_LINE);
        for (stop, height) in [(0.0, "top"), (0.35, "middle"), (0.6, "horizon")] {
            sky.add_color_stop(stop, &colour(height))?;
        }
        let fill_sky = |opacity| {
            self.0.set_global_alpha(opacity);
            self.0.set_fill_style_canvas_gradient(&sky);
            self.0.fill_rect(0.0, 0.0, WIDTH, HEIGHT);
            self.0.set_global_alpha(1.0);
        };
        fill_sky(1.0);
        let [(clouds, _), hills @ ..] = art::BANDS;
        self.row(clouds, 6.0, BAND_SCALE).await?;
        for (band, _) in hills {
            self.row(band, GROUND_LINE - band.height * BAND_SCALE, BAND_SCALE).await?;
        }
        fill_sky(if daytime == Daytime::Night { 0.66 } else { 0.22 });
        if daytime == Daytime::Night {
            self.row(art::STARS, 90.0 - art::STARS.height, 1.0).await?;
        }
        Ok(())
    }

    async fn pipes(&self) -> Result<(), JsValue> {
        for (slot, top) in [(art::PIPE, art::PIPE_RIM.height - RIM_OVERLAP), (art::PIPE_RIM, 0.0)] {
            let image = decoded(slot).await?;
            for (mouth, direction) in [(142.0, 1.0), (48.0, -1.0)] {
                self.0.save();
                self.0.transform(1.0, 0.0, 0.0, direction, PIPE_LEFT, mouth)?;
                self.0.draw_image_with_html_image_element_and_dw_and_dh(
                    &image,
                    0.0,
                    top,
                    slot.width,
                    slot.height,
                )?;
                self.0.restore();
            }
        }
        Ok(())
    }

    async fn stars(&self, earned: u32) -> Result<(), JsValue> {
        let side = art::STAR.width * STAR_SCALE;
        for place in 0..3 {
            self.0.set_global_alpha(if place < earned { 1.0 } else { 0.25 });
            let left = TEXT_MIDDLE + (f64::from(place) - 1.5) * side;
            self.figure(picture::load(art::STAR), art::STAR, [left, 64.0, STAR_SCALE]).await?;
        }
        self.0.set_global_alpha(1.0);
        Ok(())
    }

    async fn row(&self, slot: Slot, top: f64, scale: f64) -> Result<(), JsValue> {
        let (image, width) = (decoded(slot).await?, (slot.width * scale).round());
        for tile in 0..(WIDTH / width).ceil() as u32 {
            let (left, height) = (f64::from(tile) * width, slot.height * scale);
            self.0.draw_image_with_html_image_element_and_dw_and_dh(
                &image, left, top, width, height,
            )?;
        }
        Ok(())
    }

    async fn figure(
        &self,
        image: HtmlImageElement,
        slot: Slot,
        [left, top, scale]: [f64; 3],
    ) -> Result<(), JsValue> {
        let place = [left, top, slot.width * scale, slot.height * scale];
        JsFuture::from(image.decode()).await?;
        picture::draw_inside(&self.0, &image, place)
    }

    fn text(&self, text: &str, y: f64, size: f64, colour: &str) -> Result<(), JsValue> {
        let pen = &self.0;
        pen.set_font(&format!("900 {}px {}", size as u32, browser::theme("--display")));
        pen.set_text_align("center");
        pen.set_text_baseline("middle");
        pen.set_line_join("round");
        pen.set_line_width(2.0 + size / 10.0);
        pen.set_stroke_style_str(&browser::theme("--deep"));
        for drop in [size / 16.0, 0.0] {
            pen.stroke_text_with_max_width(text, TEXT_MIDDLE, y + drop, TEXT_WIDTH)?;
        }
        pen.set_fill_style_str(&browser::theme(colour));
        pen.fill_text_with_max_width(text, TEXT_MIDDLE, y, TEXT_WIDTH)
    }
}

async fn decoded(slot: Slot) -> Result<HtmlImageElement, JsValue> {
    let image = picture::load(slot);
    JsFuture::from(image.decode()).await?;
    Ok(image)
}
