//! Hands a link or a backup to the player: through the share sheet, else the clipboard, else by
//! selecting it. Plain HTTP has neither of the first two.

use crate::context::Context;
use crate::effect::{Effect, ElementId};
use crate::text::{Key, Text};
use crate::words::share;

/// A text that is on its way to the player.
pub struct SharedText {
    /// The field in which it can be selected.
    field: ElementId,
    text: String,
    /// What has become of it.
    pub status: Option<Key>,
}

impl SharedText {
    /// The link goes inside the message: a sheet's Copy may keep only one of a text and an address.
    pub fn share(
        field: ElementId,
        link: String,
        message: Text,
        context: &mut Context,
    ) -> SharedText {
        if !context.environment.can_share {
            return SharedText::copy(field, link, context);
        }
        context.cause(Effect::Share(Text::Joined(" ", vec![message, link.clone().into()])));
        SharedText { field, text: link, status: None }
    }

    pub fn copy(field: ElementId, text: String, context: &mut Context) -> SharedText {
        context.cause(Effect::Copy(text.clone()));
        SharedText { field, text, status: None }
    }

    pub fn sheet_failed(&self, context: &mut Context) {
        context.cause(Effect::Copy(self.text.clone()));
    }

    pub fn copied(&mut self, has_worked: bool, context: &mut Context) {
        self.status = Some(match (self.field, has_worked) {
            (ElementId::BackupText, true) => share::BACKUP_COPIED,
            (ElementId::BackupText, false) => share::BACKUP_SELECT,
            (_, true) => share::COPIED,
            (_, false) => share::SELECT,
        });
        if !has_worked {
            context.cause(Effect::Fill(self.field, self.text.clone()));
            context.cause(Effect::Select(self.field));
        }
    }
}
