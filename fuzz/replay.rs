//! Reads each input as a pasted text, as a level's file, and as the content of a run's or a course's
//! code whose checksum holds.

#![no_main]

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use crc::{CRC_32_ISO_HDLC, Crc};
use wingbeat_sim::{CodeError, Level, Link, Replay};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = String::from_utf8_lossy(input);
    let verdict = Replay::verify(&text);
    if let Ok((replay, end)) = &verdict {
        assert_eq!(replay.fly(), *end);
    }
    if let Some(link) = Link::find(&text) {
        assert_eq!(link.replay, verdict.map(|(replay, _)| replay));
    }

    if let Ok(level) = text.parse::<Level>() {
        let replay = Replay::new(level, vec![0]);
        assert_eq!(Replay::from_code(&replay.to_code()), Ok(replay));
    }

    let code = seal(input);
    if let Ok(replay) = Replay::from_code(&code) {
        assert_eq!(replay.to_code(), code);
        let challenge = Replay::from_link(&format!("<https://example.org/#r={code}>."));
        assert_eq!(challenge.as_ref(), Ok(&replay));
        let is_course = replay.fly().has_finished() && !replay.practice;
        let course = Link::find(&format!("<https://example.org/#c={code}>.")).unwrap().replay;
        assert_eq!(course, is_course.then(|| replay.clone()).ok_or(CodeError::Unfinished));
        if let Some(blueprint) = replay.level.blueprint() {
            assert_eq!(
                blueprint.to_string().parse::<Level>().unwrap().blueprint(),
                Some(blueprint)
            );
        }
    }
});

/// A fuzzer would hardly ever guess a checksum.
fn seal(content: &[u8]) -> String {
    const CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let checksum = CHECKSUM.checksum(content).to_le_bytes();
    let base64 = URL_SAFE_NO_PAD.encode([content, &checksum].concat());
    format!("W{}9z", base64.replace('9', "9a").replace('-', "9b").replace('_', "9c"))
}
