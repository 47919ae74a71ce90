//! Shows the host's page.

use super::listing::Listing;
use super::model::{HostPage, PageDialog};
use crate::invitation::InvitationView;
use crate::wording::{explain, timing};
use wingbeat_protocol::{Change, ChangeKind, EventPlan, EventSummary, PlayerLine, Screening};
use wingbeat_shell::names::in_sentence;
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::words::{self, host, host_board, race, ranks};

/// The host's page.
#[derive(Clone, Debug, PartialEq)]
pub struct PageView {
    /// A place in [`Launch::languages`](wingbeat_shell::playfield::Launch::languages).
    pub language: usize,
    /// The value of `data-show`: `locked`, `waiting` or `open`.
    pub show: &'static str,
    /// Why it is locked, or stale.
    pub trouble: Option<Text>,
    /// The latest first.
    pub events: Vec<EventRow>,
    /// Which players are listed.
    pub listing: Listing,
    /// What they are narrowed to.
    pub search: String,
    /// Those players.
    pub players: Vec<PlayerRow>,
    /// What can be undone, the latest first.
    pub changes: Vec<ChangeRow>,
    /// When the server last backed itself up.
    pub backup: Text,
    /// What is open over it.
    pub dialog: Option<PageDialogView>,
    /// What that is asking, before it goes on.
    pub question: Option<Text>,
    /// Why its last change failed.
    pub complaint: Option<Text>,
}

/// An event in the host's list.
#[derive(Clone, Debug, PartialEq)]
pub struct EventRow {
    /// Its number.
    pub id: u32,
    /// As the host typed it.
    pub name: String,
    /// Whether runs count now.
    pub is_on: bool,
    /// When it starts or ends.
    pub timing: Text,
    /// Its ruleset, players and kiosks.
    pub facts: Text,
    /// Its board's address, from the host's page.
    pub board: String,
}

/// A player in the host's list.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerRow {
    /// As the server gave them.
    pub line: PlayerLine,
    /// Their claim code, and anything that is out of the ordinary.
    pub facts: Text,
    /// What their button is called.
    pub label: Text,
}

/// Something that the host has done.
#[derive(Clone, Debug, PartialEq)]
pub struct ChangeRow {
    /// Its number.
    pub id: u64,
    /// What it was.
    pub what: Text,
    /// How long ago.
    pub when: Text,
    /// Whether its button makes it again.
    pub is_undone: bool,
    /// What that button says.
    pub button: Key,
}

/// A dialog of the host's page.
#[derive(Clone, Debug, PartialEq)]
pub enum PageDialogView {
    /// An event's form.
    Event {
        /// What it opens with.
        plan: EventPlan,
        /// Whether there is nothing to delete yet.
        is_new: bool,
    },
    /// An event's kiosks.
    Kiosks {
        /// The number of each, and what it is called.
        open: Vec<(u32, Text)>,
        /// For the one that has just been opened: how a tablet gets there, and how this browser does.
        new: Option<(InvitationView, String)>,
    },
    /// A player.
    Player {
        /// What the button that bans or unbans says.
        ban: Key,
    },
    /// The word lists, as the form opens with them.
    Words(Screening),
    /// The key, with the page's new link if it has just been replaced.
    Key(Option<String>),
}

impl HostPage {
    pub(super) fn to_view(&self) -> PageView {
        let events = self.overview.iter().flat_map(|all| all.events.iter().map(|it| (it, all.now)));
        let changes =
            self.overview.iter().flat_map(|all| all.changes.iter().map(|it| (it, all.now)));
        PageView {
            language: self.playfield.view(&self.status(), false).language,
            show: match (&self.keys.get().server, &self.overview) {
                (None, _) => "locked",
                (_, None) => "waiting",
                _ => "open",
            },
            trouble: self.failure.as_ref().map(|failure| match failure.is_temporary() {
                true => race::RETRYING.with("reason", explain(failure)),
                false => explain(failure),
            }),
            listing: self.listing,
            search: self.search.clone(),
            events: events.map(|(summary, now)| event_row(summary, now)).collect(),
            players: self.players.iter().map(|line| player_row(line, &self.players)).collect(),
            changes: changes.map(|(change, now)| change_row(change, now)).collect(),
            backup: match self.overview.as_ref().and_then(|all| all.last_backup.zip(Some(all.now)))
            {
                Some((made, now)) => host::LAST_BACKUP.with("when", how_long_ago(made, now)),
                None => host::NO_BACKUP.into(),
            },
            dialog: self.dialog.as_ref().map(|dialog| self.dialog_view(dialog)),
            question: self.question.as_ref().map(|(question, _)| question.clone()),
            complaint: self.complaint.as_ref().map(explain),
        }
    }

