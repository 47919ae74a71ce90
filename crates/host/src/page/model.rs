//! The host's page: its key, and what the server has told it.

use super::api::{self, PageRequest, Purpose};
use super::listing::Listing;
use crate::invitation::Invitation;
use crate::keys::{self, Keys};
use crate::wording::explain;
use wingbeat_game::{Millis, Phase};
use wingbeat_protocol::{EventPlan, HostKey, KioskKey, Overview, PlayerLine, Reason};
use wingbeat_shell::api::{Call, Failure, Reply};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::links;
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::playfield::{Launch, Mode, Playfield, Status};
use wingbeat_shell::storage::Stored;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::host;

const REFRESH_MILLIS: u32 = 4000;

/// The host's page, in one tab.
pub struct HostPage {
    pub(super) playfield: Playfield,
    /// The game's address, as this page knows it.
    pub(super) game: String,
    /// What this update has asked for.
    pub(super) pending: Outcome,
    /// Each call that awaits its reply, by its number.
    waiting: Vec<(u32, Purpose)>,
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
    pub(super) question: Option<(Text, PageRequest)>,
    /// Saves the event's form even if the board may then lack runs.
    pub(super) save_anyway: Option<PageRequest>,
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
    /// It takes any key that is in the address.
    pub fn new(launch: Launch, environment: Environment, locale: Locale) -> HostPage {
        let address = launch.address.clone();
        let own = links::split(&address).0;
        let above = own.rsplit_once("host/").map_or(own, |(game, _)| game);
        let game = environment.public_address.unwrap_or_else(|| above.into());
        let mut page = HostPage {
            locale,
            address: Listing::Latest.put_into(&keys::without_fragment(&address)),
            keys: Stored::open(&launch.storage),
            invitation: Invitation::new(&game),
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
            playfield: Playfield::new(launch, None),
            game,
            pending: Outcome::none(),
            waiting: Vec::new(),
        };
        page.follow(&address);
        page
    }

    pub(super) fn status(&self) -> Status {
        Status::waiting(Phase::Title, Mode::Solo, self.playfield.session.ruleset)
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

    pub(super) fn change(&mut self, request: PageRequest) {
        if self.change.is_none() {
            (self.change, self.complaint) = (self.call(request), None);
        }
    }

    pub(super) fn call(&mut self, request: PageRequest) -> Option<u32> {
        let call = Call::new(self.keys.get().server.as_ref()?, request.request);
        let number = call.number;
        self.waiting.push((number, request.purpose));
        self.pending.push(call);
        Some(number)
    }

    pub(super) fn follow(&mut self, address: &str) {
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
        self.pending.push(Effect::ReplaceAddress(self.listing.put_into(&self.address), false));
    }

    pub(super) fn receive(&mut self, call: &Call, reply: &Reply) {
        if self.invitation.awaits(call) {
            return self.invitation.receive(reply);
        }
        let asked = self.waiting.extract_if(.., |(number, _)| *number == call.number).next();
        let Some((_, purpose)) = asked else { return };
        let done = match reply {
            Reply::Success(_) => Ok(()),
            _ => reply.read::<()>(),
        };
        let is_change = self.change.take_if(|number| *number == call.number).is_some();
        match (purpose, done) {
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
            (_, Err(failure)) => self.pending.push(toast(explain(&failure))),
            (Purpose::Export(event), _) => {
                let name = event.map_or("all-time.csv".into(), |id| format!("event-{id}.csv"));
                let Reply::Success(csv) = reply else { return };
                self.pending.push(Effect::save_csv(name, csv));
            }
            _ if is_change => self.take_change(purpose, reply),
            _ => {}
        }
    }

    fn take_overview(&mut self, overview: Result<Overview, Failure>) {
        self.pending.push(Effect::Wake(Timer::Poll, REFRESH_MILLIS));
        let was_away = self.overview.is_none() || self.failure.is_some();
        self.failure = overview.as_ref().err().cloned();
        let Ok(overview) = overview else { return };
        self.overview = Some(overview);
        match self.listing.event() {
            Some(id) if self.summary(id).is_none() => self.list(Listing::Latest),
            _ => self.list_players(),
        }
        if was_away {
            self.pending.push(self.invitation.ask_if_local());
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
                self.undone_at = Some(self.playfield.now.page);
                self.pending.push(toast(host::DONE));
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
                self.playfield.toast(if is_harmless { host::DONE } else { host::DONE_UNDOABLE });
            }
        }
        self.refresh();
    }
}
