//! The dialog of the day's level, and the streak on the title.

use super::controls::Controls;
use super::page::{Page, Part, key};
use crate::id::{self, Id};
use wingbeat_client::Action;
use wingbeat_client::dialog::{DailyAction, DailyLevelView};
use wingbeat_journey::DailyId;
use wingbeat_shell::time::DAY;
use wingbeat_shell::words::daily;

const UTC: (&str, &str) = ("timeZone", "UTC");
const SHORT_DATE: &[(&str, &str)] = &[UTC, ("day", "numeric"), ("month", "short")];
const WHOLE_DATE: &[(&str, &str)] =
    &[UTC, ("weekday", "long"), ("day", "numeric"), ("month", "short")];

pub fn listen(controls: Controls) {
    controls.on_click(id::OPEN_DAILY, || Action::OpenDaily);
    for (button, action) in [
        (id::DAILY_FLY, DailyAction::Fly),
        (id::DAILY_BEST, DailyAction::WatchBest),
        (id::DAILY_SHARE, DailyAction::Share),
        (id::DAILY_ENDLESS, DailyAction::FlyEndless),
        (id::CALENDAR_EARLIER, DailyAction::TurnBack(1)),
        (id::CALENDAR_LATER, DailyAction::TurnBack(-1)),
    ] {
        controls.on(&button.element(), "click", Box::new(move || Action::Daily(action)));
    }
    controls.on_row(id::CALENDAR, |number, _| {
        Some(Action::Daily(DailyAction::Choose(number.parse().ok()?)))
    });
}

pub fn show_streak(page: &mut Page, days: u32) {
    page.visible(id::STREAK, days > 0);
    page.text(id::STREAK, &days.to_string());
    page.attribute(id::STREAK, "aria-label", &page.spell(&daily::STREAK.with("days", days)));
}

pub fn show(page: &mut Page, view: &DailyLevelView) -> &'static [Id] {
    let stars = view.stars.into_iter().map(u32::from).sum::<u32>();
    page.attribute(id::DAILY_CARD, "data-world", view.world.0);
    page.attribute(id::DAILY_STARS, "data-earned", &stars.to_string());
    page.attribute(id::DAILY_STARS, "aria-label", &page.spell(&daily::STARS.with("stars", stars)));
    let about = daily::ABOUT.with("date", date(page, view.id, WHOLE_DATE));
    for (id, text) in [
        (id::DAILY_NUMBER, &daily::NUMBER.with("number", view.id.number())),
        (id::DAILY_WORLD, &view.world.1.into()),
        (id::DAILY_ABOUT, &about.with("difficulty", u32::from(view.id.difficulty()))),
        (id::DAILY_STANDING, &view.standing),
        (id::DAILY_ENDLESS, &view.endless),
    ] {
        page.say(id, Some(text));
    }
    page.visible(id::DAILY_RUN, view.has_best);
    for (button, can_turn) in
        [id::CALENDAR_EARLIER, id::CALENDAR_LATER].into_iter().zip(view.can_turn)
    {
        // A disabled button would drop the focus.
        page.put(Some(button), Part::Attribute("aria-disabled"), (!can_turn).then_some("true"));
    }
    if let [(first, _), ..] = view.calendar[..]
        && let [.., (last, _)] = view.calendar[..]
    {
        page.text(
            id::CALENDAR_SPAN,
            &(date(page, first, SHORT_DATE) + " - " + &date(page, last, SHORT_DATE)),
        );
    }
    let days = view.calendar.iter().map(|&(id, stars)| {
        let label = daily::DAY.with("date", date(page, id, WHOLE_DATE)).with("number", id.number());
        vec![
            key(id.number()),
            ("", Part::Attribute("data-earned"), Some(stars.to_string())),
            (
                "",
                Part::Attribute("data-weekday"),
                Some(date(page, id, &[UTC, ("weekday", "narrow")])),
            ),
            ("b", Part::Text, Some(date(page, id, &[UTC, ("day", "numeric")]))),
            (
                "button",
                Part::Attribute("aria-label"),
                Some(page.spell(&label.with("stars", stars))),
            ),
            ("button", Part::Attribute("aria-current"), (id == view.id).then(|| "date".into())),
        ]
    });
    page.rows(id::CALENDAR, id::CALENDAR_DAY, days.collect());
    &[id::DAILY_DIALOG]
}

fn date(page: &Page, id: DailyId, options: &[(&str, &str)]) -> String {
    page.date(u64::from(id.day()) * DAY, options)
}
