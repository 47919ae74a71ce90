//! The settings' controls for backups.

use super::controls::{Controls, typed};
use super::page::Page;
use crate::{browser, id};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{File, HtmlInputElement, InputEvent};
use wingbeat_client::Action;
use wingbeat_client::dialog::{BackupAction, BackupsView};
use wingbeat_client::records::{BackupError, MAX_BACKUP_BYTES};

pub fn listen(controls: Controls) {
    controls.on_click(id::BACKUP_EXPORT, || Action::Backup(BackupAction::Export));
    controls.on_click(id::BACKUP_COPY, || Action::Backup(BackupAction::Copy));
    controls.on_click(id::BACKUP_IMPORT, || Action::Backup(BackupAction::PickFile));

    let import_text = || Action::Backup(BackupAction::Import(Ok(typed(id::BACKUP_TEXT))));
    controls.on_enter(id::BACKUP_TEXT, import_text);
    browser::listen(&id::BACKUP_TEXT.element(), "input", move |event: InputEvent| {
        if browser::get(&event, "inputType") == "insertFromPaste" {
            controls.act(import_text());
        }
    });
    browser::listen(&id::BACKUP_FILE.element(), "change", move |_: web_sys::Event| {
        let picker: HtmlInputElement = id::BACKUP_FILE.cast();
        let Some(file) = picker.files().and_then(|files| files.get(0)) else { return };
        spawn_local(async move {
            let text = read(&file).await;
            // Otherwise choosing the same file again would be no change.
            picker.set_value("");
            controls.act(Action::Backup(BackupAction::Import(text)));
        });
    });
}

pub fn pick_file() {
    id::BACKUP_FILE.element().click();
}

pub fn show(page: &mut Page, view: Option<&BackupsView>) {
    page.visible(id::BACKUPS, view.is_some());
    page.visible(id::BACKUP_INSTALLING, view.is_some_and(|view| view.explains_installing));
    page.say(id::BACKUP_STATUS, view.and_then(|view| view.status.as_ref()));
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
