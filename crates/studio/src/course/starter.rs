//! What a new course has, so that nobody starts with an empty sky.

use super::layout;
use crate::rebase::is_same_work;
use wingbeat_draft::DraftCourse;
use wingbeat_sim::{Blueprint, Level};

pub const SKIES: [&str; 4] = ["dawn", "day", "dusk", "night"];

pub fn starter_course() -> DraftCourse {
    let mut blueprint = Blueprint::new(1300);
    (blueprint.sky, blueprint.par) = (SKIES[1].into(), 20);
    for (key, x) in [("pipe", 480), ("pipe", 800), ("berry", 640)] {
        layout::add(&mut blueprint, key, x);
    }
    DraftCourse { is_par_stale: true, ..DraftCourse::new(blueprint) }
}

/// One of the easier five difficulties, since its maker must finish it to share it.
pub fn generated_course(random: u64) -> DraftCourse {
    let level = Level::generate(random, (random % 5) as u8 + 1);
    DraftCourse::new(level.blueprint().expect("it has a finish line"))
}

/// Whether it holds none of the maker's work.
pub fn is_untouched(course: &DraftCourse) -> bool {
    course.flaps.is_empty() && is_same_work(course, &starter_course())
}
