//! The dialog of further modes, and the board's offer of an easier start.

use super::controls::Controls;
use crate::id;
use wingbeat_client::Action;
use wingbeat_sim::Ruleset;

pub fn listen(controls: Controls) {
    controls.on_click(id::OPEN_MORE, || Action::OpenMore);
    controls.on_click(id::HELP_BREEZE, || Action::FlyRuleset(Ruleset::Breeze));
    for button in [id::OPEN_PRACTICE, id::HELP_PRACTICE, id::LEVEL_PRACTICE] {
        controls.on_click(button, || Action::Practise);
    }
}
