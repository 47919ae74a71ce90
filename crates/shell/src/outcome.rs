//! What a feature answers with. It changes only its own state, and its app does the rest.

use crate::api::Call;
use crate::effect::Effect;
use crate::playfield::{Playfield, Status};
use crate::text::Text;
use std::convert::Infallible;

#[must_use]
pub struct Outcome<Next = Infallible> {
    pub effects: Vec<Effect>,
    /// These wait until no bird is in the air.
    pub toasts: Vec<Text>,
    /// What is for the app to act on, such as a run to open.
    pub next: Option<Next>,
}

impl<Next> Outcome<Next> {
    pub fn none() -> Self {
        Outcome::leading_to(None)
    }

    pub fn of(part: impl Into<Outcome>) -> Self {
        Outcome::none().and(part)
    }

    pub fn leading_to(next: impl Into<Option<Next>>) -> Self {
        Outcome { effects: Vec::new(), toasts: Vec::new(), next: next.into() }
    }

    pub fn and(mut self, part: impl Into<Outcome>) -> Self {
        self.push(part);
        self
    }

    pub fn push(&mut self, part: impl Into<Outcome>) {
        let None = self.absorb(part.into());
    }

    /// Takes in the effects and toasts of `other`, and returns what that leads to.
    #[must_use]
    pub fn absorb<Other>(&mut self, mut other: Outcome<Other>) -> Option<Other> {
        self.effects.append(&mut other.effects);
        self.toasts.append(&mut other.toasts);
        other.next
    }

    pub fn map<Other>(self, change: impl FnOnce(Next) -> Other) -> Outcome<Other> {
        Outcome { effects: self.effects, toasts: self.toasts, next: self.next.map(change) }
    }
}

impl Outcome {
    /// Ends an update that has led to `status`. The playfield's effects come first, so that a
    /// feature has the last word on the focus.
    pub fn into_effects(self, playfield: &mut Playfield, status: &Status) -> Vec<Effect> {
        self.toasts.into_iter().for_each(|text| playfield.toast(text));
        let first = playfield.take_effects(status).into_iter().map(Effect::Playfield);
        first.chain(self.effects).collect()
    }
}

/// A message that shows for a few seconds.
pub fn toast(text: impl Into<Text>) -> Outcome {
    Outcome { toasts: vec![text.into()], ..Outcome::none() }
}

impl From<Effect> for Outcome {
    fn from(effect: Effect) -> Outcome {
        Outcome { effects: vec![effect], ..Outcome::none() }
    }
}

impl From<Call> for Outcome {
    fn from(call: Call) -> Outcome {
        Effect::Call(call).into()
    }
}

impl<Part: Into<Outcome>> From<Option<Part>> for Outcome {
    fn from(part: Option<Part>) -> Outcome {
        part.map_or_else(Outcome::none, Part::into)
    }
}
