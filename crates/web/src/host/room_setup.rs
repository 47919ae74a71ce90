//! The dialog in which a host chooses what their room flies.

use super::{locale::separator, set_checked};
use crate::browser;
use crate::dom::controls::{Controls, set_value};
use crate::dom::{Page, Part, key, word_in};
use crate::id;
use wingbeat_host::{HostAction, ProjectorAction, RoundKind, level_choices};
use wingbeat_protocol::{Format, HostControls, Hosting, MAX_ROUNDS};
use wingbeat_shell::words::host_room;

pub fn listen(controls: Controls<HostAction>) {
    controls.on_click(id::HALL_SETUP, || HostAction::Room(ProjectorAction::OpenSetup));
    controls.on_choice(id::SETUP_KINDS, |place| {
        HostAction::Room(ProjectorAction::Kind(RoundKind::ALL[place]))
    });
    controls.on_ruleset(id::SETUP_RULESETS, "setup-", |ruleset| {
        HostAction::Room(ProjectorAction::Ruleset(ruleset))
    });
    controls.on_input(id::SETUP_SECONDS, |menu| {
        HostAction::Room(ProjectorAction::Seconds(menu.value().parse().unwrap_or_default()))
    });
    controls.on_input(id::SETUP_ROUNDS, |menu| {
        HostAction::Room(ProjectorAction::Rounds(menu.value().parse().unwrap_or_default()))
    });
    controls.on_input(id::SETUP_LEVEL, |menu| {
        let value = menu.value();
        let level = value.parse().map(Format::Level);
        let level = level.unwrap_or_else(|_| Format::Generated(value.parse().unwrap_or_default()));
        HostAction::Room(ProjectorAction::Level(level))
    });
    controls.on_input(id::SETUP_ALIASES, |switch| {
        let names = word_in(&browser::root().lang(), host_room::ALIASES.name());
        HostAction::Room(ProjectorAction::Aliases(
            names.filter(|_| switch.checked()).unwrap_or_default(),
        ))
    });
    controls.on_click(id::SETUP_NEW_SERIES, || HostAction::Room(ProjectorAction::NewSeries));
    controls.on_click(id::SETUP_EXPORT, || HostAction::Room(ProjectorAction::Export(separator())));
    controls.on_row(id::SETUP_REMOVED, |id, _| {
        Some(HostAction::Room(ProjectorAction::LetBack(id.parse().ok()?)))
    });
    controls.on_click(id::SETUP_CLOSE, || HostAction::Room(ProjectorAction::AskToClose));
    controls.on_click(id::CLOSING_CONFIRM, || HostAction::Room(ProjectorAction::Close));
}

pub fn show(page: &mut Page, hosting: &Hosting, controls: &HostControls) {
    let kind = RoundKind::of(hosting.format);
    page.choose(id::SETUP_KINDS, kind as usize);
    page.choose(id::SETUP_RULESETS, hosting.format.ruleset() as usize);
    page.visible(id::SETUP_RULESETS, kind != RoundKind::Level);
    page.visible(id::SETUP_FOR_TIMED, kind == RoundKind::Timed);
    page.visible(id::SETUP_FOR_LEVEL, kind == RoundKind::Level);
    match hosting.format {
        Format::Timed { seconds, .. } => set_value(id::SETUP_SECONDS, &seconds.to_string()),
        Format::LastFlying(_) => {}
        chosen @ (Format::Level(_) | Format::Generated(_)) => {
            let levels = level_choices(browser::now().day(), chosen).into_iter();
            let levels = levels.map(|(level, name)| {
                vec![
                    ("", Part::Attribute("value"), value_of(level)),
                    ("", Part::Text, Some(page.spell(&name))),
                ]
            });
            page.rows(id::SETUP_LEVEL, id::OPTION, levels.collect());
            set_value(id::SETUP_LEVEL, &value_of(chosen).unwrap_or_default());
        }
    }
    let lengths = (1..=MAX_ROUNDS).map(|rounds| {
        let is_too_few = rounds < controls.fewest_rounds;
        vec![
            key(rounds),
            ("", Part::Text, Some(rounds.to_string())),
            ("", Part::Attribute("disabled"), is_too_few.then(String::new)),
        ]
    });
    page.rows(id::SETUP_ROUNDS, id::OPTION, lengths.collect());
    set_value(id::SETUP_ROUNDS, &controls.rounds.to_string());
    let label = if hosting.is_decided() { host_room::NEXT_ROUNDS } else { host_room::ROUNDS };
    page.say(id::SETUP_ROUNDS_LABEL, Some(&label.into()));
    let removed = controls.removed.iter();
    let removed = removed.map(|it| vec![key(it.id), ("bdi", Part::Text, Some(it.name.clone()))]);
    page.rows(id::SETUP_REMOVED, id::REMOVED_RACER, removed.collect());
    set_checked(id::SETUP_ALIASES, hosting.aliases);
}

/// A level's id, or the difficulty of new ones.
fn value_of(level: Format) -> Option<String> {
    match level {
        Format::Level(id) => Some(id.to_string()),
        Format::Generated(difficulty) => Some(difficulty.to_string()),
        Format::Timed { .. } | Format::LastFlying(_) => None,
    }
}
