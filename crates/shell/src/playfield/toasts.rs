//! Messages that show for a few seconds. None covers a bird in the air, and none goes unread for it.

use super::effect::PlayfieldEffect;
use crate::text::Text;
use wingbeat_game::Millis;

/// One that a take-off clears away sooner than this is shown again after the run.
const TIME_TO_READ: Millis = 3000.0;

#[derive(Default)]
pub struct Toasts {
    waiting: Vec<Text>,
    on_show: Vec<Text>,
    shown_at: Millis,
}

impl Toasts {
    pub fn add(&mut self, text: Text) {
        if !self.waiting.contains(&text) {
            self.waiting.push(text);
        }
    }

    pub fn has_unread(&self, now: Millis) -> bool {
        !self.waiting.is_empty() || !self.on_show.is_empty() && now - self.shown_at < TIME_TO_READ
    }

    /// Shows or clears them, if it is time to.
    pub fn due(&mut self, is_under_way: bool, now: Millis) -> Option<PlayfieldEffect> {
        if is_under_way && !self.on_show.is_empty() {
            if now - self.shown_at < TIME_TO_READ {
                self.waiting.append(&mut self.on_show);
            }
            self.on_show.clear();
        } else if !is_under_way && !self.waiting.is_empty() {
            (self.on_show, self.shown_at) = (std::mem::take(&mut self.waiting), now);
        } else {
            return None;
        }
        Some(PlayfieldEffect::Toast(self.on_show.clone()))
    }
}
