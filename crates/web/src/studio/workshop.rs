//! The worker that does the heavy jobs. `crates/workshop/worker.js` is its other end.

use super::files;
use super::sender::send;
use crate::browser::{config, get, listen, set, window};
use js_sys::{Array, Object, Uint8Array};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};
use wingbeat_draft::{Job, ZipKind};
use wingbeat_studio::{Event, JobRequest};

#[derive(Default)]
pub struct Workshop {
    /// There is none until the first job, nor after a failure.
    worker: Rc<RefCell<Option<Worker>>>,
    outputs: Rc<RefCell<Array>>,
}

impl Workshop {
    /// WebKit keeps a page that is left, and a worker in the middle of a job holds up the next page.
    pub fn stopping_with_page() -> Workshop {
        let workshop = Workshop::default();
        let slot = workshop.worker.clone();
        listen(&window(), "pagehide", move |_: web_sys::Event| {
            _ = slot.take().inspect(Worker::terminate)
        });
        listen(&window(), "pageshow", |event: web_sys::Event| {
            if get(&event, "persisted").is_truthy() {
                send(Event::Returned);
            }
        });
        workshop
    }

    pub fn give(&self, JobRequest { job, file, needs, may_delete }: JobRequest) {
        let module = |name| get(&config("modules"), name);
        let (client, workshop) = (module("client"), module("workshop"));
        let game =
            [(&workshop, "starter"), (&client, "js"), (&client, "wasm"), (&workshop, "licences")]
                .into_iter()
                .map(|(module, part)| get(module, part))
                .filter(|_| matches!(job, Job::Pack(_, ZipKind::Site)));
        let request = Object::new();
        set(&request, "module", &workshop);
        set(&request, "job", &Uint8Array::from(&*postcard::to_allocvec(&job).unwrap_throw()));
        set(&request, "file", &file.map(files::by_number).into());
        set(&request, "needs", &Array::from_iter(needs.iter().map(JsValue::from)));
        set(&request, "mayDelete", &may_delete.into());
        set(&request, "game", &Array::from_iter(game));
        let mut worker = self.worker.borrow_mut();
        worker
            .get_or_insert_with(|| self.start_worker(&workshop))
            .post_message(&request)
            .unwrap_throw();
    }

    /// Each is a path and its bytes.
    pub fn outputs(&self) -> Array {
        self.outputs.borrow().clone()
    }

    pub fn first_output(&self) -> Uint8Array {
        get(&self.outputs().get(0), "1").unchecked_into()
    }

    fn start_worker(&self, module: &JsValue) -> Worker {
        let worker = Worker::new(&get(module, "worker").as_string().unwrap_throw()).unwrap_throw();
        let (slot, outputs) = (self.worker.clone(), self.outputs.clone());
        listen(&worker, "message", move |message: MessageEvent| {
            let answer = message.data();
            outputs.replace(get(&answer, "outputs").unchecked_into());
            let outcome = postcard::from_bytes(&Uint8Array::from(get(&answer, "outcome")).to_vec());
            send(Event::Worked(outcome.unwrap_throw(), get(&answer, "isStored").is_truthy()));
        });
        listen(&worker, "error", move |_: web_sys::Event| {
            slot.take().inspect(Worker::terminate);
            send(Event::WorkshopFailed);
        });
        worker
    }
}
