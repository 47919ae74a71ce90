//! Sends the outbox, and says on the game-over board what became of the run.

use super::outbox::{Outbox, UnsentRun};
use crate::context::Context;
use crate::records::ScoredRun;
use wingbeat_game::EndlessCourse;
use wingbeat_protocol::{Placing, Reason, Receipt, Submission};
use wingbeat_shell::api::{Failure, Request, retry_delay};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::storage::Stored;
use wingbeat_shell::text::Text;
use wingbeat_shell::time::DAY;
use wingbeat_shell::wallet::Wallet;
use wingbeat_shell::words::ranks;
use wingbeat_sim::Replay;

const LONGEST_RETRY_DELAY: u32 = 30_000;

pub struct OutboxSender {
    pub outbox: Stored<Outbox>,
    sending: Option<UnsentRun>,
    /// Runs that wait for the next try, so as not to hold up the others.
    pub too_early: Vec<Submission>,
    /// How many tries in a row have failed, and why the last did.
    failures: Option<(u32, Failure)>,
    on_board: Option<OnBoard>,
}

/// The run that the game-over board shows.
enum OnBoard {
    Unticketed(Option<Failure>),
    Posted { run: UnsentRun, new_best: bool },
    Answered { day: Option<u32>, answer: Result<Receipt, Failure> },
}

/// What an answer means beyond the outbox.
pub enum SenderNews {
    ReadyForNext,
    /// It was deleted elsewhere. The run waits for a new one.
    NameIsGone,
}

/// What the game-over board says of the leaderboards.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RankNote {
    /// The run's rank, or why it has none.
    pub text: Option<Text>,
    /// Whether there is a button that opens Ranks.
    pub offers_ranks: bool,
}

impl OutboxSender {
    pub fn new(context: &Context) -> OutboxSender {
        OutboxSender {
            outbox: Stored::open(&context.storage),
            sending: None,
            too_early: Vec::new(),
            failures: None,
            on_board: None,
        }
    }

    /// Stores `outcome` to be sent, if it can be ranked.
    pub fn post(
        &mut self,
        scored: &ScoredRun,
        wallet: &Wallet,
        context: &Context,
    ) -> Option<UnsentRun> {
        let now = context.playfield.now.date;
        let (ticket, expires) = match wallet.ticket_for_run(scored.course, scored.began) {
            Some(held) => (held.token.clone(), held.expires),
            None => scored.day.map(|_| (String::new(), now + DAY))?,
        };
        let submission = Submission { ticket, replay: scored.replay.to_code(), age: None };
        let run = UnsentRun {
            ruleset: scored.course.ruleset(),
            day: scored.day,
            score: scored.score,
            expires,
            began: Some(scored.began),
            submission,
        };
        self.outbox.update(|outbox| outbox.add(context.secret(), run.clone(), now));
        Some(run)
    }

    pub fn show_posted(&mut self, run: UnsentRun, new_best: bool) {
        self.on_board = Some(OnBoard::Posted { run, new_best });
    }

    /// `failure` is that of the last request for tickets.
    pub fn show_unticketed(&mut self, failure: Option<Failure>) {
        self.on_board = Some(OnBoard::Unticketed(failure));
    }

    pub fn clear_board(&mut self) {
        self.on_board = None;
    }

    pub fn forget_all(&mut self) {
        self.outbox.update(|outbox| *outbox = Outbox::default());
        self.clear_board();
    }

    /// Sends the first run that can go. Nothing goes out without a name. `ticket_failure` is that
    /// of a request for tickets that has just failed, which a run that lacks one must try again.
    pub fn send_next(
        &mut self,
        wallet: &Wallet,
        ticket_failure: Option<&Failure>,
        context: &Context,
    ) -> Outcome {
        self.outbox.refresh();
        let (mut outcome, mut lacks_ticket) = (Outcome::none(), false);
        if self.sending.is_some() || context.name().is_none() {
            return outcome;
        }
        let mut runs = self.outbox.get().runs_of(context.secret()).to_vec();
        // Another tab may have sent the run on the board. Sending it again gets its rank.
        if let Some(OnBoard::Posted { run, .. }) = &self.on_board {
            runs.extend((!runs.contains(run)).then(|| run.clone()));
        }
        runs.retain(|run| !self.too_early.contains(&run.submission));
        for run in runs {
            match when_to_send(&run, wallet, context) {
                Sending::Now(submission) => {
                    self.sending = Some(run);
                    return outcome.and(context.call(Request::Submit(submission)));
                }
                Sending::After(millis) => outcome.push(Effect::Wake(Timer::Outbox, millis)),
                Sending::OnceTicketed => lacks_ticket = true,
                Sending::Never => {
                    outcome.push(self.conclude(&run, Err(Failure::because(Reason::TicketExpired))))
                }
            }
        }
        outcome.and(ticket_failure.filter(|_| lacks_ticket).map(|it| self.retry_later(it.clone())))
    }

