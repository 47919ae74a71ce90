//! Shows a room: its lobby, the count during a race, and the standings.

use super::entrance;
use crate::form;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use wingbeat_game::messages::GHOST_TINTS;
use wingbeat_game::online::{Room, Seat, Stage, invitation, short_name, tint_of};
use wingbeat_protocol::{MIN_RACERS, Racer, Standing};
use wingbeat_web_kit::{markup, page, share, words};

#[derive(Default)]
pub struct View {
    seat: Option<Seat>,
    stage: Option<Stage>,
    roster: Vec<Racer>,
    standings: Vec<Standing>,
}

pub fn start() {
    page::on_click("room-share", || {
        let message = words::fill("race.message", &[("title", &page::document().title())]);
        share::send_link("room-link", "room-status", &message);
    });
}

impl View {
    pub fn show(&mut self, room: &Room) {
        let Some(seat) = room.seat() else { return };
        if self.seat.replace(seat).is_none() {
            entrance::admit(seat.room);
        }
        show_invitation(seat);
        let screen = page::element("game");
        page::set_attribute(&screen, "data-stage", room.stage().name());
        page::set_flag(&screen, "data-alone", room.present() < MIN_RACERS);
        form::enable("room-start", room.can_start());
        form::set_news("room-status", &status(room));
        show_count(room);
        if self.roster != room.roster() {
            self.roster = room.roster().to_vec();
            show_roster(room, seat);
        }
        if self.standings != room.standings() {
            self.standings = room.standings().to_vec();
            show_standings(&self.standings, seat);
        }
        if self.stage.replace(room.stage()) != self.stage {
            if room.stage() == Stage::Flying {
                markup::close_dialogs();
            }
            announce(room);
        }
    }
}

fn show_invitation(seat: Seat) {
    page::set_text("room-code", &invitation::spaced(seat.room));
    page::set_text("room-rules", &words::text(&format!("game.{}", seat.ruleset)));
    let link = page::address() + &invitation::fragment(seat.room);
    page::set_attribute(&page::element("room-link"), "value", &link);
}

fn status(room: &Room) -> String {
    let key = match room.present() {
        _ if !room.is_connected() => "race.reconnecting",
        _ if room.is_starting() => "race.starting",
        ..MIN_RACERS => "race.alone",
        _ => "race.present",
    };
    let code = room.seat().map(|seat| invitation::spaced(seat.room)).unwrap_or_default();
    words::fill(key, &[("racers", &room.present()), ("code", &code)])
}

fn show_count(room: &Room) {
    let (flying, birds) = room.count();
    form::set_news(
        "race-count",
        &words::fill("race.count", &[("flying", &flying), ("birds", &birds)]),
    );
    let leader = room.leader().map(in_sentence);
    let news = match (room.stage(), leader) {
        _ if !room.is_connected() => words::text("race.reconnecting"),
        (Stage::Out, Some(name)) => words::fill("race.watching", &[("name", &name)]),
        (Stage::Waiting, _) => words::text("race.next_is_yours"),
        _ => String::new(),
    };
    form::set_news("race-news", &news);
}

fn show_roster(room: &Room, seat: Seat) {
    let list = page::element("room-roster");
    list.replace_children_with_node_0();
    for racer in room.roster() {
        let line = racer_line("room-racer", racer.id, &racer.name, seat);
        markup::find(&line, "small").set_hidden(racer.present);
        list.append_child(&line).unwrap_throw();
    }
}

fn show_standings(standings: &[Standing], seat: Seat) {
    let list = page::element("room-standings");
    list.replace_children_with_node_0();
    for Standing { place, id, name, finish } in standings {
        let line = racer_line("room-standing", *id, name, seat);
        page::set_attribute(&line, "data-place", &place.to_string());
        form::fill(&line, "i", place);
        form::fill(&line, "b", &finish.score);
        let seconds = seat.ruleset.rules().millis(finish.ticks) as f64 / 1000.0;
        let seconds = js_sys::Number::from(seconds).to_fixed(2).map(String::from).unwrap_throw();
        form::fill(&line, "small", &words::fill("race.seconds", &[("seconds", &seconds)]));
        list.append_child(&line).unwrap_throw();
    }

    form::centre_own_row(&list);
    page::set_text("room-verdict", &verdict(standings, seat));
}

fn verdict(standings: &[Standing], seat: Seat) -> String {
    let winners: Vec<_> = standings.iter().filter(|standing| standing.place == 1).collect();
    match winners[..] {
        [winner] if winner.id == seat.you => words::text("race.you_win"),
        [winner] => words::fill("race.winner", &[("name", &in_sentence(&winner.name))]),
        _ => words::text("race.tie"),
    }
}

/// Replaces what the game says of its own screens, where that is wrong for a room.
pub fn announce(room: &Room) {
    let Some(seat) = room.seat() else { return };
    let text = match room.stage() {
        Stage::Lobby => status(room),
        Stage::Flying => words::text("race.say_countdown"),
        Stage::Out => return,
        Stage::Waiting => words::text("race.next_is_yours"),
        Stage::Standings => {
            let standings = room.standings();
            let placed = standings.iter().find(|standing| standing.id == seat.you).map(|own| {
                words::fill("race.say_place", &[("place", &own.place), ("birds", &standings.len())])
            });
            format!("{} {}", verdict(standings, seat), placed.unwrap_or_default())
        }
    };
    page::announce(&text);
}

fn in_sentence(name: &str) -> String {
    form::isolated(&short_name(name))
}

fn racer_line(template: &str, id: u32, name: &str, seat: Seat) -> HtmlElement {
    let line = markup::from_template(template);
    form::fill(&line, "bdi", &name);
    line.style().set_property("--tint", GHOST_TINTS[usize::from(tint_of(id))]).unwrap_throw();
    if id == seat.you {
        page::set_attribute(&line, "aria-current", "true");
    }
    line
}
