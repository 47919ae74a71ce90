//! Version 2 of the replay code.

use crate::codes::seal;
use crate::links::MANGLED_LINKS;
use crate::{EVERY_MECHANIC, hovering, level_with, record_on, seeded_cases};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use proptest::{collection::vec, prelude::*, sample};
use serde::Deserialize;
use wingbeat_sim::{CodeError, Effort, Level, Link, LinkKind, Replay, Ruleset, solve_level};

fn read(content: &[u8]) -> Result<Replay, CodeError> {
    Replay::from_code(&seal(content))
}

fn content_of(code: &str) -> Vec<u8> {
    let base64 = code[1..code.len() - 2].replace("9b", "-").replace("9c", "_").replace("9a", "9");
    let bytes = URL_SAFE_NO_PAD.decode(base64).unwrap();
    bytes[..bytes.len() - 4].to_vec()
}

/// Par 9, a finish at 1000, a pipe at 400, two berries, and a fast stretch at 640.
const SMALL_LEVEL: [u8; 33] = [
    2, 1, 2, 0, 1, b'a', 9, 0xe8, 7, // version, a file, breeze, scenery, sky, par, finish
    1, 0x90, 3, 10, 120, 0, // walls
    2, 0x80, 4, 50, 0x81, 4, 60, // berries
    1, 2, 0x80, 5, 100, 20, // stretches
    0, 3, 20, 20, 20, // practice, waits
];

#[derive(Deserialize)]
struct Golden {
    name: String,
    code: String,
    rules: Ruleset,
    seed: Option<u64>,
    practice: bool,
    score: u32,
    ticks: u32,
    stars: u32,
}

#[test]
fn golden_replays_keep_their_results_and_their_codes() {
    let all: Vec<Golden> =
        serde_json::from_str(include_str!("../fixtures/golden-replays-v2.json")).unwrap();
    assert!(all.iter().any(|it| it.seed.is_some()) && all.iter().any(|it| it.stars == 3));
    for Golden { name, code, rules, seed, practice, score, ticks, stars } in all {
        let level = seed.map_or(EVERY_MECHANIC.parse().unwrap(), |it| Level::endless(rules, it));
        let (replay, end) = Replay::verify(&code).unwrap();
        assert_eq!((&replay.level, replay.practice), (&level, practice), "{name}");
        assert_eq!((end.score(), end.tick(), end.stars().count()), (score, ticks, stars), "{name}");
        assert_eq!(replay.to_code(), code, "{name}");
    }
}

#[test]
fn the_bytes_are_as_documented() {
    let mut replay = Replay::new(Level::endless(Ruleset::Breeze, 300), vec![0, 1, 81]);
    replay.practice = true;
    assert_eq!(replay.to_code(), seal(&[2, 0, 2, 0xac, 2, 1, 2, 1, 80]));

    let level = "sky = 'a'\npar = 9\nfinish = 1000\ncourse = [
        { pipe = 400, gap = [10, 120] }, { berry = 512, y = 50 }, { berry = 513, y = 60 },
        { fast = 640, length = 100, percent = 20 }]";
    let replay = Replay::new(level.parse().unwrap(), vec![0, 20, 40, 60]);
    assert_eq!(replay.to_code(), seal(&SMALL_LEVEL));
}

#[test]
fn a_second_spelling_of_a_run_is_refused() {
    assert!(read(&[2, 0, 2, 42, 0, 1, 80]).is_ok());
    for (why, content) in [
        ("a padded seed", &[2, 0, 2, 0x80 | 42, 0, 0, 1, 80][..]),
        ("a padded wait", &[2, 0, 2, 42, 0, 1, 0x80 | 80, 0]),
        ("a third kind of practice", &[2, 0, 2, 42, 2, 1, 80]),
        ("a tail", &[2, 0, 2, 42, 0, 1, 80, 0]),
        ("too few waits", &[2, 0, 2, 42, 0, 2, 80]),
        ("billions of waits", &[2, 0, 2, 42, 0, 0xff, 0xff, 0xff, 0xff, 0x0f]),
        ("two flaps in one tick", &[2, 0, 2, 42, 0, 2, 80, 0]),
        ("a flap after the crash", &[2, 0, 2, 42, 0, 1, 0xff, 0x7f]),
        ("classic, which has version 1", &[2, 0, 0, 42, 0, 1, 80]),
        ("nothing", &[2]),
    ] {
        assert_eq!(read(content), Err(CodeError::Altered), "{why}");
    }
}

#[test]
fn a_level_in_a_code_passes_the_checks_of_a_file() {
    for (why, at, byte, error) in [
        ("a sky that is no word", 5, b'<', CodeError::Altered),
        ("a par of 0", 6, 0, CodeError::Altered),
        ("a gap upside down", 12, 121, CodeError::Altered),
        ("berries out of order", 16, 0x82, CodeError::Altered),
        ("too fast", 27, 101, CodeError::Altered),
        ("a later version", 0, 3, CodeError::TooNew),
        ("an unknown kind of course", 1, 3, CodeError::TooNew),
        ("unknown physics", 2, 3, CodeError::TooNew),
        ("an unknown wall", 14, 4, CodeError::TooNew),
        ("unknown air", 23, 6, CodeError::TooNew),
    ] {
        let mut content = SMALL_LEVEL;
        content[at] = byte;
        assert_eq!(read(&content), Err(error), "{why}");
    }
}

