//! The commands that work on runs: simulate, verify, solve and fairness.

mod command_line;

use serde_json::{Value, json};

use command_line::{assert_refused, printed, printed_json};

fn cases(fixture: &str) -> Vec<Value> {
    let cases: Vec<Value> = serde_json::from_str(fixture).unwrap();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn simulate_traces_every_vector() {
    for case in cases(include_str!("../../sim/tests/fixtures/rules.json")) {
        let trace = printed_json(&["simulate"], case["input"].to_string());
        let y = trace["y"].as_array().unwrap();
        let outcome = json!({
            "score": trace["score"],
            "crash_tick": trace["crash_tick"],
            "y_every_4th_tick": y.iter().skip(3).step_by(4).collect::<Vec<_>>(),
        });
        assert_eq!(outcome, case["expect"], "{}", case["name"]);
        let ticks = trace["crash_tick"].as_u64().or(case["input"]["ticks"].as_u64());
        assert_eq!(Some(y.len() as u64), ticks);
    }
}

const RUN: &str = r#"{"rules": "drift", "gap_tops": [150], "flap_ticks": [0], "ticks": 2}"#;
const TRACE: &str = "{\"y\":[198.2,196.4],\"score\":0,\"crash_tick\":null}\n";

#[test]
fn simulate_reads_files_as_windows_saves_them() {
    let marked = format!("\u{feff}{RUN}\r\n");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [RUN.as_bytes(), marked.as_bytes(), &utf16] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(printed(&["simulate", file.path().to_str().unwrap()], ""), TRACE);
        assert_eq!(printed(&["simulate", "-"], bytes), TRACE);
    }
}

#[test]
fn simulate_gives_breeze_its_narrowest_gaps() {
    // Hops of 49.5 pixels, in which the hurtbox stays between y = 144.5 and y = 222.
    let flap_ticks: Vec<_> = (0..450).step_by(92).collect();
    let through = |top: i32| {
        let run =
            json!({"rules": "breeze", "gap_tops": [top], "flap_ticks": flap_ticks, "ticks": 450});
        printed_json(&["simulate"], run.to_string())
    };
    assert_eq!(through(122)["y"][3], 183.75);
    assert_eq!([121, 122].map(|top| through(top)["crash_tick"].is_null()), [false, true]);
}

#[test]
fn simulate_names_what_is_wrong() {
    for (input, reason) in [
        (String::new(), "it is empty"),
        (RUN.replace("drift", "hard"), "expected one of `classic`, `drift`, `breeze`"),
        (RUN.replace("[0]", "[0, -4]"), "flap_ticks[1]"),
        (RUN.replace("150", "150.5"), "gap_tops[0]"),
        (RUN.replace("gap_tops", "gaps"), "missing field `gap_tops`"),
        (RUN.replace(": 2", ": 20000001"), "ticks: the limit is 20000000"),
        (RUN.repeat(2), "trailing characters"),
        ("[".repeat(100_000), "line 1"),
        (" ".repeat(16_000_001), "the limit is 16000000 bytes"),
    ] {
        assert_refused(&["simulate"], &input, reason);
    }
    assert_refused(&["simulate", "no-such-run.json"], "", "can't read \"no-such-run.json\"");
}

#[test]
fn verify_recomputes_the_golden_replays() {
    for golden in cases(include_str!("../../sim/tests/fixtures/golden-replays.json")) {
        let report = printed_json(&["verify", "-", "--json"], golden["code"].as_str().unwrap());
        for key in ["rules", "seed", "score", "ticks", "practice"] {
            assert_eq!(report[key], golden[key], "{key} of {}", golden["name"]);
        }
    }
}

#[test]
fn verify_recomputes_the_golden_replays_of_version_2() {
    for golden in cases(include_str!("../../sim/tests/fixtures/golden-replays-v2.json")) {
        let report = printed_json(&["verify", "-", "--json"], golden["code"].as_str().unwrap());
        for key in ["rules", "seed", "score", "ticks", "practice", "stars"] {
            assert_eq!(report[key], golden[key], "{key} of {}", golden["name"]);
        }
        assert_eq!(report["finished"], golden["stars"] != 0);
        assert_eq!(report.get("level"), Some(&Value::Null));
    }
}

/// Four pipes of classic on seed 42.
const CODE: &str = "WAQEqKIBIIBhAYEBw9ayz0QA9z";

#[test]
fn verify_reads_a_link() {
    let link = format!("<https://example.org/?utm_source=chat#watch={CODE}>.");
    let sentence = "Valid classic run on seed 42: score 4 in 6.0 s (721 ticks).\n";
    assert_eq!(printed(&["verify", &link], ""), sentence);
    let report = concat!(
        r#"{"rules":"classic","seed":42,"seed_string":"42","level":null,"score":4,"#,
        r#""ticks":721,"practice":false,"finished":false,"stars":0,"#,
        r#""flaps":[0,40,168,240,272,296,360,456,520,632]}"#,
        "\n"
    );
    assert_eq!(printed(&["verify", &link, "--json"], ""), report);
    let sentence = "Valid breeze run on seed 42: score 4 in 9.0 s (1078 ticks).\n";
    assert_eq!(printed(&["verify", "#r=WAgACKgAKaFBoYEBwWEhoYLS8Db89z"], ""), sentence);
}

#[test]
fn verify_gives_the_reason_for_a_refusal() {
    assert_refused(&["verify", &CODE[..20], "--json"], "", "cut off");
    assert_refused(&["verify", &CODE.replace('K', "L")], "", "altered");
    assert_refused(&["verify", "https://example.org/"], "", "not a replay code");
    assert_refused(&["verify", "-"], &"W".repeat(300_001), "too large");
    assert_refused(&["verify", "-"], &"W".repeat(1_000_001), "too large");
}

#[test]
fn a_solved_run_verifies_with_the_score_asked_for() {
    for (rules, seed, pipes) in
        [("classic", u64::MAX, 35), ("drift", 7, 5), ("drift", 0, 0), ("breeze", 3, 12)]
    {
        let command = format!("solve --rules {rules} --seed {seed} --pipes {pipes}");
        let code = printed(&command.split(' ').collect::<Vec<_>>(), "");
        let report = printed_json(&["verify", "-", "--json"], code);
        assert_eq!(
            json!([report["rules"], report["seed"], report["seed_string"], report["score"]]),
            json!([rules, seed, seed.to_string(), pipes])
        );
    }
    assert_refused(&["solve", "--seed", "1", "--pipes", "99999"], "", "at most 36704 pipes");
}

#[test]
fn a_sample_of_courses_is_fair() {
    let report = printed(&["fairness", "--seeds", "10", "--pipes", "3"], "");
    let expected = ["classic", "drift", "breeze"].map(|rules| {
        format!(
            "{rules}: 10 of 10 seeds passed, 3 pipes each\n\
             {rules}: 64 of 64 worst-case patterns passed, 3 pipes each\n"
        )
    });
    assert_eq!(report, expected.concat());
}
