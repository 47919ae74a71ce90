//! The dialog in which the player picks a name, changes it or deletes their data.

use crate::{api, form, player, ranks, submit};
use wasm_bindgen_futures::spawn_local;
use wingbeat_protocol::Reason;
use wingbeat_web_kit::{markup, page, words};

pub fn start() {
    page::on_click("name-save", || spawn_local(save()));
    form::on_enter("name-field", || spawn_local(save()));
    page::on_click("name-delete", || {
        ask_to_confirm(true);
        form::focus("name-keep");
    });
    page::on_click("name-keep", || {
        ask_to_confirm(false);
        form::focus("name-delete");
    });
    page::on_click("name-confirm", || spawn_local(delete()));
}

pub fn open() {
    let player = player::read();
    page::element("name-delete").set_hidden(player.name.is_none());
    form::field("name-field").set_value(&player.name.or(player.racer_name).unwrap_or_default());
    ask_to_confirm(false);
    markup::open_dialog("name-dialog");
    form::focus("name-field");
}

/// The name may have been changed or deleted in another browser.
pub async fn catch_up() {
    let Some(known) = player::read().name else { return };
    let name = match api::own_player().await {
        Ok(player) => Some(player.name),
        Err(failure) if failure.reason() == Some(Reason::NameNeeded) => None,
        Err(_) => return,
    };
    // A change made here in the meantime is newer than the answer.
    if name.as_ref() != Some(&known) && player::read().name == Some(known) {
        player::update(|player| player.name = name);
        ranks::reload_if_open();
    }
}

fn ask_to_confirm(asking: bool) {
    page::element("name-edit").set_hidden(asking);
    page::element("name-question").set_hidden(!asking);
    say("");
}

async fn save() {
    say(&words::text("ranks.waiting"));
    match api::set_name(form::field("name-field").value()).await {
        Ok(named) => {
            player::update(|player| (player.name, player.racer_name) = (Some(named.name), None));
            submit::send_all();
            close();
        }
        Err(failure) => say(&api::explain(&failure)),
    }
}

async fn delete() {
    say(&words::text("ranks.waiting"));
    match api::delete_player().await {
        Ok(()) => {
            player::update(|player| (player.name, player.racer_name) = (None, None));
            submit::forget_all();
            close();
            page::announce(&words::text("name.deleted"));
        }
        Err(failure) => say(&api::explain(&failure)),
    }
}

fn close() {
    form::dialog("name-dialog").close();
    ranks::reload_if_open();
}

fn say(text: &str) {
    page::set_text("name-status", text);
}
