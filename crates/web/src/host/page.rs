//! Joins the [`HostPage`] to `host/`.

use super::{invitation, locale::locale, page_dialogs, page_lists};
use crate::dom::controls::Controls;
use crate::dom::{self, Page, markup};
use crate::runner::{self, Frontend};
use crate::{address, backends, device, net, sharing};
use gloo_timers::callback::Timeout;
use wingbeat_host::{HostPage, PageAction, PageView};
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::{Event, Message};
use wingbeat_shell::playfield::PlayfieldEffect;

const SEND: fn(Event) = backends::send::<PageFrontend>;

struct PageFrontend {
    page: Page,
    timer: Option<Timeout>,
}

/// Starts the host's page.
pub fn start() {
    runner::run(|| {
        let controls = Controls(|action| runner::act::<PageFrontend>(Message::Action(action)));
        markup::install(include_str!("../../page/host/page.html"));
        markup::install(include_str!("../../page/host/page-dialogs.html"));
        dom::playfield::install();
        invitation::install(controls, || PageAction::NextAddress, || PageAction::LetNetworkIn);
        controls.close_dialogs_on_request(|| PageAction::Close, SEND);
        page_lists::listen(controls);
        page_dialogs::listen(controls);
        address::listen(SEND);
        let app = HostPage::new(device::launch(), device::environment(), locale());
        (app, PageFrontend { page: Page::new(), timer: None })
    });
    backends::redraw::<PageFrontend>();
}

impl Frontend for PageFrontend {
    type App = HostPage;

    fn show(&mut self, view: &PageView) {
        self.page.speak(view.language);
        self.page.say(crate::id::LAST_BACKUP, Some(&view.backup));
        page_lists::show(&mut self.page, view);
        page_dialogs::show(&mut self.page, view);
    }

    fn carry_out(&mut self, effect: Effect, _: Option<&web_sys::Event>) {
        match effect {
            Effect::Playfield(PlayfieldEffect::Toast(texts)) => {
                dom::playfield::toast(&self.page, &texts)
            }
            Effect::Wake(timer, millis) => {
                self.timer = Some(Timeout::new(millis, move || SEND(Event::Woke(timer))))
            }
            Effect::Call(call) => net::call("../", call, SEND),
            Effect::ReplaceAddress(new, is_marked) => address::replace(&new, is_marked),
            Effect::Fill(element, text) => dom::elements::fill(element, &text),
            Effect::SaveFile(name, text) => sharing::save_file(&name, &text),
            _ => {}
        }
    }
}
