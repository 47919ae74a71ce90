//! A visitor's way through a kiosk: some tries, a name, a place, and on to the next.

use super::save::{KioskRun, UnsentRun, Visitor};
use super::sync::ServerSync;
use std::rc::Rc;
use wingbeat_shell::api::Failure;
use wingbeat_shell::environment::Environment;
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::storage::Storage;

use wingbeat_shell::effect::{Effect, ElementId, Timer};
use wingbeat_shell::event::Event;

use crate::keys;
use wingbeat_game::{Demo, Flight, Happening, Millis, Moment, Phase, Span};
use wingbeat_protocol::{MAX_NAME_LENGTH, Reason, Receipt};
use wingbeat_shell::playfield::{Input, Intent, Mode, Playfield, Status};
use wingbeat_shell::text::Text;
use wingbeat_shell::time::Now;
use wingbeat_shell::words::{host_kiosk, ranks, refusal};
use wingbeat_sim::{Level, Replay};

/// With no event to say how many.
const USUAL_TRIES: u8 = 3;
/// A visitor who does nothing for this long has gone.
pub const IDLE_MILLIS: u64 = 45_000;
/// Presses this soon after a crash were meant for the bird.
const RETRY_GUARD: Millis = 600.0;
/// How long the last crash stays on show.
const LAST_CRASH_SHOWN: Millis = 1400.0;
/// For a visitor who has gone by the time that the server refuses their name.
const STAND_IN_NAME: &str = "🐦";

pub struct Kiosk {
    /// The page's own, with no key in it.
    address: String,
    /// Whether there is an entry of the browser's history for Back to use up.
    is_back_barred: bool,
    pub(super) sync: ServerSync,
    pub(super) step: Step,
    /// The try on show, and its ticket.
    pub(super) flight: Option<(Flight, String)>,
    demo: Demo,
    last_touched: Now,
    /// Whether the page has been hidden since then, so that the device may have slept.
    was_hidden: bool,
}

pub enum Step {
    Welcome,
    Trying,
    /// With what was wrong with the last name.
    Naming(Option<Text>),
    /// With the server's answer, once it has come. A visitor with no pipe gets none.
    Placed(Visitor, Option<Result<Receipt, Failure>>),
}

/// A control of a kiosk.
#[derive(Clone, Debug, PartialEq)]
pub enum KioskAction {
    /// Gives up the remaining tries.
    Finish,
    /// Sends the best run under this name.
    Name(String),
    /// Makes way for the next visitor.
    HandOver,
}

impl Kiosk {
    pub fn open(
        address: &str,
        storage: &Rc<dyn Storage>,
        playfield: &mut Playfield,
        environment: &Environment,
    ) -> (Kiosk, Outcome) {
        let mut kiosk = Kiosk {
            address: keys::without_fragment(address),
            is_back_barred: false,
            sync: ServerSync::new(keys::wanted_event(address), storage, playfield, environment),
            step: Step::Welcome,
            flight: None,
            demo: playfield.new_demo(),
            last_touched: playfield.now,
            was_hidden: false,
        };
        let outcome = kiosk.take_key(address).and(match kiosk.visitor() {
            Some(visitor) if playfield.now.date.abs_diff(visitor.seen) < IDLE_MILLIS => {
                kiosk.go_on(playfield)
            }
            _ => kiosk.hand_over(playfield),
        });
        (kiosk, outcome)
    }

    pub fn advance(
        &mut self,
        span: Span,
        playfield: &mut Playfield,
        environment: &Environment,
    ) -> Outcome {
        let Some((flight, _)) = &mut self.flight else {
            self.demo.advance(span);
            return Outcome::none();
        };
        let mut news = Vec::new();
        flight.advance(span, &mut news);
        let is_shown = flight.ended_at().is_some_and(|at| span.now - at >= LAST_CRASH_SHOWN);
        self.digest(&news, playfield, environment);
        let is_done = is_shown && matches!(self.step, Step::Trying) && self.tries_left() == 0;
        is_done.then(|| self.finish(playfield)).into()
    }

    pub fn take(
        &mut self,
        event: Event,
        intent: Option<Intent>,
        playfield: &mut Playfield,
        environment: &Environment,
    ) -> Outcome {
        let (now, mut outcome) = (playfield.now, Outcome::none());
        if matches!(event, Event::Input(Input::Key(_) | Input::Touch(_))) {
            outcome.push(self.note_touch(now));
        }
        self.was_hidden |= matches!(event, Event::Input(Input::LookedAway));
        match (event, intent) {
            (_, Some(Intent::Press(at))) => outcome.push(self.press(at, playfield, environment)),
            (_, Some(Intent::Pause)) => {
                self.flight.iter_mut().for_each(|(flight, _)| _ = flight.pause());
                self.keep_run(now);
            }
            (Event::Navigated(address, _), _) => {
                outcome
                    .push(self.take_key(&address).and(Effect::PushAddress(self.address.clone())));
                self.is_back_barred = false;
            }
            (Event::Replied(call, reply), _) => {
                let answered = self.sync.receive(call, &reply, now);
                outcome.push(answered.map(|(sent, answer)| self.conclude(sent, answer)));
                outcome.push(self.sync.catch_up(now));
            }
            (Event::Woke(Timer::Poll), _) => {
                playfield.stir();
                if self.idle_for(now).is_some_and(|idle| idle >= IDLE_MILLIS) {
                    outcome.push(self.hand_over(playfield));
                }
                outcome.push(self.sync.catch_up(now));
            }
            _ => {}
        }
        playfield.report(self.sync.save.take_error());
        outcome
    }

