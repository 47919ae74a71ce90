//! A browser's tab, on a clock that the test moves.

use super::device::{Device, Memory};
use super::solved;
use std::collections::BTreeMap;
use wingbeat_client::dialog::{self, BackupAction, DailyAction, NameAction, RanksAction};
use wingbeat_client::{Action, Client, Starter, View};
use wingbeat_host::{HostAction, HostPage, HostScreen, Locale, PageAction, PageView, ScreenView};
use wingbeat_shell::api::Call;
use wingbeat_shell::app::{Animated, App};
use wingbeat_shell::effect::{Effect, Timer};
use wingbeat_shell::environment::Environment;
use wingbeat_shell::event::{Event, Message};
use wingbeat_shell::playfield::{
    Button, Input, KeyPress, Launch, PlayfieldEffect, PlayfieldView, System,
};
use wingbeat_shell::race::SocketEvent;
use wingbeat_shell::text::Text;
use wingbeat_shell::time::Now;

use wingbeat_game::motion::tick_millis;
use wingbeat_game::{Moment, Phase};
use wingbeat_protocol::{ClientMessage, ServerMessage};
use wingbeat_scene::{Scene, Sight};
use wingbeat_sim::{Replay, Ruleset, World};
use wingbeat_sound::Sound;

pub const PAGE: &str = "https://example.org/bird/";
/// How far the server's race clock is ahead of the page's.
pub const AHEAD: f64 = 70_000.0;

/// That of a wide window.
pub const SIGHT: Sight = Sight { left: -100.0, right: 800.0 };

/// Without the marks that isolate a name.
pub fn english(text: &Text) -> String {
    let spelled = text.spell(&|key| wingbeat_shell::words::english(key).unwrap().into());
    assert!(!spelled.contains('{'), "{spelled} has a blank");
    spelled.replace(['\u{2068}', '\u{2069}'], "")
}

pub struct Tab {
    starter: Option<Starter>,
    client: Option<Client>,
    /// In place of both, for an address of a host's.
    screen: Option<HostScreen>,
    host_page: Option<HostPage>,
    pub device: Device,
    session: Memory,
    pub now: f64,
    pub hertz: f64,
    timers: BTreeMap<Timer, f64>,
    /// The browser's history up to the current entry, each with its mark.
    entries: Vec<(String, bool)>,
    /// Whether Back has led out of the game.
    pub has_left: bool,
    /// Whether calls wait in `calls`, and are not answered at once.
    pub holds_replies: bool,
    pub calls: Vec<Call>,
    pub answers_pings: bool,
    /// What went out on the socket, but for pings.
    pub sent: Vec<ClientMessage>,
    /// Everything else but timers.
    pub effects: Vec<Effect>,
}

impl Tab {
    pub fn new() -> Tab {
        Tab::on(&Device::default(), "")
    }

    /// With the client from the start, as a link has it. `rest` follows the page's address.
    pub fn on(device: &Device, rest: &str) -> Tab {
        let mut tab = Tab::blank(device, rest);
        tab.load_the_rest();
        tab
    }

    /// With only the first download.
    pub fn starting(device: &Device, rest: &str) -> Tab {
        let mut tab = Tab::blank(device, rest);
        tab.load_starter();
        tab
    }

    /// Online, with a name on the boards.
    pub fn named(device: &Device) -> Tab {
        let mut tab = Tab::on(device, "");
        tab.pick_name("Ada");
        tab
    }

    pub fn blank(device: &Device, rest: &str) -> Tab {
        Tab {
            starter: None,
            client: None,
            screen: None,
            host_page: None,
            device: device.clone(),
            session: Memory::default(),
            now: 0.0,
            hertz: 60.0,
            timers: BTreeMap::new(),
            entries: vec![(
                if rest.contains("://") { rest.into() } else { format!("{PAGE}{rest}") },
                false,
            )],
            has_left: false,
            holds_replies: false,
            calls: Vec::new(),
            answers_pings: true,
            sent: Vec::new(),
            effects: Vec::new(),
        }
    }

