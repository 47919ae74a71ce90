//! `panels.html`: every tab but the course editor.

use super::sender::CONTROLS;
use super::widgets::{
    choose_ruleset, fill, inputs, named_tile, number, on_drag, on_each_input, picture,
};
use crate::dom::{self, Page, Part, Row};
use crate::id::{self, Id};
use crate::sheets;
use wingbeat_draft::ZipKind;
use wingbeat_scene::Colour;
use wingbeat_scene::art::MAP_SHEET;
use wingbeat_shell::words::studio;
use wingbeat_studio::art::{ArtAction, ArtView};
use wingbeat_studio::game::{Field, GameAction, GameView};
use wingbeat_studio::look::{LOOKS, LookAction, LookView};
use wingbeat_studio::sounds::{SoundAction, SoundsView};
use wingbeat_studio::{Action, DownloadView, Tile, name_of};

pub fn listen() {
    CONTROLS.on_row(id::ART_TILES, |key, _| Some(Action::Art(ArtAction::Choose(key.into()))));
    CONTROLS.on_click(id::ART_FLIP, || Action::Art(ArtAction::Flip));
    CONTROLS.on_click(id::ART_ROUND, || Action::Art(ArtAction::Round));
    CONTROLS.on_click(id::ART_CLEAR, || Action::Art(ArtAction::Clear));
    CONTROLS.on_click(id::ART_REMOVE, || Action::Art(ArtAction::Remove));
    on_each_input(id::CROP_SLIDERS, |place, slider| match place {
        0 => Action::Art(ArtAction::Zoom(number(slider))),
        _ => Action::Art(ArtAction::Shift(place - 1, number(slider))),
    });
    on_drag(
        id::FRAME,
        [ArtAction::Grab, ArtAction::Drag],
        Action::Art,
        Action::Release,
        |[x, y], [width, height]| [x / width * 1000.0, y / height * 1000.0],
    );

    CONTROLS.on_row(id::LOOKS, |key, _| Some(Action::Look(LookAction::Choose(key.into()))));
    CONTROLS.on_click(id::MATCH_LOGO, || Action::Look(LookAction::MatchLogo));
    on_each_input(id::PAINTS, |place, picker| {
        let rgb = u32::from_str_radix(&picker.value()[1..], 16).unwrap_or_default();
        Action::Look(LookAction::Paint(place, Colour::rgb(rgb)))
    });

    on_each_input(id::FIELDS, |place, field| {
        Action::Game(GameAction::Type(Field::WORDS[place], field.value()))
    });
    on_each_input(id::MODES, |place, _| Action::Game(GameAction::ToggleMode(place)));
    CONTROLS.on_ruleset(id::FIRST_RULESET, "first-", |ruleset| {
        Action::Game(GameAction::Ruleset(ruleset))
    });

    CONTROLS.on_row(id::SOUND_TILES, |key, _| Some(Action::Sound(SoundAction::Choose(key.into()))));
    CONTROLS.on_click(id::SOUND_HEAR, || Action::Sound(SoundAction::Hear));
    CONTROLS.on_click(id::SOUND_REMOVE, || Action::Sound(SoundAction::Remove));

    CONTROLS.on_input(id::GAME_ADDRESS, |field| {
        Action::Game(GameAction::Type(Field::Address, field.value()))
    });
    CONTROLS.on_click(id::SAVE_SITE, || Action::Download(ZipKind::Site));
    CONTROLS.on_click(id::SAVE_THEME, || Action::Download(ZipKind::Theme));
    CONTROLS.on_click(id::START_AGAIN, || Action::StartAgain);
}

