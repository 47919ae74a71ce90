//! Joins a [`HostScreen`] to the game's page.

use super::{board, invitation, kiosk, room};
use crate::backends::{self, Backends};
use crate::device;
use crate::dom::controls::Controls;
use crate::dom::{self, Page, Part};
use crate::runner::{self, Frontend};
use wingbeat_host::{HostAction, HostScreen, RoleView, ScreenView};
use wingbeat_scene::PARADE_LENGTH;
use wingbeat_shell::app::App;
use wingbeat_shell::effect::Effect;
use wingbeat_shell::event::Message;

struct ScreenFrontend(Backends);

/// Starts the screen that the address asks for.
pub fn start() {
    runner::run(|| {
        let backends = Backends::new::<ScreenFrontend>(true, PARADE_LENGTH);
        let app = HostScreen::new(device::launch(), device::environment());
        let controls = Controls(|action| runner::act::<ScreenFrontend>(Message::Action(action)));
        match app.view().role {
            RoleView::Room(_) => room::install(controls),
            RoleView::Board(_) => board::install(controls),
            RoleView::Kiosk(_) => kiosk::install(controls),
        }
        controls.close_dialogs_on_request(|| HostAction::Close, backends::send::<ScreenFrontend>);
        (app, ScreenFrontend(backends))
    });
    backends::redraw::<ScreenFrontend>();
}

impl Frontend for ScreenFrontend {
    type App = HostScreen;

    fn show(&mut self, view: &ScreenView) {
        show(&mut self.0.screen.page, view);
    }

    fn carry_out(&mut self, effect: Effect, cause: Option<&web_sys::Event>) {
        self.0.carry_out(effect, cause);
    }

    fn looks_the_same(shown: &ScreenView, view: &ScreenView) -> bool {
        shown == view
    }

    fn notice(&mut self, message: &Message<HostAction>) {
        self.0.screen.notice(message.input());
    }

    fn draw(&mut self, app: &HostScreen, view: &ScreenView) {
        self.0.animate(app, view.playfield.is_moving);
    }
}

fn show(page: &mut Page, view: &ScreenView) {
    page.speak(view.playfield.language);
    dom::playfield::show(page, &view.playfield);
    page.put(None, Part::Attribute("data-scenery"), view.scenery);
    match &view.role {
        RoleView::Room(view) => room::show(page, view),
        RoleView::Board(view) => board::show(page, view),
        RoleView::Kiosk(view) => return kiosk::show(page, view),
    }
    invitation::show(page, &view.invitation);
}
