//! The dialog of the leaderboards.

use super::name::{NameForm, NameView};
use crate::context::Context;
use wingbeat_protocol::{Board, Event, EventInView, EventOnShow, Row};
use wingbeat_shell::api::{Failure, Reply, Request};
use wingbeat_shell::effect::{Effect, ElementId, Timer};
use wingbeat_shell::names::in_sentence;
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::text::Text;
use wingbeat_shell::time::until_next_day;
use wingbeat_shell::words::{self, ranks, refusal};
use wingbeat_sim::{LinkKind, Ruleset};

pub struct Ranks {
    ruleset: Ruleset,
    /// That of the daily board on show, if it is one.
    day: Option<u32>,
    /// Those that are on or near, and the player's own.
    events: Vec<Event>,
    /// The number of the one that the Event tab shows.
    chosen_event: Option<u32>,
    shows_event: bool,
    /// Whether the player has picked a board, which news of an event then leaves on show.
    has_chosen: bool,
    /// The player's code on the event's board.
    claim: Option<String>,
    /// After a run, the board opens at the player's row and not at its top.
    is_after_run: bool,
    /// The number of the latest call, so that a slow reply can't replace a later one.
    awaited: u32,
    /// How many rows the board has, and those that have come, by rank.
    board: Option<(u32, Vec<Row>)>,
    pub failure: Option<Failure>,
    pub name_form: Option<NameForm>,
}

/// One of the leaderboards' controls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RanksAction {
    /// Shows a ruleset's board.
    Choose(Ruleset),
    /// Shows today's board, or the all-time one.
    Today(bool),
    /// Shows the event's board.
    Event,
    /// Shows the board of the event with this number.
    ChooseEvent(u32),
    /// Shows the rows after those at the top.
    More,
    /// Watches or races a row, by the number of its run.
    Open(u64, LinkKind),
    /// Opens the name form.
    EditName,
}

/// The leaderboards' dialog.
#[derive(Clone, Debug, PartialEq)]
pub struct RanksView {
    /// The one on show.
    pub ruleset: Ruleset,
    /// Whether the board is today's.
    pub is_today: bool,
    /// Whether there is an event's board to choose.
    pub has_event: bool,
    /// The event, if its board is on show.
    pub event: Option<EventNote>,
    /// By rank.
    pub rows: Vec<RankRow>,
    /// Whether there are rows that have not been fetched.
    pub has_more: bool,
    /// The line under the rows.
    pub status: Text,
    /// The player's own.
    pub name: Option<String>,
    /// What the server knows them by in races, if they have no other name.
    pub raced_as: Option<Text>,
    /// The form over it.
    pub name_form: Option<NameView>,
}

/// What stands over an event's board.
#[derive(Clone, Debug, PartialEq)]
pub struct EventNote {
    /// The event's number.
    pub id: u32,
    /// The number and name of each event, if there are several to choose from.
    pub choices: Vec<(u32, String)>,
    /// The event's name.
    pub name: String,
    /// What can be won, or nothing.
    pub prize: String,
    /// A web address, or nothing.
    pub link: String,
    /// The player's claim code, or how to take part.
    pub line: Text,
}

/// A line of a board.
#[derive(Clone, Debug, PartialEq)]
pub struct RankRow {
    /// As the server gave it.
    pub row: Row,
    /// Whether rows before it are left out.
    pub is_after_gap: bool,
    /// What its button to watch is called.
    pub watch: Text,
    /// What its button to race is called.
    pub race: Text,
}

impl Ranks {
    pub fn open(
        ruleset: Ruleset,
        is_today: bool,
        is_after_run: bool,
        context: &Context,
    ) -> Outcome<Ranks> {
        // The name may have been changed or deleted in another browser.
        let own_name = context.name().map(|it| context.call(Request::OwnName { known: it.into() }));
        let mut ranks = Ranks {
            ruleset,
            day: None,
            events: Vec::new(),
            chosen_event: None,
            shows_event: false,
            has_chosen: false,
            claim: None,
            is_after_run,
            awaited: 0,
            board: None,
            failure: None,
            name_form: None,
        };
        let board = ranks.act(RanksAction::Today(is_today), context);
        ranks.has_chosen = is_today;
        Outcome::leading_to(ranks).and(own_name).and(board).and(context.call(Request::Event(None)))
    }

    pub fn act(&mut self, action: RanksAction, context: &Context) -> Outcome {
        match action {
            RanksAction::Choose(ruleset) => self.ruleset = ruleset,
            RanksAction::Today(is_today) => {
                self.day = is_today.then_some(context.playfield.now.day())
            }
            RanksAction::Event => self.day = None,
            RanksAction::ChooseEvent(id) => self.chosen_event = Some(id),
            RanksAction::More => return self.ask(Some(self.rows_from_top()), context),
            RanksAction::Open(run, kind) => {
                let row = self.rows().iter().find(|row| row.run == run);
                let request = row.map(|row| Request::Run { number: run, kind, is_own: row.you });
                return request.map(|request| self.call(request, context)).into();
            }
            RanksAction::EditName => {
                let mut outcome = Outcome::none();
                self.name_form = outcome.absorb(NameForm::open(context));
                return outcome;
            }
        }
        self.shows_event = matches!(action, RanksAction::Event | RanksAction::ChooseEvent(_));
        (self.board, self.has_chosen) = (None, true);
        self.reload(context)
    }

