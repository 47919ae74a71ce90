//! The commands that work on levels: level, solve, verify and difficulty.

mod command_line;

use serde_json::json;
use wingbeat_difficulty::{Pilot, Report};
use wingbeat_journey::LevelId;
use wingbeat_sim::{Effort, Level, Replay, Ruleset, solve_level};

use command_line::{assert_refused, printed, printed_json, wingbeat};

const LEVEL: &str = "par = 9
finish = 1000
course = [
  { pipe = 400, gap = [100, 200] },
  { pipe = 700, gap = [250, 350] },
]
";
const VERDICT: &str = "Valid level of 7.2 s. \
    The autopilot finished with 3 of 3 stars (berries 0 of 0, flaps 9, par 9).\n";

fn with_piece(piece: &str) -> String {
    LEVEL.replace("\n]", &format!("\n{piece}\n]"))
}

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

#[track_caller]
fn assert_misused(command: &str, reason: &str) {
    let output = wingbeat(&words(command), "");
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains(reason), "{message}");
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn the_list_agrees_with_each_levels_file_and_stored_run() {
    let list = printed_json(&["level", "list", "--json"], "");
    let table = printed(&["level", "list"], "");
    assert_eq!((list.as_array().unwrap().len(), table.lines().count()), (30, 31));
    assert_eq!([&list[0]["world"], &list[29]["world"]], ["orchard", "starfall"]);

    for (id, line) in LevelId::all().zip(table.lines().skip(1)) {
        let (name, row) = (id.to_string(), &list[id.index()]);
        let level: Level = printed(&["level", "show", &name], "").parse().unwrap();
        let code = printed(&["solve", "--level", &name], "");
        assert_eq!(code.trim(), id.three_star_run().to_code());
        let run = printed_json(&["verify", "-", "--json"], code);
        assert_eq!(json!([run["level"], run["finished"], run["stars"]]), json!([name, true, 3]));

        let millis = level.physics().rules().millis(run["ticks"].as_u64().unwrap() as u32);
        assert_eq!(
            json!([row["id"], row["revision"], row["seconds"], row["par"], row["berries"]]),
            json!([
                name,
                id.revision(),
                millis as f64 / 1000.0,
                level.par(),
                level.berries().len()
            ])
        );
        assert!(line.starts_with(&name) && line.ends_with(&format!(" {}", row["berries"])));
    }
}

#[test]
fn a_days_level_is_generated_and_its_id_is_taken_wherever_a_levels_is() {
    let file = printed(&words("level generate --seed 12 --difficulty 5"), "");
    assert_eq!(printed(&words("level show daily-12"), ""), file);
    assert!(printed(&words("level check -"), file).starts_with("Valid level of "));
    let run =
        printed_json(&words("verify - --json"), printed(&words("solve --level daily-12"), ""));
    assert_eq!(json!([run["level"], run["stars"]]), json!(["daily-12", 3]));
    assert!(
        printed(&words("difficulty --level daily --error 30 --runs 2"), "").contains("finished")
    );
    assert_misused("level generate --seed 1 --difficulty 8", "1..=7");
    assert_misused("level show daily-0", "from daily-1");
}

#[test]
fn an_unknown_level_is_refused() {
    assert_misused("level show 6-1", "from 1-1 to 5-6");
    for command in ["level check 6-1", "solve --level 6-1", "difficulty --error 9 --level 6-1"] {
        assert_refused(&words(command), "", "no such file, and the Journey's levels run from 1-1");
    }
}

#[test]
fn check_reads_files_as_windows_saves_them() {
    let marked = format!("\u{feff}{}", LEVEL.replace('\n', "\r\n"));
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# caf\xe9\n", LEVEL.as_bytes()].concat();
    for bytes in [LEVEL.as_bytes(), marked.as_bytes(), &utf16, &latin1] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(printed(&["level", "check", file.path().to_str().unwrap()], ""), VERDICT);
    }
}

#[test]
fn a_level_that_is_invalid_or_cannot_be_finished_is_refused() {
    let shut_gate = "{ gate = 769, gap = [300, 300], to = [290, 310], every = 100 }";
    for (input, reason) in [
        (String::new(), "line 1: missing field `par`"),
        (with_piece("{ berry = 500, y = 900 }"), "line 6: y must be from 0 to 448, not 900"),
        (
            format!("{LEVEL}sky = 'nigth'"),
            "line 7: there is no sky \"nigth\": choose from dawn, day",
        ),
        (format!("{LEVEL}scenery = 'Harbor'"), "choose from orchard, harbour, canyon"),
        (" ".repeat(65_537), "the limit is 65536 bytes"),
        (LEVEL.replace("350", "270"), "no further than the pipe at x = 700, after 4.7 s"),
        (
            with_piece(shut_gate),
            "can't be finished: the autopilot got no further than the gate at x = 769",
        ),
    ] {
        assert_refused(&["level", "check", "-"], &input, reason);
        assert_refused(&["solve", "--level", "-"], &input, reason);
    }
}

