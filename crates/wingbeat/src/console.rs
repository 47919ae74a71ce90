//! The window or pipe that the program talks to.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::LevelFilter;

/// Further lines are dropped, until the reader catches up.
const MOST_WAITING_LINES: usize = 10_000;

/// Not for ever, because a scheduled task has a window that nobody sees.
const TIME_TO_READ: Duration = Duration::from_secs(300);

/// Writes text for a person at a terminal, and lines of JSON for whatever else collects them, until
/// the guard is dropped.
pub fn start_log(level: LevelFilter) -> WorkerGuard {
    // A click in a Windows console stops all writing to it, and the game must go on.
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(MOST_WAITING_LINES).finish(io::stderr());
    let log = tracing_subscriber::fmt().with_max_level(level).with_writer(writer);
    if io::stderr().is_terminal() {
        log.with_target(false).init();
    } else {
        log.json().flatten_event(true).init();
    }
    guard
}

/// For a text whose reader, such as `head`, may stop early.
pub fn print_long(text: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// After a double click, Windows would close the window before anyone has read an error.
pub fn wait_if_the_window_would_close() {
    if has_own_window() && io::stdin().is_terminal() {
        eprintln!("Press Enter to close.");
        let (pressed, press) = mpsc::channel();
        thread::spawn(move || pressed.send(io::stdin().read_line(&mut String::new())));
        _ = press.recv_timeout(TIME_TO_READ);
    }
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has no such call")]
fn has_own_window() -> bool {
    let mut process = 0;
    // SAFETY: it writes at most the one id that it is told there is room for.
    unsafe { windows_sys::Win32::System::Console::GetConsoleProcessList(&mut process, 1) == 1 }
}

#[cfg(not(windows))]
fn has_own_window() -> bool {
    false
}
