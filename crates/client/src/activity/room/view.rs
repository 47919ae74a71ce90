//! Shows a room: its lobby, the count during a race, and the standings.

use super::visit::{Stage, Visit};
use crate::context::Context;
use crate::shared_text::SharedText;
use wingbeat_game::Stance;
use wingbeat_protocol::{MIN_RACERS, Standing};
use wingbeat_scene::GHOST_TINTS;
use wingbeat_shell::effect::{Effect, ElementId};
use wingbeat_shell::links;
use wingbeat_shell::names::{in_sentence, tint_of};
use wingbeat_shell::race::{aim, round_line, winner};
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::time::duration;
use wingbeat_shell::words::race;
use wingbeat_sim::Ruleset;

/// A room's screen.
#[derive(Clone, Debug, PartialEq)]
pub struct RoomView {
    /// The value of `data-stage`: `lobby`, `flying`, `out`, `waiting` or `standings`.
    pub stage: &'static str,
    /// For reading aloud.
    pub code: String,
    /// That of its races.
    pub ruleset: Ruleset,
    /// For inviting others.
    pub link: String,
    /// Whether there are too few for a race.
    pub is_alone: bool,
    /// Whether a host runs it, so that racers have no Start or Rematch.
    pub is_hosted: bool,
    /// Whether the player's bird is back after a crash, and waits for a flap.
    pub is_gliding: bool,
    /// How the race is won, or how to get back into it.
    pub hint: Key,
    /// Whether Start or Rematch would do anything.
    pub can_start: bool,
    /// The line above the list.
    pub status: Text,
    /// How many birds are left, or how much time.
    pub count: Text,
    /// The line under that.
    pub news: Option<Text>,
    /// In the lobby, everyone with a seat.
    pub roster: Vec<RacerRow>,
    /// After a race, its result.
    pub standings: Vec<StandingRow>,
    /// Who won it.
    pub verdict: Option<Text>,
}

/// Someone in a room.
#[derive(Clone, Debug, PartialEq)]
pub struct RacerRow {
    /// As they typed it.
    pub name: String,
    /// Their ghost's colour.
    pub tint: &'static str,
    /// Whether it is the player.
    pub is_you: bool,
    /// Whether their connection is down.
    pub is_away: bool,
}

/// A line of a race's result.
#[derive(Clone, Debug, PartialEq)]
pub struct StandingRow {
    /// Whose.
    pub racer: RacerRow,
    /// From 1.
    pub place: u32,
    /// By the server's simulation: pipes, or in a series points.
    pub score: u32,
    /// How long they flew, or what the round added.
    pub time: Text,
}

impl Visit {
    pub fn invite(&mut self, context: &Context) -> Effect {
        let message = race::MESSAGE.with("title", context.environment.title.clone());
        let link = SharedText::new(ElementId::RoomLink, self.link(context));
        self.invitation.insert(link).share(message, &context.environment)
    }

    pub fn view(&self, context: &Context) -> RoomView {
        let (flying, birds) = self
            .live_race()
            .map_or((0, 0), |live_race| (live_race.flying().count(), live_race.record.birds.len()));
        let roster = self.roster.iter().filter(|_| matches!(self.stage, Stage::Lobby(_)));
        let own = self.own_flight().filter(|_| self.called.is_none());
        let is_gliding = own.is_some_and(|own| own.is_gliding());
        RoomView {
            stage: self.stage_name(),
            code: links::spaced(self.seat.room),
            ruleset: self.hosting.as_ref().map_or(self.seat.ruleset, |it| it.format.ruleset()),
            link: self.link(context),
            is_alone: self.present() < MIN_RACERS && self.hosting.is_none(),
            is_hosted: self.hosting.is_some(),
            is_gliding,
            hint: if is_gliding {
                race::FLY_ON
            } else {
                aim(self.live_race().and_then(|it| it.record.format))
            },
            can_start: self.can_start(),
            status: self.status_line(context),
            count: match own.and_then(|own| own.seconds_left(context.playfield.time())) {
                Some(seconds) => duration(1000 * u64::from(seconds)).into(),
                None => race::COUNT.with("flying", flying as u32).with("birds", birds as u32),
            },
            news: self.news(context),
            roster: roster.map(|racer| self.row(racer.id, &racer.name, !racer.present)).collect(),
            standings: self.standing_rows(),
            verdict: self.verdict(),
        }
    }

