//! A kiosk's cards.

use crate::browser;
use crate::dom::controls::{Controls, typed};
use crate::dom::{Page, Part, markup};
use crate::id;
use wingbeat_host::{HostAction, KioskAction, KioskView};
use wingbeat_shell::words::host_kiosk;

pub fn install(controls: Controls<HostAction>) {
    markup::install(include_str!("../../page/host/kiosk.html"));
    let name = || HostAction::Kiosk(KioskAction::Name(typed(id::HOST_NAME)));
    controls.on_click(id::KIOSK_SEND, name);
    controls.on_enter(id::HOST_NAME, name);
    controls.on_click(id::KIOSK_FINISH, || HostAction::Kiosk(KioskAction::Finish));
    for button in [id::KIOSK_SKIP, id::KIOSK_NEXT] {
        controls.on_click(button, || HostAction::Kiosk(KioskAction::HandOver));
    }
    // The browser's menu leads to searches and other tabs.
    browser::listen(&browser::window(), "contextmenu", |event: web_sys::Event| {
        event.prevent_default()
    });
}

pub fn show(page: &mut Page, view: &KioskView) {
    page.put(None, Part::Attribute("data-screen"), Some("kiosk"));
    page.attribute(id::GAME, "data-show", view.show);
    page.text(id::KIOSK_HEADING, &view.heading);
    page.text(id::KIOSK_PRIZE, &view.prize);
    page.flag(id::KIOSK_PLAY, "disabled", !view.is_ready);
    page.say(id::KIOSK_TRIES, Some(&view.tries));
    page.say(id::KIOSK_TRY, Some(&view.tries));
    page.text(id::KIOSK_BEST, &view.best.to_string());
    page.visible(id::KIOSK_PLACE, view.place.is_some());
    let (rank, players) = view.place.unwrap_or_default();
    page.text(id::KIOSK_RANK, &rank.to_string());
    page.say(id::KIOSK_PLAYERS, Some(&host_kiosk::OUT_OF.with("players", players)));
    page.visible(id::KIOSK_CLAIM, view.claim.is_some());
    page.text(id::KIOSK_CODE, view.claim.as_deref().unwrap_or(""));
    page.say(id::KIOSK_NOTICE, view.note.as_ref());
    page.say(id::KIOSK_NOTE, view.note.as_ref());
    page.say(id::KIOSK_WARNING, view.warning.as_ref());
}