pub fn show_art(page: &mut Page, ArtView { tiles, slot, hurtbox, own, can_clear }: &ArtView) {
    show_tiles(page, id::ART_TILES, id::ART_TILE, tiles);
    page.say(id::ART_NAME, Some(&name_of(slot.name)));
    page.attribute(id::FRAME, "data-art", slot.name);
    page.put(Some(id::FRAME), Part::Style("--picture"), Some(&picture(slot.name)));
    page.put(
        Some(id::FRAME),
        Part::Style("--shape"),
        Some(&(slot.width / slot.height).to_string()),
    );
    page.flag(id::ART_PANEL, "data-own", own.is_some());
    page.flag(id::ART_PANEL, "data-bird", hurtbox.is_some());
    for (side, share) in ["width", "height"].into_iter().zip(hurtbox.unwrap_or_default()) {
        page.put(Some(id::CRASH_BOX), Part::Style(side), Some(&format!("{:.1}%", share * 100.0)));
    }
    page.text(id::ART_FILE, own.as_ref().map_or("", |(name, _)| name));
    page.visible(id::ART_CLEAR, *can_clear);
    let Some((_, crop)) = own else { return };
    page.pressed(id::ART_FLIP, crop.is_flipped);
    page.pressed(id::ART_ROUND, crop.is_round);
    page.pressed(id::ART_CLEAR, crop.is_cleared);
    fill(id::CROP_SLIDERS, [crop.zoom.into(), crop.shift[0].into(), i32::from(crop.shift[1])]);
}

pub fn show_look(page: &mut Page, view: &LookView) {
    sheets::load(MAP_SHEET, || {});
    let looks = LOOKS.iter().map(|look| {
        vec![
            dom::key(look.scenery),
            ("button", Part::Attribute("data-world"), Some(look.scenery.into())),
            ("button", Part::Style("--highlight"), Some(look.colours[0].to_string())),
            ("span", Part::Text, Some(page.word(look.name.name()))),
        ]
    });
    page.rows(id::LOOKS, id::LOOK_TILE, looks.collect());
    page.choose(id::LOOKS, view.look);
    let swatches = view
        .swatches
        .iter()
        .map(|colour| vec![("", Part::Style("background"), Some(colour.to_string()))]);
    page.rows(id::SWATCHES, id::SWATCH, swatches.collect());
    page.flag(id::MATCH_LOGO, "disabled", view.swatches.is_empty());
    page.visible(id::NO_LOGO, view.swatches.is_empty());
    fill(id::PAINTS, view.colours);
}

pub fn show_game(page: &mut Page, view: &GameView) {
    fill(id::FIELDS, &view.texts);
    page.say(id::LINK_TROUBLE, view.has_bad_link.then(|| studio::LINK_RULE.into()).as_ref());
    page.attribute(id::LINK_URL, "aria-invalid", &view.has_bad_link.to_string());
    choose_ruleset(page, id::FIRST_RULESET, view.ruleset);
    inputs(id::MODES).zip(view.modes).for_each(|(switch, shows)| switch.set_checked(shows));
}

pub fn show_sounds(page: &mut Page, view: &SoundsView) {
    show_tiles(page, id::SOUND_TILES, id::SOUND_TILE, &view.tiles);
    page.say(id::SOUND_NAME, Some(&name_of(view.key)));
    page.say(id::SOUND_FILE, Some(&view.own.clone().map_or(studio::BUILT_IN.into(), Into::into)));
    page.pressed(id::SOUND_HEAR, view.is_playing);
    page.visible(id::SOUND_REMOVE, view.own.is_some());
}

pub fn show_download(page: &mut Page, view: &DownloadView) {
    fill(id::ADDRESS_FIELD, [&view.address]);
    let trouble = view.has_bad_address.then(|| studio::ADDRESS_RULE.into());
    page.say(id::ADDRESS_TROUBLE, trouble.as_ref());
    page.attribute(id::GAME_ADDRESS, "aria-invalid", &view.has_bad_address.to_string());
    page.attribute(id::SAVE_SITE, "aria-busy", &view.is_packing_site.to_string());
    page.attribute(id::SAVE_THEME, "aria-busy", &view.is_packing_theme.to_string());
}

fn show_tiles(page: &mut Page, list: Id, template: Id, tiles: &[Tile]) {
    let row = |tile: &Tile| -> Row {
        let mut row = named_tile(page, tile.key);
        row.push(("button", Part::Attribute("data-own"), tile.is_own.then(String::new)));
        row
    };
    page.rows(list, template, tiles.iter().map(row).collect());
    page.choose(list, tiles.iter().position(|tile| tile.is_chosen).unwrap_or_default());
}
