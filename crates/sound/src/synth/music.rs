//! Performs the score.

use super::instruments::{bass, drum, flute, kalimba, marimba, shaker, woodblock};
use super::notation::{self, STEPS_PER_BAR, hertz};
use super::room::reverberate;
use super::signal::{add, sample_count, silence};
use crate::Seconds;
use fastrand::Rng;

const SCORE: &str = include_str!("soundtrack.txt");

/// An eighth note, at about 111 beats a minute.
const STEP_SECONDS: Seconds = 0.27;
/// A run may begin at any phrase: one system of the score.
pub const PHRASE_SECONDS: Seconds = STEP_SECONDS * (4 * STEPS_PER_BAR) as f64;
pub const PHRASES: usize = 8;
/// Off-beats come this share of a step late, which gives a lilt.
const SWING: f32 = 0.12;
/// How hard each step of a bar is played: three, three and two.
const ACCENTS: [f32; STEPS_PER_BAR] = [1.0, 0.72, 0.82, 0.94, 0.8, 0.78, 0.9, 0.74];
/// Long enough for the last note, and the room, to die away.
const TAIL_SECONDS: f32 = 3.0;

struct Player {
    name: &'static str,
    level: f32,
    /// Makes a note from its name and its length in seconds.
    play: fn(&str, f32, &mut Rng) -> Vec<f32>,
}

const IN_THE_ROOM: [Player; 4] = [
    Player { name: "marimba", level: 1.0, play: |note, _, _| marimba(hertz(note)) },
    Player { name: "kalimba", level: 0.46, play: |note, _, _| kalimba(hertz(note)) },
    Player { name: "flute", level: 0.36, play: |note, seconds, _| flute(hertz(note), seconds) },
    Player { name: "shaker", level: 0.28, play: |_, _, rng| shaker(rng) },
];

/// Reverberation would muddy the low end.
const DRY: [Player; 2] = [
    Player { name: "bass", level: 0.5, play: |note, seconds, _| bass(hertz(note), seconds) },
    Player { name: "drums", level: 0.4, play: |name, _, _| percussion(name) },
];

pub fn soundtrack() -> Vec<f32> {
    let seconds = PHRASE_SECONDS as f32 * PHRASES as f32;
    let mut mix = silence(seconds + TAIL_SECONDS);
    let mut rng = Rng::with_seed(1);
    IN_THE_ROOM.iter().for_each(|player| perform(player, &mut mix, &mut rng));
    reverberate(&mut mix, 0.35);
    DRY.iter().for_each(|player| perform(player, &mut mix, &mut rng));

    // What rings on past the end sounds over the start, as it would in a repeat. So no seam.
    let tail = mix.split_off(sample_count(seconds));
    add(&mut mix, 0.0, 1.0, &tail);
    mix
}

fn perform(player: &Player, mix: &mut [f32], rng: &mut Rng) {
    for note in notation::notes(&notation::steps(SCORE, player.name)) {
        let start = time_of(note.step);
        let seconds = time_of(note.step + note.steps_held) - start;
        // No hand plays twice alike.
        let late = 0.006 * rng.f32();
        let force = ACCENTS[note.step % STEPS_PER_BAR] * (0.88 + 0.12 * rng.f32());
        add(mix, start + late, player.level * force, &(player.play)(note.name, seconds, rng));
    }
}

fn time_of(step: usize) -> f32 {
    (step as f32 + SWING * (step % 2) as f32) * STEP_SECONDS as f32
}

fn percussion(name: &str) -> Vec<f32> {
    match name {
        "dum" => drum(),
        "tok" => woodblock(hertz("F5")),
        "tik" => woodblock(hertz("C6")),
        _ => panic!("no such drum: {name}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_player_has_every_bar() {
        for player in IN_THE_ROOM.iter().chain(&DRY) {
            let bars = notation::steps(SCORE, player.name).len() / STEPS_PER_BAR;
            assert_eq!(bars, 4 * PHRASES, "{}", player.name);
        }
    }
}
