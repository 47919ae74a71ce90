use crate::{CLASSIC_AND_DRIFT, record_on, seeded_cases};
use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use crc::{CRC_32_ISO_HDLC, Crc};
use proptest::{collection::vec, prelude::*};
use wingbeat_sim::{CodeError, Level, MAX_CODE_LEN, MAX_TICKS, Replay, Ruleset, World, solve};

/// The envelope as docs/REPLAYS.md gives it, to put any bytes past the checksum.
pub fn seal(content: &[u8]) -> String {
    let checksum = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(content).to_le_bytes();
    let base64 = URL_SAFE_NO_PAD.encode([content, &checksum].concat());
    format!("W{}9z", base64.replace('9', "9a").replace('-', "9b").replace('_', "9c"))
}

fn read(content: &[u8]) -> Result<Replay, CodeError> {
    Replay::from_code(&seal(content))
}

#[test]
fn the_bytes_are_as_documented() {
    let mut replay = Replay::new(Level::endless(Ruleset::Drift, 0x0102), vec![0, 1, 81]);
    replay.practice = true;
    assert_eq!(replay.to_code(), seal(&[1, 0b0011_0010, 2, 1, 1, 80]));
}

#[test]
fn the_longest_fall_fits_in_a_byte() {
    let longest_fall = |ruleset| {
        let climbs = (1..20).flat_map(|period| (0..400).map(move |until| (period, until)));
        let falls = climbs.map(|(period, until)| {
            let climbing =
                |world: &World| world.tick() < until && world.tick().is_multiple_of(period);
            let mut replay = record_on(&Level::endless(ruleset, 0), climbing);
            let (last_flap, last_chance) = (*replay.flaps.last().unwrap(), replay.fly().tick() - 1);
            if last_chance > last_flap {
                replay.flaps.push(last_chance);
            }
            assert_eq!(Replay::from_code(&replay.to_code()), Ok(replay));
            last_chance - last_flap
        });
        falls.max().unwrap()
    };
    // From the very ceiling of drift to its ground. Classic falls faster, or meets a pipe.
    assert!((250..=254).contains(&longest_fall(Ruleset::Drift)));
    assert!(longest_fall(Ruleset::Classic) < 250);
}

#[test]
fn a_second_spelling_of_a_run_is_refused() {
    assert!(read(&[1, 1, 42, 80]).is_ok());
    for (why, content) in [
        ("a padded seed", &[1, 2, 42, 0, 80][..]),
        ("a seed of nine bytes", &[1, 9, 1, 1, 1, 1, 1, 1, 1, 1, 1]),
        ("half a seed", &[1, 2, 42]),
        ("two flaps in one tick", &[1, 1, 42, 80, 0]),
        ("version 0", &[0, 1, 42, 80]),
        ("nothing", &[]),
    ] {
        assert_eq!(read(content), Err(CodeError::Altered), "{why}");
    }
}

#[test]
fn flaps_after_the_crash_are_neither_read_nor_written() {
    let last_chance = read(&[1, 0, 136]).unwrap();
    assert_eq!(read(&[1, 0, 137]), Err(CodeError::Altered));
    let too_late = Replay::new(last_chance.level, vec![0, 137]);
    assert_eq!(too_late.to_code(), seal(&[1, 0]));
}

#[test]
fn an_unknown_version_or_ruleset_is_too_new() {
    assert_eq!(read(&[3, 1, 42, 80]), Err(CodeError::TooNew));
    assert_eq!(read(&[3]), Err(CodeError::TooNew));
    assert_eq!(read(&[1, 0b0100_0000]), Err(CodeError::TooNew));
}

#[test]
fn a_code_past_a_limit_is_too_large() {
    assert_eq!(Replay::from_code(&"W".repeat(MAX_CODE_LEN)), Err(CodeError::CutOff));
    assert_eq!(Replay::from_code(&"W".repeat(MAX_CODE_LEN + 1)), Err(CodeError::TooLarge));
    let waits = vec![255; MAX_TICKS as usize / 255 + 1];
    assert_eq!(read(&[&[1, 0], waits.as_slice()].concat()), Err(CodeError::TooLarge));
}

