//! The page's HTML. Each file has one part of it: which control sends which action, and which part
//! of the view goes where.

pub mod backups;
mod birds;
pub mod controls;
mod daily;
pub mod elements;
mod entrance;
mod history;
mod journey;
pub mod markup;
mod modes;
mod more;
mod page;
pub mod playfield;
mod ranks;
mod room;
mod settings;
mod share;
mod viewer;

pub use page::{Page, Part, Row, key, word_in};

use crate::id;
use controls::Controls;
use wingbeat_client::activity::ActivityView;
use wingbeat_client::dialog::DialogView;
use wingbeat_client::{Action, View};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::event::Event;

/// Adds the menus to the page, and listens to them.
pub fn install(environment: &Environment, controls: Controls, send: fn(Event)) {
    markup::install(include_str!("../../page/later/controls.html"));
    markup::install(include_str!("../../page/later/dialogs.html"));
    markup::install(include_str!("../../page/later/journey.html"));
    markup::install(include_str!("../../page/later/daily.html"));
    markup::install(include_str!("../../page/later/races.html"));
    markup::install(include_str!("../../page/later/ranks.html"));
    controls.close_dialogs_on_request(|| Action::Close, send);
    settings::listen(controls, send);
    for listen in [
        modes::listen,
        more::listen,
        journey::listen,
        daily::listen,
        backups::listen,
        birds::listen,
        viewer::listen,
        room::listen,
        history::listen,
        share::listen,
        ranks::listen,
        entrance::listen,
    ] {
        listen(controls);
    }
    if environment.has_own_bird {
        id::OPEN_BIRDS.element().remove();
    }
    if !environment.is_online {
        [id::OPEN_RACE, id::OPEN_RANKS].iter().for_each(|button| button.element().remove());
    }
}

pub fn show(page: &mut Page, view: &View) {
    playfield::show(page, &view.playfield);
    journey::show_level(page, view);
    page.flag_root("data-gamepad", view.shows_focus);
    ranks::show_note(page, &view.rank);
    modes::show(page, view);
    daily::show_streak(page, view.streak);
    birds::show_own_and_new(page, view);
    page.visible(id::HELP, view.news.offers_help);
    let room = if let ActivityView::Room(room) = &view.activity { Some(&**room) } else { None };
    room::show(page, room);
    if let ActivityView::Watching(viewer) = &view.activity {
        viewer::show(page, viewer, view.playfield.ruleset);
    }
    let dialogs = match &view.dialog {
        None => &[][..],
        Some(DialogView::More) => &[id::MORE_DIALOG],
        Some(DialogView::Daily(view)) => daily::show(page, view),
        Some(DialogView::Map(view)) => journey::show_map(page, view),
        Some(DialogView::Birds(choices)) => birds::show(page, choices),
        Some(DialogView::Settings(view)) => settings::show(page, view),
        Some(DialogView::History(view)) => history::show(page, view),
        Some(DialogView::Share(view)) => share::show(page, view),
        Some(DialogView::Ranks(view)) => ranks::show(page, view),
        Some(DialogView::Entrance(view)) => entrance::show(page, view),
    };
    page.open_dialogs(dialogs);
}