#[test]
fn waits_that_add_up_past_the_limit_are_too_large() {
    let longest = [0xff, 0xff, 0xff, 0xff, 0x0f];
    let content = [&[2, 0, 2, 42, 0, 2][..], &longest, &longest].concat();
    assert_eq!(read(&content), Err(CodeError::TooLarge));
}

#[test]
fn flaps_after_the_finish_are_neither_read_nor_written() {
    let replay = record_on(&level_with(""), hovering);
    let with_flap_at =
        |tick| Replay::new(replay.level.clone(), [&replay.flaps[..], &[tick]].concat());
    assert_eq!(with_flap_at(1568).to_code(), replay.to_code());

    let mut content = content_of(&with_flap_at(1567).to_code());
    assert_eq!(read(&content), Ok(with_flap_at(1567)));
    *content.last_mut().unwrap() += 1;
    assert_eq!(read(&content), Err(CodeError::Altered));
}

#[test]
fn a_wait_may_be_longer_than_a_byte_holds() {
    let climb = (0..800).step_by(8);
    let replay = Replay::new(level_with(""), climb.chain([792 + 256]).collect());
    assert_eq!(replay.fly().flaps(), 101);
    assert_eq!(Replay::from_code(&replay.to_code()), Ok(replay));
}

#[test]
fn a_mangled_link_gives_its_kind_and_its_run() {
    let replay = solve_level(&EVERY_MECHANIC.parse().unwrap(), Effort::Bounded);
    let code = replay.to_code();
    let (head, tail) = code.split_at(code.len() / 2);
    for template in MANGLED_LINKS {
        let text = template.replace("HEAD", head).replace("TAIL", tail);
        let link = Link::find(&text).unwrap();
        assert_eq!((link.kind, link.replay), (LinkKind::Challenge, Ok(replay.clone())), "{text}");
        assert_eq!(Replay::verify(&text), Ok((replay.clone(), replay.fly())), "{text}");
    }
    let link = Link::find(&format!("#watch={head}")).unwrap();
    assert_eq!((link.kind, link.replay), (LinkKind::Watch, Err(CodeError::CutOff)));
    assert_eq!(Link::find(&code), None);
}

fn any_level_replay() -> impl Strategy<Value = Replay> {
    let breeze = any::<u64>().prop_map(|seed| Level::endless(Ruleset::Breeze, seed));
    let level = prop_oneof![breeze, Just(EVERY_MECHANIC.parse().unwrap()), Just(level_with(""))];
    (level, any::<bool>(), vec(1..130_u32, 0..40)).prop_map(|(level, practice, waits)| {
        let ticks = waits.iter().scan(0, |tick, wait| {
            *tick += wait;
            Some(*tick)
        });
        let ticks: Vec<_> = ticks.collect();
        let mut replay = record_on(&level, |world| ticks.contains(&world.tick()));
        replay.practice = practice;
        replay
    })
}

proptest! {
    #![proptest_config(seeded_cases(500))]

    #[test]
    fn a_run_comes_back_from_its_code(replay in any_level_replay()) {
        let code = replay.to_code();
        prop_assert!(code.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        prop_assert_eq!(Replay::from_trusted_code(&code), Ok(replay.clone()));
        prop_assert_eq!(Replay::from_code(&code), Ok(replay));
    }

    #[test]
    fn every_beginning_of_a_code_is_cut_off(replay in any_level_replay(), len: sample::Index) {
        let code = replay.to_code();
        let beginning = &code[..len.index(code.len())];
        prop_assert_eq!(Replay::from_code(beginning), Err(CodeError::CutOff));
    }
}

proptest! {
    #![proptest_config(seeded_cases(10_000))]

    #[test]
    fn whatever_changed_bytes_are_accepted_are_the_one_code_of_their_run(
        replay in any_level_replay(),
        changes in vec((any::<sample::Index>(), any::<u8>()), 1..4),
    ) {
        let mut content = content_of(&replay.to_code());
        for (at, byte) in changes {
            *at.get_mut(&mut content) = byte;
        }
        if let Ok(replay) = read(&content) {
            prop_assert_eq!(replay.to_code(), seal(&content));
        }
    }

    #[test]
    fn whatever_made_up_bytes_are_accepted_are_the_one_code_of_their_run(
        rest in vec(prop_oneof![0..3_u8, any::<u8>()], 0..24),
    ) {
        let content = [&[2], rest.as_slice()].concat();
        if let Ok(replay) = read(&content) {
            prop_assert_eq!(replay.to_code(), seal(&content));
        }
    }
}
