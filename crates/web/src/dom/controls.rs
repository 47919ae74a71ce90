//! Makes controls send actions.

use super::page::KEY;
use crate::browser::{self, closest, listen, select_all};
use crate::id::Id;
use std::cell::Cell;
use std::rc::Rc;
use web_sys::{Element, HtmlInputElement, KeyboardEvent};
use wingbeat_client::Action;
use wingbeat_shell::event::Event;
use wingbeat_shell::words;
use wingbeat_sim::Ruleset;

/// What Safari reports for the Enter that ends an input method's composition.
const COMPOSING_KEY_CODE: u32 = 229;

/// Where the actions go.
pub struct Controls<A: 'static = Action>(pub fn(A));

impl<A> Copy for Controls<A> {}

impl<A> Clone for Controls<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Controls<A> {
    pub fn act(self, action: A) {
        self.0(action);
    }

    pub fn on_click(self, id: Id, action: fn() -> A) {
        self.on(&id.element(), "click", Box::new(action));
    }

    /// `action` gets the control, to read what the player has set it to.
    pub fn on_input(self, id: Id, action: fn(&HtmlInputElement) -> A) {
        self.on(&id.element(), "input", Box::new(move || action(&id.cast())));
    }

    /// A `<form>` would do this, but not in a sandboxed frame.
    pub fn on_enter(self, id: Id, action: fn() -> A) {
        listen(&id.element(), "keydown", move |key: KeyboardEvent| {
            if key.key_code() != COMPOSING_KEY_CODE
                && !key.is_composing()
                && browser::get(&key, "key") == "Enter"
            {
                key.prevent_default();
                // The dialog may close at once, and the game must not take this Enter as a press.
                key.stop_propagation();
                self.act(action());
            }
        });
    }

    /// `action` gets the place of the group's button that was clicked.
    pub fn on_choice(self, group: Id, action: fn(usize) -> A) {
        for (place, button) in select_all(&group.element(), "button").enumerate() {
            self.on(&button, "click", Box::new(move || action(place)));
        }
    }

    /// Adds a button for each ruleset, with `prefix` and its name as its id.
    pub fn on_ruleset(self, group: Id, prefix: &str, action: fn(Ruleset) -> A) {
        for &ruleset in Ruleset::ALL {
            let button = browser::append(&group.element(), "button");
            browser::set_attribute(&button, "id", &[prefix, ruleset.name()].concat());
            browser::set_attribute(&button, "data-text", words::ruleset(ruleset).name());
            self.on(&button, "click", Box::new(move || action(ruleset)));
        }
    }

    /// For lists whose lines have keys. `action` gets the line's key and the button that was
    /// clicked. If another line has moved under the finger since it came down, nothing is done.
    pub fn on_row(self, list: Id, action: fn(&str, &Element) -> Option<A>) {
        let key_at = |event: &web_sys::Event| closest(event, "[data-key]")?.get_attribute(KEY);
        let pressed = Rc::new(Cell::new(None));
        let noted = pressed.clone();
        listen(&list.element(), "pointerdown", move |down: web_sys::Event| {
            noted.set(key_at(&down))
        });
        listen(&list.element(), "click", move |click: web_sys::Event| {
            let is_by_pointer = browser::get(&click, "detail").is_truthy();
            let pressed = pressed.take().filter(|_| is_by_pointer);
            if let Some((key, button)) = key_at(&click).zip(closest(&click, "button"))
                && pressed.is_none_or(|pressed| pressed == key)
            {
                action(&key, &button).into_iter().for_each(|action| self.act(action));
            }
        });
    }

    pub fn on(self, element: &Element, name: &str, action: Box<dyn Fn() -> A>) {
        listen(element, name, move |_: web_sys::Event| self.act(action()));
    }

    /// By a `data-close` button, by Escape or a phone's Back, or by the backdrop.
    pub fn close_dialogs_on_request(self, close: fn() -> A, send: fn(Event)) {
        for button in select_all(&browser::root(), "[data-close]") {
            self.on(&button, "click", Box::new(close));
        }
        for dialog in select_all(&browser::root(), "dialog") {
            listen(&dialog, "cancel", move |event: web_sys::Event| {
                // A file picker that is left says the same.
                if event.target() == event.current_target() {
                    event.prevent_default();
                    send(Event::Dismissed);
                }
            });
            // The backdrop counts as the dialog. A selection that is dragged out of a field ends in
            // a click on it too.
            let began_on_backdrop = Rc::new(Cell::new(false));
            let began = began_on_backdrop.clone();
            listen(&dialog, "pointerdown", move |event: web_sys::Event| {
                began.set(event.target() == event.current_target())
            });
            listen(&dialog, "click", move |_: web_sys::Event| {
                if began_on_backdrop.take() {
                    self.act(close());
                }
            });
        }
    }
}

/// What the player has typed into a field.
pub fn typed(id: Id) -> String {
    id.cast::<HtmlInputElement>().value()
}

/// The player can change a control's value, so it is written whether or not the view has changed.
pub fn set_value(id: Id, value: &str) {
    browser::set(&id.element(), "value", &value.into());
}
