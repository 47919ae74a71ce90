//! Flying against the ghost of one run.

use super::daily;
use crate::context::Context;
use crate::recording::{Owner, Recording};
use crate::run_result::RunResult;
use std::cmp::Ordering;
use wingbeat_game::{EndlessCourse, Flock, Ghost, Label, Phase, Species};
use wingbeat_shell::names;
use wingbeat_shell::playfield::{Attempt, Mode};
use wingbeat_shell::text::Text;
use wingbeat_shell::words::challenge;
use wingbeat_sim::LinkKind;

pub struct Challenge {
    pub attempt: Attempt,
    pub rival: Recording,
    pub flock: Flock,
}

/// What a challenge adds to the banner and the board.
#[derive(Clone, Debug, PartialEq)]
pub struct ChallengeView {
    /// The score to beat.
    pub banner: Text,
    /// Once the run is over, who won.
    pub verdict: Option<Text>,
    /// On today's course, the day's best and the streak.
    pub daily: Option<Text>,
    /// Whether there is someone to send a run back to.
    pub has_sender: bool,
    /// The end of the studio's address that opens this course, unless it is endless.
    pub remix: Option<String>,
}

impl Challenge {
    pub fn new(rival: Recording) -> Challenge {
        let label = match &rival.owner {
            Owner::You => Label::Word(challenge::YOU.name()),
            Owner::Named(name) => names::label(name),
            Owner::Autopilot | Owner::Unknown => Label::Word(challenge::RIVAL.name()),
        };
        let ghost = Ghost {
            label: Some(label),
            tint: 0,
            species: Species::Bird,
            flaps: rival.replay.flaps.clone(),
            racer: None,
        };
        let level = &rival.replay.level;
        Challenge {
            attempt: Attempt::new(level.clone(), Mode::Challenge),
            flock: Flock::new(level, [ghost]),
            rival,
        }
    }

    pub fn view(&self, context: &Context) -> ChallengeView {
        let (ruleset, today) = (self.rival.replay.level.physics(), context.playfield.now.day());
        let is_daily = self.attempt.course() == Some(EndlessCourse::daily(ruleset, today));
        let Recording { result, replay, owner, .. } = &self.rival;
        let banner = if replay.practice { challenge::TO_BEAT_PRACTICE } else { challenge::TO_BEAT };
        ChallengeView {
            banner: banner.with("score", *result),
            verdict: self.verdict(),
            daily: is_daily.then(|| daily::standing(ruleset, today, context)),
            has_sender: *owner == Owner::Unknown,
            remix: (replay.level.finish().is_some() && self.attempt.flight.phase() == Phase::Over)
                .then(|| self.rival.fragment(LinkKind::Challenge)),
        }
    }

    pub fn verdict(&self) -> Option<Text> {
        let (you, rival) = (RunResult::of(self.attempt.flight.world()), self.rival.result);
        let is_level = self.rival.replay.level.finish().is_some();
        let key = match (you.cmp(&rival), self.rival.owner == Owner::You) {
            // Stars and flaps don't read as a score does.
            (Ordering::Greater, _) if is_level => challenge::WON_LEVEL,
            (Ordering::Equal, _) if is_level => challenge::DRAWN_LEVEL,
            (Ordering::Less, _) if is_level => challenge::LOST_LEVEL,
            (Ordering::Equal, _) => challenge::DRAWN,
            (Ordering::Greater, false) => challenge::WON,
            (Ordering::Less, false) => challenge::LOST,
            (Ordering::Greater, true) => challenge::BEAT_OWN,
            (Ordering::Less, true) => challenge::SHORT_OF_OWN,
        };
        (self.attempt.flight.phase() == Phase::Over)
            .then(|| key.with("you", you).with("rival", rival))
    }
}
