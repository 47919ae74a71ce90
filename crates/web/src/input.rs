//! Keys, mouse and touch, and the player leaving the page, as the base's events.

use crate::browser::{self, closest, document, listen, window};
use crate::device::{self, HIGH_CONTRAST, REDUCED_MOTION, media};
use crate::id;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, KeyboardEvent, MouseEvent, PointerEvent, ResizeObserver};
use wingbeat_shell::playfield::{Button, Focus, Input, KeyPress, Touch};

/// Where the base's events go, each with the browser's own.
pub type SendInput = fn(Input, Option<Event>);

/// Whatever has a job of its own. A `data-press` button is the one button, made visible.
const CONTROLS: &str = "button:not([data-press]),a,input,select,label,.panel,dialog";
const KINDS_OF_FOCUS: [(&str, Focus); 4] = [
    ("[type=text]", Focus::Field),
    ("[type=range]", Focus::Slider),
    ("select", Focus::Menu),
    ("button:not([data-press]),a,input", Focus::Button),
];

pub fn listen_to_player(send: SendInput) {
    listen(&window(), "keydown", move |event: KeyboardEvent| {
        let key = KeyPress {
            // A field that the browser fills in gets events with neither.
            key: browser::get(&event, "key").as_string().unwrap_or_default(),
            code: browser::get(&event, "code").as_string().unwrap_or_default(),
            at: event.time_stamp(),
            repeats: event.repeat(),
            shift: event.shift_key(),
            is_shortcut: event.ctrl_key() || event.meta_key() || event.alt_key(),
            focus: focus(),
        };
        send(Input::Key(key), Some(event.into()));
    });

    let mut last_target = None;
    listen(&window(), "pointerdown", move |event: PointerEvent| {
        if event.button() == 0 {
            let is_touch = event.pointer_type() == "touch";
            let control = control_under(&event, is_touch);
            let target = control.clone().or_else(|| closest(&event, "[data-press]"));
            let touch = Touch {
                at: event.time_stamp(),
                place: (event.client_x().into(), event.client_y().into()),
                on_control: control.is_some(),
                on_the_same: control == last_target || target == last_target,
                is_second_finger: is_touch && !event.is_primary(),
            };
            last_target = target;
            send(Input::Touch(touch), Some(event.into()));
        }
    });

    let on_click = move |element: &Element, button| {
        listen(element, "click", move |click: MouseEvent| {
            // A pointer has already pressed the one button on its way down.
            if button != Button::Press || click.detail() == 0 {
                send(Input::Click(button), None);
            }
        });
    };
    browser::select_all(&browser::root(), "[data-press]")
        .for_each(|element| on_click(&element, Button::Press));
    for (id, button) in [
        (id::RULESET, Button::NextRuleset),
        (id::HOME, Button::Home),
        (id::PAUSE, Button::Pause),
        (id::MUTE, Button::Mute),
    ] {
        on_click(&id.element(), button);
    }
}

pub fn listen_to_surroundings(send: SendInput) {
    let on = |target: &web_sys::EventTarget, name, event: fn() -> Input| {
        listen(target, name, move |_: Event| send(event(), None));
    };
    on(&window(), "blur", || Input::LookedAway);
    on(&window(), "pagehide", || Input::LookedAway);
    on(&media("(orientation: portrait)"), "change", || Input::LookedAway);
    on(&document(), "visibilitychange", || {
        if document().hidden() { Input::LookedAway } else { Input::LookedBack }
    });
    on(&window(), "resize", || Input::Resized);
    on(&window(), "storage", || Input::StorageChanged);
    for query in [REDUCED_MOTION, HIGH_CONTRAST] {
        on(&media(query), "change", || Input::SystemChanged(device::system()));
    }
    let on_resize = Closure::<dyn Fn()>::new(move || send(Input::Resized, None)).into_js_value();
    ResizeObserver::new(on_resize.unchecked_ref())
        .unwrap_throw()
        .observe(&id::FIELD_AREA.element());
}

/// No zoom, magnifier, menu or emulated mouse press from play.
pub fn guard_playfield() {
    let playfield = id::GAME.element();
    for name in ["touchstart", "contextmenu"] {
        listen(&playfield, name, |event: Event| {
            if control_under(&event, true).is_none() {
                event.prevent_default();
            }
        });
    }
    // With the mouse's default prevented, a frame would not get the keyboard back by itself.
    listen(&playfield, "pointerdown", |_: Event| drop(window().focus()));
    // A button that took the focus from a click would take the next Enter as well.
    listen(&playfield, "mousedown", |event: Event| {
        if closest(&event, "input,select").is_none() {
            event.prevent_default();
            focus_game();
        }
    });
}

/// A screen that doesn't fit is a control too: a finger scrolls it from anywhere but the one button,
/// and a mouse by its bar. No screen is on show while a bird flies.
fn control_under(event: &Event, is_touch: bool) -> Option<Element> {
    closest(event, CONTROLS).or_else(|| {
        let screens = closest(event, "#screens")?;
        let is_handle = if is_touch {
            closest(event, "[data-press]").is_none()
        } else {
            closest(event, ".screen").is_none()
        };
        (is_handle && screens.scroll_height() > screens.client_height()).then_some(screens)
    })
}

pub fn focus_game() {
    let _ = id::GAME.element().focus();
}

pub fn focus() -> Focus {
    let focused = document().active_element();
    let matches =
        |selector| focused.as_ref().is_some_and(|it| it.matches(selector).unwrap_or(false));
    KINDS_OF_FOCUS
        .iter()
        .find(|(selector, _)| matches(selector))
        .map_or(Focus::Game, |(_, kind)| *kind)
}