#[test]
fn the_limits_hold_four_hours_of_ten_flaps_a_second() {
    for ruleset in Ruleset::ALL {
        assert!(ruleset.rules().ticks_in(4 * 3_600_000) < MAX_TICKS.into());
    }
    let waits: Vec<u8> = (6..=18).cycle().take(4 * 3600 * 10).collect();
    assert!(seal(&waits).len() < MAX_CODE_LEN);
}

#[test]
fn a_flap_takes_under_one_and_a_half_characters() {
    for ruleset in CLASSIC_AND_DRIFT {
        let replay = solve(ruleset, 9, 100).unwrap();
        assert!(replay.to_code().len() * 2 < replay.flaps.len() * 3);
    }
    let any_rhythm: Vec<u8> = (0..1000).map(|flap| (15 + flap * 37 % 131) as u8).collect();
    assert!(seal(&any_rhythm).len() < 1400);
}

#[test]
fn every_change_of_one_character_is_called_altered() {
    let code = solve(Ruleset::Classic, 1 << 40, 20).unwrap().to_code();
    for at in 0..code.len() {
        for other in ('!'..='~').chain(['é']).filter(|&other| !code[at..].starts_with(other)) {
            let changed = format!("{}{other}{}", &code[..at], &code[at + 1..]);
            assert_eq!(Replay::from_code(&changed), Err(CodeError::Altered), "{changed}");
        }
    }
}

pub fn any_replay() -> impl Strategy<Value = Replay> {
    let seed = (any::<u64>(), 0..64).prop_map(|(seed, shift)| seed >> shift);
    (0..2_usize, seed, any::<bool>(), vec(1..130_u32, 0..40)).prop_map(
        |(ruleset, seed, practice, waits)| {
            let (mut waits, mut next_flap) = (waits.into_iter(), Some(0));
            let mut replay =
                record_on(&Level::endless(CLASSIC_AND_DRIFT[ruleset], seed), |world| {
                    let flap = next_flap == Some(world.tick());
                    if flap {
                        next_flap = waits.next().map(|wait| world.tick() + wait);
                    }
                    flap
                });
            replay.practice = practice;
            replay
        },
    )
}

proptest! {
    #![proptest_config(seeded_cases(500))]

    #[test]
    fn a_run_comes_back_from_its_code(replay in any_replay()) {
        let code = replay.to_code();
        prop_assert!(code.bytes().all(|byte| byte.is_ascii_alphanumeric()));
        prop_assert_eq!(Replay::from_code(&code), Ok(replay));
    }

    #[test]
    fn every_beginning_of_a_code_is_cut_off(replay in any_replay()) {
        let code = replay.to_code();
        for len in 0..code.len() {
            prop_assert_eq!(Replay::from_code(&code[..len]), Err(CodeError::CutOff));
        }
    }

    #[test]
    fn a_code_with_a_hole_or_a_tail_is_altered(replay in any_replay(), at: prop::sample::Index) {
        let mut code = replay.to_code();
        prop_assert_eq!(Replay::from_code(&format!("{code}A")), Err(CodeError::Altered));
        code.remove(at.index(code.len() - 2));
        prop_assert_eq!(Replay::from_code(&code), Err(CodeError::Altered));
    }

    #[test]
    fn whatever_is_accepted_is_the_one_code_of_its_run(
        header in 0..70_u8,
        rest in vec(prop_oneof![Just(0), any::<u8>(), 1..90_u8], 0..14),
    ) {
        let code = seal(&[&[1, header], rest.as_slice()].concat());
        if let Ok(replay) = Replay::from_code(&code) {
            prop_assert_eq!(replay.to_code(), code);
        }
    }

    #[test]
    fn other_text_is_refused(text in "(#r=)?W?(.|[%9z#&?=]){0,40}(9z)?") {
        prop_assert!(Replay::from_code(&text).is_err());
        prop_assert!(Replay::from_link(&text).is_err());
    }
}
