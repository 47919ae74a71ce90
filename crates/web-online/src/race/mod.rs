//! Live races: joins a `Room` to its socket, the game, a timer and the page.

mod entrance;
mod socket;
mod view;

use crate::api;
use gloo_timers::callback::Interval;
use socket::Socket;
use std::cell::RefCell;
use wingbeat_game::messages::{Command, Millis, Mode, Notice, Phase};
use wingbeat_game::online::{Effect, Failure, Room};
use wingbeat_protocol::{Join, RoomCode};
use wingbeat_web_kit::{bus, page};

const TIMER_MILLIS: u32 = 100;

struct Visit {
    room: Room,
    socket: Option<Socket>,
    view: view::View,
    _timer: Interval,
}

thread_local! {
    static VISIT: RefCell<Option<Visit>> = const { RefCell::new(None) };
}

pub fn start() {
    view::start();
    page::on_click("room-start", || with_room(|room, _| room.start_race()));
    bus::on_notice(|notice| {
        with_room(|room, now| {
            room.notice(&notice, now);
            if let Notice::Screen { phase: Phase::Ready | Phase::Over, mode: Mode::Race } = notice {
                view::announce(room);
            }
        });
    });
    entrance::start();
}

fn join(join: Join) {
    // Whatever room the player was in gives them up, and the game goes back to its title.
    if current_room().is_some() {
        with_room(|room, _| room.leave());
        bus::command(&Command::ShowTitle);
    }
    VISIT.set(Some(Visit {
        room: Room::new(join, page::now()),
        socket: None,
        view: view::View::default(),
        _timer: Interval::new(TIMER_MILLIS, || with_room(Room::keep_time)),
    }));
    with_room(|_, _| {});
}

fn current_room() -> Option<RoomCode> {
    VISIT.with_borrow(|visit| Some(visit.as_ref()?.room.seat()?.room))
}

/// Acts on the room, if there is one, and carries out what comes of it.
fn with_room(act: impl FnOnce(&mut Room, Millis)) {
    let Some(mut visit) = VISIT.take() else { return };
    act(&mut visit.room, page::now());
    for effect in visit.room.take_effects() {
        match effect {
            Effect::Connect => visit.socket = Socket::open(),
            Effect::HangUp => visit.socket = None,
            Effect::Send(message) => visit.socket.iter().for_each(|socket| socket.send(&message)),
            Effect::Tell(command) => bus::command(&command),
            Effect::Warn(failure) => page::toast(&api::explain(&failure)),
            Effect::Redraw => visit.view.show(&visit.room),
            Effect::End(failure) => return end(&visit.room, failure),
        }
    }
    VISIT.set(Some(visit));
}

fn end(room: &Room, failure: Option<Failure>) {
    entrance::forget_link();
    if let Some(failure) = failure {
        if room.seat().is_some() {
            bus::command(&Command::ShowTitle);
        }
        entrance::turn_back(&failure);
    }
}
