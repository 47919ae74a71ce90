//! The cards of the host's page.

use super::locale::separator;
use crate::dom::controls::{Controls, set_value, typed};
use crate::dom::{Page, Part, key};
use crate::id;
use wingbeat_host::{Listing, PageAction, PageView};
use wingbeat_shell::words::host;

pub fn listen(controls: Controls<PageAction>) {
    let unlock = || PageAction::Unlock(typed(id::HOST_KEY));
    controls.on_click(id::UNLOCK, unlock);
    controls.on_enter(id::HOST_KEY, unlock);
    controls.on_click(id::NEW_EVENT, || PageAction::EditEvent(None));
    controls.on_click(id::OPEN_WORDS, || PageAction::EditWords);
    controls.on_click(id::OPEN_KEY, || PageAction::ShowKey);
    controls.on_click(id::EXPORT, || PageAction::Export(separator()));
    controls.on_input(id::PLAYERS_OF, |menu| PageAction::List(Listing::named(&menu.value())));
    controls.on_input(id::FIND, |field| PageAction::Find(field.value()));
    controls.on_row(id::PLAYERS, |key, _| Some(PageAction::EditPlayer(key.parse().ok()?)));
    controls.on_row(id::CHANGES, |key, _| Some(PageAction::Undo(key.parse().ok()?)));
    controls.on_row(id::EVENTS, |key, button| {
        let event = key.parse().ok()?;
        Some(match &*button.get_attribute("data-job")? {
            "kiosks" => PageAction::ShowKiosks(event),
            "results" => {
                id::PLAYERS_CARD.element().scroll_into_view();
                PageAction::ShowResults(event)
            }
            _ => PageAction::EditEvent(Some(event)),
        })
    });
}

pub fn show(page: &mut Page, view: &PageView) {
    page.attribute(id::SAFE_AREA, "data-show", view.show);
    page.say(id::PAGE_TROUBLE, view.trouble.as_ref());
    let events = view.events.iter().map(|event| {
        vec![
            key(event.id),
            ("", Part::Attribute("data-on"), event.is_on.then(String::new)),
            ("bdi", Part::Text, Some(event.name.clone())),
            (".timing", Part::Text, Some(page.spell(&event.timing))),
            (".facts", Part::Text, Some(page.spell(&event.facts))),
            ("a", Part::Attribute("href"), Some(event.board.clone())),
        ]
    });
    page.rows(id::EVENTS, id::EVENT_ROW, events.collect());

    let events = view.events.iter().map(|it| (Listing::Event(it.id), it.name.clone()));
    let others = [(Listing::Latest, host::LATEST), (Listing::Banned, host::BANNED_PLAYERS)];
    let others = others.map(|(listing, name)| (listing, page.word(name.name())));
    let choices = others.into_iter().chain(events).map(|(listing, name)| {
        vec![("", Part::Attribute("value"), Some(listing.name())), ("", Part::Text, Some(name))]
    });
    page.rows(id::PLAYERS_OF, id::OPTION, choices.collect());
    set_value(id::PLAYERS_OF, &view.listing.name());
    // Any other search is what the host has typed there.
    if view.search.is_empty() {
        set_value(id::FIND, "");
    }

    let players = view.players.iter().map(|player| {
        let number = |number: Option<u32>| number.map(|it| it.to_string());
        vec![
            key(player.line.id),
            ("", Part::Attribute("data-place"), number(player.line.rank)),
            ("", Part::Attribute("data-banned"), player.line.banned.then(String::new)),
            ("i", Part::Text, number(player.line.rank)),
            ("bdi", Part::Text, Some(player.line.name.clone())),
            ("small", Part::Text, Some(page.spell(&player.facts))),
            ("b", Part::Text, number(player.line.score)),
            ("button", Part::Attribute("aria-label"), Some(page.spell(&player.label))),
        ]
    });
    page.rows(id::PLAYERS, id::PLAYER_ROW, players.collect());

    let changes = view.changes.iter().map(|change| {
        vec![
            key(change.id),
            ("", Part::Attribute("data-undone"), change.is_undone.then(String::new)),
            ("strong", Part::Text, Some(page.spell(&change.what))),
            ("small", Part::Text, Some(page.spell(&change.when))),
            ("button", Part::Text, Some(page.word(change.button.name()))),
        ]
    });
    page.rows(id::CHANGES, id::CHANGE_ROW, changes.collect());
    page.visible(id::CHANGES_CARD, !view.changes.is_empty());
}
