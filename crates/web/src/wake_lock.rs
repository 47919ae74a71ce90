//! Keeps the screen on. Browsers offer that only over HTTPS and on `localhost`.

use crate::browser;
use js_sys::Promise;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["navigator", "wakeLock"])]
    fn request(kind: &str) -> Promise;

    type Sentinel;
    #[wasm_bindgen(method)]
    fn release(this: &Sentinel);
    #[wasm_bindgen(method, getter)]
    fn released(this: &Sentinel) -> bool;
}

pub struct WakeLock(Rc<Lock>);

#[derive(Default)]
struct Lock {
    is_wanted: Cell<bool>,
    is_asking: Cell<bool>,
    held: RefCell<Option<Sentinel>>,
}

impl Default for WakeLock {
    fn default() -> WakeLock {
        let lock = Rc::<Lock>::default();
        // A hidden page loses the lock. Safari grants one only during a user activation, which a
        // touch is when it ends.
        for name in ["visibilitychange", "pointerup", "keydown"] {
            let lock = lock.clone();
            browser::listen(&browser::document(), name, move |_: web_sys::Event| lock.renew());
        }
        WakeLock(lock)
    }
}

impl WakeLock {
    pub fn hold(&self, is_wanted: bool) {
        self.0.is_wanted.set(is_wanted && browser::can("wakeLock"));
        self.0.renew();
    }
}

impl Lock {
    /// A refusal, as in a phone that saves power, only lets the screen sleep as usual.
    fn renew(self: &Rc<Self>) {
        if !self.is_wanted.get() {
            return self.held.take().iter().for_each(Sentinel::release);
        }
        let is_held = self.held.borrow().as_ref().is_some_and(|it| !it.released());
        if is_held || self.is_asking.replace(true) {
            return;
        }
        let (lock, answer) = (self.clone(), JsFuture::from(request("screen")));
        spawn_local(async move {
            lock.held.replace(answer.await.ok().map(JsCast::unchecked_into));
            lock.is_asking.set(false);
            if !lock.is_wanted.get() {
                lock.renew();
            }
        });
    }
}
