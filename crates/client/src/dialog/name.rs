//! The form in which the player picks a name, changes it or deletes their data.

use crate::context::Context;
use wingbeat_shell::api::Request;
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::ranks;

pub struct NameForm {
    is_confirming: bool,
    pub status: Option<Text>,
}

/// One of the name form's controls.
#[derive(Clone, Debug, PartialEq)]
pub enum NameAction {
    /// Takes this name.
    Save(String),
    /// Asks whether to delete the player's data.
    Delete,
    /// Answers no.
    Keep,
    /// Answers yes.
    Confirm,
}

/// The name form.
#[derive(Clone, Debug, PartialEq)]
pub struct NameView {
    /// Whether there is anything on the server to delete.
    pub can_delete: bool,
    /// Whether the question about deleting is on show, in place of the field.
    pub is_confirming: bool,
    /// What came of the last request.
    pub status: Option<Text>,
}

impl NameForm {
    pub fn open(context: &Context) -> Outcome<NameForm> {
        let player = context.player.get();
        let name = player.name.clone().or(player.racer_name.clone()).unwrap_or_default();
        Outcome::leading_to(NameForm { is_confirming: false, status: None })
            .and(Effect::Fill(ElementId::NameField, name))
            .and(Effect::Focus(ElementId::NameField))
    }

    pub fn act(&mut self, action: NameAction, context: &Context) -> Outcome {
        let request = match action {
            NameAction::Save(name) => Request::SetName(name),
            NameAction::Confirm if self.is_confirming => Request::DeletePlayer,
            NameAction::Confirm => return Outcome::none(),
            NameAction::Delete | NameAction::Keep => {
                (self.is_confirming, self.status) = (action == NameAction::Delete, None);
                let button =
                    if self.is_confirming { ElementId::NameKeep } else { ElementId::NameDelete };
                return Effect::Focus(button).into();
            }
        };
        self.status = Some(ranks::WAITING.into());
        context.call(request).into()
    }

    pub fn view(&self, context: &Context) -> NameView {
        NameView {
            can_delete: context.name().is_some() || context.player.get().racer_name.is_some(),
            is_confirming: self.is_confirming,
            status: self.status.clone(),
        }
    }
}
