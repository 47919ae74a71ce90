//! `levels/released.txt`, and how the files agree with it.

use crc::{CRC_32_ISO_HDLC, Crc};
use wingbeat_journey::LevelId;
use wingbeat_sim::{Effort, Level, Replay, solve_level};

const RELEASED: &str = include_str!("../../../levels/released.txt");
/// For each line of the list, its id and the checksum of its code.
const FROZEN: &str = include_str!("fixtures/frozen.txt");

fn revisions() -> impl Iterator<Item = (LevelId, &'static str)> {
    RELEASED.lines().map(|line| {
        let (id, code) = line.split_once(' ').expect("a line is an id and a code");
        (id.parse().unwrap(), code)
    })
}

#[test]
fn each_file_is_its_latest_revision() {
    for id in LevelId::all() {
        let level: Level = id.file().parse().unwrap_or_else(|error| panic!("{id}: {error}"));
        assert!(
            level == id.level(),
            "{id}.toml has changed, so append to levels/released.txt:\n{id} {}",
            solve_level(&level, Effort::Bounded).to_code()
        );
    }
}

#[test]
fn each_revision_has_three_stars_at_six_flaps_a_second_or_fewer() {
    for (id, code) in revisions() {
        let run = Replay::from_code(code).unwrap_or_else(|error| panic!("{id}: {error}"));
        let end = run.fly();
        assert_eq!((end.stars().count(), run.practice), (3, false), "{id}");
        for seven in run.flaps.windows(7) {
            assert!(end.rules().millis(seven[6] - seven[0]) >= 1000, "{id}: {seven:?}");
        }
        assert_eq!(LevelId::of(&run.level), Some(id));
    }
}

#[test]
fn released_lines_never_change() {
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC);
    let mut lines = revisions().map(|(id, it)| format!("{id} {:08x}", crc.checksum(it.as_bytes())));
    for frozen in FROZEN.lines() {
        assert_eq!(lines.next().as_deref(), Some(frozen), "restore this line and append a new one");
    }
    let new: Vec<String> = lines.collect();
    assert!(new.is_empty(), "append to tests/fixtures/frozen.txt:\n{}", new.join("\n"));
}
