//! A seat in a room, and what the player is doing in it.

use wingbeat_shell::api::Failure;
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::race::{Connection, Heard, LiveRace, Seat, end_of, live_ghost};

use crate::shared_text::SharedText;
use wingbeat_game::{
    Contest, Demo, Flock, Happening, Millis, Moment, Phase, RaceFlight, Span, Spectator,
};
use wingbeat_protocol::{
    ClientMessage, Finish, Hosting, LATE_ALLOWANCE_MS, MIN_RACERS, Race, Racer, Reason,
    ServerMessage, Standing,
};
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::playfield::{Earned, Mode, Playfield, RunTracker, Status};
use wingbeat_shell::words::race;
use wingbeat_sim::{Level, Ruleset};
use wingbeat_sound::Sound;

/// Until this long before tick 0, the lobby or the standings stay on show.
const COUNTDOWN: Millis = 3000.0;
/// Presses this soon after the standings were meant for the bird.
const REMATCH_GUARD: Millis = 1200.0;

pub struct Visit {
    pub connection: Connection,
    pub seat: Seat,
    pub roster: Vec<Racer>,
    /// Only a room with a host has it.
    pub hosting: Option<Hosting>,
    /// A race that has been called, until its countdown shows.
    pub called: Option<LiveRace>,
    pub stage: Stage,
    /// The other racers.
    pub flock: Flock,
    pub invitation: Option<SharedText>,
}

pub enum Stage {
    /// The others hover beside the player's bird.
    Lobby(Demo),
    /// From the countdown until the player is out.
    Racing {
        live_race: LiveRace,
        flight: RaceFlight,
        /// Until the first crash: only so far is a timed round a run like any other.
        tracker: Option<RunTracker>,
    },
    /// After the crash, or in a race that began without the player.
    Spectating {
        live_race: LiveRace,
        camera: Spectator,
    },
    Standings {
        standings: Vec<Standing>,
        since: Millis,
        camera: Spectator,
    },
}

impl Visit {
    pub fn new(connection: Connection, seat: Seat) -> Visit {
        let (roster, flock) = (Vec::new(), Flock::default());
        Visit {
            connection,
            seat,
            roster,
            hosting: None,
            called: None,
            stage: lobby(seat),
            flock,
            invitation: None,
        }
    }

    pub fn advance(&mut self, span: Span, playfield: &mut Playfield) -> Outcome<Earned> {
        let mut news = Vec::new();
        match &mut self.stage {
            Stage::Lobby(_) => {}
            Stage::Racing { flight, .. } => flight.advance(span, &mut self.flock, &mut news),
            Stage::Spectating { camera, .. } | Stage::Standings { camera, .. } => {
                camera.advance(span, &mut self.flock, &mut news)
            }
        }
        self.digest(&news, playfield)
    }

    /// The one button.
    pub fn press(&mut self, at: Millis, playfield: &mut Playfield) -> Outcome<Earned> {
        let (now, mut news) = (playfield.time(), Vec::new());
        match &mut self.stage {
            Stage::Racing { flight, .. } => flight.press(at, now, &mut news),
            Stage::Standings { since, .. } if now - *since >= REMATCH_GUARD => {
                return Outcome::of(self.start_race(playfield));
            }
            _ => {}
        }
        self.digest(&news, playfield)
    }

    /// A rematch starts for the whole room, so flapping that is left over never asks for one.
    pub fn start_race(&self, playfield: &Playfield) -> Option<Effect> {
        let is_leftover = match self.stage {
            Stage::Standings { since, .. } => {
                playfield.presses.is_leftover(playfield.time() - since)
            }
            _ => false,
        };
        self.connection.send(ClientMessage::Start).filter(|_| self.can_start() && !is_leftover)
    }

    /// The race goes on without the player, but what they have earned is stored.
    pub fn look_away(&mut self, playfield: &mut Playfield) -> Option<Earned> {
        let Stage::Racing { flight, tracker, .. } = &mut self.stage else { return None };
        tracker.as_mut()?.keep(flight.world(), flight.flaps(), false, playfield)
    }

    pub fn leave(&mut self, playfield: &mut Playfield) -> Outcome<Earned> {
        Outcome::leading_to(self.land(playfield)).and(self.connection.close())
    }