    /// While an event in this ruleset is on, its board is the one that matters. Of several, it is
    /// one that the player has flown in, or else one that their next run would count for.
    pub fn hear_of_event(&mut self, reply: &Reply, context: &Context) -> Outcome {
        let Ok(EventInView { on_show, now, .. }) = reply.read() else { return Outcome::none() };
        let is_on = |event: &Event| (event.starts..event.ends).contains(&now);
        let likeliest = on_show.iter().min_by_key(|EventOnShow { event, has_row }| {
            (!is_on(event), !has_row, event.plan.kiosks_only, event.plan.ruleset != self.ruleset)
        });
        let Some(EventOnShow { event, .. }) = likeliest else { return Outcome::none() };
        let matters = is_on(event) && event.plan.ruleset == self.ruleset;
        self.chosen_event = self.chosen_event.or(Some(event.id));
        self.events = on_show.into_iter().map(|it| it.event).collect();
        (matters && !self.has_chosen).then(|| self.act(RanksAction::Event, context)).into()
    }

    /// Today's board moves on at midnight.
    pub fn reload(&mut self, context: &Context) -> Outcome {
        let now = context.playfield.now;
        if let Some(day) = &mut self.day {
            self.board.take_if(|_| *day != now.day());
            *day = now.day();
        }
        let midnight = Effect::Wake(Timer::Midnight, until_next_day(now.date) as u32);
        self.ask(None, context).and(self.day.map(|_| midnight))
    }

    pub fn awaits(&self, call: u32) -> bool {
        self.awaited == call
    }

    pub fn receive(&mut self, is_further_page: bool, reply: &Reply) -> Option<Effect> {
        let Board { players, top, near_caller, claim, .. } = match reply.read() {
            Ok(board) => board,
            Err(failure) => {
                self.failure = Some(failure);
                return None;
            }
        };
        self.claim = claim.or(self.claim.take().filter(|_| is_further_page));
        let last = top.last().map_or(0, |row| row.rank);
        let first = top.first().map_or(0, |row| row.rank);
        let (before, after): (Vec<_>, Vec<_>) = match self.board.take().filter(|_| is_further_page)
        {
            Some((_, rows)) => rows
                .into_iter()
                .filter(|row| !(first..=last).contains(&row.rank))
                .partition(|row| row.rank < first),
            None => (Vec::new(), near_caller),
        };
        self.board = Some((players, before.into_iter().chain(top).chain(after).collect()));
        (self.is_after_run && !is_further_page).then_some(Effect::Reveal(ElementId::Ranks))
    }

    pub fn view(&self, is_banned: bool, context: &Context) -> RanksView {
        let before = [0].into_iter().chain(self.rows().iter().map(|row| row.rank));
        let rows = self.rows().iter().zip(before).map(|(row, before)| RankRow {
            row: row.clone(),
            is_after_gap: row.rank > before + 1,
            watch: ranks::WATCH.with("name", in_sentence(&row.name)),
            race: ranks::RACE.with("name", in_sentence(&row.name)),
        });
        let players = self.board.as_ref().map(|(players, _)| *players);
        RanksView {
            ruleset: self.event_on_show().map_or(self.ruleset, |event| event.plan.ruleset),
            has_event: !self.events.is_empty(),
            event: self.event_on_show().map(|Event { id, plan, .. }| EventNote {
                id: *id,
                choices: match &self.events[..] {
                    [_] => Vec::new(),
                    events => events.iter().map(|it| (it.id, it.plan.name.clone())).collect(),
                },
                name: plan.name.clone(),
                prize: plan.prize.clone(),
                link: plan.link.clone(),
                line: match &self.claim {
                    Some(code) => ranks::CLAIM.with("code", code.clone()),
                    None if plan.kiosks_only => ranks::KIOSKS_ONLY.into(),
                    None => ranks::EVENT_RULES.with("rules", words::ruleset(plan.ruleset)),
                },
            }),
            is_today: self.day.is_some(),
            rows: rows.collect(),
            has_more: players.is_some_and(|players| self.rows_from_top() < players),
            status: match (&self.failure, players) {
                (Some(failure), _) => failure.explain(),
                _ if is_banned => refusal::BANNED.into(),
                (None, None) => ranks::WAITING.into(),
                (None, Some(0)) if self.day.is_some() => ranks::EMPTY_TODAY.into(),
                (None, Some(0)) => ranks::EMPTY.into(),
                (None, Some(players)) => ranks::PLAYERS.with("players", players),
            },
            name: context.name().map(String::from),
            raced_as: (context.player.get().racer_name.as_deref())
                .filter(|_| context.name().is_none())
                .map(|name| ranks::RACED_AS.with("name", in_sentence(name))),
            name_form: self.name_form.as_ref().map(|form| form.view(context)),
        }
    }

    fn ask(&mut self, after: Option<u32>, context: &Context) -> Outcome {
        self.failure = None;
        let request = match self.event_on_show() {
            Some(event) => Request::EventBoard { event: event.id, after },
            None => Request::Board { ruleset: self.ruleset, day: self.day, after },
        };
        self.call(request, context)
    }

    fn call(&mut self, request: Request, context: &Context) -> Outcome {
        let call = context.call(request);
        self.awaited = call.number;
        call.into()
    }

    fn event_on_show(&self) -> Option<&Event> {
        self.events.iter().find(|event| self.shows_event && Some(event.id) == self.chosen_event)
    }

    fn rows(&self) -> &[Row] {
        self.board.as_ref().map_or(&[], |(_, rows)| rows)
    }

    /// How many rows have come before the first gap.
    fn rows_from_top(&self) -> u32 {
        self.rows().iter().zip(1..).take_while(|(row, rank)| row.rank == *rank).count() as u32
    }
}
