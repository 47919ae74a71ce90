//! The HTTP side of a server, which keeps the real one's rules about tickets and names.

use super::device::DAY;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use wingbeat_protocol::{
    Change, Event, FlockRun, Placing, Reason, Row, Screening, Submission, Ticket, TicketRequest,
    VisitorRun,
};
use wingbeat_shell::api::{Call, Reply, Request};
use wingbeat_sim::{Replay, Ruleset, daily_seed};

pub const HOST_KEY: &str = "the-key-of-the-servers-host";

#[derive(Default)]
pub struct Server {
    pub is_down: bool,
    pub bans: bool,
    pub names: BTreeMap<String, String>,
    /// By token: the secret, the seed, the day and when.
    pub issued: BTreeMap<String, (String, u64, Option<u32>, u64)>,
    pub runs: Vec<Ranked>,
    pub tickets_made: u64,
    /// Every run of its ruleset is on its board.
    pub event: Option<Event>,
    /// A further one, on whose board nobody is.
    pub other_event: Option<Event>,
    pub changes: Vec<Change>,
    /// Whether it has lost some of the runs that an event needs.
    pub misses_runs: bool,
    /// What it tells a browser on its own machine.
    pub invitations: Vec<String>,
    /// Each request that came with [`HOST_KEY`], but for the two that only list.
    pub orders: Vec<String>,
}

#[derive(Clone)]
pub struct Ranked {
    pub secret: String,
    pub replay: Replay,
    pub day: Option<u32>,
    pub score: u32,
}

impl Server {
    pub fn answer(&mut self, call: &Call, now: u64) -> Reply {
        if self.is_down {
            return Reply::Lost;
        }
        match self.serve(&call.request, &call.secret, now) {
            Ok(Value::Null) => Reply::Success(String::new()),
            Ok(body) => Reply::Success(body.to_string()),
            Err(reason) => Reply::Error(json!(reason.because("")).to_string()),
        }
    }

    pub fn add(&mut self, name: &str, replay: Replay, day: Option<u32>) {
        self.names.insert(name.into(), name.into());
        self.runs.push(Ranked { secret: name.into(), score: replay.fly().score(), replay, day });
    }

    pub fn scores(&self, ruleset: Ruleset, day: Option<u32>) -> Vec<u32> {
        self.rows(ruleset, day, "").iter().map(|row| row.score).collect()
    }

    fn serve(&mut self, request: &Request, secret: &str, now: u64) -> Result<Value, Reason> {
        let player = |name: Option<&String>| {
            name.map(|name| json!({ "id": 1, "name": name })).ok_or(Reason::NameNeeded)
        };
        Ok(match request {
            Request::Tickets(_) | Request::Submit(_) | Request::OwnName { .. } if self.bans => {
                return Err(Reason::Banned);
            }
            Request::Tickets(request) => self.issue(*request, secret, now)?,
            Request::Submit(submission) => self.accept(submission, secret, secret, now)?,
            Request::OwnName { .. } => player(self.names.get(secret))?,
            Request::SetName(name) if name.is_empty() => return Err(Reason::NameEmpty),
            Request::SetName(name) => {
                player(Some(self.names.entry(secret.into()).insert_entry(name.clone()).get()))?
            }
            Request::DeletePlayer => {
                self.names.remove(secret);
                self.runs.retain(|run| run.secret != secret);
                Value::Null
            }
            Request::Board { ruleset, day, after } => {
                let rows = self.rows(*ruleset, *day, secret);
                let top: Vec<_> = rows.iter().skip(after.unwrap_or(0) as usize).take(10).collect();
                let environment: Vec<_> =
                    rows.iter().skip(10).filter(|row| row.you && after.is_none()).collect();
                let tied = rows.iter().skip(10).filter(|row| row.score == rows[9].score).count();
                json!({ "players": rows.len(), "top": top, "around": environment, "tied_below": tied })
            }
            Request::Event(_) => {
                let has_run = self.runs.iter().any(|run| run.secret == secret);
                let on_show = [(&self.other_event, false), (&self.event, has_run)]
                    .into_iter()
                    .filter(|(event, _)| event.is_some())
                    .map(|(event, has_row)| json!({ "event": event, "has_row": has_row }));
                let on_show = Vec::from_iter(on_show);
                json!({ "now": now, "event": self.event, "is_kiosk": false, "on_show": on_show })
            }
            Request::EventBoard { event, .. }
                if self.other_event.iter().any(|it| it.id == *event) =>
            {
                json!({ "players": 0, "top": [], "around": [] })
            }
            Request::EventBoard { after, .. } => {
                let ruleset = self.event.as_ref().ok_or(Reason::NotFound)?.plan.ruleset;
                let mut board =
                    self.serve(&Request::Board { ruleset, day: None, after: *after }, secret, now)?;
                board["claim"] =
                    json!(self.runs.iter().any(|run| run.secret == secret).then_some("BCD-FGH"));
                board
            }
            Request::Other { method, route, body, .. } => {
                self.serve_host(method, route, body, secret, now)?
            }
            Request::Flock { ruleset, day } => {
                let others =
                    self.rows(*ruleset, Some(*day), secret).into_iter().filter(|row| !row.you);
                let runs = others.map(|Row { rank, name, score, run, .. }| FlockRun {
                    rank,
                    name,
                    score,
                    replay: self.runs[run as usize].replay.to_code(),
                });
                json!({ "players": 0, "runs": runs.collect::<Vec<_>>() })
            }
            Request::Run { number, .. } => {
                let run = &self.runs[*number as usize];
                json!({ "name": self.names[&run.secret], "score": run.score, "replay": run.replay.to_code() })
            }
        })
    }

