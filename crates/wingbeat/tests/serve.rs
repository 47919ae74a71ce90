//! How `wingbeat serve` starts, or says why it can't. What it serves is tested in `e2e/`.

use std::net::TcpListener;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// The program, for a user whose home is `home`.
fn wingbeat(home: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wingbeat"));
    command.current_dir(home).env("HOME", home.path()).env_remove("XDG_DATA_HOME");
    command
}

fn refusal(command: &mut Command) -> String {
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert_eq!((output.status.code(), &*output.stdout), (Some(1), &b""[..]));
    String::from_utf8(output.stderr).unwrap()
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
    use std::io::{BufRead, BufReader};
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

    let url = opened.expect("no browser was opened");
    assert_eq!(printed, format!("Wingbeat is at {url}"));
    assert!(url.starts_with("http://127.0.0.1:") && !url.contains(":0/"));
    assert!(home.path().join(".local/share/wingbeat").is_dir());
}