    pub fn load_starter(&mut self) {
        self.starter = Some(Starter::new(self.launch()));
        self.tell(Input::Resized);
    }

    /// The client arrives, unless it has.
    pub fn load_the_rest(&mut self) {
        if self.client.is_some() {
            return;
        }
        let random = self.device.random.clone();
        let environment = Environment {
            title: "Wingbeat".into(),
            public_address: None,
            is_online: self.device.server.is_some(),
            is_entry_marked: self.entries.last().unwrap().1,
            has_been_active: false,
            can_share: self.device.has_share_sheet,
            can_share_files: self.device.has_share_sheet,
            can_vibrate: true,
            installs_empty: false,
            has_own_bird: self.device.has_own_bird,
            has_own_landscape: self.device.has_own_landscape,
            has_one_ruleset: self.device.has_one_ruleset,
            theme_levels: self.device.theme_levels.clone(),
            volumes: Sound::ALL.map(Sound::default_volume),
            session_storage: Box::new(self.session.clone()),
            unguessable: Box::new(move || random.replace(random.get() + 1).into()),
        };
        let handover = self.starter.take().map(Starter::hand_over);
        let launch = self.launch();
        if launch.address.contains("/host/") {
            let locale = Locale { time_zone: "Asia/Kolkata".into(), today: "2026-12-13".into() };
            self.host_page = Some(HostPage::new(launch, environment, locale));
        } else if environment.is_online
            && ["?screen", "?kiosk"].iter().any(|it| launch.address.contains(it))
        {
            self.screen = Some(HostScreen::new(launch, environment));
        } else {
            self.client = Some(Client::new(launch, environment, handover.as_deref()));
        }
        self.tell(Input::Resized);
    }

    /// The page is hidden and then discarded, with whatever was on its way to it.
    pub fn close(&mut self) {
        self.tell(Input::LookedAway);
        (self.starter, self.client, self.now) = (None, None, 0.0);
        (self.screen, self.host_page) = (None, None);
        self.timers.clear();
        self.calls.clear();
        self.effects.clear();
    }

    pub fn reload(&mut self) {
        self.close();
        self.load_the_rest();
    }

    pub fn send(&mut self, event: Event) {
        let now = self.clocks();
        let effects = match (&mut self.starter, &mut self.client, event) {
            (Some(starter), _, Event::Input(event)) => {
                starter.update(event, now).into_iter().map(Effect::Playfield).collect()
            }
            (_, Some(client), event) => client.update(event.into(), now),
            (.., event) => match (&mut self.screen, &mut self.host_page) {
                (Some(screen), _) => screen.update(event.into(), now),
                (_, Some(page)) => page.update(event.into(), now),
                _ => Vec::new(),
            },
        };
        self.carry_out_all(effects);
    }

    fn carry_out_all(&mut self, effects: Vec<Effect>) {
        let answers: Vec<_> =
            effects.into_iter().filter_map(|effect| self.carry_out(effect)).collect();
        answers.into_iter().for_each(|event| self.send(event));
    }

    pub fn tell(&mut self, event: Input) {
        self.send(Event::Input(event));
    }

    pub fn click(&mut self, button: Button) {
        self.tell(Input::Click(button));
    }

    /// Turns the title's button until it shows `ruleset`.
    pub fn choose(&mut self, ruleset: Ruleset) {
        self.click(Button::NextRuleset);
        while self.playfield().ruleset != ruleset {
            self.click(Button::NextRuleset);
        }
    }

    pub fn act(&mut self, action: Action) {
        let now = self.clocks();
        let effects = self.client.as_mut().map(|it| it.update(Message::Action(action), now));
        self.carry_out_all(effects.unwrap_or_default());
    }

