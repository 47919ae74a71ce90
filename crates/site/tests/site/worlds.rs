//! The art that comes only when it is needed, and a theme's say in it.

use crate::pictures::{own_art, pixels};
use crate::{DISC, assert_refused, built_in, config, json_with, page, text, theme, themed};
use wingbeat_journey::WORLDS;
use wingbeat_site::Site;

fn sheet<'a>(site: &'a Site, name: &str) -> Option<&'a str> {
    Some(text(site, config(site)["sheets"].get(name)?.as_str()?))
}

#[test]
fn each_world_has_art_of_its_own_which_no_first_visit_downloads() {
    let site = built_in();
    let release = json_with(text(site, "service-worker.js"), "id");
    for name in WORLDS.into_iter().chain(["map", "birds"]) {
        let path = config(site)["sheets"][name].as_str().unwrap().replace("./", "").into();
        assert!(release["lateFiles"].as_array().unwrap().contains(&path), "{name}");
        assert!(!release["files"].as_array().unwrap().contains(&path), "{name}");
    }
    for world in WORLDS {
        for part in ["art-pipe", "art-tunnel", "art-ground", "art-far", "night-top"] {
            assert!(sheet(site, world).unwrap().contains(&format!("--{part}:")), "{world} {part}");
        }
    }
    assert!(
        !page(site).contains("--art-berry:")
            && text(site, "assets/styles").contains("--art-berry:")
    );
}

#[test]
fn a_worlds_art_looks_as_it_would_in_a_theme() {
    let (_, rest) = sheet(built_in(), "canyon").unwrap().split_once("--art-far:url(\"").unwrap();
    let file = include_str!("../../../../themes/journey/canyon/art/far.svg");
    assert!(pixels(rest.split('"').next().unwrap()) == pixels(&own_art("far", file)));
}

#[test]
fn what_a_theme_has_changed_stays_in_every_world_and_its_bird_is_the_only_one() {
    let toml = "[art]\nbird = 'a.svg'\npipe = 'a.svg'\n[skies]\nday.top = 'red'";
    let site = themed(theme(toml, &[("a.svg", DISC.as_bytes())]));
    for world in WORLDS.map(|world| sheet(&site, world).unwrap()) {
        assert!(!world.contains("--art-pipe") && !world.contains("--day-"));
        assert!(world.contains("--art-far:") && world.contains("--dusk-top:"));
    }
    assert_eq!((sheet(&site, "birds"), &config(&site)["hasOwnBird"]), (None, &true.into()));
}

#[test]
fn only_a_theme_with_an_edge_has_a_frame() {
    let framed = themed(theme("art.edge = 'a.svg'", &[("a.svg", DISC.as_bytes())]));
    assert_eq!([built_in(), &framed].map(|site| config(site)["hasEdge"].clone()), [false, true]);
}

#[test]
fn a_theme_can_start_players_on_breeze() {
    assert_eq!(config(built_in())["ruleset"], "classic");
    assert_eq!(config(&themed(theme("ruleset = 'Breeze'", &[])))["ruleset"], "breeze");
    assert_refused(&theme("ruleset = 'gale'", &[]), &["ruleset", "breeze"]);
}
