//! Paints a run's score card from the theme's art, under the sky that the run reached.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};
use wingbeat_game::medal::Medal;
use wingbeat_game::scene::Daytime;
use wingbeat_sim::Replay;
use wingbeat_web_kit::{page, picture, words};

/// In field pixels. At three times that, it is the 1200 × 630 that link previews use.
const WIDTH: f64 = 400.0;
const HEIGHT: f64 = 210.0;
const SCALE: f64 = 3.0;
const GROUND_LINE: f64 = 188.0;
/// The bands are drawn smaller than in the game, to leave room for the sky.
const BAND_SCALE: f64 = 0.55;
const TEXT_MIDDLE: f64 = 128.0;
const TEXT_WIDTH: f64 = 220.0;
const PIPE_LEFT: f64 = 316.0;

struct Card(CanvasRenderingContext2d);

/// Returns a PNG as a data URL.
pub async fn paint(replay: &Replay, score: u32) -> Result<String, JsValue> {
    let canvas: HtmlCanvasElement = page::document().create_element("canvas")?.unchecked_into();
    canvas.set_width((WIDTH * SCALE) as u32);
    canvas.set_height((HEIGHT * SCALE) as u32);
    let card = Card(canvas.get_context("2d")?.ok_or("no canvas")?.unchecked_into());
    card.0.scale(SCALE, SCALE)?;

    card.landscape(Daytime::for_score(score)).await?;
    card.pipes().await?;
    card.row("ground", GROUND_LINE - 8.0, 192.0, 72.0).await?;
    card.picture("bird-up", 244.0, 70.0, 81.0, 60.0).await?;
    if let Some(medal) = Medal::for_score(score).filter(|_| !replay.practice) {
        card.picture(&format!("medal-{}", medal.name()), 10.0, 132.0, 64.0, 64.0).await?;
    }

    let mut caption = words::text(&format!("game.{}", replay.ruleset.name()));
    if replay.practice {
        caption = format!("{caption} / {}", words::text("practice.title"));
    }
    card.text(&page::document().title(), 36.0, 30.0, "--highlight")?;
    card.text(&score.to_string(), 102.0, 88.0, "--paper")?;
    card.text(&caption, 158.0, 16.0, "--paper")?;
    canvas.to_data_url()
}

impl Card {
    async fn landscape(&self, daytime: Daytime) -> Result<(), JsValue> {
        let colour = |height| page::theme(&format!("--{}-{height}", daytime.name()));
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
        self.row("clouds", 6.0, 960.0 * BAND_SCALE, 130.0 * BAND_SCALE).await?;
        for (band, width, height) in
            [("far", 768.0, 190.0), ("mid", 640.0, 124.0), ("near", 512.0, 64.0)]
        {
            let (width, height) = (width * BAND_SCALE, height * BAND_SCALE);
            self.row(band, GROUND_LINE - height, width, height).await?;
        }
        fill_sky(if daytime == Daytime::Night { 0.66 } else { 0.22 });
        if daytime == Daytime::Night {
            self.row("stars", -330.0, 420.0, 420.0).await?;
        }
        Ok(())
    }

    async fn pipes(&self) -> Result<(), JsValue> {
        let (body, rim) = (art("pipe").await?, art("pipe-rim").await?);
        for (mouth, direction) in [(142.0, 1.0), (48.0, -1.0)] {
            self.0.save();
            self.0.transform(1.0, 0.0, 0.0, direction, PIPE_LEFT, mouth)?;
            self.0
                .draw_image_with_html_image_element_and_dw_and_dh(&body, 0.0, 20.0, 69.0, 64.0)?;
            self.0.draw_image_with_html_image_element_and_dw_and_dh(&rim, 0.0, 0.0, 69.0, 26.0)?;
            self.0.restore();
        }
        Ok(())
    }

    async fn row(&self, name: &str, top: f64, width: f64, height: f64) -> Result<(), JsValue> {
        let (image, width) = (art(name).await?, width.round());
        for tile in 0..(WIDTH / width).ceil() as u32 {
            let left = f64::from(tile) * width;
            self.0.draw_image_with_html_image_element_and_dw_and_dh(
                &image, left, top, width, height,
            )?;
        }
        Ok(())
    }

    async fn picture(
        &self,
        name: &str,
        x: f64,
        y: f64,
        width: f64,
        height: f64,
    ) -> Result<(), JsValue> {
        picture::draw_inside(&self.0, &art(name).await?, [x, y, width, height])
    }

    fn text(&self, text: &str, y: f64, size: f64, colour: &str) -> Result<(), JsValue> {
        let pen = &self.0;
        pen.set_font(&format!("900 {}px {}", size as u32, page::theme("--display")));
        pen.set_text_align("center");
        pen.set_text_baseline("middle");
        pen.set_line_join("round");
        pen.set_line_width(2.0 + size / 10.0);
        pen.set_stroke_style_str(&page::theme("--ink"));
        for drop in [size / 16.0, 0.0] {
            pen.stroke_text_with_max_width(text, TEXT_MIDDLE, y + drop, TEXT_WIDTH)?;
        }
        pen.set_fill_style_str(&page::theme(colour));
        pen.fill_text_with_max_width(text, TEXT_MIDDLE, y, TEXT_WIDTH)
    }
}

async fn art(name: &str) -> Result<HtmlImageElement, JsValue> {
    let image = picture::load(name);
    JsFuture::from(image.decode()).await?;
    Ok(image)
}
