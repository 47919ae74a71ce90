//! What a host can choose to fly, and what it is called.

use wingbeat_journey::{DailyId, KnownLevel, LevelId};
use wingbeat_protocol::Format;
use wingbeat_shell::text::Text;
use wingbeat_shell::words::{self, daily, host_room};
use wingbeat_sim::DIFFICULTIES;

/// The level of `today`, new ones, and the Journey's. One that was `chosen` on an earlier day stays.
pub fn level_choices(today: u32, chosen: Format) -> Vec<(Format, Text)> {
    let todays = Format::Level(KnownLevel::Daily(DailyId::on(today)));
    let is_earlier = chosen != todays && matches!(chosen, Format::Level(KnownLevel::Daily(_)));
    let others = (is_earlier.then_some(chosen).into_iter())
        .chain(DIFFICULTIES.map(Format::Generated))
        .chain(LevelId::all().map(|id| Format::Level(KnownLevel::Journey(id))));
    let others = others.map(|format| (format, describe(format)));
    [(todays, host_room::TODAYS_LEVEL.into())].into_iter().chain(others).collect()
}

pub fn describe(format: Format) -> Text {
    match format {
        Format::Timed { ruleset, seconds } => host_room::AS_TIMED
            .with("rules", words::ruleset(ruleset))
            .with("seconds", u32::from(seconds)),
        Format::LastFlying(ruleset) => {
            host_room::AS_LAST_FLYING.with("rules", words::ruleset(ruleset))
        }
        Format::Level(KnownLevel::Journey(id)) => {
            Text::Joined(" ", vec![id.to_string().into(), words::level(id).into()])
        }
        Format::Level(KnownLevel::Daily(id)) => daily::NAME.with("number", id.number()),
        Format::Generated(difficulty) => {
            host_room::AS_GENERATED.with("difficulty", u32::from(difficulty))
        }
    }
}

#[test]
fn todays_level_comes_first_and_one_chosen_yesterday_stays() {
    let daily = |day| Format::Level(KnownLevel::Daily(DailyId::on(day)));
    let first_two =
        |chosen| Vec::from_iter(level_choices(21_000, chosen).into_iter().take(2).map(|it| it.0));
    assert_eq!(first_two(daily(21_000)), [daily(21_000), Format::Generated(1)]);
    assert_eq!(first_two(daily(20_999)), [daily(21_000), daily(20_999)]);
}
