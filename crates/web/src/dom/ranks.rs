//! The leaderboards, the name form over them, and their line on the game-over board.

use super::controls::{Controls, typed};
use super::page::{Page, Part, Row, key};
use crate::id::{self, Id};
use wingbeat_client::dialog::{NameAction, RankRow, RanksAction, RanksView};
use wingbeat_client::{Action, RankNote};
use wingbeat_shell::text::Text;
use wingbeat_shell::words::ranks;
use wingbeat_sim::LinkKind;

pub fn listen(controls: Controls) {
    for id in [id::OPEN_RANKS, id::OVER_RANKS] {
        controls.on_click(id, || Action::OpenRanks);
    }
    controls.on_choice(id::RANKS_PERIODS, |place| {
        Action::Ranks(
            [RanksAction::Today(false), RanksAction::Today(true), RanksAction::Event][place],
        )
    });
    controls.on_ruleset(id::RANKS_RULESETS, "ranks-", |ruleset| {
        Action::Ranks(RanksAction::Choose(ruleset))
    });
    controls.on_row(id::RANKS_EVENTS, |event, _| {
        Some(Action::Ranks(RanksAction::ChooseEvent(event.parse().ok()?)))
    });
    controls.on_row(id::RANKS_LIST, |run, button| {
        let kind =
            if button.has_attribute("data-watch") { LinkKind::Watch } else { LinkKind::Challenge };
        Some(Action::Ranks(RanksAction::Open(run.parse().ok()?, kind)))
    });
    controls.on_click(id::RANKS_MORE, || Action::Ranks(RanksAction::More));
    controls.on_click(id::RANKS_NAME, || Action::Ranks(RanksAction::EditName));

    let save = || Action::Name(NameAction::Save(typed(id::NAME_FIELD)));
    controls.on_click(id::NAME_SAVE, save);
    controls.on_enter(id::NAME_FIELD, save);
    controls.on_click(id::NAME_DELETE, || Action::Name(NameAction::Delete));
    controls.on_click(id::NAME_KEEP, || Action::Name(NameAction::Keep));
    controls.on_click(id::NAME_CONFIRM, || Action::Name(NameAction::Confirm));
}

pub fn show_note(page: &mut Page, note: &RankNote) {
    page.say(id::RANK_NOTE, note.text.as_ref());
    page.visible(id::OVER_RANKS, note.offers_ranks);
}

pub fn show(page: &mut Page, view: &RanksView) -> &'static [Id] {
    page.choose(id::RANKS_PERIODS, view.event.as_ref().map_or(view.is_today.into(), |_| 2));
    page.visible(id::RANKS_EVENT, view.has_event);
    page.flag(id::RANKS_DIALOG, "data-event", view.has_event);
    page.visible(id::EVENT_NOTE, view.event.is_some());
    if let Some(event) = &view.event {
        let choices = event.choices.iter().map(|(id, name)| {
            vec![
                key(id),
                ("button", Part::Text, Some(name.clone())),
                ("button", Part::Attribute("aria-pressed"), Some((*id == event.id).to_string())),
            ]
        });
        page.rows(id::RANKS_EVENTS, id::RANKS_EVENT_ROW, choices.collect());
        page.text(id::EVENT_NOTE_NAME, &event.name);
        page.text(id::EVENT_NOTE_PRIZE, &event.prize);
        page.text(id::EVENT_NOTE_LINK, &event.link);
        page.attribute(id::EVENT_NOTE_LINK, "href", &event.link);
        page.say(id::EVENT_NOTE_LINE, Some(&event.line));
    }
    page.choose(id::RANKS_RULESETS, view.ruleset as usize);
    page.rows(id::RANKS_LIST, id::RANKS_ROW, view.rows.iter().map(|row| line(row, page)).collect());
    page.visible(id::RANKS_MORE, view.has_more);
    page.say(id::RANKS_STATUS, Some(&view.status));
    page.flag(id::RANKS_DIALOG, "data-named", view.name.is_some());
    page.text(id::RANKS_OWN_NAME, view.name.as_deref().unwrap_or(""));
    let (note, button) = match view.raced_as.clone() {
        Some(note) => (note, ranks::PICK_OR_DELETE),
        None => (ranks::UNNAMED.into(), ranks::PICK_NAME),
    };
    page.say(id::RANKS_UNNAMED, Some(&note));
    page.say(id::RANKS_PICK, Some(&Text::from(button)));

    let Some(form) = &view.name_form else { return &[id::RANKS_DIALOG] };
    page.visible(id::NAME_DELETE, form.can_delete);
    page.visible(id::NAME_EDIT, !form.is_confirming);
    page.visible(id::NAME_QUESTION, form.is_confirming);
    page.say(id::NAME_STATUS, form.status.as_ref());
    &[id::RANKS_DIALOG, id::NAME_DIALOG]
}

fn line(RankRow { row, is_after_gap, watch, race }: &RankRow, page: &Page) -> Row {
    let mut line = vec![
        key(row.run),
        ("", Part::Attribute("data-place"), Some(row.rank.to_string())),
        ("", Part::Attribute("data-after-gap"), is_after_gap.then(String::new)),
        ("", Part::Attribute("aria-current"), row.you.then(|| "true".into())),
        ("i", Part::Text, Some(row.rank.to_string())),
        ("bdi", Part::Text, Some(row.name.clone())),
        ("b", Part::Text, Some(row.score.to_string())),
    ];
    for (button, label) in [("[data-watch]", watch), ("[data-race]", race)] {
        line.extend(
            ["aria-label", "title"]
                .map(|name| (button, Part::Attribute(name), Some(page.spell(label)))),
        );
    }
    line
}
