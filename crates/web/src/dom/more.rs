//! The dialog of further modes, and the board's offer of an easier start.

use super::controls::Controls;
use super::page::{Page, Part, key};
use crate::id::{self, Id};
use wingbeat_client::Action;
use wingbeat_shell::per_ruleset::PerRuleset;
use wingbeat_shell::words;
use wingbeat_sim::Ruleset;

pub fn listen(controls: Controls) {
    controls.on_click(id::OPEN_MORE, || Action::OpenMore);
    controls.on_row(id::MORE_RULESETS, |name, _| name.parse().ok().map(Action::FlyRuleset));
    controls.on_click(id::HELP_BREEZE, || Action::FlyRuleset(Ruleset::Breeze));
    for button in [id::OPEN_PRACTICE, id::HELP_PRACTICE, id::LEVEL_PRACTICE] {
        controls.on_click(button, || Action::Practise);
    }
}

pub fn show(page: &mut Page, best: &PerRuleset<u32>) -> &'static [Id] {
    let rows = Ruleset::ALL.iter().map(|&ruleset| {
        vec![
            key(ruleset.name()),
            ("button", Part::Attribute("data-ruleset"), Some(ruleset.name().into())),
            ("b", Part::Text, Some(page.word(words::ruleset(ruleset).name()))),
            ("small", Part::Text, Some(page.word(words::feel(ruleset).name()))),
            ("em b", Part::Text, Some(best[ruleset].to_string())),
        ]
    });
    page.rows(id::MORE_RULESETS, id::MORE_RULESET, rows.collect());
    &[id::MORE_DIALOG]
}
