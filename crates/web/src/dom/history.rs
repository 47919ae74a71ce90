//! The history dialog.

use super::controls::Controls;
use super::page::{Page, Part, key};
use crate::id::{self, Id};
use wingbeat_client::Action;
use wingbeat_client::dialog::{HistoryAction, HistoryView};
use wingbeat_sim::LinkKind;

pub fn listen(controls: Controls) {
    controls.on_click(id::OPEN_HISTORY, || Action::OpenHistory);
    controls.on_ruleset(id::HISTORY_RULESETS, "history-", |ruleset| {
        Action::History(HistoryAction::Choose(ruleset))
    });
    controls.on_row(id::HISTORY_LIST, |began, button| {
        let kind =
            if button.has_attribute("data-watch") { LinkKind::Watch } else { LinkKind::Challenge };
        Some(Action::History(HistoryAction::Open(began.parse().ok()?, kind)))
    });
}

pub fn show(page: &mut Page, view: &HistoryView) -> &'static [Id] {
    page.choose(id::HISTORY_RULESETS, view.ruleset as usize);
    let [bronze, silver, gold, platinum] = view.total.medals;
    for (id, count) in [
        (id::HISTORY_RUNS, view.total.runs),
        (id::HISTORY_PIPES, view.total.pipes),
        (id::HISTORY_BRONZE, bronze),
        (id::HISTORY_SILVER, silver),
        (id::HISTORY_GOLD, gold),
        (id::HISTORY_PLATINUM, platinum),
    ] {
        page.text(id, &count.to_string());
    }
    page.visible(id::HISTORY_EMPTY, view.total.runs == 0);
    page.visible(id::HISTORY_RECENT, !view.recent.is_empty());
    page.visible(id::HISTORY_BEST, !view.best.is_empty());
    page.visible(id::HISTORY_JOURNEY, view.journey.is_some());
    page.say(id::HISTORY_JOURNEY, view.journey.as_ref());

    let highest = view.recent.iter().fold(1, |highest, &score| score.max(highest)).to_string();
    let scores: Vec<_> = view.recent.iter().map(u32::to_string).collect();
    page.attribute(id::HISTORY_CHART, "aria-label", &scores.join(", "));
    page.attribute(id::HISTORY_CHART, "data-highest", &highest);
    page.put(Some(id::HISTORY_CHART), Part::Style("--highest"), Some(&highest));
    let bar = |score: String| {
        vec![
            ("", Part::Style("--score"), Some(score.clone())),
            ("", Part::Attribute("title"), Some(score)),
        ]
    };
    page.rows(id::HISTORY_CHART, id::HISTORY_BAR, scores.into_iter().map(bar).collect());

    let runs = view.best.iter().map(|run| {
        vec![
            key(run.at),
            ("b", Part::Text, Some(run.score.to_string())),
            ("small", Part::Text, Some(page.date(run.at, &[("dateStyle", "short")]))),
        ]
    });
    page.rows(id::HISTORY_LIST, id::HISTORY_ROW, runs.collect());
    &[id::HISTORY_DIALOG]
}
