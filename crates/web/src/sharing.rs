//! The share sheet, the clipboard and downloads.

use crate::browser::{self, window};
use crate::score_card;
use js_sys::{Array, Promise};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Blob, File, FilePropertyBag, HtmlCanvasElement, ShareData, Url};
use wingbeat_shell::effect::Card;
use wingbeat_shell::event::Event;

const CARD_NAME: &str = "score.png";

pub struct Sharing {
    send: fn(Event),
    /// Ready before it is asked for, since a share sheet opens only straight after a tap.
    card: Rc<RefCell<Option<File>>>,
}

impl Sharing {
    pub fn new(send: fn(Event)) -> Sharing {
        Sharing { send, card: Rc::default() }
    }

    pub fn share(&self, text: &str) {
        let data = ShareData::new();
        data.set_text(text);
        self.open_sheet(&data);
    }

    pub fn copy(&self, text: String) {
        let send = self.send;
        copy(&text, move |has_worked| send(Event::Copied(has_worked)));
    }

    pub fn paint_card(&self, caption: String, card: Card) {
        let (send, slot) = (self.send, self.card.clone());
        spawn_local(async move {
            let address = async {
                let canvas = score_card::paint(&card, &caption).await?;
                slot.replace(Some(png_file(&png_of(&canvas).await?)?));
                // An in-app browser can save a picture with this kind of address, and no other.
                canvas.to_data_url()
            };
            let address = address.await.ok();
            send(Event::CardPainted(card, address));
        });
    }

    pub fn share_card(&self) {
        self.card.borrow().iter().for_each(|file| self.open_sheet(&holding(file)));
    }

    pub fn save_card(&self) {
        self.card.borrow().iter().for_each(|file| download(file, CARD_NAME));
    }

    fn open_sheet(&self, data: &ShareData) {
        let (sheet, send) = (window().navigator().share_with_data(data), self.send);
        spawn_local(async move {
            // An abort is the player closing the sheet.
            if JsFuture::from(sheet)
                .await
                .is_err_and(|error| browser::get(&error, "name") != "AbortError")
            {
                send(Event::ShareFailed);
            }
        });
    }
}

/// `then` is told whether the clipboard took it.
pub fn copy(text: &str, then: impl FnOnce(bool) + 'static) {
    let writing =
        browser::can("clipboard").then(|| window().navigator().clipboard().write_text(text));
    spawn_local(async move {
        then(match writing {
            Some(writing) => JsFuture::from(writing).await.is_ok(),
            None => false,
        });
    });
}

pub fn save_file(name: &str, text: &str) {
    download(&Blob::new_with_str_sequence(&Array::of1(&text.into())).unwrap_throw(), name);
}

pub fn can_share_files() -> bool {
    let takes = |file| window().navigator().can_share_with_data(&holding(&file));
    browser::can("canShare") && png_file(&"".into()).is_ok_and(takes)
}

fn holding(file: &File) -> ShareData {
    let data = ShareData::new();
    browser::set(&data, "files", &Array::of1(file));
    data
}

fn png_of(canvas: &HtmlCanvasElement) -> JsFuture {
    Promise::new(&mut |resolve, _| drop(canvas.to_blob(&resolve))).into()
}

fn png_file(content: &JsValue) -> Result<File, JsValue> {
    let options = FilePropertyBag::new();
    options.set_type("image/png");
    File::new_with_blob_sequence_and_options(&Array::of1(content), CARD_NAME, &options)
}

pub fn download(file: &Blob, name: &str) {
    let anchor = browser::create("a");
    browser::set_attribute(&anchor, "href", &Url::create_object_url_with_blob(file).unwrap_throw());
    browser::set_attribute(&anchor, "download", name);
    anchor.click();
}
