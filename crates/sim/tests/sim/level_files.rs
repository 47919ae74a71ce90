use crate::{EVERY_MECHANIC, seeded_cases};
use proptest::{prelude::*, sample};
use wingbeat_sim::{Level, MAX_LEVEL_FILE_LEN, PIXEL, PipeKind, Replay, Ruleset, TypingSlip};

const HEAD: &str = "par = 20\nfinish = 30000\ncourse = [\n";

/// A file whose pieces begin on line 4.
fn file(pieces: &str) -> String {
    format!("{HEAD}{pieces}\n]\n")
}

#[track_caller]
fn assert_refused(text: &str, line: usize, cause: &str) {
    let error = text.parse::<Level>().unwrap_err();
    assert!(error.line == line && error.cause.contains(cause), "{error}\nin {text:.300}");
}

#[test]
fn version_1_is_read() {
    use PipeKind::{Gate, Mover, Pipe, Tunnel};
    let level: Level = EVERY_MECHANIC.parse().unwrap();
    assert_eq!((level.physics(), level.seed()), (Ruleset::Breeze, None));
    assert_eq!((level.scenery(), level.sky()), ("orchard", "dawn"));
    assert_eq!((level.par(), level.finish()), (Some(60), Some(3600 * PIXEL)));
    assert_eq!((level.berries().len(), level.zones().len()), (3, 6));
    let kinds: Vec<_> = (0..).map_while(|index| Some(level.pipe(index, 0)?.kind)).collect();
    assert_eq!(kinds, [Pipe, Mover, Gate, Tunnel, Tunnel, Pipe, Pipe]);
}

#[test]
fn only_par_finish_and_course_are_needed() {
    let level: Level = file("").parse().unwrap();
    assert_eq!((level.physics(), level.scenery(), level.sky()), (Ruleset::Breeze, "", ""));
}

#[test]
fn a_file_means_the_same_however_it_is_saved_or_laid_out() {
    let (head, course) = EVERY_MECHANIC.split_once("course = [\n").unwrap();
    let pieces = || course.lines().filter(|line| line.contains('{'));
    let as_table = |piece: &str| {
        let keys = piece
            .trim_matches([' ', '{', '}', ','])
            .split(", ")
            .map(|part| if part.contains('=') { format!("\n{part}") } else { format!(", {part}") });
        format!("\n[[course]]{}", keys.collect::<String>())
    };
    for text in [
        format!("\u{feff}{EVERY_MECHANIC}"),
        EVERY_MECHANIC.replace('\n', "\r\n"),
        EVERY_MECHANIC.replace(' ', "\t"),
        format!("{head}course = [{}]", pieces().rev().collect::<String>()),
        format!("{head}{}", pieces().map(as_table).collect::<String>()),
    ] {
        assert_eq!(text.parse::<Level>(), EVERY_MECHANIC.parse(), "{text}");
    }
}

#[test]
fn lines_are_counted_in_a_file_from_windows() {
    let text = format!("\u{feff}{}", file("{ berry = 400, y = 999 }").replace('\n', "\r\n"));
    assert_refused(&text, 4, "y must be");
    assert_refused("par = 1\nfinish = 900\n\n[[course]]\nberry = 400\ny = 999", 4, "y must be");
}

#[test]
fn a_bad_key_gives_its_line_and_cause() {
    for (key, cause) in [
        ("version = 2\nwind = 3", "reads version 1 of the format: update it"),
        ("version = '1'", "version must be the number 1"),
        ("physics = 'hard'", "`classic`, `drift`, `breeze`"),
        ("sky = 'Dawn'", "sky must be at most 16 small letters"),
        ("scenery = 'abcdefghijklmnopq'", "scenery must be at most 16"),
        ("name = 'mine'", "unknown field `name`"),
        ("par = 3", "duplicate key"),
        ("sky = dawn", "quoted"),
    ] {
        assert_refused(&format!("{}{key}", file("")), 6, cause);
    }
    assert_refused("", 1, "missing field `par`");
    assert_refused("par = 1\nfinish = 900", 1, "missing field `course`");
    assert_refused("par = 1\nfinish = 900.5\ncourse = []", 2, "from 400 to 30000, not 900.5");
    assert_refused("par = 1\nfinish = 900\ncourse = 4", 3, "expected a list");
}

