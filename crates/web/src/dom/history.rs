//! The history dialog.

use super::controls::{Controls, typed};
use super::page::{Page, Part, key};
use crate::browser;
use crate::id::{self, Id};
use js_sys::{Date, Object};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, HtmlInputElement, InputEvent};
use wingbeat_client::Action;
use wingbeat_client::dialog::{HistoryAction, HistoryView};
use wingbeat_client::records::{BackupError, MAX_BACKUP_BYTES};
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
    controls.on_click(id::HISTORY_EXPORT, || Action::History(HistoryAction::Export));
    controls.on_click(id::HISTORY_COPY, || Action::History(HistoryAction::Copy));
    controls.on_click(id::HISTORY_IMPORT, || Action::History(HistoryAction::PickFile));

    let import_text = || Action::History(HistoryAction::Import(Ok(typed(id::HISTORY_TEXT))));
    controls.on_enter(id::HISTORY_TEXT, import_text);
    browser::listen(&id::HISTORY_TEXT.element(), "input", move |event: InputEvent| {
        if browser::get(&event, "inputType") == "insertFromPaste" {
            controls.act(import_text());
        }
    });
    browser::listen(&id::HISTORY_FILE.element(), "change", move |_: web_sys::Event| {
        let picker: HtmlInputElement = id::HISTORY_FILE.cast();
        let Some(file) = picker.files().and_then(|files| files.get(0)) else { return };
        spawn_local(async move {
            let text = read(&file).await;
            // Otherwise choosing the same file again would be no change.
            picker.set_value("");
            controls.act(Action::History(HistoryAction::Import(text)));
        });
    });
}

pub fn pick_file() {
    id::HISTORY_FILE.element().click();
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
    page.visible(id::HISTORY_INSTALLING, view.explains_installing);
    page.visible(id::HISTORY_JOURNEY, view.journey.is_some());
    page.say(id::HISTORY_JOURNEY, view.journey.as_ref());
    page.say(id::HISTORY_STATUS, view.status.as_ref());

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
            ("small", Part::Text, Some(short_date(run.at, page))),
        ]
    });
    page.rows(id::HISTORY_LIST, id::HISTORY_ROW, runs.collect());
    &[id::HISTORY_DIALOG]
}

fn short_date(date: u64, page: &Page) -> String {
    let options = Object::new();
    browser::set(&options, "dateStyle", &"short".into());
    Date::new(&(date as f64).into()).to_locale_date_string(page.language(), &options).into()
}

async fn read(file: &File) -> Result<String, BackupError> {
    if file.size() > MAX_BACKUP_BYTES as f64 {
        return Err(BackupError::TooLarge);
    }
    JsFuture::from(file.text())
        .await
        .ok()
        .and_then(|text| text.as_string())
        .ok_or(BackupError::Damaged)
}
