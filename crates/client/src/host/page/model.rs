//! The host's page: its key, and what the server has told it.

use super::listing::Listing;
use crate::api::{Call, Failure, Reply, Request};
use crate::context::{Context, Environment};
use crate::effect::{Effect, Timer};
use crate::event::{Action, Event};
use crate::host::HostAction;
use crate::host::api::{self, Purpose};
use crate::host::invitation::Invitation;
use crate::host::keys::{self, Keys};
use crate::links;
use crate::playfield::{Launch, Mode, Status};
use crate::storage::Stored;
use crate::text::Text;
use crate::time::Now;
use crate::words::host;
use wingbeat_game::{Millis, Phase};
use wingbeat_protocol::{EventPlan, HostKey, KioskKey, Overview, PlayerLine, Reason};

const REFRESH_MILLIS: u32 = 4000;

/// The host's page, in one tab.
pub struct HostPage {
    pub(super) context: Context,
    pub(super) locale: Locale,
    /// The page's own, with no key or listing in it.
    pub(super) address: String,
    pub(super) keys: Stored<Keys>,
    pub(super) invitation: Invitation,
    /// Nothing is shown until the server has taken the key.
    pub(super) overview: Option<Overview>,
    pub(super) players: Vec<PlayerLine>,
    pub(super) listing: Listing,
    /// Part of a name, or a claim code.
    pub(super) search: String,
    pub(super) dialog: Option<PageDialog>,
    /// What the dialog is asking, and the change that a yes makes.
    pub(super) question: Option<(Text, Request)>,
    /// Saves the event's form even if the board may then lack runs.
    pub(super) save_anyway: Option<Request>,
    /// When the server last confirmed an undo.
    pub(super) undone_at: Option<Millis>,
    /// Why the page is locked or stale.
    pub(super) failure: Option<Failure>,
    /// Why the last change failed.
    pub(super) complaint: Option<Failure>,
    /// The numbers of the latest calls, so that a slow reply can't replace a later one.
    latest_overview: u32,
    latest_players: u32,
    /// That of the change under way. There is one at a time, so a second tap makes no second event.
    change: Option<u32>,
}

/// Where the host is.
pub struct Locale {
    /// Like `Europe/Lisbon`.
    pub time_zone: String,
    /// The date there, like `2031-05-17`.
    pub today: String,
}

pub enum PageDialog {
    /// A new event's has no number.
    Event(Option<u32>, EventPlan),
    /// An event's, with the key of the kiosk that has just been opened.
    Kiosks(u32, Option<KioskKey>),
    Player(PlayerLine),
    Words,
    /// With whether the key has just been replaced.
    Key(bool),
}

impl HostPage {
    /// Give it any event to get the effects of starting.
    pub fn new(launch: Launch, environment: Environment, locale: Locale) -> HostPage {
        let address = launch.address.clone();
        let mut context = Context::new(launch, environment, None);
        if context.environment.public_address.is_none() {
            let own = links::split(&address).0;
            context.link_base = own.rsplit_once("host/").map_or(own, |(game, _)| game).into();
        }
        let mut page = HostPage {
            locale,
            address: Listing::Latest.put_into(&keys::without_fragment(&address)),
            keys: Stored::open(&context.storage),
            invitation: Invitation::new(&context.link_base),
            overview: None,
            players: Vec::new(),
            listing: Listing::in_address(&address),
            search: String::new(),
            dialog: None,
            question: None,
            save_anyway: None,
            undone_at: None,
            failure: None,
            complaint: None,
            latest_overview: 0,
            latest_players: 0,
            change: None,
            context,
        };
        page.follow(&address);
        page
    }

    /// The only way to change it.
    pub fn update(&mut self, event: Event, now: Now) -> Vec<Effect> {
        self.context.playfield.now = now;
        match event {
            Event::Act(Action::Host(action)) => match *action {
                HostAction::Page(action) => self.act(action),
                _ => self.invitation.show_next(),
            },
            Event::Act(Action::Close) | Event::Dismissed if self.question.is_some() => {
                self.question = None
            }
            Event::Act(Action::Close) | Event::Dismissed => self.open(None),
            Event::Navigated(address, _) => self.follow(&address),
            Event::Woke(Timer::Poll) => self.refresh(),
            Event::Replied(call, reply) => self.receive(&call, &reply),
            _ => {}
        }
        let status = self.status();
        self.context.playfield.report(self.keys.take_error());
        self.context.playfield.settle(&status);
        self.context.take_effects()
    }

    pub(super) fn status(&self) -> Status {
        Status::waiting(Phase::Title, Mode::Solo, self.context.playfield.session.ruleset)
    }

    pub(super) fn open(&mut self, dialog: Option<PageDialog>) {
        (self.dialog, self.question, self.complaint) = (dialog, None, None);
    }

    /// With `None`, it signs out.
    pub(super) fn use_key(&mut self, key: Option<String>) {
        self.keys.update(|keys| keys.server = key);
        (self.overview, self.players, self.failure) = (None, Vec::new(), None);
        (self.latest_overview, self.latest_players, self.change) = (0, 0, None);
        self.open(None);
        self.refresh();
    }

