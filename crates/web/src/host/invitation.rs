//! A QR code with its address, or why there is none.

use crate::dom::controls::Controls;
use crate::dom::{Page, markup};
use crate::id;
use wingbeat_host::{InvitationView, Reach};

/// The page must have an `#invitation` to put it in.
pub fn install<A>(controls: Controls<A>, next_address: fn() -> A, let_network_in: fn() -> A) {
    markup::install(include_str!("../../page/host/invitation.html"));
    controls.on_click(id::OTHER_ADDRESS, next_address);
    controls.on_click(id::LET_NETWORK_IN, let_network_in);
}

pub fn show(page: &mut Page, view: &InvitationView) {
    page.visible(id::QR, view.code.is_some());
    if let Some(code) = &view.code {
        page.attribute(id::QR, "viewBox", &format!("0 0 {0} {0}", code.side));
        page.attribute(id::QR_PATH, "d", &code.path);
    }
    page.text(id::INVITATION_ADDRESS, &view.address);
    page.attribute(id::INVITATION, "data-link", &view.link);
    for (element, reach) in [
        (id::UNREACHABLE, Reach::Closed),
        (id::PRIVATE, Reach::Private),
        (id::NO_NETWORK, Reach::NoNetwork),
        (id::UNTRIED, Reach::Untried),
        (id::REACHED, Reach::Reached),
    ] {
        page.visible(element, view.reach == reach);
    }
    page.attribute(id::INVITATION, "data-owner", if view.is_owner { "true" } else { "false" });
    page.visible(id::OTHER_ADDRESS, view.has_others);
}