    /// Takes the answer to the run that was being sent.
    pub fn receive(&mut self, answer: Result<Receipt, Failure>) -> Outcome<SenderNews> {
        let Some(run) = self.sending.take() else { return Outcome::none() };
        let go_on = Outcome::leading_to(SenderNews::ReadyForNext);
        match answer {
            Err(failure) if failure.is_temporary() => Outcome::of(self.retry_later(failure)),
            // The device's clock is ahead. The server will take the run once its day has come.
            Err(failure) if failure.reason() == Some(Reason::WrongDay) => {
                self.too_early.push(run.submission);
                go_on.and(self.retry_later(failure))
            }
            Err(failure) if failure.reason() == Some(Reason::NameNeeded) => {
                self.failures = None;
                Outcome::leading_to(SenderNews::NameIsGone).and(toast(failure.explain()))
            }
            answer => {
                self.failures = None;
                go_on.and(self.conclude(&run, answer))
            }
        }
    }

    pub fn was_sent_elsewhere(&self, context: &Context) -> bool {
        let waiting = self.outbox.get().runs_of(context.secret());
        matches!(&self.on_board, Some(OnBoard::Posted { run, .. }) if !waiting.contains(run))
    }

    fn retry_later(&mut self, failure: Failure) -> Effect {
        let count = self.failures.as_ref().map_or(1, |(count, _)| count + 1);
        self.failures = Some((count, failure));
        Effect::Wake(Timer::Outbox, retry_delay(count, LONGEST_RETRY_DELAY))
    }

    /// The day of the run on the board, if that was a daily one.
    pub fn day_on_board(&self) -> Option<u32> {
        match self.on_board.as_ref()? {
            OnBoard::Posted { run, .. } => run.day,
            OnBoard::Answered { day, .. } => *day,
            OnBoard::Unticketed(_) => None,
        }
    }

    pub fn note(&self, context: &Context) -> RankNote {
        let Some(on_board) = &self.on_board else { return RankNote::default() };
        let refused = |reason| Some(ranks::REFUSED.with("reason", reason));
        let text = match (on_board, &self.failures) {
            (OnBoard::Posted { new_best, .. }, _) if context.name().is_none() => {
                new_best.then(|| ranks::INVITATION.into())
            }
            _ if context.name().is_none() => None,
            (OnBoard::Unticketed(failure), _) => {
                refused(failure.as_ref().map_or(ranks::NO_TICKET.into(), Failure::explain))
            }
            (OnBoard::Posted { .. }, None) => Some(ranks::SENDING.into()),
            (OnBoard::Posted { .. }, Some((_, failure))) if failure.is_temporary() => {
                Some(ranks::KEPT.with("reason", failure.explain()))
            }
            (OnBoard::Posted { .. }, Some((_, failure)))
            | (OnBoard::Answered { answer: Err(failure), .. }, _) => refused(failure.explain()),
            (OnBoard::Answered { answer: Ok(receipt), day }, _) => {
                let (key, Placing { rank, players, .. }) = match receipt.daily {
                    _ if let Some(event) = receipt.events.first() => {
                        (ranks::PLACED_IN_EVENT, event.placing)
                    }
                    Some(daily) if *day == Some(context.playfield.now.day()) => {
                        (ranks::PLACED_TODAY, daily)
                    }
                    Some(daily) => (ranks::PLACED_THAT_DAY, daily),
                    None => (ranks::PLACED, receipt.all_time),
                };
                Some(key.with("rank", rank).with("players", players))
            }
        };
        RankNote { text, offers_ranks: !matches!(on_board, OnBoard::Unticketed(_)) }
    }

    fn conclude(&mut self, run: &UnsentRun, answer: Result<Receipt, Failure>) -> Outcome {
        self.outbox.update(|outbox| outbox.remove(run));
        if matches!(&self.on_board, Some(OnBoard::Posted { run: shown, .. }) if shown == run) {
            self.on_board = Some(OnBoard::Answered { day: run.day, answer });
            return Outcome::none();
        }
        let refused = ranks::REFUSED_EARLIER.with("score", run.score);
        answer.err().map(|failure| toast(refused.with("reason", failure.explain()))).into()
    }
}

enum Sending {
    Now(Submission),
    After(u32),
    OnceTicketed,
    Never,
}

/// The server takes a run only once its ticket is as old as the run is long. That is not yet so for
/// a ticket that came late, or a run that was left, and fell to its end unseen.
fn when_to_send(run: &UnsentRun, wallet: &Wallet, context: &Context) -> Sending {
    let (now, mut submission) = (context.playfield.now, run.submission.clone());
    if let (Some(day), "") = (run.day, &*submission.ticket) {
        match wallet.ticket_for(EndlessCourse::daily(run.ruleset, day)) {
            Some(held) => submission.ticket.clone_from(&held.token),
            None if day < now.day() => return Sending::Never,
            None => return Sending::OnceTicketed,
        }
    }
    let age =
        wallet.find(&submission.ticket).map_or(u64::MAX, |held| now.date.abs_diff(held.issued));
    let ticks = Replay::verify(&submission.replay).map_or(0, |(_, end)| end.tick());
    let length = run.ruleset.rules().millis(ticks);
    submission.age = run.began.map(|began| now.date.saturating_sub(began + length));
    match length.saturating_sub(age) {
        0 => Sending::Now(submission),
        wait => Sending::After(wait as u32),
    }
}
