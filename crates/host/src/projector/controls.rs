//! What a room's host can do from its big screen.

use super::action::{ProjectorAction, ProjectorDialog, RoundKind};
use super::model::Projector;
use wingbeat_shell::outcome::{Outcome, toast};

use wingbeat_journey::{KnownLevel, LevelId};
use wingbeat_protocol::{ClientMessage, Command, EndedRoom, Format, MAX_RACERS, Separator};
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::playfield::{DOUBLE_TAP, Playfield};
use wingbeat_shell::words::{race, refusal};
use wingbeat_sim::Ruleset;

const USUAL_SECONDS: u16 = 30;

impl Projector {
    pub fn act(&mut self, action: ProjectorAction, playfield: &Playfield) -> Outcome {
        let or_last = |id: Option<u64>| id.or(self.just_ended().map(|room| room.id));
        match action {
            ProjectorAction::NewRoom if self.connection.is_none() => self.enter(None, playfield),
            ProjectorAction::ExportEnded(id, separator) => {
                or_last(id).map(|id| self.ended.export(id, separator)).into()
            }
            ProjectorAction::Reopen(id) => {
                or_last(id).filter(|_| self.can_reopen()).map(|id| self.ended.reopen(id)).into()
            }
            _ if !self.connection.as_ref().is_some_and(|it| it.heartbeat.is_up()) => {
                toast(race::RECONNECTING)
            }
            _ if !self.is_host => Outcome::none(),
            ProjectorAction::OpenEnded => self.open_dialog(ProjectorDialog::Ended),
            ProjectorAction::OpenSetup => self.open_dialog(ProjectorDialog::Setup),
            ProjectorAction::AskToClose => self.open_dialog(ProjectorDialog::Closing),
            ProjectorAction::Pick(id) => {
                let row = self.rows(playfield.time()).into_iter().find(|row| row.id == id);
                let Some(row) = row else { return Outcome::none() };
                self.open_dialog(ProjectorDialog::Racer(id))
                    .and(Effect::Fill(ElementId::HostName, row.name))
                    .and(Effect::Select(ElementId::HostName))
            }
            ProjectorAction::Rename(name) if name.trim().is_empty() => toast(refusal::NAME_EMPTY),
            action => {
                let message = self.message_for(action, playfield);
                message
                    .zip(self.connection.as_ref())
                    .map(|(message, line)| line.send(message))
                    .into()
            }
        }
    }

    pub fn close_dialog(&mut self) {
        self.dialog = None;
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
        playfield: &Playfield,
    ) -> Option<ClientMessage> {
        let hosting = self.hosting.as_mut()?;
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
                let now = playfield.now.page;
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
                Command::Aliases(dealt(&list, playfield))
            }
            ProjectorAction::Rename(name) => Command::Rename { id: racer?, name },
            ProjectorAction::Remove => Command::Remove { id: racer? },
            ProjectorAction::Close if self.dialog == Some(ProjectorDialog::Closing) => {
                Command::Close
            }
            action => {
                hosting.format = changed(hosting.format, &action, &mut self.ruleset)?;
                Command::Format(hosting.format)
            }
        };
        if matches!(command, Command::Rename { .. } | Command::Remove { .. } | Command::NewSeries) {
            self.dialog = None;
        }
        Some(ClientMessage::Command(command))
    }

    fn open_dialog(&mut self, dialog: ProjectorDialog) -> Outcome {
        self.dialog = Some(dialog);
        Outcome::none()
    }
}

/// `ruleset` remembers the host's choice while they look at levels.
fn changed(format: Format, action: &ProjectorAction, ruleset: &mut Ruleset) -> Option<Format> {
    let (mut kind, mut seconds, mut level) = (
        RoundKind::of(format),
        USUAL_SECONDS,
        Format::Level(KnownLevel::Journey(LevelId::default())),
    );
    match format {
        Format::Timed { ruleset: chosen, seconds: length } => {
            (*ruleset, seconds) = (chosen, length)
        }
        Format::LastFlying(chosen) => *ruleset = chosen,
        Format::Level(_) | Format::Generated(_) => level = format,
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
        RoundKind::Level => level,
    })
}

/// In a new order each time.
fn dealt(list: &str, playfield: &Playfield) -> Vec<String> {
    let names = list.split(',').map(str::trim).filter(|name| !name.is_empty());
    let mut names: Vec<String> = names.take(MAX_RACERS).map(String::from).collect();
    names.sort_by_cached_key(|_| (playfield.random)());
    names
}
