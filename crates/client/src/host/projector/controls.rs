//! What a room's host can do from its big screen.

use super::model::Projector;
use crate::context::Context;
use crate::effect::{Effect, ElementId};
use crate::playfield::DOUBLE_TAP;
use crate::words::{race, refusal};
use wingbeat_journey::LevelId;
use wingbeat_protocol::{ClientMessage, Command, EndedRoom, Format, MAX_RACERS, Separator};
use wingbeat_sim::Ruleset;

const USUAL_SECONDS: u16 = 30;

/// A control of a room's big screen.
#[derive(Clone, Debug, PartialEq)]
pub enum ProjectorAction {
    /// Starts the next round.
    Start,
    /// Ends the round as it stands.
    EndRound,
    /// Back to the lobby, with no points.
    NewSeries,
    /// Locks or unlocks the room.
    ToggleLock,
    /// Downloads the results.
    Export(Separator),
    /// Takes back the host's latest step.
    Undo,
    /// Opens the dialog of the choices below.
    OpenSetup,
    /// How the next rounds are won.
    Kind(RoundKind),
    /// Their ruleset.
    Ruleset(Ruleset),
    /// Their length.
    Seconds(u16),
    /// Their level.
    Level(LevelId),
    /// How many there are.
    Rounds(u8),
    /// The names to hand out, parted by commas. With none, racers have their own.
    Aliases(String),
    /// Opens the dialog of a racer, by their id.
    Pick(u32),
    /// Gives that racer this name.
    Rename(String),
    /// Puts that racer out.
    Remove,
    /// Lets the removed racer with this id back in.
    LetBack(u32),
    /// Asks whether to end the room.
    AskToClose,
    /// Ends it.
    Close,
    /// Opens a new room, once one has ended.
    NewRoom,
    /// Opens the list of rooms that have ended.
    OpenEnded,
    /// Downloads the results of one, by its id, or else of the room that has just ended.
    ExportEnded(Option<u64>, Separator),
    /// Opens it again.
    Reopen(Option<u64>),
}

/// The ways to win a round.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundKind {
    Timed,
    LastFlying,
    Level,
}

/// What is open over a room's big screen.
#[derive(Clone, Debug, PartialEq)]
pub enum ProjectorDialog {
    /// The host's choices.
    Setup,
    /// The question whether to end the room.
    Closing,
    /// The rooms that have ended.
    Ended,
    /// One racer, by their id.
    Racer(u32),
}

impl RoundKind {
    /// In the order of their buttons.
    pub const ALL: [RoundKind; 3] = [RoundKind::Timed, RoundKind::LastFlying, RoundKind::Level];

    /// That of a format.
    pub fn of(format: Format) -> RoundKind {
        match format {
            Format::Timed { .. } => RoundKind::Timed,
            Format::LastFlying(_) => RoundKind::LastFlying,
            Format::Level(_) => RoundKind::Level,
        }
    }
}

impl Projector {
    pub(super) fn act(&mut self, action: ProjectorAction, context: &mut Context) {
        let or_last = |id: Option<u64>| id.or(self.just_ended().map(|room| room.id));
        match action {
            ProjectorAction::NewRoom if self.connection.is_none() => self.enter(None, context),
            ProjectorAction::OpenEnded => self.dialog = Some(ProjectorDialog::Ended),
            ProjectorAction::ExportEnded(id, separator) if let Some(id) = or_last(id) => {
                let key = self.key(context);
                self.ended.export(id, separator, key, context);
            }
            ProjectorAction::Reopen(id) if let Some(id) = or_last(id) => {
                if self.can_reopen() {
                    let key = self.key(context);
                    self.ended.reopen(id, key, context);
                }
            }
            _ if !self.connection.as_ref().is_some_and(|it| it.heartbeat.is_up()) => {
                context.playfield.toast(race::RECONNECTING)
            }
            action => {
                let message = self.message_for(action, context);
                if let Some((message, connection)) = message.zip(self.connection.as_ref()) {
                    connection.send(message, context);
                }
            }
        }
    }

    /// The room that this screen has lost, if the server still has its results.
    pub(super) fn just_ended(&self) -> Option<&EndedRoom> {
        let is_last = |room: &&EndedRoom| Some(room.code) == self.last_room;
        self.ended.rooms.iter().find(is_last).filter(|_| self.failure.is_some())
    }

