//! Files that are chosen, dropped or pasted, and the zips that leave.

use super::send;
use crate::browser::{self, closest, get, listen as on, select_all, window};
use crate::dom::controls::set_value;
use crate::{id, sharing};
use js_sys::{Array, Uint8Array};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, File, FileList, HtmlElement};
use wingbeat_studio::{Event, IncomingFile};

thread_local! {
    /// By their numbers. One is only a handle, so none need be dropped.
    static RECEIVED: RefCell<Vec<File>> = const { RefCell::new(Vec::new()) };
}

pub fn listen() {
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
        if receive(&get(&event, "clipboardData")) {
            event.prevent_default();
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
                    closest(&event, ".tiles button")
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

/// Takes the first of `holder.files`, and returns whether there is one.
fn receive(holder: &JsValue) -> bool {
    let Some(file) =
        get(holder, "files").dyn_into::<FileList>().ok().and_then(|files| files.get(0))
    else {
        return false;
    };
    let (name, media_type, bytes) = (file.name(), file.type_(), file.size() as u64);
    let number = RECEIVED.with_borrow_mut(|files| {
        files.push(file);
        files.len() - 1
    });
    send(Event::Received(IncomingFile { number, name, media_type, bytes }));
    true
}
