//! What the title's offer, the daily course, a challenge and practice add to the game's screens.

use super::controls::Controls;
use super::page::Page;
use crate::id;
use std::fmt::Write;
use wingbeat_client::activity::ActivityView;
use wingbeat_client::{Action, View};
use wingbeat_game::practice::SPEEDS_PERCENT;

pub fn listen(controls: Controls) {
    controls.on_click(id::OFFER_RESUME, || Action::ResumeRun);
    controls.on_click(id::OFFER_COUNT, || Action::CountRun);
    controls.on_choice(id::SPEEDS, |place| Action::PracticeSpeed(SPEEDS_PERCENT[place]));
    controls.on_click(id::RETRY_PIPE, || Action::RetryFromPipe);
}

pub fn show(page: &mut Page, View { activity, can_share, .. }: &View) {
    page.visible(id::OFFER, matches!(activity, ActivityView::Title(Some(_))));
    page.visible(id::LEVEL_BEST, matches!(activity, ActivityView::Journey(true)));
    let has_sender = matches!(activity, ActivityView::Challenge(challenge) if challenge.has_sender);
    page.visible(id::SHARE_BACK, *can_share && has_sender);
    page.visible(id::SHARE, *can_share && !has_sender);
    let remix = if let ActivityView::Challenge(challenge) = activity {
        challenge.remix.as_ref()
    } else {
        None
    };
    page.visible(id::REMIX, remix.is_some());
    page.attribute(id::REMIX, "href", &["studio/index.html", remix.map_or("", |it| it)].concat());
    match activity {
        ActivityView::Title(offer) => {
            page.say(id::OFFER_TEXT, offer.as_ref().map(|offer| &offer.text));
            page.say(id::OFFER_COUNT, offer.as_ref().map(|offer| offer.decline.into()).as_ref());
        }
        ActivityView::Daily(daily) => {
            for (id, text) in [
                (id::DAILY_BANNER, &daily.standing),
                (id::DAILY_NOTE, &daily.standing),
                (id::DAILY_BANNER_NEXT, &daily.next),
                (id::DAILY_NOTE_NEXT, &daily.next),
            ] {
                page.say(id, Some(text));
            }
            page.say(id::FLOCK_PLACE, daily.place.as_ref());
            page.visible(id::FLOCK_PLACE, daily.place.is_some());
        }
        ActivityView::Challenge(challenge) => {
            page.say(id::CHALLENGE_BANNER, Some(&challenge.banner));
            page.say(id::CHALLENGE_NOTE, challenge.verdict.as_ref());
            page.say(id::CHALLENGE_DAILY, challenge.daily.as_ref());
        }
        ActivityView::Practice(practice) => {
            page.choose(
                id::SPEEDS,
                SPEEDS_PERCENT.iter().take_while(|&&it| it < practice.speed_percent).count(),
            );
            page.visible(id::RETRY_PIPE, practice.can_retry);
            page.attribute(id::ARC_DOTS, "d", &arc(&practice.arc));
        }
        ActivityView::Solo
        | ActivityView::Journey(_)
        | ActivityView::Watching(_)
        | ActivityView::Room(_) => {}
    }
}

/// A path of no length with a round cap is a dot.
fn arc(points: &[(i32, i32)]) -> String {
    let mut dots = String::new();
    for (x, y) in points {
        let _ = write!(dots, "M{x} {y}h0");
    }
    dots
}
