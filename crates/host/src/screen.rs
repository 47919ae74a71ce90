//! The model behind `?screen=room`, `?screen=board` and `?kiosk`: what they share, and which is on.

use super::action::HostAction;
use super::board::{BoardView, LiveBoard};
use super::invitation::{Invitation, InvitationView, Invite};
use super::kiosk::{Kiosk, KioskView};
use super::projector::{Projector, ProjectorView};
use wingbeat_game::{Flock, Moment, Species};
use wingbeat_journey::WORLDS;
use wingbeat_scene::art::BIRDS_SHEET;
use wingbeat_scene::{Scene, Sight};
use wingbeat_shell::app::{Animated, App};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::event::{Event, Message};
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::playfield::{
    Input, Intent, Launch, Playfield, PlayfieldView, Status, value_of,
};
use wingbeat_shell::speaker::Speaker;
use wingbeat_shell::time::Now;
use wingbeat_shell::words::host_board;

const POLL_MILLIS: u32 = 250;

/// One of a host's screens, in one tab.
pub struct HostScreen {
    playfield: Playfield,
    environment: Environment,
    role: Role,
    invitation: Invitation,
    speaker: Speaker,
    sheets: Vec<&'static str>,
    /// What its parts have asked for in this update.
    pending: Outcome,
}

enum Role {
    Room(Box<Projector>),
    Board(Box<LiveBoard>),
    Kiosk(Box<Kiosk>),
}

/// What a host's screen shows, but for the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct ScreenView {
    /// The score, the countdown and the ready screen.
    pub playfield: PlayfieldView,
    /// What this screen adds.
    pub role: RoleView,
    /// How phones get in.
    pub invitation: InvitationView,
    /// The world whose art is on show in place of the theme's.
    pub scenery: Option<&'static str>,
}

/// The part of the view that is one screen's own.
#[allow(missing_docs)]
#[derive(Clone, Debug, PartialEq)]
pub enum RoleView {
    Room(Box<ProjectorView>),
    Board(Box<BoardView>),
    Kiosk(Box<KioskView>),
}

impl App for HostScreen {
    type Event = Message<HostAction>;
    type Effect = Effect;
    type View = ScreenView;

    fn update(&mut self, message: Message<HostAction>, now: Now) -> Vec<Effect> {
        self.playfield.now = now;
        let status = self.status();
        let intent = match (message.input(), &self.role) {
            // With no bird to fly, keys are the browser's.
            (Some(Input::Key(_)), Role::Room(_) | Role::Board(_)) | (None, _) => None,
            (Some(input), _) => self.playfield.interpret(input.clone(), &status),
        };
        let span = self.playfield.pass_time(intent, &status, false);
        match &mut self.role {
            Role::Room(projector) => projector.advance(span),
            Role::Board(board) => board.advance(span, &mut self.playfield),
            Role::Kiosk(kiosk) => {
                self.pending.push(kiosk.advance(span, &mut self.playfield, &self.environment))
            }
        }
        self.playfield.session.animator.advance(span, self.role.moment());
        match message {
            Message::Action(action) if self.playfield.use_control() => self.act(action),
            Message::Action(_) => {}
            Message::Event(event) => self.take_event(event, intent),
        }

        let status = self.status();
        self.playfield.announce_screen(&status);
        self.fetch_art();
        let sound =
            self.speaker.follow(status.phase, self.role.moment().world, &mut self.playfield);
        let outcome = std::mem::replace(&mut self.pending, Outcome::none());
        outcome.and(sound).into_effects(&mut self.playfield, &status)
    }

    fn view(&self) -> ScreenView {
        let role = match &self.role {
            Role::Room(projector) => RoleView::Room(projector.view(&self.playfield).into()),
            Role::Board(board) => RoleView::Board(board.view().into()),
            Role::Kiosk(kiosk) => {
                RoleView::Kiosk(kiosk.view(self.playfield.now, &self.environment).into())
            }
        };
        let playfield = self.playfield.view(&self.status(), false);
        ScreenView { playfield, role, invitation: self.invitation.view(), scenery: self.scenery() }
    }
}

impl Animated for HostScreen {
    fn scene(&self, sight: Sight) -> Scene {
        let mut scene = self.playfield.scene(self.moment(), sight);
        if let Some(flock) = self.flock() {
            self.playfield.session.animator.add_parade(&mut scene, self.moment(), flock);
        }
        scene
    }

    fn moment(&self) -> Moment<'_> {
        self.role.moment()
    }
}

