//! What each control of the host's page does.

use super::api::{self, PageRequest};
use super::listing::Listing;
use super::model::{HostPage, PageDialog};
use crate::keys;
use wingbeat_game::Millis;
use wingbeat_protocol::{
    EventPlan, EventSummary, PlayerChange, Reason, Screening, Separator, is_secret,
};
use wingbeat_shell::api::Failure;
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::names::in_sentence;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::host;

/// The second tap of a double tap must not hit the button that has replaced the first.
const UNDO_GUARD: Millis = 800.0;

/// A control of the host's page. Events, players and kiosks are named by their numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum PageAction {
    /// The link or the key, as it was pasted.
    Unlock(String),
    /// Opens the form of an event, or of a new one.
    EditEvent(Option<u32>),
    /// What that form holds.
    SaveEvent(EventPlan),
    /// Opens the dialog of an event's kiosks.
    ShowKiosks(u32),
    /// Opens a further kiosk.
    OpenKiosk,
    /// Asks whether to close one.
    CloseKiosk(u32),
    /// Lists other players, with the same search.
    List(Listing),
    /// Lists all of an event's players.
    ShowResults(u32),
    /// Narrows that list to a name or a claim code.
    Find(String),
    /// Downloads the board of the event that is listed, or else the all-time ones.
    Export(Separator),
    /// Opens a player's dialog.
    EditPlayer(u64),
    /// Gives that player this name.
    Rename(String),
    /// Bans them, or lifts their ban.
    ToggleBan,
    /// Opens the form of the word lists.
    EditWords,
    /// What that form holds.
    SaveWords(Screening),
    /// Opens the dialog of the key.
    ShowKey,
    /// Forgets the key in this browser.
    SignOut,
    /// Asks whether to delete the event, remove the player or replace the key.
    Ask,
    /// Does it.
    Confirm,
    /// Undoes the change with this number, or makes it again if it is undone.
    Undo(u64),
    /// Shows another of the server's addresses, if it has several.
    NextAddress,
    /// Opens the server to the local network.
    LetNetworkIn,
    /// Answers no, or else closes the dialog.
    Close,
}

impl HostPage {
    pub(super) fn act(&mut self, action: PageAction) {
        let request = match (action, &self.dialog) {
            (PageAction::Close, _) if self.question.is_some() => return self.question = None,
            (PageAction::Close, _) => return self.open(None),
            (PageAction::NextAddress, _) => return self.invitation.show_next(),
            (PageAction::LetNetworkIn, _) => {
                return self.pending.push(self.invitation.let_network_in());
            }
            (PageAction::Unlock(pasted), _) => return self.unlock(pasted.trim()),
            (PageAction::SaveEvent(plan), Some(PageDialog::Event(id, _))) => {
                self.save_anyway = Some(api::save_event(*id, &plan, false));
                api::save_event(*id, &plan, true)
            }
            (PageAction::OpenKiosk, Some(PageDialog::Kiosks(event, _))) => api::open_kiosk(*event),
            (PageAction::CloseKiosk(id), Some(PageDialog::Kiosks(..))) => {
                let question = host::ASK_CLOSE_KIOSK.with("number", id);
                return self.question = Some((question, api::close_kiosk(id)));
            }
            (PageAction::Rename(name), Some(PageDialog::Player(player))) => {
                api::change_player(player.id, &PlayerChange::Name(name))
            }
            (PageAction::ToggleBan, Some(PageDialog::Player(player))) => {
                api::change_player(player.id, &PlayerChange::Banned(!player.banned))
            }
            (PageAction::SaveWords(screening), Some(PageDialog::Words)) => {
                api::set_screening(&screening)
            }
            (PageAction::Ask, Some(dialog)) => return self.question = question_in(dialog),
            (PageAction::Confirm, _) if let Some((_, request)) = self.question.take() => request,
            (PageAction::SignOut, _) => return self.use_key(None),
            (action, None) => return self.act_on_page(action),
            _ => return,
        };
        self.change(request);
    }

    pub(super) fn summary(&self, event: u32) -> Option<&EventSummary> {
        self.overview.as_ref()?.events.iter().find(|summary| summary.event.id == event)
    }

    fn act_on_page(&mut self, action: PageAction) {
        match action {
            PageAction::List(listing) => self.list(listing),
            PageAction::ShowResults(event) => {
                self.search.clear();
                self.list(Listing::Event(event));
            }
            PageAction::Find(text) => {
                self.search = text;
                self.list_players();
            }
            PageAction::Export(separator) => {
                let game = self.invitation.game().unwrap_or(&self.game);
                self.call(api::export(
                    self.listing.event(),
                    &self.locale.time_zone,
                    game,
                    separator,
                ));
            }
            PageAction::Undo(id) => self.undo(id),
            action => {
                let dialog = self.dialog_for(action);
                self.open(dialog);
            }
        }
    }

    fn dialog_for(&mut self, action: PageAction) -> Option<PageDialog> {
        self.overview.as_ref()?;
        let dialog = match action {
            PageAction::EditEvent(None) => PageDialog::Event(None, self.blank_plan()),
            PageAction::EditEvent(Some(id)) => {
                PageDialog::Event(Some(id), self.summary(id)?.event.plan.clone())
            }
            PageAction::ShowKiosks(id) => PageDialog::Kiosks(id, None),
            PageAction::EditPlayer(id) => {
                let player = self.players.iter().find(|player| player.id == id)?.clone();
                self.pending.push(Effect::Fill(ElementId::HostName, player.name.clone()));
                PageDialog::Player(player)
            }
            PageAction::EditWords => PageDialog::Words,
            PageAction::ShowKey => PageDialog::Key(false),
            _ => return None,
        };
        Some(dialog)
    }

    fn undo(&mut self, id: u64) {
        let change = self.overview.iter().flat_map(|all| &all.changes).find(|it| it.id == id);
        let is_too_soon =
            self.undone_at.is_some_and(|at| self.playfield.now.page - at < UNDO_GUARD);
        if let Some(change) = change.filter(|_| !is_too_soon) {
            self.change(api::set_undone(id, !change.is_undone));
        }
    }

    fn unlock(&mut self, pasted: &str) {
        match keys::in_link(pasted)
            .unwrap_or_else(|| is_secret(pasted).then(|| pasted.into()).ok_or(()))
        {
            Ok(key) => self.use_key(Some(key)),
            Err(()) => self.failure = Some(Failure::because(Reason::BadHostKey)),
        }
        self.pending.push(Effect::Fill(ElementId::HostKey, String::new()));
    }

    fn blank_plan(&self) -> EventPlan {
        EventPlan {
            name: String::new(),
            ruleset: self.playfield.session.ruleset,
            start: format!("{}T00:00", self.locale.today),
            end: format!("{}T23:59", self.locale.today),
            time_zone: self.locale.time_zone.clone(),
            prize: String::new(),
            link: String::new(),
            kiosks_only: false,
            tries: 3,
        }
    }
}

fn question_in(dialog: &PageDialog) -> Option<(Text, PageRequest)> {
    Some(match dialog {
        PageDialog::Event(id, plan) => {
            (host::ASK_DELETE.with("name", in_sentence(&plan.name)), api::delete_event((*id)?))
        }
        PageDialog::Player(it) => {
            (host::ASK_REMOVE.with("name", in_sentence(&it.name)), api::remove_player(it.id))
        }
        PageDialog::Key(_) => (host::ASK_REPLACE.into(), api::replace_key()),
        PageDialog::Kiosks(..) | PageDialog::Words => return None,
    })
}