    /// The players follow once the key has been taken, so that a wrong one is only one guess.
    pub(super) fn refresh(&mut self) {
        self.keys.refresh();
        match self.call(api::overview()) {
            Some(number) => self.latest_overview = number,
            None => self.overview = None,
        }
    }

    pub(super) fn list(&mut self, listing: Listing) {
        (self.listing, self.players) = (listing, Vec::new());
        self.show_address();
        self.list_players();
    }

    pub(super) fn list_players(&mut self) {
        self.latest_players = self.call(api::players(&self.search, self.listing)).unwrap_or(0);
    }

    pub(super) fn change(&mut self, request: Request) {
        if self.change.is_none() {
            (self.change, self.complaint) = (self.call(request), None);
        }
    }

    pub(super) fn call(&mut self, request: Request) -> Option<u32> {
        Some(self.context.call_as(self.keys.get().server.clone()?, request))
    }

    fn follow(&mut self, address: &str) {
        match keys::in_link(address) {
            Some(Ok(key)) => self.use_key(Some(key)),
            Some(Err(())) => {
                self.refresh();
                self.failure = Some(Failure::because(Reason::BadHostKey));
            }
            None => return self.refresh(),
        }
        self.show_address();
    }

    fn show_address(&mut self) {
        self.context.cause(Effect::ReplaceAddress(self.listing.put_into(&self.address), false));
    }

    fn receive(&mut self, call: &Call, reply: &Reply) {
        let Request::Host { purpose, .. } = call.request else { return };
        let done = match reply {
            Reply::Success(_) => Ok(()),
            _ => reply.read::<()>(),
        };
        let is_change = self.change.take_if(|number| *number == call.number).is_some();
        match (purpose, done) {
            (Purpose::Invitations, _) => self.invitation.receive(reply),
            _ if Some(&call.secret) != self.keys.get().server.as_ref() => {}
            // While the key is being replaced, the old one fails before the new one has come.
            (_, Err(failure))
                if failure.reason() == Some(Reason::BadHostKey) && self.change.is_none() =>
            {
                self.use_key(None);
                self.failure = Some(failure);
            }
            (Purpose::Overview, _) if call.number == self.latest_overview => {
                self.take_overview(reply.read())
            }
            (Purpose::Players, _) if call.number == self.latest_players => {
                reply.read().into_iter().for_each(|players| self.players = players)
            }
            (Purpose::Overview | Purpose::Players, _) => {}
            (_, Err(failure))
                if failure.reason() == Some(Reason::EventRunsMissing)
                    && matches!(self.dialog, Some(PageDialog::Event(..))) =>
            {
                self.question = self.save_anyway.take().map(|it| (host::ASK_MISSING.into(), it))
            }
            (_, Err(failure)) if self.dialog.is_some() => self.complaint = Some(failure),
            (_, Err(failure)) => self.context.playfield.toast(super::view::explain(&failure)),
            (Purpose::Export(event), _) => {
                let name = event.map_or("all-time.csv".into(), |id| format!("event-{id}.csv"));
                let Reply::Success(csv) = reply else { return };
                // Decoding a reply drops the mark by which a spreadsheet knows UTF-8.
                let csv = format!("\u{FEFF}{}", csv.trim_start_matches('\u{FEFF}'));
                self.context.cause(Effect::SaveFile(name, csv));
            }
            _ if is_change => self.take_change(purpose, reply),
            _ => {}
        }
    }

    fn take_overview(&mut self, overview: Result<Overview, Failure>) {
        self.context.wake(Timer::Poll, REFRESH_MILLIS);
        let was_away = self.overview.is_none() || self.failure.is_some();
        self.failure = overview.as_ref().err().cloned();
        let Ok(overview) = overview else { return };
        self.overview = Some(overview);
        match self.listing.event() {
            Some(id) if self.summary(id).is_none() => self.list(Listing::Latest),
            _ => self.list_players(),
        }
        if was_away {
            self.invitation.ask_if_local(&mut self.context);
        }
    }

    fn take_change(&mut self, purpose: Purpose, reply: &Reply) {
        match (purpose, &mut self.dialog) {
            (Purpose::HostKey, _) => {
                let Ok(HostKey { key }) = reply.read() else { return };
                self.keys.update(|keys| keys.server = Some(key));
                self.open(Some(PageDialog::Key(true)));
            }
            (Purpose::Undo, _) => {
                let Ok(HostKey { key }) = reply.read() else { return };
                self.keys.update(|keys| keys.server = Some(key));
                self.undone_at = Some(self.context.playfield.now.page);
                self.context.playfield.toast(host::DONE);
            }
            (_, Some(PageDialog::Kiosks(_, opened))) => {
                *opened = reply.read().ok();
                opened
                    .iter()
                    .for_each(|kiosk| self.invitation.lead_to(format!("?kiosk#key={}", kiosk.key)));
            }
            (_, dialog) => {
                let is_harmless = match dialog {
                    Some(PageDialog::Event(id, _)) => id.is_none(),
                    Some(PageDialog::Player(player)) => player.banned,
                    _ => false,
                };
                self.open(None);
                self.context.playfield.toast(if is_harmless {
                    host::DONE
                } else {
                    host::DONE_UNDOABLE
                });
            }
        }
        self.refresh();
    }
}