    /// Takes what the room has said, if anything, and begins any countdown that is due.
    pub fn hear(&mut self, heard: Option<Heard>, playfield: &mut Playfield) -> Outcome<Earned> {
        let mut outcome = match heard {
            Some(Heard::Message(message)) => self.take_message(message, playfield),
            Some(Heard::Seated(seat)) => {
                self.seat = seat;
                Outcome::none()
            }
            _ => Outcome::none(),
        };
        let now = playfield.now.page;
        let start_of = |called: &LiveRace| self.connection.clock.on_page(called.record.start);
        if let Some(called) = self.called.take_if(|called| start_of(called) - now <= COUNTDOWN) {
            let start = start_of(&called);
            outcome.next = self.land(playfield).or(outcome.next);
            outcome.push(self.line_up(called, start, playfield));
        }
        outcome
    }

    pub fn present(&self) -> usize {
        self.roster.iter().filter(|racer| racer.present).count()
    }

    pub fn can_start(&self) -> bool {
        let is_between_races = self.connection.heartbeat.is_up() && self.live_race().is_none();
        is_between_races && self.hosting.is_none() && self.present() >= MIN_RACERS
    }

    /// The race that has been called or is under way.
    pub fn live_race(&self) -> Option<&LiveRace> {
        match &self.stage {
            Stage::Racing { live_race, .. } | Stage::Spectating { live_race, .. }
                if self.called.is_none() =>
            {
                Some(live_race)
            }
            _ => self.called.as_ref(),
        }
    }

