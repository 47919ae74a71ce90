//! The dialogs of the host's page.

use super::{invitation, is_checked, set_checked};
use crate::browser;
use crate::dom::controls::{Controls, set_value, typed};
use crate::dom::{Page, Part, key};
use crate::id::{self, Id};
use wingbeat_host::{PageAction, PageDialogView, PageView};
use wingbeat_protocol::{EventPlan, Screening};
use wingbeat_shell::words;
use wingbeat_sim::Ruleset;

pub fn listen(controls: Controls<PageAction>) {
    for &ruleset in Ruleset::ALL {
        let option = browser::append(&id::EVENT_RULESET.element(), "option");
        browser::set_attribute(&option, "value", ruleset.name());
        browser::set_attribute(&option, "data-text", words::ruleset(ruleset).name());
    }
    let save = || PageAction::SaveEvent(typed_plan());
    controls.on_click(id::EVENT_SAVE, save);
    [id::EVENT_NAME, id::EVENT_PRIZE, id::EVENT_LINK]
        .into_iter()
        .for_each(|field| controls.on_enter(field, save));
    controls.on_click(id::KIOSK_OPEN, || PageAction::OpenKiosk);
    controls.on_row(id::KIOSKS, |key, _| Some(PageAction::CloseKiosk(key.parse().ok()?)));
    let rename = || PageAction::Rename(typed(id::HOST_NAME));
    controls.on_click(id::PLAYER_RENAME, rename);
    controls.on_enter(id::HOST_NAME, rename);
    controls.on_click(id::PLAYER_BAN, || PageAction::ToggleBan);
    controls.on_click(id::WORDS_SAVE, || {
        let (refused, allowed) = (typed(id::WORDS_REFUSED), typed(id::WORDS_ALLOWED));
        PageAction::SaveWords(Screening {
            built_in: is_checked(id::WORDS_BUILT_IN),
            refused,
            allowed,
        })
    });
    controls.on_click(id::SIGN_OUT, || PageAction::SignOut);
    for button in [id::EVENT_DELETE, id::PLAYER_REMOVE, id::KEY_REPLACE] {
        controls.on_click(button, || PageAction::Ask);
    }
    controls.on_click(id::QUESTION_CONFIRM, || PageAction::Confirm);
}

pub fn show(page: &mut Page, view: &PageView) {
    let (stack, status): (&'static [Id], _) = match view.dialog {
        None => (&[], None),
        Some(PageDialogView::Event { .. }) => {
            (&[id::EVENT_DIALOG, id::QUESTION_DIALOG], Some(id::EVENT_STATUS))
        }
        Some(PageDialogView::Kiosks { .. }) => {
            (&[id::KIOSKS_DIALOG, id::QUESTION_DIALOG], Some(id::KIOSKS_STATUS))
        }
        Some(PageDialogView::Player { .. }) => {
            (&[id::PLAYER_DIALOG, id::QUESTION_DIALOG], Some(id::PLAYER_STATUS))
        }
        Some(PageDialogView::Words(_)) => (&[id::WORDS_DIALOG], Some(id::WORDS_STATUS)),
        Some(PageDialogView::Key(_)) => {
            (&[id::KEY_DIALOG, id::QUESTION_DIALOG], Some(id::KEY_STATUS))
        }
    };
    let is_opening = page.top_dialog().is_none();
    match &view.dialog {
        Some(PageDialogView::Event { plan, is_new }) if is_opening => {
            page.visible(id::EVENT_DELETE, !is_new);
            page.visible(id::EVENT_HELP, !is_new);
            fill_plan(plan);
        }
        Some(PageDialogView::Kiosks { open, new }) => {
            let rows = open
                .iter()
                .map(|(id, name)| vec![key(id), ("span", Part::Text, Some(page.spell(name)))]);
            page.rows(id::KIOSKS, id::KIOSK_ROW, rows.collect());
            page.visible(id::NEW_KIOSK, new.is_some());
            let (for_others, here) = new.clone().unwrap_or_default();
            invitation::show(page, &for_others);
            page.attribute(id::KIOSK_HERE, "href", &here);
            page.visible(id::KIOSK_LINK, !for_others.link.is_empty());
            page.attribute(id::KIOSK_LINK, "value", &for_others.link);
        }
        Some(PageDialogView::Player { ban }) => page.say(id::PLAYER_BAN, Some(&(*ban).into())),
        Some(PageDialogView::Words(screening)) if is_opening => {
            set_checked(id::WORDS_BUILT_IN, screening.built_in);
            set_value(id::WORDS_REFUSED, &screening.refused);
            set_value(id::WORDS_ALLOWED, &screening.allowed);
        }
        Some(PageDialogView::Key(link)) => {
            page.visible(id::NEW_KEY, link.is_some());
            page.attribute(id::KEY_LINK, "value", link.as_deref().unwrap_or(""));
        }
        _ => {}
    }
    status.into_iter().for_each(|status| page.say(status, view.complaint.as_ref()));
    page.say(id::QUESTION, view.question.as_ref());
    page.open_dialogs(if view.question.is_some() { stack } else { &stack[..stack.len().min(1)] });
}

fn fill_plan(plan: &EventPlan) {
    for (field, value) in [
        (id::EVENT_NAME, &*plan.name),
        (id::EVENT_RULESET, plan.ruleset.name()),
        (id::EVENT_START, &plan.start),
        (id::EVENT_END, &plan.end),
        (id::EVENT_ZONE, &plan.time_zone),
        (id::EVENT_PRIZE, &plan.prize),
        (id::EVENT_LINK, &plan.link),
        (id::EVENT_TRIES, &plan.tries.to_string()),
    ] {
        set_value(field, value);
    }
    set_checked(id::EVENT_KIOSKS_ONLY, plan.kiosks_only);
}

fn typed_plan() -> EventPlan {
    EventPlan {
        name: typed(id::EVENT_NAME),
        ruleset: typed(id::EVENT_RULESET).parse().unwrap_or_default(),
        start: typed(id::EVENT_START),
        end: typed(id::EVENT_END),
        time_zone: typed(id::EVENT_ZONE),
        prize: typed(id::EVENT_PRIZE),
        link: typed(id::EVENT_LINK),
        kiosks_only: is_checked(id::EVENT_KIOSKS_ONLY),
        tries: typed(id::EVENT_TRIES).parse().unwrap_or_default(),
    }
}
