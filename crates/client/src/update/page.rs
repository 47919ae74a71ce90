//! What follows from the screen that an update has led to, beside its view: what is read out, the
//! music, the art to fetch and the address.

use crate::activity::Activity;
use crate::client::Client;
use crate::dialog::{Dialog, Entrance};
use crate::navigation::Place;
use std::mem;
use wingbeat_game::Phase;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::links;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::storage::StorageError;
use wingbeat_shell::text::Text;

impl Client {
    /// Returns all of the update's effects.
    pub(super) fn update_page(
        &mut self,
        is_frame: bool,
        stage_before: Option<&str>,
    ) -> Vec<Effect> {
        let (status, error) = (self.status(), self.take_storage_error());
        self.context.playfield.report(error);
        let is_new_screen = self.context.playfield.announce_screen(&status);
        self.pending.push(self.announcement(is_new_screen, stage_before).map(Effect::announce));
        if is_new_screen && matches!(status.phase, Phase::Title | Phase::Ready | Phase::Over) {
            self.catch_up();
            self.keep_daily_time();
        }
        if !is_frame || is_new_screen {
            self.fetch_art();
        }
        // A frame leads to no other address, and a run's link can be long.
        if !is_frame {
            let (place, options) = (self.place(), &self.context.playfield.options);
            self.pending.push(self.navigation.follow(place, options));
        }
        let outcome = mem::replace(&mut self.pending, Outcome::none());
        let playfield = &mut self.context.playfield;
        let sound = self.speaker.follow(status.phase, self.activity.moment().world, playfield);
        outcome.and(sound).into_effects(playfield, &status)
    }

    /// What to read out in place of the playfield's own line.
    fn announcement(&self, is_new_screen: bool, stage_before: Option<&str>) -> Option<Text> {
        match &self.activity {
            Activity::Challenge(challenge) if is_new_screen => challenge.verdict(),
            Activity::Journey(_) | Activity::Practice(_) if is_new_screen => {
                self.level_view()?.announcement()
            }
            Activity::Room(visit) if stage_before != Some(visit.stage_name()) => {
                visit.announcement(&self.context)
            }
            _ => None,
        }
    }

    fn place(&self) -> Place {
        let levels = &self.context.levels;
        Place {
            level: self.activity.level_in_address(levels),
            is_practice: self.activity.is_level_practice(),
            fragment: match &self.dialog {
                Some(Dialog::Entrance(Entrance { room: Some(room), .. })) => {
                    links::room_fragment(*room)
                }
                _ => self.activity.fragment(levels),
            },
            can_go_back: self.can_go_back(),
        }
    }

    fn take_storage_error(&mut self) -> Option<StorageError> {
        let of_outbox = self.online.as_mut().and_then(|online| online.sender.outbox.take_error());
        let of_records = self.context.history.take_error().or(self.context.player.take_error());
        of_records.or(of_outbox).or(self.paused.take_error())
    }
}
