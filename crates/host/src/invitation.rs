//! The address that a screen shows to phones, which may not be the one that it was opened at.

use wingbeat_shell::api::{Call, Reply, Request};

use std::fmt::Write;
use std::net::IpAddr;
use std::rc::Rc;
use wingbeat_game::Millis;
use wingbeat_protocol::{Invitations, OwnersView};

/// The light border that a scanner needs, in modules.
const QUIET_ZONE: usize = 3;

/// How often the owner's screen asks whether a phone has come.
const OWNERS_POLL: Millis = 2000.0;

pub struct Invitation {
    /// The likeliest first, once they are known.
    addresses: Option<Vec<String>>,
    /// Whether the page is on the server's own machine, and so must ask for them.
    is_local: bool,
    /// The number of the call that is asking.
    asking: Option<u32>,
    owner: Option<OwnersView>,
    /// If so, it does that again after the server has restarted, so that a lesson goes on.
    has_let_network_in: bool,
    next_poll: Millis,
    /// What follows the game's address in the link.
    ending: String,
    view: InvitationView,
}

/// What a screen wants phones to be shown.
pub struct Invite {
    /// What follows the game's address in the link.
    pub ending: String,
    /// Whether the screen has just reached the server, for the first time or after losing it.
    pub has_reconnected: bool,
}

/// How phones get in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InvitationView {
    /// The game's address, as short as it can be typed.
    pub address: String,
    /// The whole link.
    pub link: String,
    /// That link for a camera.
    pub code: Option<QrCode>,
    /// What stands between phones and the game.
    pub reach: Reach,
    /// Whether this is the browser of the person at the server's computer.
    pub is_owner: bool,
    /// Whether there are further addresses to try.
    pub has_others: bool,
}

/// Whether phones can reach the server.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reach {
    /// As far as this screen can tell, they can.
    #[default]
    Open,
    /// They can't, and this screen can't change that.
    Closed,
    /// They can't until the owner presses this screen's button.
    Private,
    /// The server's computer is on no network.
    NoNetwork,
    /// They should be able to, but none has yet.
    Untried,
    /// One has.
    Reached,
}

/// A QR code as SVG.
#[derive(Clone, Debug, PartialEq)]
pub struct QrCode {
    /// Its width and height, in modules.
    pub side: usize,
    /// The path of the dark ones.
    pub path: Rc<str>,
}

impl Invitation {
    /// `game` is the game's address as this page knows it.
    pub fn new(game: &str) -> Invitation {
        let addresses = (!is_loopback(game)).then(|| vec![game.into()]);
        let mut invitation = Invitation {
            addresses,
            is_local: is_loopback(game),
            asking: None,
            owner: None,
            has_let_network_in: false,
            next_poll: 0.0,
            ending: String::new(),
            view: <_>::default(),
        };
        invitation.draw();
        invitation
    }

    /// A server that has restarted may listen elsewhere, so this is for whenever it is met anew.
    pub fn ask_if_local(&mut self) -> Option<Call> {
        (self.is_local && self.asking.is_none()).then(|| self.call())
    }

    /// The owner's screen waits for a network, and then for the first phone.
    pub fn poll(&mut self, now: Millis) -> Option<Call> {
        if !matches!(self.view.reach, Reach::NoNetwork | Reach::Untried) || now < self.next_poll {
            return None;
        }
        self.next_poll = now + OWNERS_POLL;
        self.ask_if_local()
    }

    pub fn let_network_in(&mut self) -> Call {
        self.has_let_network_in = true;
        self.call()
    }

    pub fn awaits(&self, call: &Call) -> bool {
        self.asking == Some(call.number)
    }

    pub fn receive(&mut self, reply: &Reply) {
        self.asking = None;
        let Invitations { addresses, owner } = match reply.read() {
            Ok(invitations) => invitations,
            Err(failure) if failure.is_temporary() => return,
            // The host's key has been replaced, and with it the owner's cookie.
            Err(_) => Invitations { addresses: Vec::new(), owner: None },
        };
        let is_known = |known: &Vec<String>| {
            known.len() == addresses.len() && known.iter().all(|it| addresses.contains(it))
        };
        if !self.addresses.as_ref().is_some_and(is_known) {
            self.addresses = Some(addresses);
        }
        self.owner = owner;
        self.draw();
    }

    pub fn lead_to(&mut self, ending: String) {
        if self.ending != ending {
            self.ending = ending;
            self.draw();
        }
    }

    pub fn show_next(&mut self) {
        self.addresses.iter_mut().filter(|all| !all.is_empty()).for_each(|all| all.rotate_left(1));
        self.draw();
    }

    /// The game's address for others, if they can reach it.
    pub fn game(&self) -> Option<&str> {
        self.addresses.as_ref()?.first().map(String::as_str)
    }

    pub fn view(&self) -> InvitationView {
        self.view.clone()
    }

    fn call(&mut self) -> Call {
        let method = if self.has_let_network_in { "POST" } else { "GET" };
        let call =
            Call::new("", Request::Other { method, route: "invitations".into(), body: None });
        self.asking = Some(call.number);
        call
    }

    fn reach(&self) -> Reach {
        match (self.addresses.as_deref(), self.owner) {
            (Some([]), None) => Reach::Closed,
            (_, None) => Reach::Open,
            (_, Some(owner)) if owner.is_private => Reach::Private,
            (Some([]), _) => Reach::NoNetwork,
            (_, Some(owner)) if owner.has_visitors => Reach::Reached,
            _ => Reach::Untried,
        }
    }

    fn draw(&mut self) {
        let game = self.game().unwrap_or_default();
        let link = self.game().map(|game| [game, &self.ending].concat());
        // A browser tries either scheme.
        let typed = game.split_once("://").map_or(game, |(_, rest)| rest);
        self.view = InvitationView {
            address: typed.trim_end_matches("index.html").trim_end_matches('/').into(),
            code: link.as_deref().and_then(QrCode::of),
            link: link.unwrap_or_default(),
            reach: self.reach(),
            is_owner: self.owner.is_some(),
            has_others: self.addresses.as_ref().is_some_and(|all| all.len() > 1),
        };
    }
}

impl QrCode {
    fn of(link: &str) -> Option<QrCode> {
        let code = qrcode::QrCode::new(link).ok()?;
        let (width, mut path) = (code.width(), String::new());
        for (place, _) in
            code.to_colors().iter().enumerate().filter(|(_, it)| **it == qrcode::Color::Dark)
        {
            write!(path, "M{} {}h1v1h-1z", place % width + QUIET_ZONE, place / width + QUIET_ZONE)
                .ok()?;
        }
        Some(QrCode { side: width + 2 * QUIET_ZONE, path: path.into() })
    }
}

/// `address` is as a browser writes it.
fn is_loopback(address: &str) -> bool {
    let authority = address.split('/').nth(2).unwrap_or_default();
    let host =
        authority.strip_prefix('[').map_or(authority.split(':'), |rest| rest.split(']')).next();
    host.is_some_and(|host| match host.parse::<IpAddr>() {
        Ok(ip) => ip.is_loopback() || ip.is_unspecified(),
        Err(_) => host == "localhost" || host.ends_with(".localhost"),
    })
}
