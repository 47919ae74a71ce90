//! Carries another tab's work into this tab's Undo steps. Undo then takes back only what was done
//! here.

use std::collections::{BTreeMap, BTreeSet};
use wingbeat_draft::{Draft, DraftCourse};

/// Changes `step` in each part in which `old` has become `new`.
pub fn rebase(step: &mut Draft, old: &Draft, new: &Draft) {
    // Naming every field makes the compiler ask for one that is added.
    let Draft {
        id,
        address,
        title,
        tagline,
        link_text,
        link_url,
        ruleset,
        hidden_modes,
        scenery,
        colours,
        art,
        sounds,
        volumes,
        courses,
    } = step;
    value(id, &old.id, &new.id);
    value(address, &old.address, &new.address);
    value(title, &old.title, &new.title);
    value(tagline, &old.tagline, &new.tagline);
    value(link_text, &old.link_text, &new.link_text);
    value(link_url, &old.link_url, &new.link_url);
    value(ruleset, &old.ruleset, &new.ruleset);
    value(scenery, &old.scenery, &new.scenery);
    set(hidden_modes, &old.hidden_modes, &new.hidden_modes);
    map(colours, &old.colours, &new.colours);
    map(art, &old.art, &new.art);
    map(sounds, &old.sounds, &new.sounds);
    map(volumes, &old.volumes, &new.volumes);
    course_list(courses, old, new);
}

fn value<T: Clone + PartialEq>(step: &mut T, old: &T, new: &T) {
    if old != new {
        step.clone_from(new);
    }
}

fn set(step: &mut BTreeSet<String>, old: &BTreeSet<String>, new: &BTreeSet<String>) {
    *step = &(&*step - &(old - new)) | &(new - old);
}

fn map<T: Clone + PartialEq>(
    step: &mut BTreeMap<String, T>,
    old: &BTreeMap<String, T>,
    new: &BTreeMap<String, T>,
) {
    step.retain(|key, _| new.contains_key(key) || !old.contains_key(key));
    let changed = new.iter().filter(|(key, value)| old.get(*key) != Some(value));
    step.extend(changed.map(|(key, value)| (key.clone(), value.clone())));
}

fn course_list(step: &mut Vec<DraftCourse>, old: &Draft, new: &Draft) {
    step.retain(|course| new.course(course.id).is_some() || old.course(course.id).is_none());
    for course in &new.courses {
        match (step.iter_mut().find(|own| own.id == course.id), old.course(course.id)) {
            (_, Some(before)) if is_same_work(before, course) => {}
            (Some(own), Some(before)) => one_course(own, before, course),
            (Some(own), None) => own.clone_from(course),
            (None, _) => step.push(course.clone()),
        }
    }
    let place = |draft: &Draft, id| draft.courses.iter().position(|course| course.id == id);
    if !new.courses.iter().filter_map(|course| place(old, course.id)).is_sorted() {
        step.sort_by_key(|course| place(new, course.id).unwrap_or(usize::MAX));
    }
}

fn one_course(step: &mut DraftCourse, old: &DraftCourse, new: &DraftCourse) {
    value(&mut step.name, &old.name, &new.name);
    value(&mut step.is_in_journey, &old.is_in_journey, &new.is_in_journey);
    let (own, before, after) = (&mut step.blueprint, &old.blueprint, &new.blueprint);
    value(&mut own.scenery, &before.scenery, &after.scenery);
    value(&mut own.sky, &before.sky, &after.sky);
    // Half of one flight and half of another might be no course at all.
    if old.flight() != new.flight() {
        (own.physics, own.finish, own.pieces) = (after.physics, after.finish, after.pieces.clone());
        step.is_par_stale = !step.has_own_par;
    }
    if own_par(old) != own_par(new) {
        (own.par, step.has_own_par) = (after.par, new.has_own_par);
        step.is_par_stale = !new.has_own_par;
    }
}

/// A recorded finish and the autopilot's par are nobody's edits.
pub fn is_same_work(one: &DraftCourse, other: &DraftCourse) -> bool {
    let work = |course: &DraftCourse| {
        let mut blueprint = course.blueprint.clone();
        blueprint.par = own_par(course).unwrap_or_default();
        (course.name.clone(), course.is_in_journey, blueprint)
    };
    work(one) == work(other)
}

fn own_par(course: &DraftCourse) -> Option<u16> {
    course.has_own_par.then_some(course.blueprint.par)
}
