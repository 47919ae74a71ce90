//! The sound of each happening.

use super::status::Status;
use wingbeat_game::Happening;
use wingbeat_sim::ZoneKind;
use wingbeat_sound::Sound;

pub fn sound_of(happening: Happening, status: &Status) -> Option<Sound> {
    let has_earned = status.new_best || status.medal().is_some();
    let has_board = status.mode.has_board();
    match happening {
        Happening::Flapped(_) => Some(Sound::Flap),
        // On a level the berries are the points.
        Happening::Scored => status.is_endless.then_some(Sound::Point),
        Happening::TookBerry => Some(Sound::Berry),
        Happening::NearedMover => Some(Sound::Mover),
        Happening::GateSnapped => Some(Sound::Gate),
        Happening::EnteredTunnel => Some(Sound::Tunnel),
        Happening::EnteredZone(kind) => sound_of_air(kind),
        Happening::Crashed => Some(Sound::Hit),
        Happening::Finished => Some(Sound::Finish),
        Happening::BeganToFall => Some(Sound::Fall),
        Happening::BoardArrived => (has_board && !has_earned).then_some(Sound::GameOver),
        Happening::MedalLanded => (has_board && has_earned).then_some(Sound::Medal),
        Happening::StarLanded => has_board.then_some(Sound::Star),
    }
}

fn sound_of_air(kind: ZoneKind) -> Option<Sound> {
    match kind {
        ZoneKind::Updraught => Some(Sound::Updraught),
        ZoneKind::Downdraught => Some(Sound::Downdraught),
        ZoneKind::Fast => Some(Sound::Fast),
        ZoneKind::Slow => Some(Sound::Slow),
        ZoneKind::Light => Some(Sound::Light),
        ZoneKind::Heavy => Some(Sound::Heavy),
        _ => None,
    }
}
