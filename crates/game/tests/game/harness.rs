//! A game on a clock that the test moves, with storage in memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use wingbeat_game::messages::{Command, Cue, Mode, Notice, Outcome, Phase, Plan};
use wingbeat_game::motion::tick_millis;
use wingbeat_game::scene::{Animator, Scene};
use wingbeat_game::storage::{Storage, Trouble};
use wingbeat_game::{Game, Launch};
use wingbeat_sim::{Replay, Ruleset, solve};

/// Clones share their contents, as tabs do.
#[derive(Clone, Default)]
pub struct Memory {
    pub items: Rc<RefCell<BTreeMap<String, String>>>,
    pub trouble: Rc<Cell<Option<Trouble>>>,
}

impl Memory {
    pub fn holding(key: &str, text: &str) -> Memory {
        let memory = Memory::default();
        memory.set(key, text).unwrap();
        memory
    }

    pub fn text(&self, key: &str) -> Option<String> {
        self.items.borrow().get(key).cloned()
    }
}

impl Storage for Memory {
    fn get(&self, key: &str) -> Result<Option<String>, Trouble> {
        match self.trouble.get() {
            Some(Trouble::Blocked) => Err(Trouble::Blocked),
            _ => Ok(self.text(key)),
        }
    }

    fn set(&self, key: &str, text: &str) -> Result<(), Trouble> {
        self.trouble.get().map_or(Ok(()), Err)?;
        self.items.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }
}

pub struct Tab {
    pub game: Game,
    pub now: f64,
    pub hertz: f64,
    pub notices: Vec<Notice>,
    animator: Animator,
}

impl Tab {
    pub fn new() -> Tab {
        Tab::on(&Memory::default())
    }

    /// Its random courses are 1, 2, 3 and so on.
    pub fn on(storage: &Memory) -> Tab {
        let mut seeds = 1..;
        let game = Game::new(Launch {
            storage: Box::new(storage.clone()),
            random_seed: Box::new(move || seeds.next().unwrap()),
            ruleset: None,
            seed: None,
            now: 0.0,
        });
        let mut tab =
            Tab { game, now: 0.0, hertz: 60.0, notices: Vec::new(), animator: Animator::default() };
        tab.listen();
        tab
    }

    pub fn obey(&mut self, command: Command) {
        self.game.obey(command, self.now);
        self.listen();
    }

    pub fn press(&mut self) {
        self.obey(Command::Press { at: self.now });
    }

    pub fn frame_after(&mut self, millis: f64) -> Scene {
        self.now += millis;
        self.game.advance(self.now);
        self.listen();
        self.animator.scene(&self.game)
    }

    /// Moves on by `millis`, with a frame wherever the screen would draw one.
    pub fn pass(&mut self, millis: f64) {
        let (end, period) = (self.now + millis, 1000.0 / self.hertz);
        for frame in (self.now / period) as u64 + 1..=(end / period) as u64 {
            self.frame_after(frame as f64 * period - self.now);
        }
        self.now = end;
    }

    pub fn get_ready(&mut self, run: &Replay, mode: Mode) {
        self.obey(Command::Fly(Plan { ruleset: run.ruleset, seed: Some(run.seed), mode }));
    }

    /// From the ready screen, presses in the middle of each of the run's ticks before `until`.
    pub fn fly_until(&mut self, run: &Replay, until: u32) {
        let speed = match self.game.mode() {
            Mode::Practice { speed_percent } => f64::from(speed_percent) / 100.0,
            _ => 1.0,
        };
        let (start, tick) = (self.now, tick_millis(run.ruleset.rules()) / speed);
        self.press();
        for &flap in run.flaps.iter().filter(|&&flap| 0 < flap && flap < until) {
            self.pass(start + (f64::from(flap) + 0.5) * tick - self.now);
            self.press();
        }
        self.pass(start + f64::from(until) * tick - self.now);
    }

    /// Flies all of the run, and stops at the frame of the crash.
    pub fn play(&mut self, run: &Replay, mode: Mode) -> Outcome {
        self.get_ready(run, mode);
        self.fly_until(run, run.flaps.last().unwrap() + 1);
        self.fall()
    }

    pub fn fall(&mut self) -> Outcome {
        while self.game.phase() == Phase::Playing {
            self.frame_after(1000.0 / self.hertz);
        }
        self.last(|notice| if let Notice::Ended(run) = notice { Some(run.clone()) } else { None })
    }

    pub fn last<T>(&self, pick: impl Fn(&Notice) -> Option<T>) -> T {
        self.notices.iter().rev().find_map(pick).expect("no such notice")
    }

    pub fn all<T>(&self, pick: impl Fn(&Notice) -> Option<T>) -> Vec<T> {
        self.notices.iter().filter_map(pick).collect()
    }

    pub fn cues(&self) -> Vec<Cue> {
        self.all(|notice| if let Notice::Cue(cue) = notice { Some(*cue) } else { None })
    }

    pub fn flaps(&self) -> Vec<u32> {
        self.all(|notice| if let Notice::Flapped { tick } = notice { Some(*tick) } else { None })
    }

    pub fn bird_y(&mut self) -> f64 {
        self.frame_after(0.0).bird.unwrap().y
    }

    pub fn listen(&mut self) {
        while let Some(notice) = self.game.next_notice() {
            self.animator.notice(&notice, &self.game);
            self.notices.push(notice);
        }
    }
}

pub fn run_of(pipes: u32) -> Replay {
    solve(Ruleset::Classic, 42, pipes).unwrap()
}

/// A tab whose bird has just taken off.
pub fn flying() -> Tab {
    let mut tab = Tab::new();
    tab.press();
    tab.press();
    tab
}