#[test]
fn a_bad_piece_gives_its_line_and_cause() {
    for (piece, cause) in [
        ("400", "expected a piece in { }"),
        ("{ pype = 900, gap = [1, 2] }", "needs one of the keys pipe, gate"),
        ("{ pipe = 900 }", "needs \"gap\""),
        ("{ pipe = 900, gap = [1, 2], y = 3 }", "\"y\" doesn't belong"),
        ("{ pipe = 900, gap = [1, 2], phase = 3 }", "\"phase\" doesn't belong"),
        ("{ pipe = 900, gap = [1, 2], to = [1, 2] }", "needs \"every\""),
        ("{ pipe = 900, gap = [1, 2, 3] }", "gap is two numbers"),
        ("{ pipe = 900, gap = 100 }", "gap is two numbers"),
        ("{ pipe = 900, gap = [300, 100] }", "[top, bottom]"),
        ("{ pipe = 900, gap = [1, 2], to = [2, 1], every = 99 }", "[top, bottom]"),
        ("{ pipe = -900, gap = [1, 2] }", "pipe must be from 300 to 30000, not -900"),
        ("{ pipe = 468, gap = [1, 2] }", "overlaps the pipe, gate or tunnel before it"),
        ("{ gate = 900, gap = [1, 2] }", "a gate needs \"to\" and \"every\""),
        ("{ tunnel = 900, gap = [1, 2] }", "needs \"length\""),
        ("{ slow = 499, length = 50, percent = 20 }", "overlaps the stretch of other speed"),
        ("{ fast = 900, length = 50, percent = 300 }", "percent must be from 10 to 100, not 300"),
        ("{ slow = 900, length = 50, percent = 0.6 }", "a whole number from 10 to 60, not 0.6"),
        ("{ slow = 900, length = 50, percent = '60%' }", "from 10 to 60, not the text \"60%\""),
        ("{ tunnel = 900, length = 70000, gap = [1, 2] }", "from 40 to 2000, not 70000"),
        ("{ pipe = 900, gap = [-5, 2] }", "a gap's top must be from 0 to 448, not -5"),
        ("{ berry = 500, y = 9 }, { berry = 30001, y = 9 }", "from 300 to 30000, not 30001"),
    ] {
        let sound = "{ pipe = 400, gap = [1, 2] }, { fast = 400, length = 100, percent = 20 },";
        assert_refused(&file(&format!("{sound}\n{piece}")), 5, cause);
    }
}

#[test]
fn a_typing_slip_is_named_on_its_own_line() {
    for (line, cause) in [
        ("sky = “night”", "straight quotes"),
        ("sky = \"night”", "straight quotes"),
        ("sky = ‘night’", "straight quotes"),
        ("sky\u{a0}= 'night'", "special space (U+00A0)"),
        ("\u{3000}sky = 'night'", "special space (U+3000)"),
        ("sky\u{200b} = 'night'", "invisible character (U+200B)"),
        ("sky ＝ 'night'", "full-width"),
        ("sky = 夜", "between straight quotes"),
        ("sky = \u{fffd}night\u{fffd}", "not UTF-8"),
        ("s\0k\0y\0", "not UTF-8"),
        ("sky = #102030", "a colour goes between double quotes"),
        ("sky = \"art\\sky.png\"", "backslash"),
        ("sky: 'night'", "key = value"),
        ("sky = 'night';", "no \";\""),
        ("```", "delete the ``` lines"),
        ("// night", "a comment starts with #"),
        ("version = 1\rsky = 'night'", "lone CR"),
    ] {
        assert_refused(&format!("{}{line}", file("")), 6, cause);
    }
    for (piece, cause) in [
        ("{ slow = 900, length = 50, percent = 60% },", "without \"%\""),
        ("{ slow = 900, length = 50, percent = 60 % },", "without \"%\""),
        ("{ berry = 900px, y = 9 },", "without \"px\""),
        ("{ berry = 1,200, y = 9 },", "a number has no comma"),
        ("{ berry = 1 200, y = 9 },", "a number has no spaces"),
        ("{ berry = ９００, y = 9 },", "full-width"),
        ("{ berry = 900, y = −9 },", "plain hyphen"),
        ("{ pipe = 900, gap = [1 2] },", "a comma between the numbers"),
        ("{ pipe = 900, gap = (1, 2) },", "a list goes in [ ]"),
        ("{ berry = 900, y = 9 } # one\n{ berry = 950, y = 9 }", "a comma after }"),
        ("\u{a0}\u{a0}{ berry = 900, y = 9 },", "special space"),
    ] {
        assert_refused(&file(&format!("# “60%”;\u{a0}1,200\n{piece}")), 5, cause);
    }
}

#[test]
fn sound_toml_has_no_typing_slip() {
    let theme = "a = \"“60%” \\n\"\nb = 'C:\\art'\r\nc = [1,200, 0.5] # it’s; fine\nd = 07:32:00";
    for text in [EVERY_MECHANIC, theme] {
        assert_eq!(TypingSlip::find(text), None);
    }
}

