//! The real server, reached over loopback, on a clock that shows a device's true date.

#[path = "../../../../server/tests/support/client.rs"]
mod client;
#[path = "../../../../server/tests/support/folder.rs"]
pub mod folder;
#[path = "../../../../server/tests/support/pilot.rs"]
mod pilot;

use super::device::TODAY;
use client::Client;
use folder::empty_folder;
use serde::{Serialize, de::DeserializeOwned};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use tempfile::TempDir;
use tokio::{net::TcpListener, runtime::Runtime};
use wingbeat_protocol::{
    Board, Overview, Player, PlayerChange, PlayerLine, Receipt, Submission, Ticket, TicketRequest,
    Tickets,
};
use wingbeat_server::{Admin, Clock, Config};
use wingbeat_shell::api::{Call, Reply, Request};
use wingbeat_sim::{Replay, Ruleset, daily_seed};

const FIRST_SEED: u64 = 1_000_001;

pub struct Server {
    /// Whether the tabs' calls are lost. The test's own still arrive.
    pub is_down: bool,
    /// How far its clock is behind the truth.
    pub clock_lag: u64,
    /// What it tells a browser on its own machine, from its next start.
    pub invitations: Vec<String>,
    /// Each call of a tab that has arrived, with its reply.
    pub answered: Vec<(Request, Reply)>,
    /// It starts with the first request. Fields drop in order, so it stops before `data` goes.
    running: Option<(Client, Runtime)>,
    data: TempDir,
    time: Arc<AtomicU64>,
    /// Its courses are numbered, so that a test flies the same ones every time.
    next_seed: Arc<AtomicU64>,
}

impl Default for Server {
    fn default() -> Server {
        Server {
            is_down: false,
            clock_lag: 0,
            invitations: Vec::new(),
            answered: Vec::new(),
            running: None,
            data: empty_folder(),
            time: Arc::default(),
            next_seed: Arc::new(AtomicU64::new(FIRST_SEED)),
        }
    }
}

/// Running it.
impl Server {
    pub fn answer(&mut self, call: &Call) -> Reply {
        if self.is_down {
            return Reply::Lost;
        }
        let reply = self.send(&call.secret, &call.request);
        self.answered.push((call.request.clone(), reply.clone()));
        reply
    }

    pub fn set_clock(&self, true_date: u64) {
        self.time.store(true_date - self.clock_lag, SeqCst);
    }

    pub fn repeat_courses(&self) {
        self.next_seed.store(FIRST_SEED, SeqCst);
    }

    pub fn restart(&mut self) {
        self.running = None;
    }

    /// Returns the data folder that it had.
    pub fn restart_on(&mut self, data: TempDir) -> TempDir {
        self.restart();
        std::mem::replace(&mut self.data, data)
    }

    fn start(&mut self) -> &mut (Client, Runtime) {
        self.running.get_or_insert_with(|| {
            let (seed, invitations) = (self.next_seed.clone(), self.invitations.clone());
            let mut config = Config::new(self.data.path());
            config.clock = Clock::manual(self.time.clone());
            config.course_seeds = Arc::new(move || seed.fetch_add(1, SeqCst));
            config.invitations = Arc::new(move || invitations.clone());
            // Rate limits run on the real clock, and a test gets through an hour in a moment.
            config.limits.players_per_address = NonZeroU32::new(100_000).unwrap();

            let runtime =
                tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
            let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
            let client = Client::new(listener.local_addr().unwrap(), 0);
            let server = wingbeat_server::Server::open(config).unwrap();
            runtime.spawn(server.serve(listener, Default::default(), std::future::pending::<()>()));
            (client, runtime)
        })
    }

    fn send(&mut self, secret: &str, request: &Request) -> Reply {
        let (method, path, body) = request.to_http();
        let (client, runtime) = self.start();
        client.secret = Some(secret.into());
        let (path, body) = (format!("/{path}"), body.unwrap_or_default().into());
        let response = runtime.block_on(client.send(method, &path, body)).expect("no reply came");
        let body = String::from_utf8(response.body().to_vec()).unwrap();
        if response.status().is_success() { Reply::Success(body) } else { Reply::Error(body) }
    }

