//! Many environments that step together, as Gymnasium's vector environments do.

use crate::environment::Environment;
use crate::observer::Observer;
use std::thread;
use wingbeat_sim::{TICKS_PER_FRAME, World};

/// A thread is only started for this many nanoseconds of work, which is several times its own cost.
const LEAST_SHARE: usize = 200_000;

/// What becomes of an episode that has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Autoreset {
    /// The next step ignores its action and begins another.
    NextStep,
    /// Another begins at once.
    SameStep,
    /// The caller must begin another.
    Disabled,
}

/// It gives the same results on any number of threads.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Batch {
    pub environments: Vec<Environment>,
    pub autoreset: Autoreset,
    /// The steps after which an episode is cut short.
    pub time_limit: u32,
    pub most_threads: usize,
}

/// What a step gives, with one entry or one observation for each environment.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Transitions<Value> {
    pub observations: Vec<Value>,
    pub rewards: Vec<f64>,
    pub terminated: Vec<bool>,
    pub truncated: Vec<bool>,
    pub scores: Vec<i64>,
    pub stars: Vec<i64>,
    /// Under [`Autoreset::SameStep`], the episodes that another has replaced.
    pub ended: Vec<Ended<Value>>,
}

/// The last step of an episode.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Ended<Value> {
    pub index: usize,
    pub observation: Vec<Value>,
    pub score: i64,
    pub stars: i64,
}

/// The environment at this index can't step.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the episode of environment {0} has ended: reset it before the next step")]
pub struct NeedsReset(pub usize);

/// One thread's part of a step.
struct Share<'a, Value> {
    first_index: usize,
    environments: &'a mut [Environment],
    flaps: &'a [bool],
    observations: &'a mut [Value],
    rewards: &'a mut [f64],
    terminated: &'a mut [bool],
    truncated: &'a mut [bool],
    scores: &'a mut [i64],
    stars: &'a mut [i64],
}

impl Batch {
    /// Each environment as it stands.
    pub fn observe<O: Observer>(&mut self, observer: &O) -> Transitions<O::Value> {
        let mut all = Transitions::blank(self.environments.len(), observer.size());
        let observations = all.observations.chunks_exact_mut(observer.size());
        for (index, (environment, out)) in
            self.environments.iter_mut().zip(observations).enumerate()
        {
            observer.observe(environment, out);
            (all.scores[index], all.stars[index]) = standing(environment.episode().world());
        }
        all
    }

    /// `flaps` has an action for each environment.
    pub fn step<O: Observer>(
        &mut self,
        observer: &O,
        flaps: &[bool],
    ) -> Result<Transitions<O::Value>, NeedsReset> {
        let (count, autoreset) = (self.environments.len(), self.autoreset);
        assert_eq!(flaps.len(), count);
        let last_tick = self.time_limit.saturating_mul(TICKS_PER_FRAME);
        if autoreset == Autoreset::Disabled
            && let Some(index) = self.environments.iter().position(|it| has_ended(it, last_tick))
        {
            return Err(NeedsReset(index));
        }
        let threads = (count * O::COST / LEAST_SHARE).clamp(1, self.most_threads);
        let mut all = Transitions::blank(count, observer.size());
        let mut shares = all.shares(&mut self.environments, flaps, count.div_ceil(threads));
        let step = |share: Share<_>| share.step(observer, autoreset, last_tick);
        // Threads that last for one step can't be left behind by a fork.
        let ended = thread::scope(|scope| {
            let own = shares.next();
            let others = Vec::from_iter(shares.map(|share| scope.spawn(move || step(share))));
            let mut ended = own.map(step).unwrap_or_default();
            others
                .into_iter()
                .for_each(|it| ended.extend(it.join().expect("a step doesn't panic")));
            ended
        });
        Ok(Transitions { ended, ..all })
    }
}

impl<Value: Copy + Default> Transitions<Value> {
    fn blank(count: usize, size: usize) -> Self {
        Transitions {
            observations: vec![Value::default(); count * size],
            rewards: vec![0.0; count],
            terminated: vec![false; count],
            truncated: vec![false; count],
            scores: vec![0; count],
            stars: vec![0; count],
            ended: Vec::new(),
        }
    }

    fn shares<'a>(
        &'a mut self,
        environments: &'a mut [Environment],
        flaps: &'a [bool],
        each: usize,
    ) -> impl Iterator<Item = Share<'a, Value>> {
        let size = self.observations.len() / flaps.len();
        let mut observations = self.observations.chunks_mut(each * size);
        let (mut rewards, mut scores) =
            (self.rewards.chunks_mut(each), self.scores.chunks_mut(each));
        let (mut terminated, mut truncated) =
            (self.terminated.chunks_mut(each), self.truncated.chunks_mut(each));
        let mut stars = self.stars.chunks_mut(each);
        let inputs = environments.chunks_mut(each).zip(flaps.chunks(each)).enumerate();
        inputs.map_while(move |(place, (environments, flaps))| {
            Some(Share {
                first_index: place * each,
                environments,
                flaps,
                observations: observations.next()?,
                rewards: rewards.next()?,
                terminated: terminated.next()?,
                truncated: truncated.next()?,
                scores: scores.next()?,
                stars: stars.next()?,
            })
        })
    }
}

impl<Value: Copy + Default> Share<'_, Value> {
    fn step(
        self,
        observer: &impl Observer<Value = Value>,
        autoreset: Autoreset,
        last_tick: u32,
    ) -> Vec<Ended<Value>> {
        let mut ended = Vec::new();
        let observations = self.observations.chunks_exact_mut(observer.size());
        for (at, (environment, out)) in self.environments.iter_mut().zip(observations).enumerate() {
            if has_ended(environment, last_tick) {
                environment.reset(None);
            } else {
                self.rewards[at] = environment.episode.step(self.flaps[at]);
                let world = environment.episode().world();
                self.terminated[at] = world.is_over();
                // A crash may come before the last tick of its frame.
                self.truncated[at] = world.tick().next_multiple_of(TICKS_PER_FRAME) >= last_tick;
            }
            if autoreset == Autoreset::SameStep && has_ended(environment, last_tick) {
                let (score, stars) = standing(environment.episode().world());
                let mut observation = vec![Value::default(); observer.size()];
                observer.observe(environment, &mut observation);
                ended.push(Ended { index: self.first_index + at, observation, score, stars });
                environment.reset(None);
            }
            observer.observe(environment, out);
            (self.scores[at], self.stars[at]) = standing(environment.episode().world());
        }
        ended
    }
}

#[inline]
fn has_ended(environment: &Environment, last_tick: u32) -> bool {
    let world = environment.episode().world();
    world.is_over() || world.tick() >= last_tick
}

#[inline]
fn standing(world: &World) -> (i64, i64) {
    (world.score().into(), if world.has_finished() { world.stars().count().into() } else { 0 })
}