#[test]
fn each_limit_allows_its_ends_and_nothing_past_them() {
    let piece = |piece: &str| (file(piece), 4);
    let zone = |key: &str| piece(&format!("{{ {key} = 400, length = 50, percent = N }}"));
    for ((text, line), least, most) in [
        (("par = N\nfinish = 900\ncourse = []".into(), 1), 1, 2000),
        (("par = 9\nfinish = N\ncourse = []".into(), 2), 400, 30_000),
        (piece("{ pipe = N, gap = [1, 2] }"), 300, 30_000 - 69),
        (piece("{ pipe = 400, gap = [0, N] }"), 0, 448),
        ((file("{ pipe = 400, gap = [0, N] }") + "physics = 'drift'", 4), 0, 424),
        (piece("{ gate = 400, gap = [1, 2], to = [0, N], every = 99 }"), 0, 448),
        (piece("{ gate = 400, gap = [1, 2], to = [1, 1], every = N }"), 60, 2000),
        (piece("{ gate = 400, gap = [1, 2], to = [1, 1], every = 99, phase = N }"), 0, 99),
        (piece("{ tunnel = 400, gap = [1, 2], length = N }"), 40, 2000),
        (piece("{ berry = N, y = 9 }"), 300, 30_000),
        (piece("{ berry = 400, y = N }"), 0, 448),
        (piece("{ fast = N, length = 50, percent = 20 }"), 300, 30_000 - 50),
        (piece("{ fast = 400, length = N, percent = 20 }"), 40, 30_000 - 400),
        (zone("updraught"), 10, 150),
        (zone("downdraught"), 10, 150),
        (zone("fast"), 10, 100),
        (zone("slow"), 10, 60),
        (zone("light"), 10, 70),
        (zone("heavy"), 10, 100),
    ] {
        let read = |value: i32| text.replace('N', &value.to_string()).parse::<Level>();
        assert!(read(least).is_ok() && read(most).is_ok(), "{text}");
        for value in [least - 1, most + 1] {
            let error = read(value).unwrap_err();
            let is_named = [value.to_string().as_str(), "past the finish line"]
                .iter()
                .any(|cause| error.cause.contains(cause));
            assert!(error.line == line && is_named, "{error}\nin {text}");
        }
    }
}

#[test]
fn the_piece_that_is_one_too_many_is_named() {
    for (piece, most, name) in [
        ("{ pipe = N, gap = [1, 2] },\n", 200, "pipes, gates and tunnels"),
        ("{ berry = N, y = 9 },\n", 64, "berries"),
        ("{ fast = N, length = 50, percent = 20 },\n", 50, "stretches of air"),
    ] {
        let with = |count| {
            let pieces = (0..count).map(|place| piece.replace('N', &format!("{}00", place + 3)));
            file(&pieces.collect::<String>())
        };
        assert!(with(most).parse::<Level>().is_ok());
        assert_refused(&with(most + 1), 4 + most, &format!("at most {most} {name}"));
    }
}

#[test]
fn huge_and_deeply_nested_files_are_refused_by_their_limits() {
    let padded = |len: usize| file("") + &" ".repeat(len - file("").len());
    assert!(padded(MAX_LEVEL_FILE_LEN).parse::<Level>().is_ok());

    assert_refused(&padded(MAX_LEVEL_FILE_LEN + 1), 6, "at most 65536 bytes");
    assert_refused(&padded(20_000_000), 6, "at most 65536 bytes");
    for nest in ["[", "{a=", "[{a="] {
        assert_refused(&file(&nest.repeat(15_000)), 4, "recurs");
    }
    let keys = "a.".repeat(30_000);
    for text in [format!("{keys}a = 1"), format!("[{keys}a]")] {
        assert_refused(&text, 1, "recurs");
    }
}

proptest! {
    #![proptest_config(seeded_cases(1000))]

    #[test]
    fn a_mistyped_file_is_a_level_with_a_code_or_an_error_on_one_of_its_lines(
        at: sample::Index,
        removed in 0..4_usize,
        typed in "[0-9]{0,3}|[\\[\\]{},=\"\n#.é-]",
    ) {
        let mut text = EVERY_MECHANIC.to_owned();
        let at = at.index(text.len() - removed);
        text.replace_range(at..at + removed, &typed);
        match text.parse::<Level>() {
            Ok(level) => {
                let replay = Replay::new(level, vec![0]);
                prop_assert_eq!(Replay::from_code(&replay.to_code()), Ok(replay));
            }
            Err(error) => prop_assert!((1..=text.lines().count() + 1).contains(&error.line)),
        }
    }
}
