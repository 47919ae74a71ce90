//! Practice: a slower clock, the arc of the next flap, and a retry from the last pipe.

use wingbeat_game::Millis;
use wingbeat_game::practice::{Checkpoint, SPEEDS_PERCENT, flap_arc};
use wingbeat_shell::playfield::{Attempt, Mode, Playfield};
use wingbeat_sim::Level;
use wingbeat_sound::Sound;

/// Until Retry has been on the board for a moment, no press may throw the run away.
const RETRY_GUARD: Millis = 1400.0;

pub struct Practice {
    pub attempt: Attempt,
    pub speed_percent: u8,
    checkpoint: Option<Checkpoint>,
}

/// What practice adds to the ready screen and the board.
#[derive(Clone, Debug, PartialEq)]
pub struct PracticeView {
    /// One of [`SPEEDS_PERCENT`].
    pub speed_percent: u8,
    /// Whether there is a pipe to go back to.
    pub can_retry: bool,
    /// Where a flap would take the bird, in field pixels from where it is.
    pub arc: Vec<(i32, i32)>,
}

impl Practice {
    /// With no `level`, on a new endless course.
    pub fn new(level: Option<Level>, playfield: &Playfield) -> Practice {
        let level = level.unwrap_or_else(|| playfield.random_course().level());
        Practice::at_speed(Attempt::new(level, Mode::Practice), playfield.settings().practice_speed)
    }

    pub fn at_speed(mut attempt: Attempt, percent: u8) -> Practice {
        let [slowest, .., fastest] = SPEEDS_PERCENT;
        let speed_percent = percent.clamp(slowest, fastest);
        attempt.flight.set_speed(f64::from(speed_percent) / 100.0);
        Practice { attempt, speed_percent, checkpoint: None }
    }

    /// Whether a press would throw away a run that the player may want to retry.
    pub fn is_guarded(&self, playfield: &Playfield) -> bool {
        let age = self.attempt.flight.ended_at().map(|at| playfield.time() - at);
        self.can_retry()
            && age.is_some_and(|age| age < RETRY_GUARD || playfield.presses.is_leftover(age))
    }

    pub fn retry(&mut self, playfield: &mut Playfield) {
        let flight = &mut self.attempt.flight;
        if flight.world().crash().is_some() {
            self.checkpoint = Checkpoint::of(flight, self.checkpoint);
            if let Some(Checkpoint { tick, .. }) = self.checkpoint {
                flight.rewind(tick, playfield.time());
                playfield.play(Sound::Swoosh);
            }
        }
    }

    pub fn view(&self) -> PracticeView {
        let arc = flap_arc(self.attempt.flight.world());
        PracticeView { speed_percent: self.speed_percent, can_retry: self.can_retry(), arc }
    }

    fn can_retry(&self) -> bool {
        let world = self.attempt.flight.world();
        let has_passed_a_pipe = world.level().first_pipe_past(world.hurtbox().left) > 0;
        !world.has_finished() && (self.checkpoint.is_some() || has_passed_a_pipe)
    }
}
