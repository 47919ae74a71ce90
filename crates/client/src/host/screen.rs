//! The model behind `?screen=room`, `?screen=board` and `?kiosk`: what they share, and which is on.

use super::HostAction;
use super::api::Purpose;
use super::board::{BoardView, LiveBoard};
use super::invitation::{Invitation, InvitationView};
use super::kiosk::{Kiosk, KioskView};
use super::projector::{Projector, ProjectorView};
use crate::api::Request;
use crate::context::{Context, Environment};
use crate::effect::{Effect, Timer};
use crate::event::{Action, Event};
use crate::links;
use crate::playfield::{Input, Intent, Launch, PlayfieldView, Status, value_of};
use crate::speaker::Speaker;
use crate::time::Now;
use wingbeat_game::{Moment, Species};
use wingbeat_journey::WORLDS;
use wingbeat_scene::art::BIRDS_SHEET;
use wingbeat_scene::{Scene, Sight};
use wingbeat_sound::Tune;

const POLL_MILLIS: u32 = 250;

/// One of a host's screens, in one tab.
pub struct HostScreen {
    context: Context,
    role: Role,
    invitation: Invitation,
    speaker: Speaker,
    sheets: Vec<&'static str>,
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

/// Whether `address` asks for one of these screens. The loader tells in the same way.
pub fn is_screen(address: &str) -> bool {
    let mut names = links::split(address).1.filter_map(|parameter| parameter.split('=').next());
    names.any(|name| name == "screen" || name == "kiosk")
}

/// The value of `event=`, as the address has it.
pub fn wanted_event(address: &str) -> Option<String> {
    links::split(address).1.find_map(|parameter| parameter.strip_prefix("event=")).map(String::from)
}

impl HostScreen {
    /// Give it any event to get the effects of starting.
    pub fn new(launch: Launch, environment: Environment) -> HostScreen {
        let address = launch.address.clone();
        let mut context = Context::new(launch, environment, None);
        let role =
            match value_of("screen=", &address).map(|name| name.to_ascii_lowercase()).as_deref() {
                Some("room") => Role::Room(Projector::new(&address, &mut context).into()),
                Some("kiosk") | None => Role::Kiosk(Kiosk::new(&address, &mut context).into()),
                Some(name) => {
                    if name != "board" {
                        context.playfield.toast(crate::words::host_board::NO_SUCH_SCREEN);
                    }
                    Role::Board(LiveBoard::new(&address, &mut context).into())
                }
            };
        context.wake(Timer::Poll, 0);
        context.cause(Effect::StayAwake(true));
        let (invitation, speaker) = (Invitation::new(&context.link_base), Speaker::new(&context));
        HostScreen { context, role, invitation, speaker, sheets: Vec::new() }
    }

    /// The only way to change it.
    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        self.context.playfield.now = now;
        let (status, playfield) = (self.status(), &mut self.context.playfield);
        let intent = match (&event, &self.role) {
            // With no bird to fly, keys are the browser's.
            (Event::Input(Input::Key(_)), Role::Room(_) | Role::Board(_)) => None,
            (Event::Input(event), _) => playfield.interpret(event.clone(), &status),
            _ => None,
        };
        let span = playfield.pass_time(intent, &status, false);
        match &mut self.role {
            Role::Room(projector) => projector.advance(span),
            Role::Board(board) => board.advance(span, &mut self.context),
            Role::Kiosk(kiosk) => kiosk.advance(span, &mut self.context),
        }
        self.context.playfield.session.animator.advance(span, self.role.moment());
        self.dispatch(event, intent);
        self.settle();
        self.context.take_effects()
    }

    /// What the page shows.
    pub fn view(&self) -> ScreenView {
        let role = match &self.role {
            Role::Room(projector) => RoleView::Room(projector.view(&self.context).into()),
            Role::Board(board) => RoleView::Board(board.view().into()),
            Role::Kiosk(kiosk) => RoleView::Kiosk(kiosk.view(&self.context).into()),
        };
        let playfield = self.context.playfield.view(&self.status(), false);
        ScreenView { playfield, role, invitation: self.invitation.view(), scenery: self.scenery() }
    }

    /// What the stage draws.
    pub fn scene(&self, sight: Sight) -> Scene {
        let (playfield, moment) = (&self.context.playfield, self.moment());
        let mut scene = playfield.scene(moment, sight);
        if let Role::Room(projector) = &self.role
            && let Some(flock) = projector.flock()
        {
            playfield.session.animator.add_parade(&mut scene, moment, flock);
        }
        scene
    }

    /// The course and the bird that the scene is made from.
    pub fn moment(&self) -> Moment<'_> {
        self.role.moment()
    }

    fn dispatch(&mut self, event: Event, intent: Option<Intent>) {
        let is_flying = self.status().is_under_way();
        let (context, invitation) = (&mut self.context, &mut self.invitation);
        match &event {
            Event::Act(_) if !context.playfield.presses.use_control(context.playfield.now) => {
                return;
            }
            Event::Act(Action::Host(action)) if **action == HostAction::NextAddress => {
                return invitation.show_next();
            }
            Event::Replied(call, reply)
                if matches!(call.request, Request::Host { purpose: Purpose::Invitations, .. }) =>
            {
                return invitation.receive(reply);
            }
            Event::Woke(Timer::Poll) => context.wake(Timer::Poll, POLL_MILLIS),
            Event::Woke(Timer::AudioSleep) => self.speaker.sleep(context),
            Event::Input(event) if event.may_renew_wake_lock() && !is_flying => {
                context.cause(Effect::StayAwake(true))
            }
            // A board is on show all day, in silence.
            Event::Audio(event) if !matches!(self.role, Role::Board(_)) => {
                self.speaker.hear(event.clone(), context)
            }
            _ => {}
        }
        match &mut self.role {
            Role::Room(projector) => projector.take(event, invitation, context),
            Role::Board(board) => board.take(event, invitation, context),
            Role::Kiosk(kiosk) => kiosk.take(event, intent, context),
        }
    }

    fn settle(&mut self) {
        let (status, scenery) = (self.status(), self.scenery());
        let context = &mut self.context;
        context.playfield.settle(&status);
        let world = self.role.moment().world;
        self.speaker.choose_tune(Tune::of_scenery(world.level().scenery()), context);
        self.speaker.follow(status.phase, world, context);

        let flock = if let Role::Room(projector) = &self.role { projector.flock() } else { None };
        let has_others =
            flock.is_some_and(|it| it.birds().iter().any(|bird| bird.species != Species::Bird));
        for sheet in scenery
            .into_iter()
            .chain((has_others && !context.environment.has_own_bird).then_some(BIRDS_SHEET))
        {
            if !self.sheets.contains(&sheet) {
                self.sheets.push(sheet);
                context.cause(Effect::LoadSheet(sheet));
            }
        }
    }

    fn scenery(&self) -> Option<&'static str> {
        WORLDS.into_iter().find(|&world| world == self.moment().world.level().scenery())
    }

    fn status(&self) -> Status {
        let now = self.context.playfield.time();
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
