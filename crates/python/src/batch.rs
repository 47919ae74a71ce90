//! A batch of environments. Each result is a new array, so none ever changes under its holder.

use crate::environment::environments_from;
use crate::options::{ResetNeeded, bad_value, pixels};
use numpy::{Element, PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::exceptions::PyIndexError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyTuple};
use wingbeat_env::{Autoreset, Environment, Features, Observer, Pixels, Transitions};

/// By the values of Gymnasium's `AutoresetMode`.
const MODES: [(&str, Autoreset); 3] = [
    ("NextStep", Autoreset::NextStep),
    ("SameStep", Autoreset::SameStep),
    ("Disabled", Autoreset::Disabled),
];

#[pyclass(module = "wingbeat._native")]
pub struct Batch {
    pub inner: wingbeat_env::Batch,
    pixels: Option<Pixels>,
}

type Arguments<'py> = (Bound<'py, PyBytes>, usize, Option<[usize; 2]>, &'static str, u32, usize);

#[pymethods]
impl Batch {
    /// From a task, or from the bytes of a pickle.
    #[new]
    fn new(
        source: &Bound<PyAny>,
        count: usize,
        pixel_size: Option<[i64; 2]>,
        autoreset: &str,
        time_limit: u32,
        most_threads: usize,
    ) -> PyResult<Batch> {
        let (_, autoreset) = *MODES
            .iter()
            .find(|(name, _)| *name == autoreset)
            .ok_or_else(|| bad_value("there is no such autoreset mode"))?;
        let environments = environments_from(source, count.max(1))?;
        let inner = wingbeat_env::Batch {
            environments,
            autoreset,
            time_limit,
            most_threads: most_threads.max(1),
        };
        Ok(Batch { inner, pixels: pixels(pixel_size)? })
    }

    /// Resets those that are `chosen`, each with its seed, and answers as `step` does.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<Option<u64>>,
        chosen: Vec<bool>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        py.detach(|| {
            let all = self.inner.environments.iter_mut().zip(seeds).zip(chosen);
            all.filter(|(_, is_chosen)| *is_chosen).for_each(|((it, seed), _)| it.reset(seed));
        });
        self.run(py, None)
    }

    /// The observations, rewards, both ends, the info, and the episodes that were replaced.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let actions = actions.as_slice()?;
        if actions.len() != self.inner.environments.len() {
            return Err(bad_value("there must be one action for each environment"));
        }
        if let Some(wrong) = actions.iter().find(|&&action| action != 0 && action != 1) {
            return Err(bad_value(format!("an action is 0 or 1, not {wrong}")));
        }
        self.run(py, Some(&Vec::from_iter(actions.iter().map(|&action| action == 1))))
    }

    fn replay(&self, index: i64, previous: bool) -> PyResult<String> {
        let environment = self.environment(index)?;
        let episode =
            if previous { environment.previous_episode() } else { Some(environment.episode()) };
        let episode = episode.filter(|it| !previous || it.world().tick() > 0);
        Ok(episode
            .ok_or_else(|| bad_value(format!("environment {index} has no previous episode")))?
            .replay()
            .to_code())
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> Arguments<'py> {
        let wingbeat_env::Batch { environments, autoreset, time_limit, most_threads } = &self.inner;
        let (saved, size) =
            (Environment::save_all(environments), self.pixels.map(|it| [it.width, it.height]));
        (
            PyBytes::new(py, &saved),
            environments.len(),
            size,
            MODES[*autoreset as usize].0,
            *time_limit,
            *most_threads,
        )
    }
}

impl Batch {
    pub fn environment(&self, index: i64) -> PyResult<&Environment> {
        let all = &self.inner.environments;
        let found = usize::try_from(index).ok().and_then(|index| all.get(index));
        found.ok_or_else(|| {
            PyIndexError::new_err(format!(
                "the environments are numbered from 0 to {}, not {index}",
                all.len() - 1
            ))
        })
    }

    /// With no `flaps`, it only observes.
    fn run<'py>(
        &mut self,
        py: Python<'py>,
        flaps: Option<&[bool]>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let features = Features::of(self.inner.environments[0].task());
        match self.pixels {
            Some(pixels) => self.run_with(py, flaps, &pixels, &[pixels.height, pixels.width]),
            None => self.run_with(py, flaps, &features, &[features.size()]),
        }
    }

    fn run_with<'py, O: Observer<Value: Element>>(
        &mut self,
        py: Python<'py>,
        flaps: Option<&[bool]>,
        observer: &O,
        shape: &[usize],
    ) -> PyResult<Bound<'py, PyTuple>> {
        let batch = &mut self.inner;
        let result = py.detach(|| match flaps {
            Some(flaps) => batch.step(observer, flaps),
            None => Ok(batch.observe(observer)),
        });
        let Transitions { observations, rewards, terminated, truncated, scores, stars, ended } =
            result.map_err(|error| ResetNeeded::new_err(error.to_string()))?;
        let (info, count) = (PyDict::new(py), rewards.len());
        info.set_item(intern!(py, "score"), PyArray1::from_vec(py, scores))?;
        info.set_item(intern!(py, "_score"), PyArray1::from_vec(py, vec![true; count]))?;
        if batch.environments[0].task().has_levels() {
            info.set_item(intern!(py, "stars"), PyArray1::from_vec(py, stars))?;
            info.set_item(intern!(py, "_stars"), PyArray1::from_vec(py, vec![true; count]))?;
        }
        let ended = ended.into_iter().map(|it| {
            Ok((
                it.index,
                PyArray1::from_vec(py, it.observation).reshape(shape)?,
                it.score,
                it.stars,
            ))
        });
        let observations =
            PyArray1::from_vec(py, observations).reshape([&[count], shape].concat())?;
        let [terminated, truncated] =
            [terminated, truncated].map(|ends| PyArray1::from_vec(py, ends));
        (
            observations,
            PyArray1::from_vec(py, rewards),
            terminated,
            truncated,
            info,
            ended.collect::<PyResult<Vec<_>>>()?,
        )
            .into_pyobject(py)
    }
}
