//! `?screen=board`: a leaderboard that keeps itself up to date, beside its leader's run.

use super::invitation::Invite;
use super::keys::wanted_event;
use super::polling::Polling;
use super::wording::timing;
use wingbeat_shell::api::{Call, Failure, Reply, Request};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::outcome::{Outcome, toast};

use wingbeat_game::{Demo, Millis, Moment, Phase, Span, Viewer};
use wingbeat_protocol::{Board, EventInView, Reason, Row, Run};
use wingbeat_shell::effect::Timer;
use wingbeat_shell::event::Event;
use wingbeat_shell::names::in_sentence;
use wingbeat_shell::playfield::{Mode, Playfield, Status, value_of};
use wingbeat_shell::text::Text;
use wingbeat_shell::time::day_of;
use wingbeat_shell::words::{self, host_board, race, ranks};
use wingbeat_sim::{LinkKind, Replay, Ruleset};

/// The rest between two requests for the board, and for the event.
const BOARD_REST: Millis = 900.0;
const EVENT_REST: Millis = 5000.0;

pub struct LiveBoard {
    period: Period,
    /// No player's, so that no row is marked.
    secret: String,
    wanted: Option<String>,
    ruleset: Ruleset,
    /// It tells the server's time too, so it is asked for with any board.
    event_info: Option<EventInView>,
    board: Option<Board>,
    /// The leader's, by its number.
    run: Option<(u64, Viewer)>,
    /// On show until there is a leader.
    demo: Demo,
    failure: Option<Failure>,
    pollings: Pollings,
}

/// What `board=` asks for.
#[derive(Clone, Copy, PartialEq)]
enum Period {
    /// All time, while there is no event.
    Event,
    Daily,
    AllTime,
}

#[derive(Default)]
struct Pollings {
    event: Polling,
    board: Polling,
    run: Polling,
}

/// A leaderboard on a big screen.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardView {
    /// The event's name, or else the period.
    pub heading: Text,
    /// The ruleset, and how many have a row.
    pub caption: Text,
    /// What can be won, or nothing.
    pub prize: String,
    /// A web address, or nothing.
    pub link: String,
    /// The first ten.
    pub rows: Vec<Row>,
    /// Why equal scores are ranked as they are, and how many more have the last one.
    pub ties: Option<Text>,
    /// What stands by the QR code.
    pub call: Text,
    /// Whose run is playing.
    pub leader: Option<Text>,
    /// Why the board is empty or stands still.
    pub status: Option<Text>,
}

impl LiveBoard {
    pub fn open(
        address: &str,
        playfield: &Playfield,
        environment: &Environment,
    ) -> (LiveBoard, Outcome) {
        let (period, complaint) = match value_of("board=", address).as_deref() {
            Some("daily") => (Period::Daily, None),
            Some("all-time") => (Period::AllTime, None),
            other => (Period::Event, other.map(|_| toast(host_board::NO_SUCH_BOARD))),
        };
        let board = LiveBoard {
            secret: environment.new_secret(),
            period,
            wanted: wanted_event(address),
            ruleset: playfield.session.ruleset,
            event_info: None,
            board: None,
            run: None,
            demo: playfield.new_demo(),
            failure: None,
            pollings: Pollings::default(),
        };
        (board, complaint.into())
    }

    pub fn advance(&mut self, span: Span, playfield: &mut Playfield) {
        let (status, mut news) = (self.status(), Vec::new());
        let Some((_, viewer)) = &mut self.run else { return self.demo.advance(span) };
        viewer.advance(span, &mut news);
        playfield.present(&news, viewer.moment(), &status);
        if !viewer.is_moving(span.now) {
            playfield.session.animator.leave(viewer.moment());
            viewer.toggle();
        }
    }

    pub fn take(&mut self, event: Event, playfield: &mut Playfield) -> Outcome<Invite> {
        let mut outcome = Outcome::none();
        match event {
            Event::Replied(call, reply) => {
                let was_away = self.event_info.is_none() || self.failure.is_some();
                self.receive(call, &reply, playfield);
                let has_reconnected = was_away && self.failure.is_none();
                outcome.next =
                    Some(Invite { ending: format!("?rules={}", self.ruleset()), has_reconnected });
            }
            Event::Woke(Timer::Poll) => playfield.stir(),
            _ => return outcome,
        }
        let now = playfield.now.page;
        if self.pollings.event.begin_if_due(now) {
            outcome.push(Call::new(&self.secret, Request::Event(self.wanted.clone())));
        }
        if self.event_info.is_some() && self.pollings.board.begin_if_due(now) {
            outcome.push(Call::new(&self.secret, self.request()));
        }
        if let Some(number) = self.leader().map(|row| row.run)
            && self.run.as_ref().is_none_or(|(shown, _)| *shown != number)
            && self.pollings.run.begin_if_due(now)
        {
            let request = Request::Run { number, kind: LinkKind::Watch, is_own: false };
            outcome.push(Call::new(&self.secret, request));
        }
        outcome
    }

