//! Files that are chosen, dropped or pasted, and the zips that leave.

use super::sender::send;
use crate::browser::{self, closest, get, listen as on, select_all, window};
use crate::dom::controls::set_value;
use crate::{id, sharing};
use js_sys::{Array, Uint8Array};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, File, HtmlElement};
use wingbeat_studio::input::pastes_files;
use wingbeat_studio::{Event, IncomingFile};

thread_local! {
    /// By their numbers. One is only a handle, so none need be dropped.
    static RECEIVED: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) };
}

pub fn listen() {
    // Only pictures are asked for by kind, as iOS greys out files whose ending it doesn't know.
    for button in select_all(&browser::root(), "[data-accept]") {
        on(&button.clone(), "click", move |_: web_sys::Event| {
            let picker = id::PICKER.element();
            browser::set_attribute(
                &picker,
                "accept",
                &button.get_attribute("data-accept").unwrap_or_default(),
            );
            browser::set_flag(&picker, "capture", button.has_attribute("data-capture"));
            picker.click();
        });
    }
    on(&id::PICKER.element(), "change", |_: web_sys::Event| {
        receive(&id::PICKER.element());
        // Else the same file could not be chosen twice.
        set_value(id::PICKER, "");
    });
    on(&window(), "paste", |event: web_sys::Event| {
        let clipboard = get(&event, "clipboardData");
        let types = browser::strings(&Array::from(&get(&clipboard, "types")));
        if pastes_files(&types, closest(&event, "[type=text]").is_some()) {
            event.prevent_default();
            receive(&clipboard);
        }
    });
    // Left to itself, the browser would open the file in place of the studio.
    for name in ["dragover", "dragleave", "drop"] {
        on(&window(), name, move |event: web_sys::Event| {
            let dragged = get(&event, "dataTransfer");
            if Array::from(&get(&dragged, "types")).includes(&"Files".into(), 0) {
                event.prevent_default();
                browser::set_flag(&browser::root(), "data-dropping", name == "dragover");
                if name == "drop" {
                    closest(&event, ":is(#art-tiles, #sound-tiles) button")
                        .inspect(|tile| tile.unchecked_ref::<HtmlElement>().click());
                    receive(&dragged);
                }
            }
        });
    }
}

pub fn by_number(number: usize) -> File {
    RECEIVED.with_borrow(|files| files[number].clone())
}

pub fn save_zip(name: &str, bytes: &Uint8Array) {
    let options = BlobPropertyBag::new();
    options.set_type("application/zip");
    let zip = Blob::new_with_u8_array_sequence_and_options(&Array::of1(bytes), &options);
    sharing::download(&zip.unwrap_throw(), name);
}

/// Takes `holder.files`.
pub fn receive(holder: &JsValue) {
    let note = |file: File| {
        let (name, media_type, bytes) = (file.name(), file.type_(), file.size() as u64);
        RECEIVED.with_borrow_mut(|files| {
            files.push(file);
            IncomingFile { number: files.len() - 1, name, media_type, bytes }
        })
    };
    let files = Array::from(&get(holder, "files"));
    if files.length() > 0 {
        send(Event::Received(files.iter().map(JsCast::unchecked_into).map(note).collect()));
    }
}
