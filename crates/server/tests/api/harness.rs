use crate::{client::Client, folder::empty_folder, pilot};
use axum::{Router, routing::get};
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;
use tempfile::TempDir;
use tokio::{net::TcpListener, sync::oneshot, task::JoinHandle};
use wingbeat_protocol::Receipt;
use wingbeat_server::{Admin, Clock, Config, Server};
use wingbeat_sim::{Replay, Ruleset::Classic};

pub const HOUR: u64 = 3_600_000;
pub const TODAY: u32 = 20_000;
pub const MIDNIGHT: u64 = (TODAY as u64 + 1) * 24 * HOUR;

const SLOWEST_TIMER: Duration = Duration::from_secs(2);

pub struct Game {
    pub address: SocketAddr,
    time: Arc<AtomicU64>,
    stop: oneshot::Sender<()>,
    serving: JoinHandle<()>,
    pub data: TempDir,
}

impl Game {
    pub async fn start() -> Game {
        Game::with(|_| ()).await
    }

    pub async fn with(configure: impl FnOnce(&mut Config)) -> Game {
        Game::in_folder(empty_folder(), configure).await
    }

    /// It is noon on [`TODAY`].
    pub async fn in_folder(data: TempDir, configure: impl FnOnce(&mut Config)) -> Game {
        let time = Arc::new(AtomicU64::new(MIDNIGHT - 12 * HOUR));
        let mut config = Config::new(data.path());
        config.clock = Clock::manual(time.clone());
        configure(&mut config);
        let server = Server::open(config).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let site = Router::new().route("/", get("the site"));
        let (stop, stopped) = oneshot::channel();
        let serving = tokio::spawn(server.serve(listener, site, stopped));
        Game { address, time, stop, serving, data }
    }

    pub async fn stop(self) -> TempDir {
        drop(self.stop);
        self.serving.await.unwrap();
        self.data
    }

    /// A start is when the server deletes what it has kept for long enough.
    pub async fn restart_at(self, millis: u64) -> Game {
        let clock = Clock::manual(Arc::new(AtomicU64::new(millis)));
        let game = Game::in_folder(self.stop().await, |config| config.clock = clock).await;
        // Writes keep their order, so the deleting is done after this one.
        game.visitor(98).delete().await.unwrap();
        game
    }

    pub fn set_time(&self, millis: u64) {
        self.time.store(millis, Ordering::SeqCst);
    }

    pub fn wait(&self, millis: u64) {
        self.time.fetch_add(millis, Ordering::SeqCst);
    }

    /// Also runs the server's timers, such as its check for silence, which `wait` leaves to real time.
    pub async fn wait_with_timers(&self, millis: u64) {
        self.wait(millis);
        tokio::time::pause();
        tokio::time::advance(SLOWEST_TIMER).await;
        tokio::time::resume();
    }

    pub fn admin(&self) -> Admin {
        Admin::open(self.data.path()).unwrap()
    }

    /// Someone who has opened the link of the host's page.
    pub fn host(&self) -> Client {
        Client::with_key(
            self.address,
            self.admin().host_link().unwrap().split_once("#key=").unwrap().1,
        )
    }

    /// Someone with a secret and no name.
    pub fn visitor(&self, number: usize) -> Client {
        Client::new(self.address, number)
    }

    /// Someone called `P<number>`.
    pub async fn player(&self, number: usize) -> Client {
        let mut client = self.visitor(number);
        client.set_name(&format!("P{number}")).await.unwrap();
        client
    }

    /// Flies a classic course honestly, and submits the run.
    pub async fn play(
        &self,
        client: &mut Client,
        day: Option<u32>,
        pipes: u32,
    ) -> (Replay, Receipt) {
        let ticket = client.ticket(Classic, day).await.unwrap();
        let style = client.secret.as_ref().unwrap().parse::<usize>().unwrap();
        let run = pilot::fly(Classic, ticket.seed, pipes, style * 1000 + pipes as usize);
        self.wait(length(&run));
        let receipt = client.submit(&ticket, &run).await.unwrap();
        (run, receipt)
    }
}

pub fn length(run: &Replay) -> u64 {
    run.level.physics().rules().millis(run.fly().tick())
}