    pub fn status(&self) -> Status {
        let moment = self.moment();
        let phase = self.run.as_ref().map_or(Phase::Title, |(_, viewer)| viewer.phase());
        Status {
            score: moment.world.score(),
            ..Status::waiting(phase, Mode::Watch, moment.world.level().physics())
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        self.run.as_ref().map_or_else(|| self.demo.moment(), |(_, viewer)| viewer.moment())
    }

    pub fn view(&self) -> BoardView {
        let (event, players) = (self.event(), self.board.as_ref().map(|board| board.players));
        let plan = event.map(|event| &event.plan);
        let count = players
            .filter(|&players| players > 0)
            .map(|it| host_board::PLAYERS.with("players", it));
        let is_off = event
            .zip(self.event_info.as_ref())
            .filter(|(it, news)| !(it.starts..it.ends).contains(&news.now));
        let is_playing = |row: &&Row| self.run.as_ref().is_some_and(|(shown, _)| *shown == row.run);
        BoardView {
            heading: match (plan, self.period) {
                (Some(plan), _) => plan.name.clone().into(),
                (None, Period::Daily) => ranks::TODAY.into(),
                (None, _) => ranks::ALL_TIME.into(),
            },
            caption: Text::Joined(
                " · ",
                [words::ruleset(self.ruleset()).into()].into_iter().chain(count).collect(),
            ),
            prize: plan.map(|plan| plan.prize.clone()).unwrap_or_default(),
            link: plan.map(|plan| plan.link.clone()).unwrap_or_default(),
            rows: self.board.as_ref().map(|board| board.top.clone()).unwrap_or_default(),
            ties: self.board.as_ref().and_then(note_on_ties),
            call: Text::from(match self.period {
                _ if plan.is_some_and(|plan| plan.kiosks_only) => host_board::CALL_KIOSK,
                Period::Daily => host_board::CALL_DAILY,
                _ => host_board::CALL,
            }),
            leader: self
                .leader()
                .filter(is_playing)
                .map(|row| host_board::LEADER.with("name", in_sentence(&row.name))),
            status: match (&self.failure, is_off) {
                (Some(failure), _) if failure.reason() == Some(Reason::NotFound) => {
                    Some(host_board::NO_SUCH_EVENT.into())
                }
                (Some(failure), _) => Some(race::RETRYING.with("reason", failure.explain())),
                (None, Some((event, news))) => Some(timing(event, news.now)),
                (None, None) => (players == Some(0)).then(|| ranks::EMPTY.into()),
            },
        }
    }

    fn receive(&mut self, call: Call, reply: &Reply, playfield: &mut Playfield) {
        let (now, shown) = (playfield.now.page, self.request());
        match call.request {
            Request::Event(_) => {
                let news = reply.read();
                self.failure = news.as_ref().err().cloned();
                self.pollings
                    .event
                    .rest_until(now + if news.is_ok() { EVENT_REST } else { BOARD_REST });
                self.event_info = news.ok().or(self.event_info.take());
                if self.request() != shown {
                    self.board = None;
                    self.pollings.board.hurry();
                }
            }
            Request::Run { number, .. } => {
                self.pollings.run.rest_until(now + BOARD_REST);
                let replay =
                    reply.read().ok().and_then(|run: Run| Replay::from_code(&run.replay).ok());
                if let Some(replay) = replay {
                    playfield.session.animator.leave(self.moment());
                    self.run = Some((number, Viewer::new(&replay)));
                }
            }
            request if request == shown => {
                self.pollings.board.rest_until(now + BOARD_REST);
                let board = reply.read();
                self.failure = board.as_ref().err().cloned();
                self.board = board.ok().or(self.board.take());
            }
            _ => self.pollings.board.rest_until(now),
        }
        if self.leader().is_none() {
            self.run = None;
        }
    }

    fn request(&self) -> Request {
        let today = self.event_info.as_ref().map(|news| day_of(news.now));
        match self.event() {
            Some(event) => Request::EventBoard { event: event.id, after: None },
            None => Request::Board {
                ruleset: self.ruleset,
                day: today.filter(|_| self.period == Period::Daily),
                after: None,
            },
        }
    }

    fn event(&self) -> Option<&wingbeat_protocol::Event> {
        self.event_info.as_ref()?.event.as_ref().filter(|_| self.period == Period::Event)
    }

    fn ruleset(&self) -> Ruleset {
        self.event().map_or(self.ruleset, |event| event.plan.ruleset)
    }

    fn leader(&self) -> Option<&Row> {
        self.board.as_ref()?.top.first()
    }
}

fn note_on_ties(board: &Board) -> Option<Text> {
    match (board.tied_below, board.top.last()?.score) {
        (0, _) => {
            let has_ties = board.top.windows(2).any(|pair| pair[0].score == pair[1].score);
            has_ties.then(|| host_board::TIES.into())
        }
        (players, score) => {
            Some(host_board::TIED_BELOW.with("players", players).with("score", score))
        }
    }
}