    /// What a screen reader says on arriving in the lobby or at the standings.
    pub fn announcement(&self, context: &Context) -> Option<Text> {
        if let Stage::Lobby(_) = self.stage {
            return Some(self.status_line(context));
        }
        let own = self.standings().iter().find(|standing| standing.id == self.seat.you);
        let birds = self.standings().len() as u32;
        let place = own.map(|own| race::SAY_PLACE.with("place", own.place).with("birds", birds));
        Some(Text::Joined(" ", [self.verdict()?].into_iter().chain(place).collect()))
    }

    pub fn stage_name(&self) -> &'static str {
        match self.stage {
            Stage::Lobby(_) => "lobby",
            Stage::Racing { .. } => "flying",
            Stage::Spectating { .. } if self.moment().stance == Stance::Absent => "waiting",
            Stage::Spectating { .. } => "out",
            Stage::Standings { .. } => "standings",
        }
    }

    fn link(&self, context: &Context) -> String {
        context.link_base.clone() + &links::room_fragment(self.seat.room)
    }

    fn status_line(&self, context: &Context) -> Text {
        let handed_out = self.invitation.as_ref().and_then(|invitation| invitation.status);
        let own = self.roster.iter().find(|racer| racer.id == self.seat.you);
        let key = match self.present() {
            _ if let Some(trouble) = self.connection.trouble(context.playfield.now.page) => {
                return trouble;
            }
            _ if self.called.is_some() => race::STARTING,
            _ if let Some(hosting) = &self.hosting => {
                return match own.filter(|_| self.standings().is_empty()) {
                    Some(own) => race::WAITING_FOR_HOST.with("name", in_sentence(&own.name)),
                    None => round_line(hosting, !self.standings().is_empty()),
                };
            }
            ..MIN_RACERS => handed_out.unwrap_or(race::ALONE),
            _ => handed_out.unwrap_or(race::PRESENT),
        };
        key.with("racers", self.present() as u32).with("code", links::spaced(self.seat.room))
    }

    fn news(&self, context: &Context) -> Option<Text> {
        match &self.stage {
            _ if let Some(trouble) = self.connection.trouble(context.playfield.now.page) => {
                Some(trouble)
            }
            Stage::Spectating { .. } if self.moment().stance == Stance::Absent => {
                Some(race::NEXT_IS_YOURS.into())
            }
            Stage::Spectating { live_race, .. } if live_race.is_timed() => {
                Some(race::TIME_UP.into())
            }
            // All that still fly are level, so the camera takes the first.
            Stage::Spectating { live_race, .. } => {
                let leader = live_race.flying().find(|bird| bird.id != self.seat.you)?;
                Some(race::WATCHING.with("name", in_sentence(&leader.name)))
            }
            _ => None,
        }
    }

    fn standings(&self) -> &[Standing] {
        if let Stage::Standings { standings, .. } = &self.stage { standings } else { &[] }
    }

    fn verdict(&self) -> Option<Text> {
        self.standings().first()?;
        winner(self.standings(), self.hosting.as_ref(), Some(self.seat.you))
    }

    fn standing_rows(&self) -> Vec<StandingRow> {
        let Some(hosting) = self.hosting.as_ref().filter(|_| !self.standings().is_empty()) else {
            return self.standings().iter().map(|standing| self.standing_row(standing)).collect();
        };
        let rows = hosting.totals.iter().map(|total| StandingRow {
            racer: self.row(total.id, &total.name, false),
            place: total.place,
            score: total.points,
            time: format!("+{}", total.gained).into(),
        });
        rows.collect()
    }

    fn row(&self, id: u32, name: &str, is_away: bool) -> RacerRow {
        let tint = GHOST_TINTS[usize::from(tint_of(id))];
        RacerRow { name: name.into(), tint, is_you: id == self.seat.you, is_away }
    }

    fn standing_row(&self, Standing { place, id, name, finish }: &Standing) -> StandingRow {
        let hundredths = (self.seat.ruleset.rules().millis(finish.ticks) + 5) / 10;
        let time =
            race::SECONDS.with("seconds", format!("{}.{:02}", hundredths / 100, hundredths % 100));
        StandingRow { racer: self.row(*id, name, false), place: *place, score: finish.score, time }
    }
}