    /// Going to another room must leave nobody and nothing behind in this one.
    pub(super) fn can_reopen(&self) -> bool {
        self.roster.is_empty() && self.hosting.as_ref().is_none_or(|hosting| hosting.flown == 0)
    }

    /// The controls show a choice at once, as the next may come before the room has answered.
    fn message_for(
        &mut self,
        action: ProjectorAction,
        context: &mut Context,
    ) -> Option<ClientMessage> {
        let hosting = self.hosting.as_mut().filter(|_| self.is_host)?;
        let racer =
            if let Some(ProjectorDialog::Racer(id)) = self.dialog { Some(id) } else { None };
        let command = match action {
            ProjectorAction::Start => return Some(ClientMessage::Start),
            ProjectorAction::EndRound => Command::EndRound,
            ProjectorAction::NewSeries => Command::NewSeries,
            ProjectorAction::ToggleLock => Command::Lock(!hosting.locked),
            ProjectorAction::Export(Separator::Comma) => Command::Export,
            ProjectorAction::Export(Separator::Semicolon) => Command::ExportWithSemicolons,
            ProjectorAction::Undo => {
                let now = context.playfield.now.page;
                if self.last_undo.replace(now).is_some_and(|then| now - then < DOUBLE_TAP) {
                    return None;
                }
                Command::Undo
            }
            ProjectorAction::LetBack(id) => Command::LetBack { id },
            ProjectorAction::Rounds(rounds) => {
                self.controls.rounds = rounds.max(self.controls.fewest_rounds);
                Command::Rounds(rounds)
            }
            ProjectorAction::Aliases(list) => {
                hosting.aliases = !list.is_empty();
                Command::Aliases(dealt(&list, context))
            }
            ProjectorAction::Rename(name) if name.trim().is_empty() => {
                context.playfield.toast(refusal::NAME_EMPTY);
                return None;
            }
            ProjectorAction::Rename(name) => Command::Rename { id: racer?, name },
            ProjectorAction::Remove => Command::Remove { id: racer? },
            ProjectorAction::Close if self.dialog == Some(ProjectorDialog::Closing) => {
                Command::Close
            }
            ProjectorAction::OpenSetup => return self.open(ProjectorDialog::Setup),
            ProjectorAction::AskToClose => return self.open(ProjectorDialog::Closing),
            ProjectorAction::Pick(id) => {
                let row =
                    self.rows(context.playfield.time()).into_iter().find(|row| row.id == id)?;
                context.cause(Effect::Fill(ElementId::HostName, row.name));
                context.cause(Effect::Select(ElementId::HostName));
                return self.open(ProjectorDialog::Racer(row.id));
            }
            action => {
                let ruleset = &mut context.playfield.session.ruleset;
                hosting.format = changed(hosting.format, &action, ruleset)?;
                Command::Format(hosting.format)
            }
        };
        if matches!(command, Command::Rename { .. } | Command::Remove { .. } | Command::NewSeries) {
            self.dialog = None;
        }
        Some(ClientMessage::Command(command))
    }

    fn open(&mut self, dialog: ProjectorDialog) -> Option<ClientMessage> {
        self.dialog = Some(dialog);
        None
    }
}

/// `ruleset` remembers the host's choice while they look at levels.
fn changed(format: Format, action: &ProjectorAction, ruleset: &mut Ruleset) -> Option<Format> {
    let (mut kind, mut seconds, mut level) =
        (RoundKind::of(format), USUAL_SECONDS, LevelId::all().next()?);
    match format {
        Format::Timed { ruleset: chosen, seconds: length } => {
            (*ruleset, seconds) = (chosen, length)
        }
        Format::LastFlying(chosen) => *ruleset = chosen,
        Format::Level(id) => level = id,
    }
    match *action {
        ProjectorAction::Kind(new) => kind = new,
        ProjectorAction::Ruleset(new) => *ruleset = new,
        ProjectorAction::Seconds(new) => seconds = new,
        ProjectorAction::Level(new) => level = new,
        _ => return None,
    }
    Some(match kind {
        RoundKind::Timed => Format::Timed { ruleset: *ruleset, seconds },
        RoundKind::LastFlying => Format::LastFlying(*ruleset),
        RoundKind::Level => Format::Level(level),
    })
}

/// In a new order each time.
fn dealt(list: &str, context: &mut Context) -> Vec<String> {
    let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
    let mut names: Vec<String> = names.take(MAX_RACERS).map(String::from).collect();
    names.sort_by_cached_key(|_| (context.playfield.random)());
    names
}