    fn serve_host(
        &mut self,
        method: &str,
        route: &str,
        body: &Option<String>,
        secret: &str,
        now: u64,
    ) -> Result<Value, Reason> {
        Ok(match route {
            "invitations" => json!({ "addresses": self.invitations }),
            "visitors" => {
                let VisitorRun { visitor, name, run, .. } =
                    serde_json::from_str(body.as_ref().unwrap()).unwrap();
                if name == "rude" {
                    return Err(Reason::NameRude);
                }
                if name.chars().count() > 20 {
                    return Err(Reason::NameTooLong);
                }
                self.names.insert(visitor.clone(), name);
                self.accept(&run, secret, &visitor, now)?
            }
            _ if secret != HOST_KEY => return Err(Reason::BadHostKey),
            "host" => {
                let summary = |it| json!({ "event": it, "players": 0, "kiosks": [{ "id": 7 }] });
                let events = Vec::from_iter(self.event.iter().map(summary));
                json!({ "now": now, "events": events, "screening": Screening::default(), "changes": self.changes })
            }
            _ if route.starts_with("host/players?") => json!([]),
            _ if self.misses_runs && route.ends_with("exact=true") => {
                return Err(Reason::EventRunsMissing);
            }
            _ => {
                self.orders.push(format!("{method} {route}"));
                json!(route.starts_with("host/changes").then(|| json!({ "key": HOST_KEY })))
            }
        })
    }

    fn issue(&mut self, request: TicketRequest, secret: &str, now: u64) -> Result<Value, Reason> {
        let today = (now / DAY) as u32;
        if request.day.is_some_and(|day| day != today && day != today + 1) {
            return Err(Reason::WrongDay);
        }
        let tickets = (0..request.count.unwrap_or(1)).map(|_| {
            self.tickets_made += 1;
            let seed = request
                .day
                .map_or(1_000_000 + self.tickets_made, |day| daily_seed(request.ruleset, day));
            let token = format!("ticket-{}", self.tickets_made);
            self.issued.insert(token.clone(), (secret.into(), seed, request.day, now));
            Ticket { seed, token, expires: now + 7 * DAY }
        });
        Ok(json!({ "now": now, "tickets": tickets.collect::<Vec<_>>() }))
    }

    fn accept(
        &mut self,
        submission: &Submission,
        holder: &str,
        secret: &str,
        now: u64,
    ) -> Result<Value, Reason> {
        let (replay, world) = Replay::verify(&submission.replay).or(Err(Reason::BadReplay))?;
        let (owner, seed, day, issued) =
            self.issued.get(&submission.ticket).ok_or(Reason::CourseNotIssued)?.clone();
        let refusals = [
            (!self.names.contains_key(secret), Reason::NameNeeded),
            (owner != holder, Reason::AnotherPlayersRun),
            (seed != replay.level.seed().unwrap(), Reason::CourseNotIssued),
            (
                (now + 1).saturating_sub(issued)
                    < replay.level.physics().rules().millis(world.tick()),
                Reason::TooFast,
            ),
        ];
        refusals
            .into_iter()
            .try_for_each(|(holds, reason)| if holds { Err(reason) } else { Ok(()) })?;
        let (ruleset, score) = (replay.level.physics(), world.score());
        self.runs.push(Ranked { secret: secret.into(), replay, day, score });
        let placing = |day| {
            let rows = self.rows(ruleset, day, secret);
            let own = rows.iter().find(|row| row.you).unwrap();
            Placing { rank: own.rank, players: rows.len() as u32, best: own.score, this_run: true }
        };
        let events: Vec<_> = self
            .event
            .iter()
            .map(|event| json!({ "event": event.id, "placing": placing(None) }))
            .collect();
        Ok(
            json!({ "events": events, "score": score, "all_time": placing(None), "daily": day.map(|_| placing(day)) }),
        )
    }

    fn rows(&self, ruleset: Ruleset, day: Option<u32>, secret: &str) -> Vec<Row> {
        let on_board = |run: &Ranked| {
            run.replay.level.physics() == ruleset && day.is_none_or(|_| run.day == day)
        };
        let mut runs: Vec<_> = (0..).zip(&self.runs).filter(|(_, run)| on_board(run)).collect();
        runs.sort_by_key(|(_, run)| std::cmp::Reverse(run.score));
        let mut seen = std::collections::BTreeSet::new();
        runs.retain(|(_, run)| seen.insert(&run.secret));
        let rows = runs.into_iter().zip(1..).map(|((number, run), rank)| Row {
            rank,
            name: self.names[&run.secret].clone(),
            score: run.score,
            run: number,
            you: run.secret == secret,
        });
        rows.collect()
    }
}