    pub fn act_as_host(&mut self, action: HostAction) {
        let now = self.clocks();
        let effects = self.screen.as_mut().unwrap().update(Message::Action(action), now);
        self.carry_out_all(effects);
    }

    pub fn act_on_page(&mut self, action: PageAction) {
        let now = self.clocks();
        let effects = self.host_page.as_mut().unwrap().update(Message::Action(action), now);
        self.carry_out_all(effects);
    }

    pub fn key(&mut self, key: &str) {
        self.tell(Input::Key(KeyPress { key: key.into(), at: self.now, ..KeyPress::default() }));
    }

    pub fn press(&mut self) {
        self.key(" ");
    }

    pub fn press_at(&mut self, at: f64) {
        self.tell(Input::Key(KeyPress { key: " ".into(), at, ..KeyPress::default() }));
    }

    pub fn hear(&mut self, message: ServerMessage) {
        self.send(Event::Socket(SocketEvent::Received(serde_json::to_string(&message).unwrap())));
    }

    /// Gives the server one of the calls that wait, and the tab its reply.
    pub fn deliver(&mut self, place: usize) {
        let call = self.calls.remove(place);
        let reply = self.device.server().answer(&call);
        self.send(Event::Replied(call, reply));
    }

    pub fn release_replies(&mut self) {
        self.holds_replies = false;
        while !self.calls.is_empty() {
            self.deliver(0);
        }
    }

    pub fn pick_name(&mut self, name: &str) {
        self.act(Action::OpenRanks);
        self.act(Action::Ranks(RanksAction::EditName));
        self.act(Action::Name(NameAction::Save(name.into())));
        self.act(Action::Close);
    }

    /// From the title, gets ready for today's endless course.
    pub fn open_daily_course(&mut self) {
        self.act(Action::OpenDaily);
        self.act(Action::Daily(DailyAction::FlyEndless));
    }

    /// Goes to the title, and leaves the settings open.
    pub fn back_up(&mut self, action: BackupAction) -> Option<String> {
        if !matches!(self.view().dialog, Some(dialog::DialogView::Settings(_))) {
            self.act(Action::Close);
            self.click(Button::Home);
            self.act(Action::OpenSettings);
        }
        self.act(Action::Backup(action));
        self.backup_status()
    }

    pub fn backup_status(&self) -> Option<String> {
        let Some(dialog::DialogView::Settings(view)) = self.view().dialog else { return None };
        view.backups?.status.as_ref().map(english)
    }

    pub fn export(&mut self) -> String {
        self.back_up(BackupAction::Export);
        let Some(Effect::SaveFile(_, backup)) = self.effects.pop() else { panic!("no backup") };
        self.act(Action::Close);
        backup
    }

    /// Returns what the player is told.
    pub fn import(&mut self, backup: &str) -> String {
        let said = self.back_up(BackupAction::Import(Ok(backup.into()))).unwrap();
        self.act(Action::Close);
        said
    }

    /// What follows the page's own address.
    pub fn address(&self) -> &str {
        self.entries.last().unwrap().0.strip_prefix(PAGE).unwrap()
    }

    pub fn follow_link(&mut self, rest: &str) {
        self.entries.push((format!("{PAGE}{rest}"), false));
        self.send(Event::Navigated(format!("{PAGE}{rest}"), false));
    }

    pub fn go_back(&mut self) {
        if let Some(event) = self.step_back() {
            self.send(event);
        }
    }

    /// Moves the clocks, and runs the timers that have run out, but draws nothing.
    pub fn sleep(&mut self, millis: f64) {
        let end = self.now + millis;
        while let Some((&timer, &due)) =
            self.timers.iter().min_by(|a, b| a.1.total_cmp(b.1)).filter(|(_, due)| **due <= end)
        {
            self.timers.remove(&timer);
            self.move_clocks_to(due);
            self.send(Event::Woke(timer));
        }
        self.move_clocks_to(end);
    }

