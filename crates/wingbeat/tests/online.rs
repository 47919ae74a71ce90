//! The server as a host runs it: a real process, on the real clock, beside `wingbeat admin`.
#![cfg(target_os = "linux")]

#[path = "../../server/tests/support/client.rs"]
mod client;

use std::cell::RefCell;
use std::fs::{self, Permissions};
use std::io::{BufRead, BufReader, Read};
use std::net::SocketAddr;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use client::{Client, Socket, secret};
use futures_util::future::join_all;
use serde_json::{Value, json};
use tempfile::tempdir;
use tokio::net::TcpListener;
use wingbeat_protocol::{Reason, RoomChoice, Ticket};
use wingbeat_server::{Clock, Config};
use wingbeat_sim::Ruleset::{self, Breeze, Classic};
use wingbeat_sim::{Replay, solve};

const WINGBEAT: &str = env!("CARGO_BIN_EXE_wingbeat");

struct Server {
    process: Child,
    address: SocketAddr,
}

impl Server {
    fn start(data: &Path, options: &[&str]) -> Server {
        let mut process = Command::new(WINGBEAT)
            .args(["serve", "--no-open", "--port", "0", "--data"])
            .arg(data)
            .args(options)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let address = line.split('/').nth(2).expect("no address").parse().unwrap();
        Server { process, address }
    }

    /// With players named `P0` and up, who each have a run that is old enough to be submitted.
    async fn with_players(
        data: &Path,
        ruleset: Ruleset,
        count: usize,
    ) -> (Server, Vec<(Client, Ticket, Replay)>) {
        let tickets = tickets_of_a_minute_ago(data, ruleset, count).await;
        let (server, mut players) = (Server::start(data, &[]), Vec::new());
        for (number, ticket) in tickets.into_iter().enumerate() {
            let mut client = Client::new(server.address, number);
            client.set_name(&format!("P{number}")).await.unwrap();
            let run = solve(ruleset, ticket.seed, 1).unwrap();
            players.push((client, ticket, run));
        }
        (server, players)
    }

    fn ask_to_stop(&self) {
        Command::new("sh").args(["-c", &format!("kill {}", self.process.id())]).status().unwrap();
    }

