//! Hands a link or a backup to the player: through the share sheet, else the clipboard, else by
//! selecting it. Plain HTTP has neither of the first two.

use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::words::share;

/// A text that is on its way to the player.
pub struct SharedText {
    /// The field in which it can be selected.
    field: ElementId,
    text: String,
    /// What is always handed out with it, on the lines above.
    pub lines: Option<Text>,
    /// What has become of it.
    pub status: Option<Key>,
}

impl SharedText {
    pub fn new(field: ElementId, text: String) -> SharedText {
        SharedText { field, text, lines: None, status: None }
    }

    /// The link goes inside the message: a sheet's Copy may keep only one of a text and an address.
    pub fn share(&self, message: Text, environment: &Environment) -> Effect {
        match environment.can_share {
            true if self.lines.is_some() => Effect::Share(self.whole()),
            true => Effect::Share(Text::Joined(" ", vec![message, self.text.clone().into()])),
            false => self.copy(),
        }
    }

    pub fn copy(&self) -> Effect {
        Effect::Copy(self.whole())
    }

    pub fn whole(&self) -> Text {
        Text::Joined("\n", self.lines.iter().cloned().chain([self.text.clone().into()]).collect())
    }

    pub fn copied(&mut self, has_worked: bool) -> Outcome {
        self.status = Some(match (self.field, has_worked) {
            (ElementId::BackupText, true) => share::BACKUP_COPIED,
            (ElementId::BackupText, false) => share::BACKUP_SELECT,
            (ElementId::ShareLines, true) => share::LINES_COPIED,
            (ElementId::ShareLines, false) => share::LINES_SELECT,
            (_, true) => share::COPIED,
            (_, false) => share::SELECT,
        });
        let fill = self.lines.is_none().then(|| Effect::Fill(self.field, self.text.clone()));
        (!has_worked).then(|| Outcome::of(fill).and(Effect::Select(self.field))).into()
    }
}
