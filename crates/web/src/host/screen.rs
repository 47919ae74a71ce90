//! Joins a [`HostScreen`] to the game's page.

use super::{board, invitation, kiosk, room};
use crate::backends::{Backends, Senders};
use crate::dom::controls::Controls;
use crate::dom::{self, Page, Part};
use crate::mailbox::{App, Mailbox};
use crate::{browser, device};
use wingbeat_client::host::{HostScreen, RoleView, ScreenView};
use wingbeat_client::{Event, Input};
use wingbeat_scene::PARADE_LENGTH;

struct ScreenApp {
    model: HostScreen,
    backends: Backends,
    shown: Option<ScreenView>,
}

thread_local! {
    static MAILBOX: Mailbox<ScreenApp> = const { Mailbox::new() };
}

/// Starts the screen that the address asks for.
pub fn start() {
    MAILBOX.with(|mailbox| {
        let mut app = mailbox.app.borrow_mut();
        let backends = Backends::new(
            Senders { event: send, playfield: send_input, redraw },
            true,
            PARADE_LENGTH,
        );
        let (model, controls) =
            (HostScreen::new(device::launch(), device::environment()), Controls(send));
        match model.view().role {
            RoleView::Room(_) => room::install(controls),
            RoleView::Board(_) => board::install(controls),
            RoleView::Kiosk(_) => kiosk::install(controls),
        }
        *app = Some(ScreenApp { model, backends, shown: None });
    });
    redraw();
}

fn redraw() {
    send_input(Input::Resized, None);
}

fn send(event: Event) {
    MAILBOX.with(|mailbox| mailbox.post(event, None));
}

fn send_input(event: Input, cause: Option<web_sys::Event>) {
    MAILBOX.with(|mailbox| mailbox.post(Event::Input(event), cause));
}

impl App for ScreenApp {
    type Event = Event;

    fn handle(&mut self, event: Event, cause: Option<&web_sys::Event>) {
        let is_frame = matches!(&event, Event::Input(event) if self.backends.screen.notice(event));
        // A control has moved by itself, and goes back if the model doesn't follow.
        let has_control_moved = matches!(event, Event::Act(_));
        let effects = self.model.update(event, browser::now());
        let view = self.model.view();
        if has_control_moved || self.shown.as_ref() != Some(&view) {
            show(&mut self.backends.screen.page, &view);
        }
        effects.into_iter().for_each(|effect| self.backends.carry_out(effect, cause));
        if is_frame {
            let model = &self.model;
            self.backends.draw(model.moment().world.rules(), |sight| model.scene(sight));
        }
        if view.playfield.is_moving || !is_frame {
            self.backends.screen.request_frame();
        }
        self.shown = Some(view);
    }
}

fn show(page: &mut Page, view: &ScreenView) {
    dom::playfield::show(page, &view.playfield);
    page.put(None, Part::Attribute("data-scenery"), view.scenery);
    match &view.role {
        RoleView::Room(view) => room::show(page, view),
        RoleView::Board(view) => board::show(page, view),
        RoleView::Kiosk(view) => return kiosk::show(page, view),
    }
    invitation::show(page, &view.invitation);
}
