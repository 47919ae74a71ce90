//! Writes to the page. It remembers what it wrote, so that a view can be shown whole and only what
//! has changed is touched: a live region that is set to its own text reads it out again.

use crate::browser::{self, config, get, select_all};
use crate::device;
use crate::id::{self, Id};
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlDialogElement, HtmlElement, HtmlTemplateElement};
use wingbeat_shell::playfield::FALLBACK_LANGUAGE;
use wingbeat_shell::text::Text;
use wingbeat_shell::time::Date;

/// What can be written to an element.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Text,
    Attribute(&'static str),
    Style(&'static str),
}

/// One line of a list: for each selector in its template, a part and its value. The empty selector
/// is the line itself.
pub type Row = Vec<(&'static str, Part, Option<String>)>;

/// The attribute that holds a line's [`key`].
pub const KEY: &str = "data-key";

pub struct Page {
    languages: Vec<String>,
    language: Option<usize>,
    /// With `None` for the `<html>` element.
    written: Vec<(Option<Id>, Part, Option<String>)>,
    lists: Vec<(Id, Vec<Row>)>,
    /// From bottom to top.
    dialogs: &'static [Id],
}

impl Page {
    pub fn new() -> Page {
        Page {
            languages: device::languages(),
            language: None,
            written: Vec::new(),
            lists: Vec::new(),
            dialogs: &[],
        }
    }

    pub fn language(&self) -> &str {
        self.language.map_or(FALLBACK_LANGUAGE, |place| &self.languages[place])
    }

    pub fn speak(&mut self, language: usize) {
        if self.language.replace(language) != self.language {
            browser::set_attribute(&browser::root(), "lang", self.language());
            self.translate(&browser::root());
        }
    }

    pub fn word(&self, key: &str) -> String {
        word_in(self.language(), key)
            .or_else(|| word_in(FALLBACK_LANGUAGE, key))
            .unwrap_or_default()
    }

    pub fn spell(&self, text: &Text) -> String {
        text.spell(&|key| self.word(key))
    }

    /// In the page's language, with the `options` of `toLocaleDateString`.
    pub fn date(&self, date: Date, options: &[(&str, &str)]) -> String {
        let object = js_sys::Object::new();
        options.iter().for_each(|&(name, value)| browser::set(&object, name, &value.into()));
        let date = js_sys::Date::new(&(date as f64).into());
        date.to_locale_date_string(self.language(), &object).into()
    }

    pub fn say(&mut self, id: Id, text: Option<&Text>) {
        self.text(id, &text.map(|text| self.spell(text)).unwrap_or_default());
    }

    pub fn text(&mut self, id: Id, text: &str) {
        self.put(Some(id), Part::Text, Some(text));
    }

    pub fn attribute(&mut self, id: Id, name: &'static str, value: &str) {
        self.put(Some(id), Part::Attribute(name), Some(value));
    }

    pub fn flag(&mut self, id: Id, name: &'static str, on: bool) {
        self.put(Some(id), Part::Attribute(name), on.then_some(""));
    }

    pub fn flag_root(&mut self, name: &'static str, on: bool) {
        self.put(None, Part::Attribute(name), on.then_some(""));
    }

    pub fn visible(&mut self, id: Id, is_visible: bool) {
        self.flag(id, "hidden", !is_visible);
    }

    pub fn pressed(&mut self, id: Id, is_pressed: bool) {
        self.attribute(id, "aria-pressed", if is_pressed { "true" } else { "false" });
    }

    /// Presses one button of a group.
    pub fn choose(&mut self, group: Id, chosen: usize) {
        if self.put(Some(group), Part::Attribute("data-chosen"), Some(&chosen.to_string())) {
            for (place, button) in select_all(&group.element(), "button").enumerate() {
                browser::set_attribute(
                    &button,
                    "aria-pressed",
                    if place == chosen { "true" } else { "false" },
                );
            }
        }
    }

    /// Returns whether that was a change.
    pub fn put(&mut self, id: Option<Id>, part: Part, value: Option<&str>) -> bool {
        match self.written.iter_mut().find(|written| (written.0, written.1) == (id, part)) {
            Some((.., known)) if known.as_deref() == value => return false,
            Some((.., known)) => *known = value.map(String::from),
            None => self.written.push((id, part, value.map(String::from))),
        }
        write(&id.map_or_else(browser::root, Id::element), part, value);
        true
    }

    /// Fills `list` with copies of `template`. A line keeps its element, and so the focus, for as
    /// long as its [`key`] is in the list. One without a key does while it is as it was.
    pub fn rows(&mut self, list: Id, template: Id, rows: Vec<Row>) {
        let place = self.lists.iter().position(|(id, _)| *id == list);
        let old = place.map(|place| self.lists.swap_remove(place).1).unwrap_or_default();
        if old != rows {
            // New lines have yet to be told which of them is chosen.
            self.written.retain(|(id, ..)| *id != Some(list));
            self.replace_rows(&list.element(), template, &old, &rows);
        }
        self.lists.push((list, rows));
    }

    fn replace_rows(&self, list: &Element, template: Id, old: &[Row], new: &[Row]) {
        let mut spare: Vec<_> = old.iter().zip(select_all(list, ":scope>*")).collect();
        let mut lines = Vec::new();
        for row in new {
            let kept = spare.iter().position(|(before, _)| is_same_line(before, row));
            let (before, line) = kept.map(|place| spare.remove(place)).unzip();
            let line = line.unwrap_or_else(|| self.copy_of(template));
            for entry @ (selector, part, value) in row {
                if before.is_none_or(|before| !before.contains(entry)) {
                    let inner = (!selector.is_empty())
                        .then(|| select_all(&line, selector).next().expect_throw(selector));
                    write(inner.as_ref().unwrap_or(&line), *part, value.as_deref());
                }
            }
            lines.push(line);
        }
        spare.iter().for_each(|(_, line)| line.remove());
        let mut next = list.first_element_child();
        for line in lines {
            if next.as_ref() == Some(&*line) {
                next = line.next_element_sibling();
            } else {
                list.insert_before(&line, next.as_deref()).unwrap_throw();
            }
        }
    }

    fn copy_of(&self, template: Id) -> HtmlElement {
        let original = template.cast::<HtmlTemplateElement>().content().first_element_child();
        let copy = browser::document().import_node_with_deep(&original.unwrap_throw(), true);
        let line: HtmlElement = copy.unwrap_throw().unchecked_into();
        self.translate(&line);
        line
    }

    /// Has just these open, from bottom to top.
    pub fn open_dialogs(&mut self, wanted: &'static [Id]) {
        let before = std::mem::replace(&mut self.dialogs, wanted);
        if before == wanted {
            return;
        }
        before
            .iter()
            .rev()
            .filter(|id| !wanted.contains(id))
            .for_each(|id| id.cast::<HtmlDialogElement>().close());
        // Chromium would search the page in each frame for a caret that a closed dialog has hidden.
        if let Ok(Some(selection)) = browser::document().get_selection() {
            let _ = selection.remove_all_ranges();
        }
        for dialog in
            wanted.iter().filter(|id| !before.contains(id)).map(|id| id.cast::<HtmlDialogElement>())
        {
            dialog.show_modal().unwrap_throw();
            // Left on Close, the focus would let a stray Space shut the dialog at once.
            let _ = dialog.focus();
        }
        // All that is outside the top dialog lies behind it, and is not read out.
        let _ = self
            .top_dialog()
            .unwrap_or(id::SAFE_AREA)
            .element()
            .append_child(&id::NOTICES.element());
    }

    pub fn top_dialog(&self) -> Option<Id> {
        self.dialogs.last().copied()
    }

    /// Fills in every `data-text` (the content), `data-label` (the accessible name) and `data-hint`
    /// (the placeholder) inside `parent`.
    fn translate(&self, parent: &Element) {
        let uses = [
            ("data-text", Part::Text),
            ("data-label", Part::Attribute("aria-label")),
            ("data-label", Part::Attribute("title")),
            ("data-hint", Part::Attribute("placeholder")),
        ];
        for element in select_all(parent, "[data-text],[data-label]") {
            for (source, part) in uses {
                if let Some(key) = element.get_attribute(source) {
                    write(&element, part, Some(&self.word(&key)));
                }
            }
        }
    }
}

/// What tells a line from the others in its list, wherever it stands.
pub fn key(key: impl ToString) -> (&'static str, Part, Option<String>) {
    ("", Part::Attribute(KEY), Some(key.to_string()))
}

fn is_same_line(old: &Row, new: &Row) -> bool {
    let has_same_parts = old.iter().map(|it| (it.0, it.1)).eq(new.iter().map(|it| (it.0, it.1)));
    match new.iter().find(|entry| entry.1 == Part::Attribute(KEY)) {
        Some(key) => has_same_parts && old.contains(key),
        None => old == new,
    }
}

pub fn word_in(language: &str, key: &str) -> Option<String> {
    get(&get(&config("words"), language), key).as_string()
}

fn write(element: &HtmlElement, part: Part, value: Option<&str>) {
    match (part, value) {
        (Part::Text, _) => element.set_text_content(value),
        (Part::Attribute(name), Some(value)) => browser::set_attribute(element, name, value),
        (Part::Attribute(name), None) => browser::set_flag(element, name, false),
        (Part::Style(name), _) => {
            element.style().set_property(name, value.unwrap_or("")).unwrap_throw()
        }
    }
}
