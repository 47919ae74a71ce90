//! The share dialog.

use super::controls::{Controls, set_value};
use super::page::{Page, Part};
use crate::id::{self, Id};
use wingbeat_client::Action;
use wingbeat_client::dialog::{ShareAction, ShareView};
use wingbeat_shell::text::Text;

pub fn listen(controls: Controls) {
    for id in [id::SHARE, id::SHARE_BACK, id::VIEWER_SHARE] {
        controls.on_click(id, || Action::OpenShare);
    }
    controls.on_click(id::SHARE_SEND, || Action::Share(ShareAction::Send));
    controls.on_click(id::SHARE_COPY, || Action::Share(ShareAction::Copy));
    controls.on_click(id::SHARE_SAVE, || Action::Share(ShareAction::Picture));
}

pub fn show(page: &mut Page, view: &ShareView) -> &'static [Id] {
    set_value(id::SHARE_LINK, &view.link);
    set_value(id::SHARE_LINES, &view.lines.as_ref().map(|it| page.spell(it)).unwrap_or_default());
    page.flag(id::SHARE_DIALOG, "data-lines", view.lines.is_some());
    page.put(Some(id::SHARE_CARD), Part::Attribute("src"), view.picture.as_deref());
    page.attribute(id::SHARE_CARD, "alt", &page.spell(&view.message));
    page.visible(id::SHARE_CARD, view.picture_button.is_some());
    page.visible(id::SHARE_SAVE, view.picture_button.is_some());
    page.visible(id::SHARE_SEND, view.can_send);
    page.say(id::SHARE_SAVE, view.picture_button.map(Text::from).as_ref());
    page.say(id::SHARE_STATUS, view.status.map(Text::from).as_ref());
    &[id::SHARE_DIALOG]
}
