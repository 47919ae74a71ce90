//! The dialog that leads into a room.

use super::controls::{Controls, typed};
use super::page::Page;
use crate::browser;
use crate::id::{self, Id};
use wingbeat_client::Action;
use wingbeat_client::dialog::{EntranceAction, EntranceView};

pub fn listen(controls: Controls) {
    let join = || {
        Action::Entrance(EntranceAction::Join {
            name: typed(id::RACE_NAME),
            code: typed(id::RACE_CODE),
        })
    };
    for field in [id::RACE_NAME, id::RACE_CODE] {
        controls.on_input(field, |_| {
            let (name, code) = (typed(id::RACE_NAME), typed(id::RACE_CODE));
            Action::Entrance(EntranceAction::Typed { name, code })
        });
    }
    controls.on_input(id::RACE_RENAMING, |switch| {
        Action::Entrance(EntranceAction::Renaming(switch.checked()))
    });
    controls.on_click(id::OPEN_RACE, || Action::OpenEntrance);
    controls.on_click(id::RACE_CREATE, || {
        Action::Entrance(EntranceAction::Create { name: typed(id::RACE_NAME) })
    });
    controls.on_click(id::RACE_JOIN, join);
    controls.on_enter(id::RACE_CODE, join);
    controls.on_enter(id::RACE_NAME, || {
        Action::Entrance(EntranceAction::Either {
            name: typed(id::RACE_NAME),
            code: typed(id::RACE_CODE),
        })
    });
}

pub fn show(page: &mut Page, view: &EntranceView) -> &'static [Id] {
    page.flag(id::RACE_DIALOG, "data-invited", view.is_invited);
    page.say(id::RACE_CREATE, Some(&view.create));
    let (label, is_renaming) = view.renaming.as_ref().map(|(text, is_on)| (text, *is_on)).unzip();
    page.visible(id::RACE_RENAMING_LINE, label.is_some());
    page.say(id::RACE_RENAMING_LABEL, label);
    browser::set(&id::RACE_RENAMING.element(), "checked", &is_renaming.unwrap_or(false).into());
    page.say(id::RACE_STATUS, view.status.as_ref());
    &[id::RACE_DIALOG]
}
