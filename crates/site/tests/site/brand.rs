//! What version 2 adds to a theme.

use super::*;
use wingbeat_scene::Colour;
use wingbeat_sim::{Effort, Replay};
use wingbeat_site::parse_colour;

fn colour(styles: &str, name: &str) -> Colour {
    parse_colour(&styles.split_once(&format!("--{name}:")).unwrap().1[..7]).unwrap()
}

#[test]
fn version_2_is_read() {
    let (site, plain) = (themed(fixture("theme-v2")), built_in());
    for part in [
        "Fresh &lt;every&gt; morning",
        "Shop &amp; save",
        "bagel.example",
        "#open-daily,[data-level^=daily] #level-map{display:none",
    ] {
        assert!(page(&site).contains(part) && !page(plain).contains(part), "{part}");
    }
    assert!(!page(&site).contains("#open-map,") && !page(plain).contains("--art-logo"));
    assert!(art(&site, "logo").contains("ff7a1a") && art(&site, "pipe").contains("c8155a"));

    let config = config(&site);
    assert_eq!((&config["ruleset"], &config["hasOneRuleset"]), (&"breeze".into(), &true.into()));
    let run = Replay::from_code(config["levels"][0][1].as_str().unwrap()).unwrap();
    assert_eq!((&config["levels"][0][0], run.fly().has_finished()), (&"The Oven".into(), true));
}

#[test]
fn text_can_be_read_whatever_the_colours() {
    for [ink, paper, highlight] in
        [["#2b2447", "#fff6e3", "#1546c8"], ["#111", "#000", "#222"], ["#888", "#777", "#787878"]]
    {
        let toml =
            format!("colours = {{ ink = '{ink}', paper = '{paper}', highlight = '{highlight}' }}");
        let styles = Theme::load(theme(toml, &[]).path()).unwrap().overrides().unwrap().styles;
        assert_eq!(colour(&styles, "highlight"), parse_colour(highlight).unwrap());
        let lightness = |name| colour(&styles, name).contrast(Colour::BLACK);
        assert!(lightness("pale") > lightness("deep"), "lettering is light on any panels");
        for (text, ground) in
            [("ink", "paper"), ("on-highlight", "highlight"), ("glow", "deep"), ("pale", "deep")]
        {
            assert!(
                colour(&styles, text).contrast(colour(&styles, ground)) >= 4.5,
                "{text} in {ink}"
            );
        }
    }
}

#[test]
fn each_mistake_in_a_new_key_is_named() {
    let level = |gap| format!("par = 9\nfinish = 800\ncourse = [{{ pipe = 420, gap = {gap} }}]");
    let (open, shut) = (level("[140, 320]"), level("[200, 210]"));
    let files = [("open.toml", open.as_bytes()), ("shut.toml", shut.as_bytes())];
    for (toml, parts) in [
        ("link.url = 'javascript:alert(1)'", ["link.url", "not a web address"]),
        ("link.url = 'ftp://example.org'", ["link.url", "not a web address"]),
        ("tagline = \"two\\nlines\"", ["tagline", "one line"]),
        ("modes = ['jorney']", ["modes", "jorney"]),
        ("levels = [{ name = 'A', file = 'shut.toml' }]", ["shut.toml", "can't be finished"]),
        ("levels = [{ name = 'A', file = '../open.toml' }]", ["levels", "leaves the theme"]),
        ("levels = [{ file = 'open.toml' }]", ["levels", "a name and a file"]),
        (
            "levels = [{ name = 'A', file = 'open.toml' }, { name = 'B', file = 'open.toml' }]",
            ["\"B\"", "same course"],
        ),
    ] {
        assert_refused(&theme(toml, &files), &parts);
    }
}

const OPEN_LEVEL: &str = "par = 9\nfinish = 800\ncourse = [{ pipe = 420, gap = [140, 320] }]";
const ONE_LEVEL: &str = "levels = [{ name = 'A', file = 'a.toml' }]";

#[test]
fn a_level_with_an_unknown_sky_opens_with_a_warning_that_names_the_skies() {
    let level = format!("sky = 'nigth'\n{OPEN_LEVEL}");
    let theme = Theme::load(theme(ONE_LEVEL, &[("a.toml", level.as_bytes())]).path()).unwrap();
    let warning = theme.warnings().concat();
    assert!(
        warning.contains("\"a.toml\"") && warning.contains("dawn, day, dusk, night"),
        "{warning}"
    );
}

#[test]
fn a_stored_run_spares_the_search_only_if_it_finishes_the_same_level() {
    let folder = theme(ONE_LEVEL, &[("a.toml", OPEN_LEVEL.as_bytes())]);
    let served = || theme_config(&folder)["levels"][0][1].as_str().unwrap().to_owned();
    let (found, file) = (served(), folder.path().join("autopilot-runs.txt"));
    Theme::load(folder.path()).unwrap().store_runs(folder.path());
    assert_eq!(fs::read_to_string(&file).unwrap(), format!("{found}\n"));

    let level: wingbeat_sim::Level = OPEN_LEVEL.parse().unwrap();
    let rhythm =
        |every: u32| Replay::new(level.clone(), (0..20).map(|flap| flap * every).collect());
    let other_way = (40..160).map(rhythm).find(|run| run.fly().has_finished()).unwrap().to_code();
    let elsewhere = wingbeat_sim::solve_level(
        &OPEN_LEVEL.replace("420", "430").parse().unwrap(),
        Effort::Bounded,
    );
    let crash = Replay::new(level.clone(), vec![0]).to_code();
    for (stored, right) in
        [(&*other_way, &other_way), (&crash, &found), (&elsewhere.to_code(), &found), ("?", &found)]
    {
        fs::write(&file, stored).unwrap();
        assert_eq!(served(), *right);
    }
}

#[test]
fn the_studio_adds_nothing_to_what_a_player_downloads() {
    let with = Site::build(&Theme::built_in(), &Program { studio: Some(STUDIO), ..GAME }).unwrap();
    assert!(text(&with, "studio/index.html").contains("assets/workshop-"));
    for path in ["index.html", "service-worker.js"] {
        assert!(
            !["assets/studio-", "assets/workshop-"].iter().any(|it| text(&with, path).contains(it)),
            "{path}"
        );
    }
    assert!(built_in().files().all(|file| !file.path.contains("studio")));
}
