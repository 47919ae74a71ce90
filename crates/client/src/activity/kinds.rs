//! The activities as one enum, and what all of them can do.

use super::challenge::{Challenge, ChallengeView};
use super::daily::{Daily, DailyView};
use super::level_run::LevelRun;
use super::practice::{Practice, PracticeView};
use super::room::{RoomView, Visit};
use super::title::{ResumeOffer, Title};
use super::watching::{ViewerView, Watching};
use crate::context::Context;
use crate::journey_levels::JourneyLevels;
use crate::recording::{Owner, Recording};
use wingbeat_shell::links;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::playfield::{Attempt, Earned, Mode, Playfield, Status};

use wingbeat_game::{Millis, Moment, Phase, Span};
use wingbeat_journey::{KnownLevel, LevelId};
use wingbeat_scene::Company;
use wingbeat_sim::{Level, LinkKind, Replay};

pub enum Activity {
    Title(Title),
    Solo(Attempt),
    Journey(LevelRun),
    Daily(Daily),
    Challenge(Challenge),
    Practice(Practice),
    /// With what to go back to, if it is the run that the player has just flown.
    Watching(Watching, Option<Plan>),
    /// In the lobby, racing, spectating or at the standings: see its `Stage`.
    Room(Box<Visit>),
}

/// What to fly next.
#[derive(Clone)]
pub enum Plan {
    Solo,
    Daily,
    Challenge(Recording),
    /// On this level, or else on a new endless course.
    Practice(Option<Level>),
    /// One of the Journey or of a day, or one that its maker is trying out.
    Journey(Level),
    /// Nothing yet: the player picks it from the map.
    Map,
}

impl Plan {
    /// The next level, or after the last the map.
    pub fn after(id: LevelId, levels: &JourneyLevels) -> Plan {
        levels
            .next(id)
            .map_or(Plan::Map, |next| Plan::Journey(levels.level(KnownLevel::Journey(next))))
    }
}

/// What the activity adds to the screens that all share.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq)]
pub enum ActivityView {
    /// With any offer to resume an unfinished run.
    Title(Option<ResumeOffer>),
    Solo,
    /// With whether the player has a best run to watch.
    Journey(bool),
    Daily(DailyView),
    Challenge(ChallengeView),
    Practice(PracticeView),
    Watching(ViewerView),
    Room(Box<RoomView>),
}

impl Activity {
    pub fn advance(&mut self, span: Span, playfield: &mut Playfield) -> Outcome<Earned> {
        let outcome = match self {
            Activity::Title(title) => {
                title.demo.advance(span);
                Outcome::none()
            }
            Activity::Watching(watching, _) => {
                watching.advance(span, playfield);
                Outcome::none()
            }
            Activity::Room(visit) => visit.advance(span, playfield),
            _ => self.with_attempt(|attempt| attempt.advance(span, playfield)),
        };
        if let Activity::Daily(Daily { attempt, flock, .. })
        | Activity::Journey(LevelRun { attempt, flock, .. })
        | Activity::Challenge(Challenge { attempt, flock, .. }) = self
        {
            flock.keep_up(attempt.flight.moment().time);
        }
        playfield.session.animator.advance(span, self.moment());
        outcome
    }

    /// What the one button would ask to fly, if it were pressed now.
    pub fn plan_on_press(&self, context: &Context) -> Option<Plan> {
        match self {
            Activity::Title(_) => Some(Plan::Solo),
            Activity::Practice(practice) if practice.is_guarded(&context.playfield) => None,
            _ => self
                .attempt()?
                .is_ready_for_another(&context.playfield)
                .then(|| self.onward(&context.levels))?,
        }
    }

    /// The one button, when it asks for nothing new.
    pub fn press(&mut self, at: Millis, playfield: &mut Playfield) -> Outcome<Earned> {
        match self {
            Activity::Watching(..) => self.toggle_pause(playfield),
            Activity::Room(visit) => visit.press(at, playfield),
            _ => self.with_attempt(|attempt| attempt.press(at, playfield)),
        }
    }

    pub fn toggle_pause(&mut self, playfield: &mut Playfield) -> Outcome<Earned> {
        if let Activity::Watching(watching, _) = self {
            watching.viewer.toggle();
        }
        self.with_attempt(|attempt| attempt.toggle_pause(playfield))
    }

    /// The player's attention has gone elsewhere.
    pub fn pause(&mut self, playfield: &mut Playfield) -> Outcome<Earned> {
        match self {
            Activity::Watching(watching, _) => {
                watching.viewer.pause();
                Outcome::none()
            }
            Activity::Room(visit) => Outcome::leading_to(visit.look_away(playfield)),
            _ => self.with_attempt(|attempt| attempt.pause(playfield)),
        }
    }

    /// Another is about to take its place. Whatever was earned in it counts.
    pub fn leave(&mut self, playfield: &mut Playfield) -> Outcome<Earned> {
        let outcome = match self {
            Activity::Room(visit) => visit.leave(playfield),
            _ => self.with_attempt(|attempt| attempt.abandon(playfield)),
        };
        playfield.session.animator.leave(self.moment());
        outcome
    }

    /// The player's own run, outside a race.
    pub fn attempt(&self) -> Option<&Attempt> {
        match self {
            Activity::Solo(attempt)
            | Activity::Journey(LevelRun { attempt, .. })
            | Activity::Daily(Daily { attempt, .. })
            | Activity::Challenge(Challenge { attempt, .. })
            | Activity::Practice(Practice { attempt, .. }) => Some(attempt),
            Activity::Title(_) | Activity::Watching(..) | Activity::Room(_) => None,
        }
    }

