//! Shows a kiosk.

use super::model::{IDLE_MILLIS, Kiosk, Step};
use crate::wording::timing;
use wingbeat_game::Phase;
use wingbeat_protocol::{Reason, Receipt};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::text::Text;
use wingbeat_shell::time::Now;
use wingbeat_shell::words::{host_board, host_kiosk, race, ranks};

/// A visitor is told of the reset this long before it.
const WARNING_MILLIS: u64 = 10_000;

/// A kiosk's screen.
#[derive(Clone, Debug, PartialEq)]
pub struct KioskView {
    /// The value of `data-show`: `welcome`, `trying`, `crashed`, `naming` or `placed`.
    pub show: &'static str,
    /// The event's name, or else the game's.
    pub heading: String,
    /// What can be won, or nothing.
    pub prize: String,
    /// Whether there is a course to fly.
    pub is_ready: bool,
    /// How many tries a visitor gets, or which this is.
    pub tries: Text,
    /// The visitor's best.
    pub best: u32,
    /// Their rank and how many are on its board, once that is known.
    pub place: Option<(u32, u32)>,
    /// Their claim code, in an event.
    pub claim: Option<String>,
    /// What there is to say of the kiosk, the name or the run.
    pub note: Option<Text>,
    /// How soon it will reset.
    pub warning: Option<Text>,
}

impl Kiosk {
    pub fn view(&self, now: Now, environment: &Environment) -> KioskView {
        let visitor = self.visitor();
        let event = self.sync.event_info().and_then(|info| info.event.as_ref());
        let phase = self.flight.as_ref().map(|(flight, _)| flight.phase());
        let is_ready = self.sync.next_course().is_some();
        let (tries, flown) = (u32::from(self.tries()), visitor.map_or(0, |it| u32::from(it.tries)));
        let answer = if let Step::Placed(_, answer) = &self.step { answer.as_ref() } else { None };
        let receipt = answer.and_then(|answer| answer.as_ref().ok());
        let in_event = |receipt: &Receipt| {
            receipt
                .events
                .iter()
                .find(|it| Some(it.event) == event.map(|it| it.id))
                .map(|it| it.placing)
        };
        let may_win = event.is_some() && (answer.is_none() || receipt.and_then(in_event).is_some());
        let left = self.idle_for(now).map(|idle| IDLE_MILLIS.saturating_sub(idle));
        KioskView {
            show: match self.step {
                Step::Welcome => "welcome",
                Step::Trying if phase == Some(Phase::Over) && self.tries_left() > 0 => "crashed",
                Step::Trying => "trying",
                Step::Naming(_) => "naming",
                Step::Placed(..) => "placed",
            },
            heading: event.map_or(&environment.title, |event| &event.plan.name).clone(),
            prize: event.map(|event| event.plan.prize.clone()).unwrap_or_default(),
            is_ready,
            tries: match phase {
                None => host_kiosk::TRIES.with("tries", tries),
                Some(phase) => host_kiosk::TRY
                    .with("try", flown + u32::from(phase == Phase::Ready))
                    .with("tries", tries),
            },
            best: visitor.map_or(0, |visitor| visitor.best_score()),
            place: receipt
                .map(|it| in_event(it).unwrap_or(it.all_time))
                .map(|it| (it.rank, it.players)),
            claim: match &self.step {
                Step::Placed(visitor, _) if may_win && visitor.best.is_some() => {
                    Some(visitor.claim_code())
                }
                _ => None,
            },
            note: match &self.step {
                Step::Welcome => self.notice(is_ready),
                Step::Trying => None,
                Step::Naming(complaint) => complaint.clone(),
                Step::Placed(visitor, _) if visitor.best.is_none() => {
                    Some(host_kiosk::NO_PIPE.into())
                }
                Step::Placed(_, None) if self.sync.failure.is_some() => {
                    Some(host_kiosk::KEPT.into())
                }
                Step::Placed(_, None) => Some(ranks::SENDING.into()),
                Step::Placed(_, Some(Err(failure))) => {
                    Some(ranks::REFUSED.with("reason", failure.explain()))
                }
                Step::Placed(_, Some(Ok(_))) => {
                    (event.is_some() && !may_win).then(|| host_kiosk::NOT_IN_EVENT.into())
                }
            },
            warning: left
                .filter(|&left| left <= WARNING_MILLIS)
                .map(|left| host_kiosk::RESETS.with("seconds", left.div_ceil(1000) as u32)),
        }
    }

    /// What a host who walks by should know.
    fn notice(&self, is_ready: bool) -> Option<Text> {
        let waiting = self.sync.save.get().unsent.len() as u32;
        let event = self.sync.event_info().and_then(|info| Some((info.event.as_ref()?, info)));
        match (&self.sync.failure, event) {
            (Some(failure), _) if failure.reason() == Some(Reason::NotFound) => {
                Some(host_board::NO_SUCH_EVENT.into())
            }
            (Some(failure), _) if !is_ready => {
                Some(race::RETRYING.with("reason", failure.explain()))
            }
            (Some(_), _) if waiting > 0 => Some(host_kiosk::WAITING.with("runs", waiting)),
            (_, Some((event, info))) if event.plan.kiosks_only && !info.is_kiosk => {
                Some(host_kiosk::NOT_OPENED.into())
            }
            (_, Some((event, info))) if !(event.starts..event.ends).contains(&info.now) => {
                Some(timing(event, info.now))
            }
            _ => None,
        }
    }
}
