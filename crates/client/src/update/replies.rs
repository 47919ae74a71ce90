//! The server's replies. Each may come late, twice, or to a screen that is gone.

use crate::activity::{Activity, Plan};
use crate::client::Client;
use crate::dialog::{Dialog, Ranks};
use crate::online::SenderNews;
use crate::recording::{Owner, Recording};
use wingbeat_game::{EndlessCourse, Phase};
use wingbeat_protocol::{Player, Reason, Run};
use wingbeat_shell::api::{Call, Failure, Reply, Request};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::links;
use wingbeat_shell::outcome::toast;
use wingbeat_shell::words::name;
use wingbeat_sim::{LinkKind, Replay};

impl Client {
    pub(super) fn take_reply(&mut self, call: Call, reply: &Reply) {
        let (Some(online), context) = (&mut self.online, &mut self.context) else { return };
        let ranks = match &mut self.dialog {
            Some(Dialog::Ranks(ranks)) if ranks.awaits(call.number) => Some(ranks),
            _ => None,
        };
        match (call.request, ranks) {
            (Request::Submit(sent), _) => {
                let news = self.pending.absorb(online.receive_receipt(&sent, reply, context));
                if let Some(SenderNews::NameIsGone) = news {
                    context.player.update(|player| player.name = None);
                }
                if news.is_some() {
                    self.catch_up();
                }
                if matches!(reply, Reply::Success(_)) {
                    self.reload_ranks();
                }
            }
            (Request::Event(_), _) => {
                if let Some(Dialog::Ranks(ranks)) = &mut self.dialog {
                    self.pending.push(ranks.hear_of_event(reply, context));
                }
            }
            (Request::Board { after, .. } | Request::EventBoard { after, .. }, Some(ranks)) => {
                self.pending.push(ranks.receive(after.is_some(), reply))
            }
            (Request::Run { kind, is_own, .. }, Some(ranks)) => match reply.read() {
                Ok(run) => self.open_row(kind, run, is_own),
                Err(failure) => ranks.failure = Some(failure),
            },
            (Request::Flock { ruleset, day }, _) => {
                let course = EndlessCourse::daily(ruleset, day);
                if let (Some(flock), Activity::Daily(daily)) =
                    (online.receive_flock(course, reply), &mut self.activity)
                    && daily.attempt.course() == Some(course)
                {
                    daily.meet(flock, context);
                }
            }
            // An import has made this browser someone else since it asked.
            _ if call.secret != context.secret() => self.catch_up(),
            (Request::Tickets(request), _) => {
                let is_first = !online.tickets.has_renewed(request);
                self.pending.push(online.receive_tickets(request, reply, context));
                // A course that waits for its first flap gives way to one that can be ranked.
                if let Activity::Solo(attempt) = &self.activity
                    && let Some(course) = attempt.course()
                    && (request.ruleset, request.day, attempt.flight.phase())
                        == (course.ruleset(), None, Phase::Ready)
                    && matches!(reply, Reply::Success(_))
                    && (is_first || online.tickets.wallet.get().ticket_for(course).is_none())
                {
                    self.fly(Plan::Solo);
                }
            }
            (Request::OwnName { known }, _) => {
                let answer = reply.read::<Player>();
                self.pending.push(online.note_ban(answer.as_ref().err()));
                let name = match answer {
                    Ok(player) => Some(player.name),
                    Err(failure) if failure.reason() == Some(Reason::NameNeeded) => None,
                    Err(_) => return,
                };
                // A change made here in the meantime is newer than the answer.
                if name.as_ref() != Some(&known) && context.name() == Some(&known) {
                    context.player.update(|player| player.name = name);
                    self.reload_ranks();
                }
            }
            (Request::SetName(_), _) => {
                self.rename(reply.read().map(|player: Player| Some(player.name)))
            }
            (Request::DeletePlayer, _) => {
                let answer = reply.read().map(|()| None);
                if answer.is_ok() {
                    online.sender.forget_all();
                    self.pending.push(Effect::announce(name::DELETED));
                }
                self.rename(answer);
            }
            (Request::Board { .. } | Request::EventBoard { .. } | Request::Run { .. }, None)
            | (Request::Other { .. }, _) => {}
        }
    }

    pub(super) fn reload_ranks(&mut self) {
        if let Some(Dialog::Ranks(ranks)) = &mut self.dialog {
            self.pending.push(ranks.reload(&self.context));
        }
    }

    fn open_row(&mut self, kind: LinkKind, run: Run, is_own: bool) {
        let owner = if is_own { Owner::You } else { Owner::Named(run.name) };
        match Replay::from_code(&run.replay) {
            Ok(replay) => self.open_recording(kind, Recording::new(replay, owner)),
            Err(error) => self.pending.push(toast(links::explain_bad_link(error))),
        }
    }

    /// The server has taken a name, or deleted the player's.
    fn rename(&mut self, answer: Result<Option<String>, Failure>) {
        match (answer, &mut self.dialog) {
            (Ok(name), dialog) => {
                if let Some(Dialog::Ranks(ranks)) = dialog {
                    ranks.name_form = None;
                }
                self.context
                    .player
                    .update(|player| (player.name, player.racer_name) = (name, None));
                self.catch_up();
                self.reload_ranks();
            }
            (Err(failure), Some(Dialog::Ranks(Ranks { name_form: Some(form), .. }))) => {
                form.status = Some(failure.explain())
            }
            (Err(failure), _) => self.pending.push(toast(failure.explain())),
        }
    }
}
