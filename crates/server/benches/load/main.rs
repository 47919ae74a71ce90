//! The figures of docs/SERVER.md: `cargo bench -p wingbeat-server --bench load`. After `--`, add
//! `tls` for HTTPS, or `backups` to back the database up over and over during each measurement.
//!
//! The server is this program run again, so that its memory is its own. It has the real clock and
//! the real checks, and only its limits on one address are lifted.

mod boards;
#[path = "../../tests/support/client.rs"]
mod client;
#[path = "../../tests/support/pilot.rs"]
mod pilot;
mod races;
mod scores;
mod screens;
#[path = "../../tests/support/tls.rs"]
mod tls;

use races::Rooms;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, net::SocketAddr, path::Path, path::PathBuf, sync::mpsc, thread};
use wingbeat_server::{Admin, Config, Server};

const TIME_LIMIT: Duration = Duration::from_secs(360);

static CERTIFICATE: LazyLock<Option<String>> = LazyLock::new(|| {
    let (certificate, connector) = was_given("tls").then(tls::new_certificate)?;
    client::TLS.get_or_init(|| connector);
    Some(certificate)
});

fn main() {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [role, data] if role == "serve" => serve(data.as_ref()),
        // `cargo test --all-targets` runs this too, without the flag.
        _ if was_given("--bench") => measure(),
        _ => {}
    }
}

fn was_given(word: &str) -> bool {
    env::args().any(|argument| argument == word)
}

/// One thread, to leave the rest of a small machine to the server.
#[tokio::main(flavor = "current_thread")]
async fn measure() {
    rlimit::increase_nofile_limit(4096).unwrap();
    // Not the system's temporary folder, which may be in memory, where a sync is free.
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let data = data.path();
    let all = async {
        print_load_average();
        // A run takes over a minute to become acceptable, and the other parts fill that time.
        let runs = scores::prepare(&Process::start(data).await).await;
        boards::measure(&Process::start(data).await, data).await;
        races::measure(&Process::start(data).await, Rooms::Plain).await;
        scores::measure(&Process::start(data).await, runs).await;
        let event_data = tempfile::tempdir_in(data).unwrap();
        let server = Process::start(event_data.path()).await;
        screens::measure(&server, event_data.path(), races::measure(&server, Rooms::Hosted)).await;
        print_load_average();
    };
    tokio::time::timeout(TIME_LIMIT, all).await.expect("the benchmark took too long");
}

#[tokio::main]
async fn serve(data: &Path) {
    let mut config = Config::new(data);
    config.limits.players_per_address = 100_000.try_into().unwrap();
    if let Ok(certificate) = env::var("CERTIFICATE") {
        config.https = Some(tls::store(&certificate, data).await);
    }
    let server = Server::open(config).unwrap();
    let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
    println!("{}", listener.local_addr().unwrap());
    // Its input closes when the benchmark ends, however that happens.
    let orphaned = tokio::task::spawn_blocking(|| std::io::stdin().read(&mut [0]));
    server.serve(listener, axum::Router::new(), orphaned).await;
}

struct Process {
    child: Child,
    address: SocketAddr,
    data: PathBuf,
}

impl Process {
    async fn start(data: &Path) -> Self {
        let mut command = Command::new(env::current_exe().unwrap());
        command.arg("serve").arg(data).stdin(Stdio::piped()).stdout(Stdio::piped());
        command.envs(CERTIFICATE.as_ref().map(|certificate| ("CERTIFICATE", certificate)));
        let mut child = command.spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next();
        let address = line.unwrap().unwrap().parse().unwrap();
        // A stored certificate takes a moment to load.
        while client::Client::new(address, 0).send("GET", "/healthz", Vec::new()).await.is_none() {}
        Process { child, address, data: data.into() }
    }

    /// Awaits `work`. Returns its seconds too, and says how many cores the server kept busy.
    async fn watch<T>(&self, work: impl Future<Output = T>) -> (T, f64, String) {
        let ((measuring, measurement), data) = (mpsc::channel(), self.data.clone());
        let backups =
            was_given("backups").then(|| thread::spawn(move || back_up(&data, &measurement)));
        let (started, before) = (Instant::now(), self.processor_seconds());
        let result = work.await;
        let (seconds, after) = (started.elapsed().as_secs_f64(), self.processor_seconds());
        drop(measuring);
        let backups = backups.map(|it| format!("beside {} backups ", it.join().unwrap()));
        let cores =
            after.zip(before).map_or(f64::NAN, |(after, before)| (after - before) / seconds);
        let usage = format!("{}the server used {cores:.2} cores", backups.unwrap_or_default());
        (result, seconds, usage)
    }

    /// Known on Linux only, which counts user and system time in hundredths.
    fn processor_seconds(&self) -> Option<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id())).ok()?;
        let hundredths = stat.split(' ').skip(13).take(2).map(|field| field.parse::<f64>().ok());
        Some(hundredths.sum::<Option<f64>>()? / 100.0)
    }

    /// Known on Linux only.
    fn peak_megabytes(&self) -> Option<u64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        let line = status.lines().find(|line| line.starts_with("VmHWM:"))?;
        Some(line.split_whitespace().nth(1)?.parse::<u64>().ok()? * 1024 / 1_000_000)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // This closes its input first.
        _ = self.child.wait();
    }
}

/// Makes one after another until the sender is dropped, and returns how many.
fn back_up(data: &Path, measurement: &mpsc::Receiver<()>) -> usize {
    let (admin, file) = (Admin::open(data).unwrap(), data.join("backup.db"));
    let mut count = 0;
    while measurement.try_recv() == Err(mpsc::TryRecvError::Empty) {
        admin.back_up(&file).unwrap();
        fs::remove_file(&file).unwrap();
        count += 1;
    }
    count
}

fn print_load_average() {
    if let Ok(load) = fs::read_to_string("/proc/loadavg") {
        println!("load average: {}", load.split(' ').next().unwrap_or_default());
    }
}

fn percentiles(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    let millis = |percent: usize| times[(times.len() - 1) * percent / 100].as_secs_f64() * 1000.0;
    format!("p50 {:.2} ms, p99 {:.2} ms, most {:.2} ms", millis(50), millis(99), millis(100))
}