    pub fn frame_after(&mut self, millis: f64) -> Scene {
        self.sleep(millis);
        self.tell(Input::Frame(self.now));
        self.scene()
    }

    /// Moves on by `millis`, with a frame wherever the screen would draw one.
    pub fn pass(&mut self, millis: f64) {
        let (end, period) = (self.now + millis, 1000.0 / self.hertz);
        for frame in (self.now / period) as u64 + 1..=(end / period) as u64 {
            self.sleep(frame as f64 * period - self.now);
            self.tell(Input::Frame(self.now));
        }
        self.sleep(end - self.now);
    }

    /// A run of `pipes` on the course on show.
    pub fn plan(&self, pipes: u32) -> Replay {
        solved(self.world().level().physics(), self.seed(), pipes)
    }

    /// Presses in the middle of each of the run's ticks from now until `until`, at this share of
    /// full speed. From the ready screen, it takes off first.
    pub fn fly_at(&mut self, speed: f64, run: &Replay, until: u32) {
        let tick = tick_millis(run.level.physics().rules()) / speed;
        if self.phase() == Phase::Ready && self.playfield().countdown.is_none() {
            self.press();
        }
        self.frame_after(0.0);
        let time = self.moment().time;
        let start = self.now - time * tick;
        for &flap in run
            .flaps
            .iter()
            .filter(|&&flap| flap > 0 && time < f64::from(flap) + 0.5 && flap < until)
        {
            self.pass(start + (f64::from(flap) + 0.5) * tick - self.now);
            self.press();
        }
        self.pass((start + f64::from(until) * tick - self.now).max(0.0));
        self.frame_after(0.0);
    }

    pub fn fly_until(&mut self, run: &Replay, until: u32) {
        self.fly_at(1.0, run, until);
    }

    /// From the ready screen, flies until `pipes` have been passed, and returns the rest of the plan.
    pub fn fly_past(&mut self, pipes: u32) -> Replay {
        let run = self.plan(pipes + 2);
        let mut world = World::on_level(run.level.clone());
        while world.score() < pipes {
            world.step(world.is_due_to_flap(&run.flaps));
        }
        self.fly_until(&run, world.tick() + 3);
        run
    }

    /// From the ready screen, scores `pipes`, and stops at the frame of the crash.
    pub fn score(&mut self, pipes: u32) -> Replay {
        let run = self.plan(pipes);
        self.finish(&run);
        run
    }

    pub fn finish(&mut self, run: &Replay) {
        self.fly_until(run, run.flaps.last().unwrap() + 1);
        self.fall();
    }

    /// The same from the title or the board.
    pub fn play(&mut self, pipes: u32) -> Replay {
        self.pass(450.0);
        self.press();
        self.score(pipes)
    }

    pub fn fall(&mut self) {
        while self.phase() == Phase::Playing {
            self.frame_after(1000.0 / self.hertz);
        }
    }

    /// The run on the board, by the link that Share gives.
    pub fn shared_run(&mut self) -> Replay {
        self.act(Action::OpenShare);
        let Some(dialog::DialogView::Share(share)) = self.view().dialog else { panic!("no run") };
        self.act(Action::Close);
        Replay::verify(&share.link).unwrap().0
    }

    pub fn view(&self) -> View {
        self.client().view()
    }

    pub fn playfield(&self) -> PlayfieldView {
        match (&self.starter, &self.screen) {
            (Some(starter), _) => starter.view(),
            (_, Some(screen)) => screen.view().playfield,
            _ => self.view().playfield,
        }
    }

    pub fn screen(&self) -> ScreenView {
        self.screen.as_ref().expect("it is a host's screen").view()
    }

    pub fn host_page(&self) -> PageView {
        self.host_page.as_ref().expect("it is the host's page").view()
    }

    pub fn phase(&self) -> Phase {
        self.playfield().phase
    }

