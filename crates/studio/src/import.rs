//! Puts another draft in the place of the present one, without losing or doubling its courses.

use crate::course::is_untouched;
use wingbeat_draft::{Draft, DraftCourse};

type IsSameCourse<'a> = &'a dyn Fn(&DraftCourse, &DraftCourse) -> bool;

/// A course that `new` doesn't have is kept, outside its Journey. One that it has keeps its finish.
pub fn replace_draft(draft: &mut Draft, mut new: Draft) {
    let is_same_game = draft.id == new.id;
    // The surest sign comes first. A site's zip has no ids for its courses.
    let signs: [IsSameCourse; 3] = [
        &|own, other| is_same_game && own.id == other.id,
        &|own, other| own.flight() == other.flight(),
        &|own, other| is_same_game && !own.name.is_empty() && own.name.trim() == other.name,
    ];
    let mut unmatched = Vec::from_iter(&mut new.courses);
    for is_same in signs {
        draft.courses.retain(|own| {
            let twin = unmatched.iter().position(|other| is_same(own, other));
            twin.map(|place| inherit(unmatched.remove(place), own)).is_none()
        });
    }
    let kept = draft.courses.drain(..).filter(|course| !is_untouched(course));
    new.courses.extend(kept.map(|course| DraftCourse { is_in_journey: false, ..course }));
    *draft = new;
}

/// Gives a course from a zip what the zip may not hold.
fn inherit(course: &mut DraftCourse, own: &DraftCourse) {
    if course.id == 0 {
        course.id = own.id;
    }
    course.has_own_par |= own.has_own_par && own.blueprint.par == course.blueprint.par;
    if course.flight() == own.flight() {
        // A file has the pieces in another order.
        course.blueprint.pieces.clone_from(&own.blueprint.pieces);
    }
    course.keep_finish_of(own);
}
