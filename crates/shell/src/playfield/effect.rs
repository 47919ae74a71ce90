//! What even the first download asks of the browser.

use super::status::Mode;
use crate::text::Text;
use wingbeat_sim::Ruleset;

/// Something for the browser to do, once it shows the new view.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayfieldEffect {
    /// Prevents the default action of the event that was just given.
    KeepFromBrowser,
    /// Clicks the control under the finger that has just come down. A browser clicks for no second
    /// finger.
    ClickTouched,
    /// Brings the keyboard to the playfield.
    FocusGame,
    /// Shows these messages for a few seconds, in place of any others, and reads them out.
    Toast(Vec<Text>),
    /// Tells screen readers what the picture shows everyone else.
    Announce(Text),
    /// Buzzes for this many milliseconds.
    Vibrate(u32),
    /// Posts to a page that shows the game in a frame.
    TellEmbedder(EmbedderMessage),
}

/// The start or the end of a run.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EmbedderMessage {
    /// `start` or `over`.
    pub kind: &'static str,
    pub ruleset: Ruleset,
    pub mode: Mode,
    pub score: u32,
    pub best: u32,
}
