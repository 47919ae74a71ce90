//! Joins the [`HostPage`] to `host/`.

use super::{invitation, page_dialogs, page_lists};
use crate::browser::{self, get};
use crate::dom::controls::Controls;
use crate::dom::{self, Page, markup};
use crate::mailbox::{App, Mailbox};
use crate::{address, device, net, sharing};
use gloo_timers::callback::Timeout;
use js_sys::{Array, Date, Intl, Object};
use wingbeat_client::host::{HostAction, HostPage, Locale, PageAction};
use wingbeat_client::{Action, Effect, Event, Input, PlayfieldEffect};
use wingbeat_protocol::Separator;

struct PageApp {
    model: HostPage,
    page: Page,
    timer: Option<Timeout>,
}

thread_local! {
    static MAILBOX: Mailbox<PageApp> = const { Mailbox::new() };
}

/// Starts the host's page.
pub fn start() {
    let controls = Controls(send);
    markup::install(include_str!("../../page/host/page.html"));
    markup::install(include_str!("../../page/host/page-dialogs.html"));
    dom::playfield::install();
    invitation::install(controls);
    controls.close_dialogs_on_request();
    page_lists::listen(controls);
    page_dialogs::listen(controls);
    address::listen(send);
    let model = HostPage::new(device::launch(), device::environment(), locale());
    MAILBOX.with(|mailbox| {
        mailbox.app.replace(Some(PageApp { model, page: Page::new(), timer: None }))
    });
    send(Event::Input(Input::Resized));
}

pub(super) fn action(action: PageAction) -> Action {
    super::action(HostAction::Page(action))
}

fn send(event: Event) {
    MAILBOX.with(|mailbox| mailbox.post(event, None));
}

/// What spreadsheets expect between cells in the browser's locale.
pub fn separator() -> Separator {
    let tag = browser::window().navigator().language().unwrap_or_else(|| "en".into());
    let numbers = Intl::NumberFormat::new(&Array::of1(&tag.as_str().into()), &Object::new());
    let sample = numbers.format().call1(&numbers, &1.5.into()).unwrap_or_default();
    Separator::for_locale(&tag, sample.as_string().is_none_or(|sample| sample.contains('.')))
}

fn locale() -> Locale {
    let (options, now) = (Intl::DateTimeFormat::default().resolved_options(), Date::new_0());
    Locale {
        time_zone: get(&options, "timeZone").as_string().unwrap_or_else(|| "UTC".into()),
        today: format!("{}-{:02}-{:02}", now.get_full_year(), now.get_month() + 1, now.get_date()),
    }
}

impl App for PageApp {
    type Event = Event;

    fn handle(&mut self, event: Event, _: Option<&web_sys::Event>) {
        let effects = self.model.update(event, browser::now());
        let view = self.model.view();
        self.page.speak(view.language);
        page_lists::show(&mut self.page, &view);
        page_dialogs::show(&mut self.page, &view);
        for effect in effects {
            match effect {
                Effect::Playfield(PlayfieldEffect::Toast(texts)) => {
                    dom::playfield::toast(&self.page, &texts)
                }
                Effect::Wake(timer, millis) => {
                    self.timer = Some(Timeout::new(millis, move || send(Event::Woke(timer))))
                }
                Effect::Call(call) => net::call("../", call, send),
                Effect::ReplaceAddress(new, is_marked) => address::replace(&new, is_marked),
                Effect::Fill(element, text) => dom::elements::fill(element, &text),
                Effect::SaveFile(name, text) => sharing::save_file(&name, &text),
                _ => {}
            }
        }
    }
}
