//! The part of the page that the first download has. The style sheet picks the screen by the
//! attributes of `#game`.

use super::page::Page;
use crate::browser;
use crate::id::{self};
use web_sys::Event;
use wingbeat_game::Medal;
use wingbeat_shell::playfield::PlayfieldView;
use wingbeat_shell::text::Text;
use wingbeat_shell::words;

pub fn install() {
    browser::listen(&id::TOAST.element(), "animationend", |_: Event| {
        id::TOAST.element().set_text_content(None)
    });
}

pub fn show(page: &mut Page, view: &PlayfieldView) {
    page.flag_root("data-reduced-motion", view.reduced_motion);
    page.flag_root("data-high-contrast", view.high_contrast);
    page.pressed(id::MUTE, view.muted);
    page.say(id::RULESET_NAME, Some(&words::ruleset(view.ruleset).into()));
    page.say(id::RULESET_FEEL, Some(&words::feel(view.ruleset).into()));

    let number = |number: Option<u32>| number.map(|it| it.to_string()).unwrap_or_default();
    for (id, value) in [
        (id::SCORE, Some(view.score)),
        (id::COUNTDOWN, view.countdown),
        (id::BOARD_SCORE, Some(view.board_score)),
        (id::BOARD_BEST, Some(view.best)),
        (id::TITLE_BEST, Some(view.best)),
        (id::LAST_SCORE, view.last_score),
    ] {
        page.text(id, &number(value));
    }
    // Changing between two like animations starts the pop again.
    page.flag(id::SCORE, "data-again", view.score % 2 == 1);
    page.flag(id::COUNTDOWN, "data-again", view.countdown.is_some_and(|beats| beats % 2 == 1));
    page.visible(id::LAST_RUN, view.last_score.is_some());
    page.say(id::MEDAL_NAME, Some(&words::medal(view.medal).into()));

    for (name, on) in [
        ("data-counting", view.countdown.is_some()),
        ("data-new-best", view.new_best),
        ("data-ceiling", view.ruleset.rules().ceiling_kills),
        ("data-still", !view.is_moving),
    ] {
        page.flag(id::GAME, name, on);
    }
    for (name, value) in [
        ("data-score", &*number(Some(view.score))),
        ("data-best", &number(Some(view.best))),
        ("data-medal", view.medal.map_or("none", Medal::name)),
        ("data-rules", view.ruleset.name()),
        ("data-mode", view.mode.name()),
        ("data-phase", view.phase.name()),
    ] {
        page.attribute(id::GAME, name, value);
    }
}

pub fn toast(page: &Page, texts: &[Text]) {
    let holder = id::TOAST.element();
    holder.set_text_content(None);
    for text in texts {
        browser::append(&holder, "p").set_text_content(Some(&page.spell(text)));
    }
}

pub fn announce(page: &Page, text: &Text) {
    id::ANNOUNCER.element().set_text_content(Some(&page.spell(text)));
}