    fn ask<T: DeserializeOwned>(&mut self, secret: &str, request: Request) -> T {
        self.send(secret, &request).read().unwrap()
    }
}

/// What other players do and see.
impl Server {
    /// The player `name` has just finished this run of a random course.
    pub fn add(&mut self, name: &str, run: Replay) {
        let next_seed = self.next_seed.swap(run.level.seed().unwrap(), SeqCst);
        self.submit(name, run, None);
        self.next_seed.store(next_seed, SeqCst);
    }

    /// The same on today's classic course. Each name flies in its own way, as copies are refused.
    pub fn add_daily(&mut self, name: &str, pipes: u32) {
        let style =
            name.bytes().fold(0usize, |sum, byte| sum.wrapping_mul(256) | usize::from(byte));
        let run = pilot::fly(Ruleset::Classic, daily_seed(Ruleset::Classic, TODAY), pipes, style);
        self.submit(name, run, Some(TODAY));
    }

    pub fn ticket(&mut self, secret: &str, ruleset: Ruleset, day: Option<u32>) -> Ticket {
        let request = Request::Tickets(TicketRequest { ruleset, day, count: None });
        self.ask::<Tickets>(secret, request).tickets.remove(0)
    }

    pub fn board(&mut self, secret: &str, ruleset: Ruleset, day: Option<u32>) -> Board {
        self.ask(secret, Request::Board { ruleset, day, after: None })
    }

    pub fn scores(&mut self, ruleset: Ruleset, day: Option<u32>) -> Vec<u32> {
        self.board(&secret_of("Onlooker"), ruleset, day).top.iter().map(|row| row.score).collect()
    }

    /// The score of each run that it has taken from a tab, in their order. A repeat counts again.
    pub fn scores_taken(&self) -> Vec<u32> {
        let receipts = self.answered.iter().filter_map(|(_, reply)| reply.read::<Receipt>().ok());
        receipts.map(|receipt| receipt.score).collect()
    }

    fn submit(&mut self, name: &str, run: Replay, day: Option<u32>) {
        let (secret, ruleset) = (secret_of(name), run.level.physics());
        self.ask::<Player>(&secret, Request::SetName(name.into()));
        let length = ruleset.rules().millis(run.fly().tick());
        self.time.fetch_sub(length, SeqCst);
        let ticket = self.ticket(&secret, ruleset, day).token;
        self.time.fetch_add(length, SeqCst);
        let submission = Submission { ticket, replay: run.to_code(), age: None };
        self.ask::<Receipt>(&secret, Request::Submit(submission));
    }
}

/// What its host does and sees.
impl Server {
    pub fn host_key(&mut self) -> String {
        self.start();
        let link = Admin::open(self.data.path()).unwrap().host_link().unwrap();
        link.split_once("#key=").unwrap().1.into()
    }

    /// `route` follows `api/`.
    pub fn as_host<T: DeserializeOwned>(
        &mut self,
        method: &'static str,
        route: &str,
        body: impl Serialize,
    ) -> T {
        let body = serde_json::to_string(&body).ok().filter(|body| body != "null");
        let key = self.host_key();
        self.ask(&key, Request::Other { method, route: route.into(), body })
    }

    pub fn overview(&mut self) -> Overview {
        self.as_host("GET", "host", ())
    }

    pub fn players(&mut self) -> Vec<PlayerLine> {
        self.as_host("GET", "host/players", ())
    }

    pub fn player(&mut self, name: &str) -> PlayerLine {
        self.players().into_iter().find(|player| player.name == name).unwrap()
    }

    pub fn change_player(&mut self, name: &str, change: PlayerChange) {
        let route = format!("host/players/{}", self.player(name).id);
        self.as_host("PATCH", &route, change)
    }
}

fn secret_of(name: &str) -> String {
    format!("{:-<22}", name.replace(' ', "_"))
}