    /// What another go at this would be.
    pub fn again(&self) -> Option<Plan> {
        match self {
            Activity::Solo(_) => Some(Plan::Solo),
            Activity::Daily(_) => Some(Plan::Daily),
            Activity::Challenge(challenge) => Some(Plan::Challenge(challenge.rival.clone())),
            Activity::Journey(LevelRun { attempt, .. }) => {
                Some(Plan::Journey(attempt.flight.level().clone()))
            }
            Activity::Practice(Practice { attempt, .. }) => {
                let level = attempt.course().is_none().then(|| attempt.flight.level().clone());
                Some(Plan::Practice(level))
            }
            Activity::Watching(watching, back) => {
                back.clone().or_else(|| Some(Plan::Challenge(watching.recording.clone())))
            }
            Activity::Title(_) | Activity::Room(_) => None,
        }
    }

    /// What the one button leads to from the board.
    pub fn onward(&self, levels: &JourneyLevels) -> Option<Plan> {
        match (self.again()?, self.level_in_address(levels)) {
            (Plan::Journey(_), Some(KnownLevel::Journey(id)))
                if self.moment().world.has_finished() =>
            {
                Some(Plan::after(id, levels))
            }
            (again, _) => Some(again),
        }
    }

    /// The level that a reload should lead back to.
    pub fn level_in_address(&self, levels: &JourneyLevels) -> Option<KnownLevel> {
        match self.again()? {
            Plan::Journey(level) | Plan::Practice(Some(level)) => levels.id_of(&level),
            _ => None,
        }
    }

    pub fn status(&self, playfield: &Playfield) -> Status {
        match (self, self.attempt()) {
            (_, Some(attempt)) => attempt.status(playfield.time()),
            (Activity::Watching(watching, _), _) => watching.status(playfield.time()),
            (Activity::Room(visit), _) => visit.status(playfield.time()),
            _ => Status::waiting(Phase::Title, Mode::Solo, playfield.session.ruleset),
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        match self {
            Activity::Title(title) => title.demo.moment(),
            Activity::Solo(attempt)
            | Activity::Journey(LevelRun { attempt, .. })
            | Activity::Daily(Daily { attempt, .. })
            | Activity::Challenge(Challenge { attempt, .. })
            | Activity::Practice(Practice { attempt, .. }) => attempt.flight.moment(),
            Activity::Watching(watching, _) => watching.viewer.moment(),
            Activity::Room(visit) => visit.moment(),
        }
    }

    pub fn company(&self) -> Option<Company<'_>> {
        match self {
            Activity::Daily(Daily { flock, .. }) | Activity::Challenge(Challenge { flock, .. }) => {
                Some(Company { flock, follows_leader: false })
            }
            Activity::Journey(LevelRun { flock, .. }) if !flock.birds().is_empty() => {
                Some(Company { flock, follows_leader: false })
            }
            Activity::Room(visit) => {
                Some(Company { flock: &visit.flock, follows_leader: visit.follows_leader() })
            }
            _ => None,
        }
    }

    /// Whether a reload should lead back to practice on a level.
    pub fn is_level_practice(&self) -> bool {
        matches!(self.again(), Some(Plan::Practice(Some(_))))
    }

    /// The end of the address that leads back to it, if it has one.
    pub fn fragment(&self, levels: &JourneyLevels) -> String {
        match (self, self.again()) {
            (Activity::Watching(watching, None), _) => watching.recording.fragment(LinkKind::Watch),
            (Activity::Room(visit), _) => links::room_fragment(visit.seat.room),
            (_, Some(Plan::Challenge(rival))) => rival.fragment(LinkKind::Challenge),
            // A shared level has no id, so the shortest run on it carries it.
            (_, Some(Plan::Practice(Some(level)))) if levels.id_of(&level).is_none() => {
                Recording::new(Replay::new(level, vec![0]), Owner::Unknown)
                    .fragment(LinkKind::Challenge)
            }
            _ => String::new(),
        }
    }

    pub fn view(&self, context: &Context) -> ActivityView {
        match self {
            Activity::Title(title) => ActivityView::Title(title.offer.clone()),
            Activity::Solo(_) => ActivityView::Solo,
            Activity::Journey(run) => ActivityView::Journey(run.has_best),
            Activity::Daily(daily) => ActivityView::Daily(daily.view(context)),
            Activity::Challenge(challenge) => ActivityView::Challenge(challenge.view(context)),
            Activity::Practice(practice) => ActivityView::Practice(practice.view()),
            Activity::Watching(watching, back) => {
                ActivityView::Watching(watching.view(back.is_some()))
            }
            Activity::Room(visit) => ActivityView::Room(visit.view(context).into()),
        }
    }

    fn with_attempt(
        &mut self,
        step: impl FnOnce(&mut Attempt) -> Option<Earned>,
    ) -> Outcome<Earned> {
        match self {
            Activity::Solo(attempt)
            | Activity::Journey(LevelRun { attempt, .. })
            | Activity::Daily(Daily { attempt, .. })
            | Activity::Challenge(Challenge { attempt, .. })
            | Activity::Practice(Practice { attempt, .. }) => Outcome::leading_to(step(attempt)),
            Activity::Title(_) | Activity::Watching(..) | Activity::Room(_) => Outcome::none(),
        }
    }
}