    pub fn act(&mut self, action: KioskAction, playfield: &mut Playfield) -> Outcome {
        let touched = self.note_touch(playfield.now);
        let ended_at = self.flight.as_ref().and_then(|(flight, _)| flight.ended_at());
        let is_leftover =
            ended_at.is_some_and(|at| playfield.presses.is_leftover(playfield.time() - at));
        Outcome::of(touched).and(match (action, &self.step) {
            (KioskAction::Name(name), Step::Naming(_)) if name.trim().is_empty() => {
                self.ask_name(Some(refusal::NAME_EMPTY.into()))
            }
            (KioskAction::Name(name), Step::Naming(_)) => self.send(name, playfield.now),
            _ if is_leftover => Outcome::none(),
            (KioskAction::Finish, Step::Trying) if ended_at.is_some() => self.finish(playfield),
            (KioskAction::HandOver, Step::Naming(_) | Step::Placed(..)) => {
                self.hand_over(playfield)
            }
            _ => Outcome::none(),
        })
    }

    pub fn status(&self, now: Millis) -> Status {
        let waiting =
            Status::waiting(Phase::Title, Mode::Solo, self.moment().world.level().physics());
        let Some((flight, _)) = &self.flight else { return waiting };
        Status {
            phase: flight.phase(),
            score: flight.world().score(),
            countdown: flight.countdown(now),
            ended_at: flight.ended_at(),
            is_moving: flight.is_moving(now),
            ..waiting
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        self.flight.as_ref().map_or_else(|| self.demo.moment(), |(flight, _)| flight.moment())
    }

    pub(super) fn visitor(&self) -> Option<&Visitor> {
        match &self.step {
            Step::Placed(visitor, _) => Some(visitor),
            _ => self.sync.save.get().visitor.as_ref(),
        }
    }

    pub(super) fn tries(&self) -> u8 {
        self.sync
            .event_info()
            .and_then(|news| news.event.as_ref())
            .map_or(USUAL_TRIES, |event| event.plan.tries)
    }

    pub(super) fn tries_left(&self) -> u8 {
        self.tries().saturating_sub(self.visitor().map_or(0, |visitor| visitor.tries))
    }

    /// Unless the kiosk is waiting for a visitor anyway. The date tells of a sleep, but otherwise
    /// it is left out, as setting it must not end a visitor's turn.
    pub(super) fn idle_for(&self, now: Now) -> Option<u64> {
        let idle = match self.was_hidden {
            true => now.since(self.last_touched),
            false => now.page - self.last_touched.page,
        };
        (!matches!(self.step, Step::Welcome)).then_some(idle as u64)
    }

    fn note_touch(&mut self, now: Now) -> Option<Effect> {
        (self.last_touched, self.was_hidden) = (now, false);
        // A browser skips an entry that was made without a gesture.
        let was_barred = std::mem::replace(&mut self.is_back_barred, true);
        (!was_barred).then(|| Effect::PushAddress(self.address.clone()))
    }

    fn take_key(&mut self, address: &str) -> Outcome {
        let Some(key) = keys::in_link(address) else { return Outcome::none() };
        let complaint =
            key.map(|key| self.sync.adopt(key)).err().map(|()| toast(host_kiosk::BAD_LINK));
        Outcome::of(complaint).and(Effect::ReplaceAddress(self.address.clone(), false))
    }

    fn press(
        &mut self,
        at: Millis,
        playfield: &mut Playfield,
        environment: &Environment,
    ) -> Outcome {
        let (now, has_tries, mut news) = (playfield.time(), self.tries_left() > 0, Vec::new());
        match (&self.step, &mut self.flight) {
            (Step::Welcome, _) => return self.go_on(playfield),
            (Step::Trying, Some((flight, _))) => match flight.ended_at() {
                Some(ended_at) if now - ended_at >= RETRY_GUARD && has_tries => {
                    return self.go_on(playfield);
                }
                Some(_) => {}
                None => flight.press(at, now, &mut news),
            },
            _ => {}
        }
        self.digest(&news, playfield, environment);
        Outcome::none()
    }

    /// To the next try, if there is one.
    fn go_on(&mut self, playfield: &mut Playfield) -> Outcome {
        if self.tries_left() == 0 {
            return self.finish(playfield);
        }
        let wallet = &self.sync.save.get().wallet;
        let Some(course) = self.sync.next_course() else {
            return self.visitor().is_some().then(|| self.finish(playfield)).into();
        };
        let ticket = wallet.ticket_for(course).map(|held| held.token.clone()).unwrap_or_default();
        self.sync.save.update(|save| save.wallet.mark_flown(course));
        playfield.session.animator.leave(self.moment());
        (self.step, self.flight) = (Step::Trying, Some((Flight::new(course.level(), 1.0), ticket)));
        Outcome::none()
    }

    fn digest(&mut self, news: &[Happening], playfield: &mut Playfield, environment: &Environment) {
        playfield.present(news, self.moment(), &self.status(playfield.time()));
        if news.contains(&Happening::Flapped(0)) {
            let newcomer = Visitor {
                secret: environment.new_secret(),
                tries: 0,
                best: None,
                seen: self.last_touched.date,
            };
            self.sync.save.update(|save| save.visitor.get_or_insert(newcomer).tries += 1);
        }
        if news.contains(&Happening::Crashed) {
            self.keep_run(playfield.now);
        }
    }

    /// Stores the try on show if it is the visitor's best, as it would end with no further flap.
    fn keep_run(&mut self, now: Now) {
        let ended_on_server = self.sync.note_time(now);
        let run = self.flight.as_ref().filter(|(flight, _)| flight.phase() != Phase::Ready).map(
            |(flight, ticket)| {
                let replay = Replay::new(flight.level().clone(), flight.flaps().to_vec());
                let (kiosk, ticket, ended) = (self.sync.key().into(), ticket.clone(), now.date);
                KioskRun {
                    score: replay.fly().score(),
                    kiosk,
                    ticket,
                    replay: replay.to_code(),
                    ended,
                    ended_on_server,
                }
            },
        );
        self.sync.save.update(|save| {
            let Some(visitor) = &mut save.visitor else { return };
            visitor.seen = self.last_touched.date;
            visitor.best =
                run.filter(|run| run.score > visitor.best_score()).or(visitor.best.take());
        });
    }

    fn finish(&mut self, playfield: &mut Playfield) -> Outcome {
        match self.visitor().cloned() {
            Some(visitor) if visitor.best.is_none() => {
                self.sync.save.update(|save| save.visitor = None);
                self.step = Step::Placed(visitor, None);
                Outcome::none()
            }
            Some(_) => self.ask_name(None),
            None => self.hand_over(playfield),
        }
    }

    fn ask_name(&mut self, complaint: Option<Text>) -> Outcome {
        self.step = Step::Naming(complaint);
        Effect::Select(ElementId::HostName).into()
    }

    /// One write moves the run from the visitor to the queue, so a reload can neither lose nor double it.
    fn send(&mut self, name: String, now: Now) -> Outcome {
        let Some(visitor) = self.visitor().cloned() else { return Outcome::none() };
        let unsent = visitor.best.clone().map(|run| UnsentRun {
            visitor: visitor.secret.clone(),
            name,
            run,
        });
        self.sync.save.update(|save| {
            save.visitor = None;
            save.unsent.extend(unsent);
        });
        self.step = Step::Placed(visitor, None);
        self.sync.catch_up(now)
    }

    fn conclude(&mut self, sent: UnsentRun, answer: Result<Receipt, Failure>) -> Outcome {
        let own = match &mut self.step {
            Step::Placed(visitor, shown) if visitor.secret == sent.visitor => {
                Some((visitor, shown))
            }
            _ => None,
        };
        match (own, answer) {
            (Some((visitor, _)), Err(failure)) if is_about_name(&failure) => {
                let visitor = Visitor { seen: self.last_touched.date, ..visitor.clone() };
                self.sync.save.update(|save| save.visitor = Some(visitor));
                return self.ask_name(Some(failure.explain()));
            }
            (Some((_, shown)), answer) => *shown = Some(answer),
            (None, Err(failure)) if is_about_name(&failure) && sent.name != STAND_IN_NAME => {
                let name = match failure.reason() {
                    Some(Reason::NameTooLong) if sent.name.chars().count() > MAX_NAME_LENGTH => {
                        sent.name.chars().take(MAX_NAME_LENGTH).collect()
                    }
                    _ => STAND_IN_NAME.into(),
                };
                self.sync.save.update(|save| save.unsent.insert(0, UnsentRun { name, ..sent }))
            }
            (None, Err(failure)) => {
                return toast(ranks::REFUSED.with("reason", failure.explain()));
            }
            (None, Ok(_)) => {}
        }
        Outcome::none()
    }

    fn hand_over(&mut self, playfield: &mut Playfield) -> Outcome {
        self.sync.save.update(|save| save.visitor = None);
        playfield.session.animator.leave(self.moment());
        let level = Level::endless(self.sync.ruleset(), (playfield.random)());
        self.demo = Demo::new(level, !playfield.reduced_motion());
        (self.step, self.flight) = (Step::Welcome, None);
        Effect::Fill(ElementId::HostName, String::new()).into()
    }
}

fn is_about_name(failure: &Failure) -> bool {
    failure.reason().is_some_and(Reason::is_about_name)
}
