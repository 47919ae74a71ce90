//! The dialog that hands out a run as a link and a picture.

use super::daily_lines;
use crate::context::Context;
use crate::recording::{Owner, Recording};
use crate::run_result::RunResult;
use crate::shared_text::SharedText;
use std::rc::Rc;
use wingbeat_game::Medal;
use wingbeat_journey::DailyId;
use wingbeat_scene::Daytime;
use wingbeat_shell::effect::{Card, Effect, ElementId, Headline};
use wingbeat_shell::outcome::{Outcome, toast};
use wingbeat_shell::text::{Key, Text};
use wingbeat_shell::words::{self, link, practice, share};
use wingbeat_sim::{LinkKind, MAX_CODE_LEN};

pub struct ShareDialog {
    link: Rc<str>,
    message: Text,
    lines: Option<Text>,
    card: Card,
    picture: Picture,
    pub shared_text: Option<SharedText>,
    status: Option<Key>,
}

#[derive(Clone)]
enum Picture {
    Painting,
    Painted(Rc<str>),
    Failed,
}

/// One of the share dialog's buttons.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShareAction {
    /// Opens the share sheet with the link.
    Send,
    /// Puts the link on the clipboard.
    Copy,
    /// Shares the picture as a file where that works, and else downloads it.
    Picture,
}

/// The share dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct ShareView {
    /// The run's link.
    pub link: Rc<str>,
    /// What goes with it, which also describes the picture.
    pub message: Text,
    /// For the player's own day, all that is shared: a few lines, and the link.
    pub lines: Option<Text>,
    /// The picture's address, once it is painted.
    pub picture: Option<Rc<str>>,
    /// What the picture's button says, unless the picture could not be painted.
    pub picture_button: Option<Key>,
    /// Whether there is a share sheet.
    pub can_send: bool,
    /// What came of the last button.
    pub status: Option<Key>,
}

impl ShareDialog {
    /// A run that is too long for a link leads only to a message.
    pub fn open(kind: LinkKind, run: &Recording, context: &Context) -> Outcome<ShareDialog> {
        if run.code.len() > MAX_CODE_LEN {
            return Outcome::of(toast(link::TOO_LARGE));
        }
        let Recording { replay, result, .. } = run;
        let is_own = run.owner == Owner::You && !replay.practice;
        let day = DailyId::of(&replay.level).filter(|_| is_own);
        // A friend is to fly the day's level, and not just to watch it.
        let kind = if day.is_some() { LinkKind::Challenge } else { kind };
        let message = match kind {
            _ if replay.practice => share::MESSAGE_PRACTICE,
            LinkKind::Challenge => share::MESSAGE,
            LinkKind::Watch => share::MESSAGE_WATCH,
        };
        let (name, score) = match *result {
            RunResult::Pipes(score) => (words::ruleset(replay.level.physics()).into(), score),
            _ => (context.levels.heading(&replay.level), 0),
        };
        let title = Text::from(context.environment.title.clone());
        let place = match context.levels.id_of(&replay.level) {
            Some(_) => share::LEVEL_OF.with("title", title).with("level", name.clone()),
            None => title,
        };
        let caption = [name].into_iter().chain(replay.practice.then(|| practice::TITLE.into()));
        let card = Card {
            headline: match *result {
                RunResult::Finished { stars, .. } => Headline::Stars(stars),
                _ => Headline::Figure(result.headline()),
            },
            caption: Text::Joined(" / ", caption.collect()),
            medal: Medal::for_score(score).filter(|_| !replay.practice),
            daytime: Daytime::of(&replay.level, score),
            species: context.species(),
        };
        let paint = Effect::PaintCard(card.clone());
        let mut dialog = ShareDialog {
            link: (context.link_base.clone() + &run.fragment(kind)).into(),
            message: message.with("score", *result).with("title", place),
            lines: day.map(|id| daily_lines::lines(id, context)),
            card,
            picture: Picture::Painting,
            shared_text: None,
            status: None,
        };
        let send = dialog.act(ShareAction::Send, context);
        Outcome::leading_to(dialog).and(paint).and(send)
    }

    pub fn act(&mut self, action: ShareAction, context: &Context) -> Option<Effect> {
        let link = self.text_to_share();
        (self.shared_text, self.status) = (None, None);
        Some(match action {
            ShareAction::Send => {
                self.shared_text.insert(link).share(self.message.clone(), &context.environment)
            }
            ShareAction::Copy => self.shared_text.insert(link).copy(),
            ShareAction::Picture if !matches!(self.picture, Picture::Painted(_)) => return None,
            ShareAction::Picture if context.environment.can_share_files => Effect::ShareCard,
            ShareAction::Picture => self.save_picture(),
        })
    }

    pub fn sheet_failed(&mut self) -> Effect {
        match &self.shared_text {
            Some(link) => link.copy(),
            None => self.save_picture(),
        }
    }

    pub fn painted(&mut self, card: &Card, address: Option<String>) {
        if *card == self.card {
            self.picture =
                address.map_or(Picture::Failed, |address| Picture::Painted(address.into()));
        }
    }

    pub fn view(&self, context: &Context) -> ShareView {
        let button =
            if context.environment.can_share_files { share::SEND_PICTURE } else { share::SAVE };
        ShareView {
            link: self.link.clone(),
            message: self.message.clone(),
            lines: self.lines.as_ref().map(|_| self.text_to_share().whole()),
            picture: if let Picture::Painted(address) = &self.picture {
                Some(address.clone())
            } else {
                None
            },
            picture_button: Some(button).filter(|_| !matches!(self.picture, Picture::Failed)),
            can_send: context.environment.can_share,
            status: self
                .shared_text
                .as_ref()
                .and_then(|shared_text| shared_text.status)
                .or(self.status),
        }
    }

    fn text_to_share(&self) -> SharedText {
        let field = if self.lines.is_some() { ElementId::ShareLines } else { ElementId::ShareLink };
        let mut text = SharedText::new(field, String::from(&*self.link));
        text.lines = self.lines.clone();
        text
    }

    /// Some browsers drop a download, and don't let the page know.
    fn save_picture(&mut self) -> Effect {
        self.status = Some(share::SAVE_HELP);
        Effect::SaveCard
    }
}
