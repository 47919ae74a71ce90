//! How `wingbeat serve` starts, or says why it can't, and how it sends the site's files.

mod running_site;

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Command, Stdio};

use async_compression::tokio::bufread::{BrotliDecoder, GzipDecoder};
use running_site::{RunningSite, wingbeat};
use tempfile::TempDir;
use tokio::io::AsyncReadExt;

fn refusal(command: &mut Command) -> String {
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
}

impl RunningSite {
    async fn asset(&mut self, extension: &str) -> String {
        self.assets().await.into_iter().find(|path| path.ends_with(extension)).expect(extension)
    }
}

#[tokio::test]
async fn each_file_has_its_type_and_only_those_named_after_their_content_are_kept() {
    let mut site = RunningSite::start();
    let for_good = "public, max-age=31536000, immutable";
    for (path, kind, caching) in [
        ("?seed=1".into(), "text/html; charset=utf-8", "no-cache"),
        ("index.html".into(), "text/html; charset=utf-8", "no-cache"),
        ("service-worker.js".into(), "text/javascript; charset=utf-8", "no-cache"),
        ("manifest.webmanifest".into(), "application/manifest+json", "no-cache"),
        (site.asset(".js").await, "text/javascript; charset=utf-8", for_good),
        (site.asset(".wasm").await, "application/wasm", for_good),
        (site.asset(".json").await, "application/json", for_good),
    ] {
        let reply = site.get(&path, &[("accept-encoding", "gzip")]).await;
        for (name, value) in [
            ("content-type", kind),
            ("cache-control", caching),
            ("content-encoding", "gzip"),
            ("vary", "accept-encoding"),
            ("x-content-type-options", "nosniff"),
        ] {
            assert_eq!(reply.headers()[name], value, "{path}");
        }
        let etag = reply.headers()["etag"].to_str().unwrap();
        assert_eq!(site.get(&path, &[("if-none-match", etag)]).await.status(), 304);
        assert_eq!(site.get(&path, &[("if-none-match", "\"other\"")]).await.status(), 200);
    }
    assert_eq!(site.get("assets/missing.js", &[]).await.status(), 404);
}

#[tokio::test]
async fn only_a_person_at_an_unknown_address_gets_the_not_found_page() {
    let mut site = RunningSite::start();
    let page = site.get("404.html", &[]).await.into_body();
    let person = [("accept", "text/html,*/*;q=0.8")];
    for path in ["%23r=CODE", ").", "a/b/%3Cb%3E", "/other.test/"] {
        let reply = site.get(path, &person).await;
        assert_eq!((reply.status().as_u16(), reply.body()), (404, &page), "{path}");
        assert!(reply.headers().contains_key("content-security-policy"));
    }
    for (path, headers) in [("assets/a.js", &person[..]), ("api/a", &person), ("a.ico", &[])] {
        let reply = site.get(path, headers).await;
        assert!(reply.status() == 404 && !reply.body().starts_with(b"<"), "{path}");
    }
}

#[test]
fn a_public_address_reaches_the_page_and_a_bad_one_is_named() {
    let home = TempDir::new().unwrap();
    let run = |command: &[&str], address| {
        wingbeat(&home).args(command).args(["--public-address", address]).output().unwrap()
    };
    for command in [&["serve", "--no-open", "--port=0"][..], &["export", "out"]] {
        let message = String::from_utf8(run(command, "example.org").stderr).unwrap();
        assert!(message.contains("--public-address") && message.contains("like https://"));
    }
    assert!(run(&["export", "out"], "https://example.org/bird/").status.success());
    let page = std::fs::read_to_string(home.path().join("out/index.html")).unwrap();
    assert!(page.contains(r#""publicAddress":"https://example.org/bird/""#));
}

#[test]
fn a_site_has_the_studio_unless_it_has_a_theme_and_the_last_flag_overrules_that() {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("theme.toml"), "title = 'Otter'").unwrap();
    for (options, has_studio) in [
        (&[][..], true),
        (&["--theme=."], false),
        (&["--theme=.", "--no-studio", "--studio"], true),
        (&["--studio", "--no-studio"], false),
    ] {
        let output = wingbeat(&home).args(["export", "out"]).args(options).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(home.path().join("out/studio").exists(), has_studio, "{options:?}");
    }
}

#[tokio::test]
async fn each_client_gets_the_same_bytes_in_the_encoding_that_it_prefers() {
    let mut site = RunningSite::start();
    let plain = site.get("", &[]).await.into_body();
    assert!(plain.starts_with(b"<!"));
    for (accepted, expected) in [
        ("gzip, deflate, br, zstd", Some("br")),
        ("gzip, deflate", Some("gzip")),
        ("br;q=0.5, gzip", Some("gzip")),
        ("gzip; q=0, BR", Some("br")),
        ("*", Some("br")),
        ("br;q=0, *", Some("gzip")),
        ("gzip;q=0.5, identity", None),
        ("br;q=0, gzip;q=0", None),
        ("zstd", None),
    ] {
        let reply = site.get("", &[("accept-encoding", accepted)]).await;
        let encoding = reply.headers().get("content-encoding").map(|name| name.to_str().unwrap());
        assert_eq!(encoding, expected, "{accepted}");
        let (mut body, mut decoded) = (&reply.body()[..], Vec::new());
        let read = match encoding {
            Some("br") => BrotliDecoder::new(body).read_to_end(&mut decoded).await,
            Some(_) => GzipDecoder::new(body).read_to_end(&mut decoded).await,
            None => body.read_to_end(&mut decoded).await,
        };
        assert!(read.is_ok() && decoded == plain, "{accepted}");
    }

    let icon = site.asset(".png").await;
    let reply = site.get(&icon, &[("accept-encoding", "br, gzip")]).await;
    assert!(reply.body().starts_with(b"\x89PNG"));
}

#[test]
fn a_port_in_use_is_named_with_a_way_out() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let home = TempDir::new().unwrap();
    let message = refusal(wingbeat(&home).args(["serve", "--no-open", "--port", &port]));
    assert!(message.contains(&format!("port {port} is in use")) && message.contains("--port"));
}

