//! The dialog of the player's own runs.

use crate::{challenge, links, records, viewer};
use js_sys::{Array, Date, Object, Reflect};
use std::cell::Cell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, Event, File, HtmlInputElement, Url};
use wingbeat_game::medal::Medal;
use wingbeat_game::records::{Backup, BackupError, Book, MAX_BACKUP_BYTES, RecentRun, SavedRun};
use wingbeat_sim::{Replay, Ruleset};
use wingbeat_web_kit::{markup, page, share, words};

thread_local! {
    static SHOWN: Cell<Ruleset> = Cell::default();
}

pub fn start() {
    page::on_click("open-history", || {
        page::set_text("history-status", "");
        show(page::ruleset());
        markup::open_dialog("history-dialog");
    });
    for ruleset in Ruleset::ALL {
        page::on_click(&tab(ruleset), move || show(ruleset));
    }
    page::listen(&page::element("history-best"), "click", open_run);
    page::on_click("history-export", export);
    page::on_click("history-import", || file_input().click());
    page::listen(&file_input(), "change", |_: Event| {
        if let Some(file) = file_input().files().and_then(|files| files.get(0)) {
            spawn_local(import(file));
        }
    });
}

fn tab(ruleset: Ruleset) -> String {
    format!("history-{ruleset}")
}

fn show(shown: Ruleset) {
    SHOWN.set(shown);
    for ruleset in Ruleset::ALL {
        markup::set_pressed(&tab(ruleset), ruleset == shown);
    }
    let book: Book = records::read(|history| history.books[shown].clone());
    let total = book.total();
    page::set_text("history-runs", &total.runs.to_string());
    page::set_text("history-pipes", &total.pipes.to_string());
    for (medal, count) in Medal::ALL.into_iter().zip(total.medals) {
        page::set_text(&format!("history-{}", medal.name()), &count.to_string());
    }
    page::element("history-empty").set_hidden(total.runs > 0);
    page::element("history-recent").set_hidden(book.recent.is_empty());
    page::element("history-best").set_hidden(book.best.is_empty());
    draw_chart(&book.recent);
    list_best(&book.best);
}

fn draw_chart(runs: &[RecentRun]) {
    let chart = page::element("history-chart");
    let highest = runs.iter().map(|run| run.score).max().unwrap_or(0).max(1);
    let scores: Vec<_> = runs.iter().map(|run| run.score.to_string()).collect();
    page::set_attribute(&chart, "aria-label", &scores.join(", "));
    page::set_attribute(&chart, "data-highest", &highest.to_string());
    chart.style().set_property("--highest", &highest.to_string()).unwrap_throw();
    chart.replace_children_with_node_0();
    for score in scores {
        let bar = markup::from_template("history-bar");
        bar.style().set_property("--score", &score).unwrap_throw();
        bar.set_title(&score);
        chart.append_child(&bar).unwrap_throw();
    }
}

fn list_best(runs: &[SavedRun]) {
    let list = page::element("history-list");
    list.replace_children_with_node_0();
    for run in runs {
        let row = markup::from_template("history-row");
        markup::find(&row, "b").set_text_content(Some(&run.score.to_string()));
        markup::find(&row, "small").set_text_content(Some(&short_date(run.at)));
        page::set_attribute(&row, "data-code", &run.code);
        list.append_child(&row).unwrap_throw();
    }
}

fn short_date(time: u64) -> String {
    let options = Object::new();
    Reflect::set(&options, &"dateStyle".into(), &"short".into()).unwrap_throw();
    Date::new(&(time as f64).into()).to_locale_date_string(&words::language(), &options).into()
}

fn open_run(click: Event) {
    let Some(button) = markup::closest(&click, "button") else { return };
    let code = markup::closest(&click, "li").and_then(|row| row.get_attribute("data-code"));
    markup::close_dialogs();
    match Replay::from_code(&code.unwrap_or_default()) {
        Ok(replay) if button.has_attribute("data-watch") => viewer::open(replay),
        Ok(replay) => challenge::begin(replay),
        Err(error) => page::toast(&words::text(links::message_key(error))),
    }
}

fn export() {
    let text = Array::of1(&records::export().to_text().into());
    let file = Blob::new_with_str_sequence(&text).unwrap_throw();
    share::download(
        &Url::create_object_url_with_blob(&file).unwrap_throw(),
        "wingbeat-backup.json",
    );
}

async fn import(file: File) {
    let key = match read(&file).await.map(records::import) {
        Ok(true) => "history.imported",
        Ok(false) => "history.imported_without_name",
        Err(error) => error.message_key(),
    };
    // Otherwise choosing the same file again would be no change.
    file_input().set_value("");
    page::set_text("history-status", &words::text(key));
    show(SHOWN.get());
}

async fn read(file: &File) -> Result<Backup, BackupError> {
    if file.size() > MAX_BACKUP_BYTES as f64 {
        return Err(BackupError::TooLarge);
    }
    let text = JsFuture::from(file.text()).await.or(Err(BackupError::Damaged))?;
    Backup::parse(&text.as_string().unwrap_or_default())
}

fn file_input() -> HtmlInputElement {
    page::element("history-file").unchecked_into()
}
