//! Shows that a slow command is at work. It draws on standard error, only if that is a terminal,
//! and clears itself when it is dropped.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// For work that can't be counted.
pub fn spinner(doing: &'static str) -> ProgressBar {
    let spinner = styled(ProgressBar::new_spinner(), "{spinner} {msg}, {elapsed}", doing);
    spinner.enable_steady_tick(Duration::from_millis(100));
    spinner
}

/// For `count` of these `things`, such as runs.
pub fn bar(count: u64, things: &'static str) -> ProgressBar {
    styled(ProgressBar::new(count), "{wide_bar} {pos}/{len} {msg}, {eta} left", things)
}

fn styled(bar: ProgressBar, template: &str, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("is valid");
    // The fonts of Windows's console lack the usual dots.
    let style = style.tick_chars(r"|/-\ ");
    bar.with_style(style).with_message(message).with_finish(ProgressFinish::AndClear)
}
