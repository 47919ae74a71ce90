//! Hands a link or a file to the player.

use crate::{page, words};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DomException, HtmlElement, HtmlInputElement, ShareData};

/// Offers the link in the input `field_id` through the share sheet, else the clipboard, else by
/// selecting it: plain HTTP has neither of the others. Says which in `status_id`.
pub fn send_link(field_id: &str, status_id: &'static str, message: &str) {
    let field: HtmlInputElement = page::element(field_id).unchecked_into();
    let (link, navigator) = (field.value(), page::window().navigator());
    let data = ShareData::new();
    data.set_text(message);
    data.set_url(&link);
    page::set_text(status_id, "");
    spawn_local(async move {
        if page::can("share") {
            let result = JsFuture::from(navigator.share_with_data(&data)).await;
            let refusal = result.err().map(|error| error.unchecked_into::<DomException>().name());
            // An abort is the player closing the sheet.
            if refusal.is_none_or(|name| name == "AbortError") {
                return;
            }
        }
        let copied = page::can("clipboard")
            && JsFuture::from(navigator.clipboard().write_text(&link)).await.is_ok();
        if !copied {
            let _ = field.focus();
            field.select();
        }
        page::set_text(
            status_id,
            &words::text(if copied { "share.copied" } else { "share.select" }),
        );
    });
}

pub fn download(address: &str, file_name: &str) {
    let anchor: HtmlElement = page::document().create_element("a").unwrap_throw().unchecked_into();
    page::set_attribute(&anchor, "href", address);
    page::set_attribute(&anchor, "download", file_name);
    anchor.click();
}