    fn limit_file_size(&self, bytes: u64) {
        let (pid, limits) = (self.process.id() as i32, Some((bytes, rlimit::INFINITY)));
        rlimit::prlimit(pid, rlimit::Resource::FSIZE, limits, None).unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// The program's clock can't be moved, but it honours the tickets of an earlier server on its folder.
async fn tickets_of_a_minute_ago(data: &Path, ruleset: Ruleset, count: usize) -> Vec<Ticket> {
    let then = SystemTime::UNIX_EPOCH.elapsed().unwrap() - Duration::from_secs(60);
    let mut config = Config::new(data);
    config.clock = Clock::manual(Arc::new((then.as_millis() as u64).into()));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let (mut client, mut tickets) = (Client::new(listener.local_addr().unwrap(), 0), Vec::new());
    let fetch = async {
        for number in 0..count {
            client.secret = Some(secret(number));
            tickets.push(client.ticket(ruleset, None).await.unwrap());
        }
    };
    wingbeat_server::Server::open(config).unwrap().serve(listener, Default::default(), fetch).await;
    tickets
}

/// What it prints, or else its error.
fn admin(data: &Path, arguments: &[&str]) -> Result<String, String> {
    let output =
        Command::new(WINGBEAT).arg("admin").args(arguments).arg("--data").arg(data).output();
    let (output, text) = (output.unwrap(), |bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[tokio::test]
async fn every_acknowledged_score_survives_kill_9_under_load() {
    let data = tempdir().unwrap();
    let (server, mut players) = Server::with_players(data.path(), Classic, 400).await;

    let (server, acknowledged) = (RefCell::new(server), RefCell::new(Vec::new()));
    let submit_all = async |players: &mut [(Client, Ticket, Replay)]| {
        for (client, ticket, run) in players {
            if client.submit(ticket, run).await.is_err() {
                return;
            }
            acknowledged.borrow_mut().push(client.secret.clone());
            if acknowledged.borrow().len() == 150 {
                server.borrow_mut().process.kill().unwrap();
            }
        }
    };
    join_all(players.chunks_mut(10).map(submit_all)).await;
    let acknowledged = acknowledged.into_inner();
    assert!((150..400).contains(&acknowledged.len()), "it was not killed under load");

    let server = Server::start(data.path(), &[]);
    let mut client = Client::new(server.address, 0);
    for secret in acknowledged {
        client.secret = secret;
        let board = client.board(None).await;
        assert!(board.top.iter().chain(&board.near_caller).any(|row| row.you));
    }
    // Everyone tries again with their old ticket, whether or not they were heard.
    for (player, ticket, run) in players {
        client.secret = player.secret;
        assert!(client.submit(&ticket, &run).await.unwrap().all_time.this_run);
    }
    assert_eq!(client.board(None).await.players, 400);
}

#[tokio::test]
async fn a_disk_that_stops_taking_writes_gives_errors_and_loses_nothing() {
    let data = tempdir().unwrap();
    let (server, mut players) = Server::with_players(data.path(), Classic, 2).await;
    let (first, ticket, run) = &mut players[0];
    first.submit(ticket, run).await.unwrap();

    let (second, ticket, run) = &mut players[1];
    let log_size = fs::metadata(data.path().join("wingbeat.db-wal")).unwrap().len();
    // Full in the middle of a commit, and then taking no write at all.
    for limit in [log_size + 6000, 0] {
        server.limit_file_size(limit);
        assert_eq!(second.submit(ticket, run).await, Err(Reason::StorageFailed));
        assert_eq!(second.get("/healthz").await, Ok(json!({"writable": false})));
        assert_eq!(second.board(None).await.players, 1);
    }
    Socket::join(server.address, RoomChoice::New(Classic), 0).await.welcome().await;

    server.limit_file_size(rlimit::INFINITY);
    assert_eq!(second.submit(ticket, run).await.unwrap().all_time.rank, 2);
    assert_eq!(second.get("/healthz").await, Ok(json!({"writable": true})));
    drop(server);
    let server = Server::start(data.path(), &[]);
    assert_eq!(Client::new(server.address, 0).board(None).await.players, 2);
}

#[test]
fn a_limit_on_file_size_stops_a_start_or_a_backup_with_a_message() {
    let (new, used) = (tempdir().unwrap(), tempdir().unwrap());
    fs::write(used.path().join("wingbeat.db"), include_bytes!("../../server/tests/fixtures/v1.db"))
        .unwrap();
    let _server = Server::start(used.path(), &[]);
    for (data, command, message) in [
        (&new, &["serve", "--no-open", "--port=0"], "the size of files limited"),
        (&used, &["admin", "backup", "copy.db"], "can't write to copy.db"),
    ] {
        let output = Command::new("sh")
            .args(["-c", r#"ulimit -f 8; exec "$@" --data ."#, "sh", WINGBEAT])
            .args(command)
            .current_dir(data)
            .output()
            .unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(1) && error.contains(message), "{error}");
    }
    assert!(!used.path().join("copy.db").exists());
}

#[test]
fn a_read_only_database_stops_the_start_with_a_message() {
    let data = tempdir().unwrap();
    let (file, program) = (data.path().join("wingbeat.db"), data.path().join("wingbeat"));
    let fixture = include_bytes!("../../server/tests/fixtures/v1.db");
    fs::write(&file, fixture).unwrap();
    fs::set_permissions(&file, Permissions::from_mode(0o444)).unwrap();
    fs::set_permissions(&data, Permissions::from_mode(0o777)).unwrap();

    // Root may write to anything, so it runs a copy of the program as nobody.
    assert!(Command::new("cp").arg(WINGBEAT).arg(&program).status().unwrap().success());
    let mut command = Command::new(program);
    if fs::metadata(&file).unwrap().uid() == 0 {
        command.uid(65534).gid(65534);
    }
    let output = command.args(["--no-open", "--port", "0", "--data"]).arg(data.path()).output();
    let output = output.unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success() && error.contains("wingbeat.db is read-only"), "{error}");
    assert!(fs::read(&file).unwrap() == fixture);
}

#[tokio::test]
async fn the_host_moderates_and_backs_up_while_the_server_runs() {
    let (folder, restored) = (tempdir().unwrap(), tempdir().unwrap());
    let data = folder.path();
    assert!(admin(data, &["list"]).unwrap_err().contains("there is no database"));
    let (_server, mut players) = Server::with_players(data, Classic, 3).await;
    for (client, ticket, run) in &mut players {
        client.submit(ticket, run).await.unwrap();
    }
    let (mut last, ..) = players.pop().unwrap();
    last.set_name("Zoë 100%").await.unwrap();
    let mut own_rank = async || last.board(None).await.top.iter().find(|row| row.you).unwrap().rank;

    let header = "      id  classic    drift   breeze  status  name\n";
    let found = admin(data, &["list", "ZOË"]).unwrap();
    assert_eq!(found, format!("{header}       3        1        -        -  ok      Zoë 100%\n"));
    assert!(admin(data, &["list", "--limit", "2"]).unwrap().contains("P1\nThere are more"));
    let backup = restored.path().join("wingbeat.db");
    let back_up = || admin(data, &["backup", backup.to_str().unwrap()]);
    back_up().unwrap();
    assert!(back_up().unwrap_err().contains("already exists"));

    assert_eq!(admin(data, &["ban", "1"]).unwrap(), "Banned player 1: P0\n");
    assert_eq!(own_rank().await, 2);
    let banned = admin(data, &["list", "--banned"]).unwrap();
    assert_eq!(banned, format!("{header}       1        1        -        -  banned  P0\n"));
    admin(data, &["remove", "2"]).unwrap();
    assert_eq!(own_rank().await, 1);
    admin(data, &["unban", "1"]).unwrap();
    assert_eq!(own_rank().await, 2);
    assert!(admin(data, &["remove", "2"]).unwrap_err().contains("there is no player 2"));
    assert_eq!(admin(data, &["changes"]).unwrap(), "       2  done    removed P1\n");
    assert_eq!(admin(data, &["undo"]).unwrap(), "Undone: removed P1\n");
    assert_eq!(own_rank().await, 3);
    admin(data, &["remove", "2", "--for-good"]).unwrap();
    assert!(admin(data, &["undo"]).unwrap_err().contains("nothing to undo"));

    let server = Server::start(restored.path(), &[]);
    assert_eq!(Client::new(server.address, 0).board(None).await.players, 3);
}

#[test]
fn a_second_server_on_one_folder_is_refused_until_the_first_is_killed() {
    let data = tempdir().unwrap();
    let first = Server::start(data.path(), &[]);
    let mut second = Command::new(WINGBEAT);
    let output =
        second.args(["--no-open", "--port=0", "--data"]).arg(data.path()).output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains("another Wingbeat server is using the data folder"), "{error}");
    assert!(admin(data.path(), &["link"]).unwrap().contains(&first.address.to_string()));
    drop(first);
    Server::start(data.path(), &[]);
}

#[test]
fn an_exported_file_suits_the_systems_spreadsheet_and_a_script_gets_commas() {
    let data = tempdir().unwrap();
    drop(Server::start(data.path(), &[]));
    for (locale, start) in [
        ("de_DE.UTF-8", "rank;"),
        ("de_CH.UTF-8", "rank;"),
        ("es_MX.UTF-8", "rank,"),
        ("C", "rank,"),
    ] {
        let export = |more: &[&str]| {
            let mut command = Command::new(WINGBEAT);
            command.env_clear().env("LANG", locale).current_dir(&data);
            let output = command.args(["admin", "export", "--data=."]).args(more).output();
            String::from_utf8(output.unwrap().stdout).unwrap()
        };
        assert!(export(&[]).contains("rank,name,"));
        export(&["--output", locale]);
        assert!(fs::read_to_string(data.path().join(locale)).unwrap().contains(start), "{locale}");
    }
}

#[tokio::test]
async fn a_breeze_score_is_listed_without_moving_a_column() {
    let data = tempdir().unwrap();
    let (_server, mut players) = Server::with_players(data.path(), Breeze, 1).await;
    let (mut client, ticket, run) = players.remove(0);
    client.submit(&ticket, &run).await.unwrap();
    let list = admin(data.path(), &["list"]).unwrap();
    assert_eq!(list.lines().last(), Some("       1        -        -        1  ok      P0"));
}

#[tokio::test]
async fn a_big_screen_that_was_opened_before_a_restart_learns_the_public_address() {
    let (data, address) = (tempdir().unwrap(), "https://example.org/bird/");
    let server = Server::start(data.path(), &["--public-address", address]);
    let reply = Client::new(server.address, 0).get::<Value>("/api/invitations").await;
    assert_eq!(reply, Ok(json!({ "addresses": [address] })));
}

#[tokio::test]
async fn the_log_is_json_without_secrets_and_sigterm_stops_cleanly() {
    let data = tempdir().unwrap();
    let mut server = Server::start(data.path(), &["--log", "debug", "--trust-proxy", "127.0.0.1"]);
    let mut client = Client::new(server.address, 7);
    client.forwarded_for = Some("192.0.2.9".into());
    assert_eq!(client.set_name("").await, Err(Reason::NameEmpty));
    let mut racer = Socket::join(server.address, RoomChoice::New(Classic), 7).await;
    racer.welcome().await;
    let link = |more: &[&str]| {
        let output = Command::new(WINGBEAT)
            .args(["admin", "link", "--data"])
            .arg(data.path())
            .args(more)
            .output();
        let link = String::from_utf8(output.unwrap().stdout).unwrap();
        link.trim()
            .strip_prefix(&format!("http://{}/host/#key=", server.address))
            .expect(&link)
            .to_owned()
    };
    let keys = [link(&[]), link(&["--new"])];
    for (key, expected) in keys.iter().zip([Err(Reason::BadHostKey), Ok(())]) {
        assert_eq!(
            Client::with_key(server.address, key).get::<Value>("/api/host").await.map(drop),
            expected
        );
    }

    server.ask_to_stop();
    assert_eq!(racer.refusal().await, Reason::ShuttingDown);
    let mut log = String::new();
    server.process.stderr.take().unwrap().read_to_string(&mut log).unwrap();
    assert!(server.process.wait().unwrap().success());

    let mut printed = log.clone();
    server.process.stdout.take().unwrap().read_to_string(&mut printed).unwrap();
    assert!(keys.iter().chain([&secret(7)]).all(|secret| !printed.contains(secret)), "{printed}");
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let request = lines.iter().find(|line| line["route"] == "/api/player").unwrap();
    assert_eq!((&request["address"], &request["status"]), (&json!("192.0.2.9"), &json!(422)));
}

#[tokio::test]
async fn at_a_limit_the_log_names_the_option_once_and_no_address() {
    let data = tempdir().unwrap();
    let mut server = Server::start(data.path(), &["--players-per-address", "1"]);
    let mut racers = Vec::new();
    for number in 0..4 {
        let mut racer = Socket::join(server.address, RoomChoice::New(Classic), number).await;
        match number {
            ..2 => _ = racer.welcome().await,
            _ => assert_eq!(racer.refusal().await, Reason::Busy),
        }
        racers.push(racer);
    }
    drop(racers);
    server.ask_to_stop();
    let log = std::io::read_to_string(server.process.stderr.take().unwrap()).unwrap();
    assert_eq!(log.matches("--players-per-address").count(), 1, "{log}");
    assert!(log.contains("limit of 2 racers") && !log.contains("127.0.0.1"), "{log}");
}

#[tokio::test]
async fn a_log_that_nobody_reads_holds_up_no_request() {
    let data = tempdir().unwrap();
    let server = Server::start(data.path(), &["--log", "debug"]);
    let mut client = Client::new(server.address, 0);
    // Their lines are several times what a pipe holds.
    for _ in 0..2000 {
        let answer = tokio::time::timeout(Duration::from_secs(30), client.set_name("")).await;
        assert_eq!(answer, Ok(Err(Reason::NameEmpty)));
    }
}

/// With every option from the environment. Returns its first line too.
fn started_by_environment(data: &Path) -> (Child, String) {
    let mut command = Command::new(WINGBEAT);
    command.env("WINGBEAT_DATA", data).env("WINGBEAT_NO_OPEN", "1").env("WINGBEAT_LOG", "off");
    let (mut process, mut line) = (command.stdout(Stdio::piped()).spawn().unwrap(), String::new());
    BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    (process, line)
}

#[test]
fn a_taken_default_port_is_passed_over_and_other_starts_at_once_find_the_first() {
    // If this fails, something else has taken it.
    let _taken = std::net::TcpListener::bind("127.0.0.1:4747");
    let data = tempdir().unwrap();
    let mut all = std::thread::scope(|scope| {
        let starts = [(); 6].map(|()| scope.spawn(|| started_by_environment(data.path())));
        starts.map(|start| start.join().unwrap())
    });
    all.sort_by_key(|(_, line)| line.contains("already"));
    let [(process, line), others @ ..] = all;
    let first = Server { process, address: line.split('/').nth(2).unwrap().parse().unwrap() };
    assert!((4748..4847).contains(&first.address.port()), "{line}");
    for (mut other, line) in others {
        assert_eq!(line, format!("Wingbeat is already running at http://{}/\n", first.address));
        assert!(other.wait().unwrap().success());
    }
    let is_taken = |port| std::net::TcpListener::bind(("127.0.0.1", port)).is_err();
    assert!((4747..first.address.port()).all(is_taken), "it left the first free port to another");
}

#[test]
fn every_option_of_serve_can_come_from_the_environment() {
    let help = Command::new(WINGBEAT).args(["serve", "--help"]).output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    let options = help.lines().filter_map(|line| line.trim().strip_prefix("--")?.split(' ').next());
    let names = Vec::from_iter(options.map(|name| name.to_uppercase().replace('-', "_")));
    assert!(names.len() > 12);
    assert!(names.iter().all(|name| help.contains(&format!("WINGBEAT_{name}="))), "{help}");
}

#[tokio::test]
async fn with_a_domain_http_is_sent_on_and_an_authority_out_of_reach_is_named() {
    let data = tempdir().unwrap();
    let nobody = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let plain = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut command = Command::new(WINGBEAT);
    command.args(["--domain=bird.example", "--host=127.0.0.1", "--port=0", "--log=error"]);
    command.arg(format!("--acme-directory=https://{}/", nobody.local_addr().unwrap()));
    command.arg(format!("--http-port={}", plain.port())).arg("--data").arg(data.path());
    let process = command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut server, mut line) = (Server { process, address: plain }, String::new());
    drop(nobody.accept().unwrap());
    BufReader::new(server.process.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("bird.example: the authority can't be reached"), "{line}");

    let mut client = Client::new(plain, 0);
    let reply = client.send("GET", "/host/?a=1", Vec::new()).await.unwrap();
    let location = reply.headers()["location"].to_str().unwrap();
    assert!(location.starts_with("https://bird.example:") && location.ends_with("/host/?a=1"));
    assert_eq!(client.get::<Value>("/healthz").await, Ok(json!({ "writable": true })));
}
