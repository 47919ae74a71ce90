//! Which part of the host's page an event is for.

use super::actions::PageAction;
use super::model::HostPage;
use super::view::PageView;
use wingbeat_shell::app::App;
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::event::{Event, Message};
use wingbeat_shell::outcome::Outcome;
use wingbeat_shell::time::Now;

impl App for HostPage {
    type Event = Message<PageAction>;
    type Effect = Effect;
    type View = PageView;

    fn update(&mut self, message: Message<PageAction>, now: Now) -> Vec<Effect> {
        self.playfield.now = now;
        match message {
            Message::Action(action) => self.act(action),
            Message::Event(Event::Dismissed) => self.act(PageAction::Close),
            Message::Event(Event::Navigated(address, _)) => self.follow(&address),
            Message::Event(Event::Woke(Timer::Poll)) => self.refresh(),
            Message::Event(Event::Replied(call, reply)) => self.receive(&call, &reply),
            Message::Event(_) => {}
        }
        let status = self.status();
        self.playfield.report(self.keys.take_error());
        std::mem::replace(&mut self.pending, Outcome::none())
            .into_effects(&mut self.playfield, &status)
    }

    fn view(&self) -> PageView {
        self.to_view()
    }
}