impl HostScreen {
    /// The one that the address asks for.
    pub fn new(launch: Launch, environment: Environment) -> HostScreen {
        let (address, storage) = (launch.address.clone(), launch.storage.clone());
        let mut playfield = Playfield::new(launch, None);
        let mut pending = Outcome::of(Effect::Wake(Timer::Poll, 0)).and(Effect::StayAwake(true));
        let (role, opening) =
            match value_of("screen=", &address).map(|name| name.to_ascii_lowercase()).as_deref() {
                Some("room") => {
                    let (projector, opening) =
                        Projector::open(&address, &storage, &playfield, &environment);
                    (Role::Room(projector.into()), opening)
                }
                Some("kiosk") | None => {
                    let (kiosk, opening) =
                        Kiosk::open(&address, &storage, &mut playfield, &environment);
                    (Role::Kiosk(kiosk.into()), opening)
                }
                Some(name) => {
                    pending.push((name != "board").then(|| toast(host_board::NO_SUCH_SCREEN)));
                    let (board, opening) = LiveBoard::open(&address, &playfield, &environment);
                    (Role::Board(board.into()), opening)
                }
            };
        HostScreen {
            role,
            invitation: Invitation::new(&environment.link_base(&address)),
            speaker: Speaker::new(&environment),
            sheets: Vec::new(),
            pending: pending.and(opening),
            playfield,
            environment,
        }
    }

    fn act(&mut self, action: HostAction) {
        match (action, &mut self.role) {
            (HostAction::NextAddress, _) => self.invitation.show_next(),
            (HostAction::LetNetworkIn, _) => self.pending.push(self.invitation.let_network_in()),
            (HostAction::Close, Role::Room(projector)) => projector.close_dialog(),
            (HostAction::Room(action), Role::Room(projector)) => {
                self.pending.push(projector.act(action, &self.playfield))
            }
            (HostAction::Kiosk(action), Role::Kiosk(kiosk)) => {
                self.pending.push(kiosk.act(action, &mut self.playfield))
            }
            _ => {}
        }
    }

    fn take_event(&mut self, event: Event, intent: Option<Intent>) {
        match &event {
            Event::Replied(call, reply) if self.invitation.awaits(call) => {
                return self.invitation.receive(reply);
            }
            Event::Woke(Timer::Poll) => {
                self.pending.push(Effect::Wake(Timer::Poll, POLL_MILLIS));
                self.pending.push(self.invitation.poll(self.playfield.time()));
            }
            Event::Woke(Timer::AudioSleep) => self.pending.push(self.speaker.sleep()),
            // A board is on show all day, in silence.
            Event::Audio(event) if !matches!(self.role, Role::Board(_)) => {
                self.pending.push(self.speaker.hear(event.clone(), self.playfield.now))
            }
            _ => {}
        }
        let playfield = &mut self.playfield;
        let outcome = match &mut self.role {
            Role::Room(projector) => projector.take(event, playfield),
            Role::Board(board) => board.take(event, playfield),
            Role::Kiosk(kiosk) => {
                Outcome::of(kiosk.take(event, intent, playfield, &self.environment))
            }
        };
        if let Some(Invite { ending, has_reconnected }) = self.pending.absorb(outcome) {
            self.invitation.lead_to(ending);
            self.pending.push(has_reconnected.then(|| self.invitation.ask_if_local()));
        }
    }

    fn fetch_art(&mut self) {
        let birds = self.flock().map_or(&[][..], Flock::birds);
        let shows_others = birds.iter().any(|bird| bird.species != Species::Bird)
            && !self.environment.has_own_bird;
        for sheet in self.scenery().into_iter().chain(shows_others.then_some(BIRDS_SHEET)) {
            if !self.sheets.contains(&sheet) {
                self.sheets.push(sheet);
                self.pending.push(Effect::LoadSheet(sheet));
            }
        }
    }

    fn flock(&self) -> Option<&Flock> {
        if let Role::Room(projector) = &self.role { projector.flock() } else { None }
    }

    fn scenery(&self) -> Option<&'static str> {
        WORLDS.into_iter().find(|&world| world == self.moment().world.level().scenery())
    }

    fn status(&self) -> Status {
        let now = self.playfield.time();
        match &self.role {
            Role::Room(projector) => projector.status(now),
            Role::Board(board) => board.status(),
            Role::Kiosk(kiosk) => kiosk.status(now),
        }
    }
}

impl Role {
    fn moment(&self) -> Moment<'_> {
        match self {
            Role::Room(projector) => projector.moment(),
            Role::Board(board) => board.moment(),
            Role::Kiosk(kiosk) => kiosk.moment(),
        }
    }
}
