//! The few lines that tell a chat how the day's level went.

use crate::context::Context;
use wingbeat_journey::{DailyId, KnownLevel};
use wingbeat_shell::text::Text;
use wingbeat_shell::words::daily;

/// For each quarter of the level, and for the finish. They differ in shape, and have short names
/// for a screen reader to say.
const MARKS: [&str; 5] = ["🥚", "🐣", "🐥", "🐦", "🏁"];
/// Of the latest tries.
const MOST_MARKS: usize = 10;

/// The words come first and say all of it, so nobody has to make sense of the emoji.
pub fn lines(id: DailyId, context: &Context) -> Text {
    let record = context.record(KnownLevel::Daily(id));
    let (stars, tries) = (record.star_count(), &record.tries);
    let name = daily::SHARED_NAME.with("title", context.environment.title.clone());
    let result = match record.is_finished() {
        true => daily::SHARED_FINISH.with("stars", stars),
        false => daily::SHARED_CRASH.with("percent", u32::from(record.furthest)),
    };
    let mut row = String::from(if tries.len() > MOST_MARKS { "…" } else { "" });
    for &percent in &tries[tries.len().saturating_sub(MOST_MARKS)..] {
        row += MARKS[usize::from(percent.min(100) / 25)];
    }
    (0..stars).for_each(|_| row += "⭐");
    let lines = vec![
        name.with("number", id.number()),
        result.with("tries", tries.len() as u32),
        row.into(),
    ];
    Text::Joined("\n", lines)
}
