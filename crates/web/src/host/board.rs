//! A leaderboard on a big screen.

use super::invitation;
use crate::dom::controls::Controls;
use crate::dom::{Page, Part, markup};
use crate::id;
use wingbeat_host::{BoardView, HostAction};

pub fn install(controls: Controls<HostAction>) {
    markup::install(include_str!("../../page/host/board.html"));
    invitation::install(controls, || HostAction::NextAddress, || HostAction::LetNetworkIn);
}

pub fn show(page: &mut Page, view: &BoardView) {
    page.put(None, Part::Attribute("data-screen"), Some("board"));
    page.say(id::LIVE_HEADING, Some(&view.heading));
    let letters = page.spell(&view.heading).chars().count().to_string();
    page.put(Some(id::LIVE_HEADING), Part::Style("--letters"), Some(&letters));
    page.say(id::LIVE_CAPTION, Some(&view.caption));
    page.text(id::LIVE_PRIZE, &view.prize);
    // Wide letters take more bytes, so this is the side of a square that holds the text.
    let side = (view.prize.len().isqrt() + 1).to_string();
    page.put(Some(id::LIVE_PRIZE), Part::Style("--side"), Some(&side));
    page.text(
        id::LIVE_LINK,
        view.link.split_once("://").map_or("", |(_, rest)| rest.trim_end_matches('/')),
    );
    page.attribute(id::LIVE_LINK, "href", &view.link);
    page.say(id::LIVE_CALL, Some(&view.call));
    page.say(id::LIVE_LEADER, view.leader.as_ref());
    page.say(id::LIVE_STATUS, view.status.as_ref());
    page.say(id::LIVE_TIES, view.ties.as_ref());
    let rows = view.rows.iter().map(|row| {
        vec![
            ("", Part::Attribute("data-place"), Some(row.rank.to_string())),
            ("i", Part::Text, Some(row.rank.to_string())),
            ("bdi", Part::Text, Some(row.name.clone())),
            ("bdi", Part::Style("--letters"), Some(row.name.chars().count().to_string())),
            ("b", Part::Text, Some(row.score.to_string())),
        ]
    });
    page.rows(id::LIVE_ROWS, id::LIVE_ROW, rows.collect());
}
