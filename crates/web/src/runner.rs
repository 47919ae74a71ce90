//! Runs any [`App`]: it passes on events one at a time, shows the view, and carries out the effects.

use crate::browser;
use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use wasm_bindgen::UnwrapThrowExt;
use wingbeat_shell::app::App;

pub type EventOf<F> = <<F as Frontend>::App as App>::Event;
pub type EffectOf<F> = <<F as Frontend>::App as App>::Effect;
pub type ViewOf<F> = <<F as Frontend>::App as App>::View;

/// An app's side of the page.
pub trait Frontend: Sized + 'static {
    type App: App;

    fn show(&mut self, view: &ViewOf<Self>);

    /// `cause` is the browser's event, where an effect may need it.
    fn carry_out(&mut self, effect: EffectOf<Self>, cause: Option<&web_sys::Event>);

    /// Lets an app that hears of every frame skip [`Self::show`].
    fn looks_the_same(_shown: &ViewOf<Self>, _view: &ViewOf<Self>) -> bool {
        false
    }

    /// Sees each event on its way to the app.
    fn notice(&mut self, _event: &EventOf<Self>) {}

    /// Ends each update, for an app with a picture.
    fn draw(&mut self, _app: &Self::App, _view: &ViewOf<Self>) {}
}

struct Runner<F: Frontend> {
    running: RefCell<Option<(F::App, F)>>,
    /// The next is last.
    waiting: RefCell<Vec<(EventOf<F>, Option<web_sys::Event>)>>,
    shown: Cell<Option<ViewOf<F>>>,
}

/// Events wait until `start` has made the app.
pub fn run<F: Frontend>(start: impl FnOnce() -> (F::App, F)) {
    runner::<F>().running.borrow_mut().get_or_insert_with(start);
}

/// Gives the app back. It hears nothing more.
pub fn stop<F: Frontend>() -> Option<F::App> {
    runner::<F>().running.take().map(|(app, _)| app)
}

/// For a control, which has moved by itself and must go back if the app doesn't follow.
pub fn act<F: Frontend>(event: EventOf<F>) {
    runner::<F>().shown.take();
    send::<F>(event, None);
}

/// An effect, such as a click, can cause an event at once. That one waits for its turn.
pub fn send<F: Frontend>(event: EventOf<F>, cause: Option<web_sys::Event>) {
    let runner = runner::<F>();
    runner.waiting.borrow_mut().insert(0, (event, cause));
    let Ok(mut running) = runner.running.try_borrow_mut() else { return };
    let next = || runner.waiting.borrow_mut().pop();
    while let Some((event, cause)) = next() {
        let Some((app, frontend)) = &mut *running else { continue };
        frontend.notice(&event);
        let effects = app.update(event, browser::now());
        let view = app.view();
        if !runner.shown.take().is_some_and(|shown| F::looks_the_same(&shown, &view)) {
            frontend.show(&view);
        }
        effects.into_iter().for_each(|effect| frontend.carry_out(effect, cause.as_ref()));
        frontend.draw(app, &view);
        runner.shown.set(Some(view));
    }
}

/// A module runs one app in its life.
fn runner<F: Frontend>() -> &'static Runner<F> {
    thread_local! {
    static RUNNER: OnceCell<&'static dyn Any> = const { OnceCell::new() };
    }
    let new = || -> &'static dyn Any {
        let (running, waiting, shown) = Default::default();
        Box::leak(Box::new(Runner::<F> { running, waiting, shown }))
    };
    RUNNER.with(|runner| *runner.get_or_init(new)).downcast_ref().unwrap_throw()
}