    pub fn scene(&self) -> Scene {
        match (&self.starter, &self.screen) {
            (Some(starter), _) => starter.scene(SIGHT),
            (_, Some(screen)) => screen.scene(SIGHT),
            _ => self.client().scene(SIGHT),
        }
    }

    pub fn moment(&self) -> Moment<'_> {
        match (&self.starter, &self.screen) {
            (Some(starter), _) => starter.moment(),
            (_, Some(screen)) => screen.moment(),
            _ => self.client().moment(),
        }
    }

    pub fn world(&self) -> World {
        self.moment().world.clone()
    }

    pub fn seed(&self) -> u64 {
        self.world().level().seed().unwrap()
    }

    pub fn bird_y(&mut self) -> f64 {
        self.frame_after(0.0).bird.unwrap().y
    }

    pub fn rank_note(&self) -> String {
        self.view().rank.text.as_ref().map(english).unwrap_or_default()
    }

    /// All that were shown.
    pub fn toasts(&self) -> Vec<String> {
        let shown = self.effects.iter().filter_map(|it| {
            if let Effect::Playfield(PlayfieldEffect::Toast(texts)) = it {
                Some(texts)
            } else {
                None
            }
        });
        shown.flatten().map(english).collect()
    }

    pub fn last_announcement(&self) -> String {
        let mut said = self.effects.iter().filter_map(|it| {
            if let Effect::Playfield(PlayfieldEffect::Announce(text)) = it {
                Some(text)
            } else {
                None
            }
        });
        english(said.next_back().unwrap())
    }

    fn client(&self) -> &Client {
        self.client.as_ref().expect("the client has arrived")
    }

    fn clocks(&self) -> Now {
        Now { page: self.now, date: self.device.true_date() + self.device.clock_error.get() }
    }

    fn move_clocks_to(&mut self, time: f64) {
        self.device.elapsed.set(self.device.elapsed.get() + time - self.now);
        self.now = time;
    }

    fn launch(&self) -> Launch {
        let random = self.device.random.clone();
        Launch {
            storage: self.device.site_storage(),
            random: Box::new(move || random.replace(random.get() + 1)),
            address: self.entries.last().unwrap().0.clone(),
            languages: ["en", "zh-Hans", "zh-Hant"].map(String::from).into(),
            ruleset: self.device.theme_ruleset,
            system: System::default(),
            now: self.clocks(),
        }
    }

    fn step_back(&mut self) -> Option<Event> {
        self.has_left = self.entries.len() == 1;
        self.entries.pop_if(|_| !self.has_left)?;
        let (address, is_marked) = self.entries.last()?.clone();
        Some(Event::Navigated(address, is_marked))
    }

    /// Returns any event that comes of it at once.
    fn carry_out(&mut self, effect: Effect) -> Option<Event> {
        match effect {
            Effect::Wake(timer, millis) => {
                _ = self.timers.insert(timer, self.now + f64::from(millis))
            }
            Effect::Call(call) if self.holds_replies => self.calls.push(call),
            Effect::Call(call) => {
                let reply = self.device.server().answer(&call);
                self.effects.push(Effect::Call(call.clone()));
                return Some(Event::Replied(call, reply));
            }
            Effect::Send(text) => match serde_json::from_str(&text).unwrap() {
                ClientMessage::Ping { sent } => {
                    let pong = serde_json::to_string(&ServerMessage::Pong {
                        sent,
                        now: (self.now + AHEAD) as u64,
                    });
                    return self
                        .answers_pings
                        .then(|| Event::Socket(SocketEvent::Received(pong.unwrap())));
                }
                message => self.sent.push(message),
            },
            Effect::PushAddress(address) => self.entries.push((address, true)),
            Effect::ReplaceAddress(address, is_marked) => {
                *self.entries.last_mut()? = (address, is_marked)
            }
            Effect::GoBack => return self.step_back(),
            effect => self.effects.push(effect),
        }
        None
    }
}
