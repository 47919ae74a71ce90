//! Flies a submitted run and holds it against its ticket.

use crate::clock::MINUTE;
use crate::tickets::TicketClaims;
use wingbeat_protocol::{EndTime, Reason, Refusal, Submission};
use wingbeat_sim::{Level, Replay, Ruleset};

/// A player's clock may gain one part in this many on the server's.
const CLOCK_DRIFT: u64 = 1000;

/// How far a kiosk's count of the time may have drifted in an outage.
const KIOSK_DRIFT: u64 = MINUTE;

/// Who has sent a run.
#[derive(Clone, Copy)]
pub enum Sender {
    Player,
    /// It may have been offline for any time, so its tickets never expire.
    Kiosk(Option<EndTime>),
}

/// A run that the server has flown itself.
pub struct CheckedRun {
    pub replay: Replay,
    pub code: String,
    pub score: u32,
    pub day: Option<u32>,
    /// When it began, by its sender's word.
    pub began: u64,
    /// The latest that it can have begun.
    pub began_by: u64,
}

impl CheckedRun {
    pub fn ruleset(&self) -> Ruleset {
        self.replay.level.physics()
    }
}

pub fn check(
    run: Submission,
    ticket: TicketClaims,
    sender: Sender,
    now: u64,
) -> Result<CheckedRun, Refusal> {
    let Submission { replay: code, age, .. } = run;
    let replay = Replay::from_code(&code)
        .map_err(|error| Reason::BadReplay.because(format!("The run can't be read: {error}.")))?;
    if replay.practice {
        return Err(Reason::PracticeRun.because("Practice runs don't go on the boards."));
    }
    if replay.level != Level::endless(ticket.ruleset, ticket.seed) {
        return Err(Reason::CourseNotIssued.because("The run isn't on its ticket's course."));
    }

    let end = replay.fly();
    if end.score() == 0 {
        return Err(Reason::NoScore.because("A run must pass a pipe to go on the boards."));
    }
    let length = end.rules().millis(end.tick());
    let elapsed = now.saturating_sub(ticket.from);
    if elapsed < length - length / CLOCK_DRIFT {
        return Err(match ticket.day_awaited() {
            // A device whose clock is ahead moves on to tomorrow's course early.
            Some(day) => Reason::WrongDay.because(format!(
                "The run began before day {day} did on the server. Check this device's clock."
            )),
            None => Reason::TooFast.because(format!(
                "The run lasts {length} ms, but its course has been open for only {elapsed} ms."
            )),
        });
    }
    if matches!(sender, Sender::Player) && now > ticket.expires() + length {
        return Err(Reason::TicketExpired.because("The run came too late: its course has closed."));
    }
    let began_by = now.saturating_sub(length);
    let ended = match sender {
        Sender::Kiosk(Some(time)) => end_of_kiosk_run(time, age, now),
        _ => now.saturating_sub(age.unwrap_or(0)),
    };
    let began = ended.saturating_sub(length).max(ticket.from);
    Ok(CheckedRun { replay, code, score: end.score(), day: ticket.day, began, began_by })
}

/// The kiosk's estimate is right if its clock wasn't changed before the run, and the age if it wasn't
/// changed after. Of those that are possible, the one nearer to what the kiosk has counted is taken.
fn end_of_kiosk_run(time: EndTime, age: Option<u64>, now: u64) -> u64 {
    let possible = time.earliest.saturating_sub(KIOSK_DRIFT)..=now;
    let claims = [Some(time.estimate), age.and_then(|age| now.checked_sub(age))];
    let likeliest = claims.into_iter().flatten().filter(|claim| possible.contains(claim)).min();
    likeliest.unwrap_or(0).max(time.earliest).min(now)
}
