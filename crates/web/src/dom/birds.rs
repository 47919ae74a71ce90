//! The dialog of birds, and a new one on the board.

use super::controls::Controls;
use super::page::{Page, Part, key};
use crate::id::{self, Id};
use wingbeat_client::dialog::BirdChoice;
use wingbeat_client::{Action, View};
use wingbeat_game::Species;
use wingbeat_shell::words::{self, birds};

pub fn listen(controls: Controls) {
    controls.on_click(id::OPEN_BIRDS, || Action::OpenBirds);
    controls.on_row(id::BIRDS, |name, _| {
        Species::ALL.into_iter().find(|it| it.name() == name).map(Action::ChooseBird)
    });
    controls.on_click(id::NEW_BIRD_CHOOSE, || Action::ChooseNewBird);
}

pub fn show_own_and_new(page: &mut Page, view: &View) {
    for id in [id::GAME, id::MAP, id::MORE_MODES] {
        page.attribute(id, "data-bird", view.species.name());
    }
    page.visible(id::NEW_BIRD, view.news.new_bird.is_some());
    if let Some(new) = view.news.new_bird {
        let label = if new == view.species { birds::CHOSEN } else { birds::CHOOSE };
        page.attribute(id::NEW_BIRD, "data-bird", new.name());
        page.say(id::NEW_BIRD_CHOOSE, Some(&label.with("name", words::species(new))));
        page.pressed(id::NEW_BIRD_CHOOSE, new == view.species);
    }
}

pub fn show(page: &mut Page, choices: &[BirdChoice]) -> &'static [Id] {
    let rows = choices.iter().map(|BirdChoice { species, goal, .. }| {
        vec![
            key(species.name()),
            ("button", Part::Attribute("data-bird"), Some(species.name().into())),
            ("button", Part::Attribute("aria-disabled"), goal.as_ref().map(|_| "true".into())),
            ("b", Part::Text, Some(page.word(words::species(*species).name()))),
            ("small", Part::Text, goal.as_ref().map(|goal| page.spell(goal))),
        ]
    });
    page.rows(id::BIRDS, id::PERCH, rows.collect());
    // Apart from the rows, so that the button that was pressed stays, with the focus.
    page.choose(id::BIRDS, choices.iter().take_while(|choice| !choice.is_chosen).count());
    &[id::BIRDS_DIALOG]
}
