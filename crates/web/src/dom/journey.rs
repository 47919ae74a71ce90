//! The Journey's map, and what a level adds to the game's screens.

use super::controls::Controls;
use super::page::{Page, Part, Row, key};
use crate::browser::select_all;
use crate::id::{self, Id};
use wingbeat_client::activity::{LevelBoard, LevelView};
use wingbeat_client::dialog::{MapStop, MapView};
use wingbeat_client::{Action, LevelAction, View};
use wingbeat_journey::{LEVELS_IN_A_WORLD, LevelId, WORLDS};
use wingbeat_shell::text::Text;
use wingbeat_shell::words::journey;

const TRAILS: [Id; WORLDS.len()] =
    [id::TRAIL_1, id::TRAIL_2, id::TRAIL_3, id::TRAIL_4, id::TRAIL_5];

pub fn listen(controls: Controls) {
    for button in [id::OPEN_MAP, id::HELP_JOURNEY] {
        controls.on_click(button, || Action::OpenMap);
    }
    controls.on_row(id::MAP, |id, _| id.parse().ok().map(Action::FlyLevel));
    controls.on_click(id::LEVEL_ONWARD, || Action::Level(LevelAction::Onward));
    controls.on_click(id::LEVEL_AGAIN, || Action::Level(LevelAction::FlyAgain));
    controls.on_click(id::LEVEL_MAP, || Action::Level(LevelAction::Back));
    controls.on_click(id::LEVEL_BEST, || Action::Level(LevelAction::WatchBest));
    controls.on_click(id::LEVEL_HINT, || Action::Level(LevelAction::WatchHint));
    controls.on_click(id::LEVEL_SKIP, || Action::Level(LevelAction::Skip));
}

pub fn show_level(page: &mut Page, view: &View) {
    let level = view.level.as_ref();
    let board = level.and_then(|level| level.board.as_ref());
    let id = level.and_then(|level| level.id).map(|id| id.to_string());
    let stars = board.map(|board| board.stars.into_iter().map(u32::from).sum::<u32>().to_string());
    page.put(None, Part::Attribute("data-scenery"), view.scenery);
    page.put(Some(id::STAGE), Part::Attribute("data-travel"), view.travel.world);
    page.flag(id::STAGE, "data-leaving", view.travel.is_leaving);
    page.flag(id::GAME, "data-finish-line", level.is_some());
    page.put(Some(id::GAME), Part::Attribute("data-level"), id.as_deref());
    page.put(Some(id::GAME), Part::Attribute("data-stars"), stars.as_deref());
    page.text(id::MAP_STARS, &view.stars.to_string());
    if let Some(level) = level {
        show_progress(page, level);
    }
    show_board(page, board);
}

pub fn show_map(page: &mut Page, view: &MapView) -> &'static [Id] {
    page.flag(id::MAP, "data-own", view.is_own);
    page.flag(id::MAP_DIALOG, "data-complete", view.is_complete);
    page.text(id::MAP_MOST, &(3 * view.stops.len()).to_string());
    let mut worlds = view.stops.chunks(LEVELS_IN_A_WORLD);
    for (trail, section) in TRAILS.into_iter().zip(select_all(&id::MAP.element(), "section")) {
        let stops = worlds.next().unwrap_or_default();
        section.set_hidden(stops.is_empty());
        let rows = stops.iter().map(|stop| row(page, stop, view.current));
        page.rows(trail, id::STOP, rows.collect());
    }
    &[id::MAP_DIALOG]
}

fn row(page: &Page, &MapStop { id, ref name, is_open, stars }: &MapStop, current: LevelId) -> Row {
    let label = journey::STOP.with("number", id.to_string()).with("name", name.clone());
    let label = page.spell(&label.with("stars", stars));
    vec![
        key(id),
        ("", Part::Attribute("data-earned"), Some(stars.to_string())),
        ("", Part::Attribute("data-name"), Some(page.spell(name))),
        ("button", Part::Text, Some(id.to_string())),
        ("button", Part::Attribute("title"), Some(page.spell(name))),
        ("button", Part::Attribute("aria-label"), Some(label)),
        ("button", Part::Attribute("aria-current"), (id == current).then(|| "step".into())),
        ("button", Part::Attribute("disabled"), (!is_open).then(String::new)),
    ]
}

fn show_progress(page: &mut Page, level: &LevelView) {
    page.say(id::LEVEL_NAME, Some(&level.name));
    page.say(id::LEVEL_BOARD_NAME, Some(&level.name));
    for bar in [id::PROGRESS, id::BOARD_PROGRESS] {
        page.attribute(bar, "aria-valuenow", &level.percent.to_string());
        page.put(Some(bar), Part::Style("--flown"), Some(&format!("{}%", level.percent)));
        page.put(Some(bar), Part::Style("--furthest"), Some(&format!("{}%", level.furthest)));
        page.flag(bar, "data-marked", (1..100).contains(&level.furthest));
    }
    page.text(id::LEVEL_PERCENT, &format!("{}%", level.percent));
    for (ids, (count, goal)) in [
        ([id::HUD_BERRIES, id::LEVEL_BERRIES], level.berries),
        ([id::HUD_FLAPS, id::LEVEL_FLAPS], level.flaps),
    ] {
        ids.into_iter().for_each(|id| page.text(id, &format!("{count}/{goal}")));
    }
}

fn show_board(page: &mut Page, board: Option<&LevelBoard>) {
    let holds = |fact: fn(&LevelBoard) -> bool| board.is_some_and(fact);
    for (button, is_there) in [
        (id::RESTART, !holds(|board| board.onward.is_some())),
        (id::LEVEL_ONWARD, holds(|board| board.onward.is_some())),
        (id::LEVEL_AGAIN, holds(|board| board.again.is_some())),
        (id::LEVEL_PRACTICE, holds(|board| board.can_practise)),
        (id::LEVEL_HINT, holds(|board| board.can_watch_hint)),
        (id::LEVEL_SKIP, holds(|board| board.can_skip)),
        (id::LEVEL_MAP, holds(|board| board.back.is_some())),
    ] {
        page.visible(button, is_there);
    }
    let Some(board) = board else { return };
    page.say(id::LEVEL_HEADING, Some(&board.heading.into()));
    page.say(id::LEVEL_ONWARD, board.onward.map(Text::from).as_ref());
    page.say(id::LEVEL_MAP, board.back.map(Text::from).as_ref());
    page.say(id::LEVEL_AGAIN, board.again.map(Text::from).as_ref());
    for (star, is_earned) in
        [id::STAR_FINISH, id::STAR_BERRIES, id::STAR_PAR].into_iter().zip(board.stars)
    {
        page.flag(star, "data-earned", is_earned);
    }
}
