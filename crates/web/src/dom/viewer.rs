//! The controls for watching a replay.

use super::controls::{Controls, set_value};
use super::page::{Page, Part};
use crate::browser;
use crate::id;
use wingbeat_client::Action;
use wingbeat_client::activity::{ViewerAction, ViewerView};
use wingbeat_game::motion::pixels;
use wingbeat_sim::Ruleset;

pub fn listen(controls: Controls) {
    controls.on_click(id::WATCH_AGAIN, || Action::WatchAgain);
    controls.on_click(id::VIEWER_PLAY, || Action::Viewer(ViewerAction::Toggle));
    controls.on_click(id::VIEWER_BACK, || Action::Viewer(ViewerAction::Step(-1)));
    controls.on_click(id::VIEWER_FORWARD, || Action::Viewer(ViewerAction::Step(1)));
    controls.on_click(id::VIEWER_HURTBOX, || Action::Viewer(ViewerAction::ToggleHurtbox));
    controls.on_click(id::VIEWER_FLY, || Action::FlyWatched);
    controls.on_input(id::VIEWER_SEEK, |bar| {
        Action::Viewer(ViewerAction::Seek(bar.value_as_number() as u32))
    });
    controls.on_input(id::VIEWER_SPEED, |menu| {
        let percent =
            browser::get(menu, "value").as_string().and_then(|digits| digits.parse().ok());
        Action::Viewer(ViewerAction::Speed(percent.unwrap_or(100)))
    });
}

pub fn show(page: &mut Page, view: &ViewerView, ruleset: Ruleset) {
    page.say(id::VIEWER_BANNER, Some(&view.banner));
    page.say(id::VIEWER_FLY, Some(&view.fly.into()));
    page.visible(id::VIEWER_SHARE, view.can_share);
    page.attribute(id::VIEWER_SEEK, "max", &view.total_ticks.to_string());
    page.attribute(id::VIEWER_SEEK, "aria-valuetext", &view.time);
    page.text(id::VIEWER_TIME, &view.time);
    set_value(id::VIEWER_SEEK, &view.tick.to_string());
    // An open menu would lose its place if it were set in each frame.
    if page.put(
        Some(id::VIEWER_SPEED),
        Part::Attribute("data-chosen"),
        Some(&view.speed.to_string()),
    ) {
        set_value(id::VIEWER_SPEED, &view.speed.to_string());
    }

    page.pressed(id::VIEWER_HURTBOX, view.shows_hurtbox);
    page.flag(id::GAME, "data-hurtbox", view.shows_hurtbox);
    let rules = ruleset.rules();
    for (name, length) in [
        ("--width", rules.bird_width - 2 * rules.hurtbox_inset_x),
        ("--height", rules.bird_height - 2 * rules.hurtbox_inset_y),
    ] {
        page.put(Some(id::HURTBOX), Part::Style(name), Some(&(pixels(length) as u32).to_string()));
    }
}