    fn dialog_view(&self, dialog: &PageDialog) -> PageDialogView {
        match dialog {
            PageDialog::Event(id, plan) => {
                PageDialogView::Event { plan: plan.clone(), is_new: id.is_none() }
            }
            PageDialog::Kiosks(event, new) => {
                let open = self.summary(*event).into_iter().flat_map(|summary| &summary.kiosks);
                PageDialogView::Kiosks {
                    open: open
                        .map(|kiosk| (kiosk.id, host::KIOSK.with("number", kiosk.id)))
                        .collect(),
                    new: new.as_ref().map(|kiosk| {
                        (self.invitation.view(), format!("../?kiosk#key={}", kiosk.key))
                    }),
                }
            }
            PageDialog::Player(player) => {
                PageDialogView::Player { ban: if player.banned { host::UNBAN } else { host::BAN } }
            }
            PageDialog::Words => PageDialogView::Words(
                self.overview.as_ref().map(|it| it.screening.clone()).unwrap_or_default(),
            ),
            PageDialog::Key(is_new) => {
                let key = self.keys.get().server.as_ref().filter(|_| *is_new);
                PageDialogView::Key(key.map(|key| format!("{}#key={key}", self.address)))
            }
        }
    }
}

fn event_row(EventSummary { event, players, kiosks }: &EventSummary, now: u64) -> EventRow {
    let facts =
        [words::ruleset(event.plan.ruleset).into(), host_board::PLAYERS.with("players", *players)];
    let kiosks =
        (!kiosks.is_empty()).then(|| host::KIOSKS_OPEN.with("kiosks", kiosks.len() as u32));
    let only = event.plan.kiosks_only.then(|| ranks::KIOSKS_ONLY.into());
    EventRow {
        id: event.id,
        name: event.plan.name.clone(),
        is_on: (event.starts..event.ends).contains(&now),
        timing: Text::Joined(" · ", vec![timing(event, now), event.plan.time_zone.clone().into()]),
        facts: Text::Joined(" · ", facts.into_iter().chain(kiosks).chain(only).collect()),
        board: format!("../?screen=board&event={}", event.id),
    }
}

fn player_row(line: &PlayerLine, all: &[PlayerLine]) -> PlayerRow {
    let ranked_alike = all.iter().filter(|it| it.rank.is_some() && it.score == line.score);
    let is_tied = line.rank.is_some() && ranked_alike.count() > 1;
    let raced_as =
        line.raced_as.as_ref().map(|name| host::RACED_AS.with("name", in_sentence(name)));
    let facts = [line.claim.clone().into()]
        .into_iter()
        .chain(is_tied.then(|| host::TIED.into()))
        .chain(raced_as)
        .chain(line.banned.then(|| host::BANNED.into()));
    PlayerRow {
        line: line.clone(),
        facts: Text::Joined(" · ", facts.collect()),
        label: host::EDIT_PLAYER.with("name", in_sentence(&line.name)),
    }
}

fn change_row(change: &Change, now: u64) -> ChangeRow {
    let what = match change.kind {
        ChangeKind::PlayerRemoved => host::DID_REMOVE,
        ChangeKind::PlayerBanned => host::DID_BAN,
        ChangeKind::PlayerRenamed => host::DID_RENAME,
        ChangeKind::EventDeleted => host::DID_DELETE,
        ChangeKind::EventEdited => host::DID_EDIT,
        ChangeKind::KioskClosed => host::DID_CLOSE_KIOSK,
        ChangeKind::WordsEdited => host::DID_EDIT_WORDS,
        ChangeKind::KeyReplaced => host::DID_REPLACE_KEY,
    };
    ChangeRow {
        id: change.id,
        what: what.with("name", in_sentence(&change.subject)),
        when: how_long_ago(change.made, now),
        is_undone: change.is_undone,
        button: if change.is_undone { host::REDO } else { host::UNDO },
    }
}

fn how_long_ago(made: u64, now: u64) -> Text {
    match (now.saturating_sub(made) / 60_000) as u32 {
        0 => host::JUST_NOW.into(),
        minutes @ ..120 => host::MINUTES_AGO.with("minutes", minutes),
        minutes @ ..2880 => host::HOURS_AGO.with("hours", minutes / 60),
        minutes => host::DAYS_AGO.with("days", minutes / 1440),
    }
}
