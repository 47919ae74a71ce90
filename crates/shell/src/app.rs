//! The one shape of every model: the starter, the client, a host's screens and page, and the studio.

use crate::time::Now;
use wingbeat_game::Moment;
use wingbeat_scene::{Scene, Sight};

/// A model that knows no browser. Events go in, and effects and a view come out.
pub trait App {
    type Event;
    type Effect;
    type View;

    /// The only way to change it. The first call also returns the effects of starting.
    fn update(&mut self, event: Self::Event, now: Now) -> Vec<Self::Effect>;

    /// All that the page shows, but for the picture.
    fn view(&self) -> Self::View;
}

/// An app with a playfield.
pub trait Animated: App {
    /// What the stage draws.
    fn scene(&self, sight: Sight) -> Scene;

    /// The course and the bird that the scene is made from.
    fn moment(&self) -> Moment<'_>;
}