#[test]
fn a_level_without_a_three_star_run_passes_the_check_but_is_not_solved() {
    for (input, best) in [
        (LEVEL.replace("par = 9", "par = 3"), "2 of 3 stars (berries 0 of 0, flaps 9, par 3)"),
        (with_piece("{ berry = 430, y = 400 }"), "2 of 3 stars (berries 0 of 1, flaps 9, par 9)"),
    ] {
        assert!(printed(&["level", "check", "-"], &input).contains(best));
        let reason = format!("no three-star run: its best has {best}");
        assert_refused(&["solve", "--level", "-"], &input, &reason);
    }
}

#[test]
fn a_solved_file_verifies_without_the_file() {
    let code = printed(&["solve", "--level", "-"], LEVEL);
    assert_eq!(
        printed(&["verify", "-"], code),
        "Valid run on a level outside the Journey: score 2 in 7.2 s (863 ticks), \
         finished with 3 of 3 stars (berries 0 of 0, flaps 9, par 9).\n"
    );
}

#[test]
fn a_link_with_an_unknown_sky_still_verifies() {
    let level: Level = format!("{LEVEL}sky = 'nigth'\nscenery = 'moon'").parse().unwrap();
    let link = format!("#c={}", solve_level(&level, Effort::Bounded).to_code());
    assert_eq!(printed_json(&["verify", &link, "--json"], "")["stars"], 3);
}

#[test]
fn verify_names_the_level_of_a_run_that_crashed() {
    let mut replay = Replay::new(LevelId::default().level(), vec![0]);
    replay.practice = true;
    let sentence = printed(&["verify", &replay.to_code()], "");
    assert!(sentence.starts_with("Valid practice run on level 1-1: score "), "{sentence}");
    assert!(sentence.ends_with(", crashed.\n"), "{sentence}");
}

#[test]
fn difficulty_prints_the_models_report() {
    let pilot = Pilot { error_ms: 42.5, runs: 20, seed: 7 };
    for (course, report) in [
        ("--rules breeze", pilot.on_ruleset(Ruleset::Breeze)),
        ("--rules drift", pilot.on_ruleset(Ruleset::Drift)),
        ("--level 1-1", pilot.on_level(&LevelId::default().level())),
        ("--level -", pilot.on_level(&LEVEL.parse().unwrap())),
    ] {
        let command = format!("difficulty {course} --error 42.5 --runs 20 --seed 7 --json");
        let Report { runs, median, no_pipe, finished, .. } = report;
        assert_eq!(
            printed_json(&words(&command), LEVEL),
            json!({"runs": runs, "median": median, "no_pipe": no_pipe, "finished": finished})
        );
    }
    let wide = "par = 9\nfinish = 700\ncourse = [{ pipe = 400, gap = [50, 400] }]";
    assert_eq!(
        printed(&words("difficulty --level - --error 0 --runs 5"), wide),
        "A model with an error of 0 ms, in 5 runs: \
         median score 1, 0.0% cleared no pipe, 100.0% finished.\n"
    );
}

#[test]
fn options_that_do_not_fit_are_named() {
    for (command, reason) in [
        ("solve --level 1-1 --seed 1", "cannot be used with"),
        ("solve --level 1-1 --rules drift", "cannot be used with"),
        ("solve --seed 1", "--pipes"),
        ("difficulty --error 9", "--rules <R>|--level <ID_OR_FILE>"),
        ("difficulty --rules drift", "--error"),
        ("difficulty --rules drift --level 1-1 --error 9", "cannot be used with"),
        ("difficulty --rules hard --error 9", "\"classic\", \"drift\" and \"breeze\""),
        ("difficulty --rules drift --error -1", "from 0 to 1000"),
        ("difficulty --rules drift --error 1001", "from 0 to 1000"),
        ("difficulty --rules drift --error NaN", "from 0 to 1000"),
        ("difficulty --rules drift --error 9 --runs 0", "1..=10000"),
        ("difficulty --rules drift --error 9 --runs 10001", "1..=10000"),
    ] {
        assert_misused(command, reason);
    }
}