#[test]
fn a_bad_theme_stops_both_commands_before_they_write() {
    let home = TempDir::new().unwrap();
    std::fs::write(home.path().join("theme.toml"), "[volumes]\nflap = 11").unwrap();
    for command in [&["serve", "--no-open", "--port=0"][..], &["export", "out"]] {
        assert_eq!(
            refusal(wingbeat(&home).args(command).args(["--theme", "theme.toml"])),
            "error: theme.toml: volumes.flap: a volume is a number from 0 to 1, not 11\n"
        );
    }
    assert_eq!(std::fs::read_dir(&home).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_command_it_serves_on_loopback_and_opens_the_browser() {
    use std::os::unix::fs::PermissionsExt;
    use std::time::Duration;
    use std::{fs, thread};

    let home = TempDir::new().unwrap();
    let browser = home.path().join("browser");
    fs::write(&browser, "#!/bin/sh\necho \"$1\" > url && mv url opened\n").unwrap();
    fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();

    let mut command = wingbeat(&home);
    let mut server =
        command.arg("--port=0").env("BROWSER", browser).stdout(Stdio::piped()).spawn().unwrap();
    let mut printed = String::new();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut printed).unwrap();
    let opened = (0..600).find_map(|_| {
        thread::sleep(Duration::from_millis(50));
        fs::read_to_string(home.path().join("opened")).ok()
    });
    server.kill().unwrap();
    server.wait().unwrap();

    let opened = opened.expect("no browser was opened");
    let (url, _owners_code) = opened.split_once("api/invitations/").unwrap();
    assert_eq!(printed, format!("Wingbeat is at {url}\n"));
    assert!(url.starts_with("http://127.0.0.1:") && !url.contains(":0/"));
    assert!(home.path().join(".local/share/wingbeat").is_dir());
}

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_shows_the_hosts_key_only_if_no_browser_is_opened() {
    for (no_open, shows_key) in [("1", true), ("0", false)] {
        let home = TempDir::new().unwrap();
        let (mut screen, terminal) = pty_process::blocking::open().unwrap();
        let mut server = pty_process::blocking::Command::new(env!("CARGO_BIN_EXE_wingbeat"))
            .args(["--port=0", "--log=off"])
            .envs([("WINGBEAT_NO_OPEN", no_open), ("BROWSER", "true")])
            .env("WINGBEAT_DATA", home.path())
            .spawn(terminal)
            .unwrap();
        let lines = BufReader::new(&mut screen).lines().map(Result::unwrap);
        let shown: String = lines.take_while(|line| !line.contains("Ctrl-C")).collect();
        server.kill().unwrap();
        server.wait().unwrap();
        assert_eq!(shown.contains("#key="), shows_key, "{shown}");
    }
}

#[test]
fn the_program_and_its_site_have_the_licences_of_what_each_holds() {
    let home = TempDir::new().unwrap();
    let program = String::from_utf8(wingbeat(&home).arg("licences").output().unwrap().stdout);
    let site = |option: &str| {
        assert!(
            wingbeat(&home).args(["export", "site", option]).output().unwrap().status.success()
        );
        std::fs::read_to_string(home.path().join("site/licences.txt")).unwrap()
    };
    let holds =
        |text: String| ["\ntalc ", "\nlightningcss ", "\ntokio "].map(|it| text.contains(it));
    assert_eq!(holds(site("--no-studio")), [true, false, false]);
    assert_eq!(holds(site("--studio")), [true, true, false]);
    assert_eq!(holds(program.unwrap()), [true, true, true]);
}

#[tokio::test]
async fn any_site_may_frame_the_game_and_none_the_hosts_page() {
    let mut site = RunningSite::start();
    for (path, is_barred) in [("", false), ("host/", true), ("host/index.html", true)] {
        let reply = site.get(path, &[]).await;
        let policy = reply.headers()["content-security-policy"].to_str().unwrap();
        assert_eq!(policy.contains("; frame-ancestors 'none'"), is_barred, "{path}");
    }
}