    pub fn status(&self, now: Millis) -> Status {
        let level = self.moment().world.level();
        let waiting = Status::waiting(Phase::Ready, Mode::Race, level.physics());
        let waiting = Status { is_endless: level.finish().is_none(), ..waiting };
        match &self.stage {
            Stage::Lobby(_) => waiting,
            Stage::Racing { flight, .. } => Status {
                phase: flight.phase(),
                score: flight.world().score(),
                countdown: flight.countdown(now),
                ..waiting
            },
            Stage::Spectating { camera, .. } | Stage::Standings { camera, .. } => Status {
                phase: Phase::Over,
                score: camera.own().world().score(),
                is_moving: camera.is_moving(now, &self.flock),
                ..waiting
            },
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        match &self.stage {
            Stage::Lobby(choice) => choice.moment(),
            Stage::Racing { flight, .. } => flight.moment(),
            Stage::Spectating { camera, .. } | Stage::Standings { camera, .. } => camera.moment(),
        }
    }

    /// Whether the camera is on the leader, and not on the player's own bird.
    pub fn follows_leader(&self) -> bool {
        matches!(self.stage, Stage::Spectating { .. } | Stage::Standings { .. })
    }

    fn digest(&mut self, news: &[Happening], playfield: &mut Playfield) -> Outcome<Earned> {
        playfield.present(news, self.moment(), &self.status(playfield.time()));
        let Stage::Racing { live_race, flight, tracker } = &mut self.stage else {
            return Outcome::none();
        };
        let follow =
            |it: &mut RunTracker| it.follow(news, flight.world(), flight.flaps(), playfield);
        let mut outcome = Outcome::leading_to(tracker.as_mut().and_then(follow));
        tracker
            .take_if(|_| news.contains(&Happening::Crashed) || news.contains(&Happening::Finished));
        let race = live_race.record.number;
        for happening in news {
            if let Happening::Flapped(tick @ 1..) = *happening {
                outcome.push(self.connection.send(ClientMessage::Flap { race, tick }));
            }
        }
        if flight.phase() == Phase::Over {
            outcome.push(self.connection.send(ClientMessage::Crashed { race }));
            outcome.next = self.land(playfield).or(outcome.next);
        }
        outcome
    }

    fn take_message(
        &mut self,
        message: ServerMessage,
        playfield: &mut Playfield,
    ) -> Outcome<Earned> {
        match message {
            ServerMessage::Roster(roster) => {
                (self.roster, self.invitation) = (roster, None);
                self.gather_in_lobby(playfield);
            }
            ServerMessage::Hosting(hosting) => {
                let is_new_series =
                    hosting.flown == 0 && self.hosting.take().is_some_and(|old| old.flown > 0);
                self.hosting = Some(hosting);
                if is_new_series && matches!(self.stage, Stage::Standings { .. }) {
                    self.stage = lobby(self.seat);
                    self.gather_in_lobby(playfield);
                }
            }
            ServerMessage::Restarted if self.live_race().is_some() => {
                let earned = self.land(playfield);
                (self.called, self.stage) = (None, lobby(self.seat));
                self.gather_in_lobby(playfield);
                return Outcome::leading_to(earned).and(toast(race::RESTARTED));
            }
            ServerMessage::Race(race) => return self.hear_of_race(race, playfield),
            ServerMessage::Flaps(flaps) => self.relay(flaps, playfield.time()),
            ServerMessage::Out { id, finish, .. } => {
                self.live_race_mut().into_iter().for_each(|live| live.finish(id, finish));
                if id == self.seat.you {
                    return self.accept_ruling(finish, playfield);
                }
            }
            ServerMessage::Standings(standings) => return self.conclude(standings, playfield),
            ServerMessage::Refused(refusal) => {
                let is_about_flap =
                    matches!(refusal.reason, Reason::FlapTooLate | Reason::FlapTooEarly);
                if !is_about_flap || self.is_first_warning() {
                    return Outcome::of(toast(Failure::Refused(refusal).explain()));
                }
            }
            _ => {}
        }
        Outcome::none()
    }

    /// The player is told of a bad connection once in a race.
    fn is_first_warning(&mut self) -> bool {
        self.live_race_mut().is_some_and(|live| !std::mem::replace(&mut live.warned, true))
    }

    fn live_race_mut(&mut self) -> Option<&mut LiveRace> {
        match &mut self.stage {
            Stage::Racing { live_race, .. } | Stage::Spectating { live_race, .. }
                if self.called.is_none() =>
            {
                Some(live_race)
            }
            _ => self.called.as_mut(),
        }
    }

    /// The player's bird in the race on show, which has no flaps if they had none.
    pub fn own_flight(&self) -> Option<&RaceFlight> {
        match &self.stage {
            Stage::Racing { flight, .. } => Some(flight),
            Stage::Spectating { camera, .. } => Some(camera.own()),
            Stage::Lobby(_) | Stage::Standings { .. } => None,
        }
    }

    fn gather_in_lobby(&mut self, playfield: &mut Playfield) {
        if let Stage::Lobby(_) = self.stage {
            let others =
                self.roster.iter().filter(|racer| racer.present && racer.id != self.seat.you);
            let ghosts =
                others.map(|racer| live_ghost(racer.id, &racer.name, racer.look, Vec::new()));
            self.flock = Flock::new(&backdrop(self.seat.ruleset).level, ghosts);
            playfield.stir();
        }
    }

    fn hear_of_race(&mut self, race: Race, playfield: &mut Playfield) -> Outcome<Earned> {
        let (you, mut outcome) = (self.seat.you, Outcome::none());
        let is_known = self.called.is_none() && self.live_race().is_some_and(|it| it.is_of(&race));
        let Some(live) = self.live_race_mut().filter(|_| is_known) else {
            self.called = Some(LiveRace::new(race, self.seat.ruleset));
            return outcome;
        };
        // The player has reconnected in mid-race, or the record has changed.
        live.record = race;
        self.fly_as_ruled(playfield.now.page);
        let (Some(live), Some(own)) = (self.live_race(), self.own_flight()) else { return outcome };
        for message in live.unheard(you, own.flaps(), own.phase() == Phase::Over) {
            outcome.push(self.connection.send(message));
        }
        let ruling = live.bird(you).and_then(|bird| bird.finish);
        self.flock = live.flock(Some(you));
        if let Some(finish) = ruling {
            outcome.next = outcome.absorb(self.accept_ruling(finish, playfield));
        }
        outcome
    }

    /// A timed round goes on after a lost flap, with the bird where the server has it.
    fn fly_as_ruled(&mut self, now: Millis) {
        let Stage::Racing { live_race, flight, .. } = &mut self.stage else { return };
        let in_time = flight.race_time(now - LATE_ALLOWANCE_MS as Millis);
        if let Some(bird) = live_race.bird(self.seat.you) {
            flight.correct(&bird.flaps, in_time.ceil() as u32, now);
        }
    }

    /// Begins the countdown to `start`, on the page's clock.
    fn line_up(&mut self, live_race: LiveRace, start: Millis, playfield: &mut Playfield) -> Effect {
        let (you, now) = (self.seat.you, playfield.now.page);
        playfield.session.animator.leave(self.moment());
        playfield.play(Sound::Swoosh);

        let flight = RaceFlight::new(live_race.contest.clone(), start);
        (self.flock, self.invitation) = (live_race.flock(Some(you)), None);
        // After a reload in mid-race the player's bird has crashed. Only a timed round takes it back.
        let flies =
            live_race.flying().any(|bird| bird.id == you) && (now < start || live_race.is_timed());
        self.stage = if flies {
            let tracker = (now < start).then(|| RunTracker::new(Mode::Race));
            Stage::Racing { live_race, flight, tracker }
        } else {
            Stage::Spectating { live_race, camera: Spectator::after(flight, now) }
        };
        self.fly_as_ruled(now);
        Effect::announce(if flies { race::SAY_COUNTDOWN } else { race::NEXT_IS_YOURS })
    }

    fn relay(&mut self, flaps: Vec<(u32, u32)>, now: Millis) {
        let race_time =
            self.own_flight().filter(|_| self.called.is_none()).map(|own| own.race_time(now));
        for (id, tick) in flaps {
            self.live_race_mut().into_iter().for_each(|live_race| live_race.add_flap(id, tick));
            if let Some(race_time) = race_time {
                self.flock.add_flap(id, tick, race_time);
            }
            if id == self.seat.you && self.called.is_none() {
                self.fly_as_ruled(now);
            }
        }
    }

    /// The server's word on the player's bird. If it saw less than the player did, they are told why.
    fn accept_ruling(&mut self, finish: Finish, playfield: &mut Playfield) -> Outcome<Earned> {
        let seen = self.own_flight().map_or(0, |own| own.world().score());
        let is_news = finish.score < seen && self.is_first_warning();
        let warning = is_news.then(|| toast(race::CUT_SHORT.with("score", finish.score)));
        Outcome::leading_to(self.land(playfield)).and(warning)
    }

    /// Ends the player's flight, if there is one. It counts for their own records as they flew it.
    fn land(&mut self, playfield: &mut Playfield) -> Option<Earned> {
        let mut earned = None;
        self.stage = match std::mem::replace(&mut self.stage, lobby(self.seat)) {
            Stage::Racing { live_race, flight, tracker } => {
                if let Some(mut tracker) = tracker.filter(|_| flight.phase() != Phase::Ready) {
                    earned = tracker.land(flight.world(), flight.flaps(), playfield);
                }
                Stage::Spectating { live_race, camera: Spectator::after(flight, playfield.time()) }
            }
            other => other,
        };
        earned
    }

    /// A newcomer is sent the last standings too, but belongs in the lobby.
    fn conclude(&mut self, standings: Vec<Standing>, playfield: &mut Playfield) -> Outcome<Earned> {
        let own =
            standings.iter().find(|standing| standing.id == self.seat.you).map(|own| own.finish);
        let outcome = match own {
            Some(finish) => self.accept_ruling(finish, playfield),
            None => Outcome::leading_to(self.land(playfield)),
        };
        self.called = None;
        self.flock.end_at(end_of(&standings));
        let since = playfield.time();
        let camera = match std::mem::replace(&mut self.stage, lobby(self.seat)) {
            Stage::Spectating { camera, .. } | Stage::Standings { camera, .. } => camera,
            _ if own.is_none() => return outcome,
            // Back from a reload, with nothing to watch.
            _ => {
                self.flock = Flock::default();
                Spectator::after(RaceFlight::new(backdrop(self.seat.ruleset), since), since)
            }
        };
        self.stage = Stage::Standings { standings, since, camera };
        outcome.and(Effect::Reveal(ElementId::Standings))
    }
}

fn lobby(seat: Seat) -> Stage {
    Stage::Lobby(Demo::new(backdrop(seat.ruleset).level, false))
}

/// A course that is never flown, for screens that only need its landscape.
fn backdrop(ruleset: Ruleset) -> Contest {
    Contest { level: Level::endless(ruleset, 0), last_tick: None }
}
