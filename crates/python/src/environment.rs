//! One environment.

use crate::options::{ResetNeeded, Task, bad_value, pixels};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};
use wingbeat_env::{Features, Observer, Pixels};

#[pyclass(module = "wingbeat._native")]
#[derive(Clone)]
pub struct Environment {
    pub inner: wingbeat_env::Environment,
    pixels: Option<Pixels>,
}

type Observation<'py> = Bound<'py, PyAny>;
type Info<'py> = Bound<'py, PyDict>;
type Arguments<'py> = (Bound<'py, PyBytes>, Option<[usize; 2]>);

#[pymethods]
impl Environment {
    /// From a task, or from the bytes of a pickle.
    #[new]
    fn new(source: &Bound<PyAny>, pixel_size: Option<[i64; 2]>) -> PyResult<Environment> {
        Ok(Environment {
            inner: environments_from(source, 1)?.swap_remove(0),
            pixels: pixels(pixel_size)?,
        })
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
    ) -> PyResult<(Observation<'py>, Info<'py>)> {
        self.inner.reset(seed);
        Ok((self.observe(py)?, self.info(py)?))
    }

    fn step<'py>(
        &mut self,
        action: &Bound<'py, PyAny>,
    ) -> PyResult<(Observation<'py>, f64, bool, bool, Info<'py>)> {
        let flap = match action.extract::<u8>().or_else(|_| action.extract::<bool>().map(u8::from))
        {
            Ok(number @ (0 | 1)) => number == 1,
            _ => return Err(bad_value(format!("an action is 0 or 1, not {}", action.repr()?))),
        };
        let has_ended =
            || ResetNeeded::new_err("the episode has ended: call reset() before step()");
        let reward = self.inner.step(flap).ok_or_else(has_ended)?;
        let terminated = self.inner.episode().world().is_over();
        Ok((self.observe(action.py())?, reward, terminated, false, self.info(action.py())?))
    }

    fn replay(&self) -> String {
        self.inner.episode().replay().to_code()
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> Arguments<'py> {
        let saved = wingbeat_env::Environment::save_all(std::slice::from_ref(&self.inner));
        (PyBytes::new(py, &saved), self.pixels.map(|it| [it.width, it.height]))
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Environment {
        self.clone()
    }
}

impl Environment {
    fn observe<'py>(&mut self, py: Python<'py>) -> PyResult<Observation<'py>> {
        let Some(pixels) = self.pixels else {
            let features = Features::of(self.inner.task());
            let mut values = vec![0.0; features.size()];
            features.observe(&mut self.inner, &mut values);
            return Ok(PyArray1::from_slice(py, &values).into_any());
        };
        let mut shades = vec![0; pixels.size()];
        pixels.observe(&mut self.inner, &mut shades);
        Ok(PyArray1::from_vec(py, shades).reshape([pixels.height, pixels.width])?.into_any())
    }

    fn info<'py>(&self, py: Python<'py>) -> PyResult<Info<'py>> {
        let (info, world) = (PyDict::new(py), self.inner.episode().world());
        info.set_item(intern!(py, "score"), world.score())?;
        if self.inner.task().has_levels() {
            info.set_item(intern!(py, "stars"), world.stars().count())?;
        }
        Ok(info)
    }
}

/// So many new ones if `source` is a task, or else those that it holds as bytes.
pub fn environments_from(
    source: &Bound<PyAny>,
    count: usize,
) -> PyResult<Vec<wingbeat_env::Environment>> {
    match source.cast::<Task>() {
        Ok(task) => Ok(vec![wingbeat_env::Environment::new(task.get().0.clone(), 0); count]),
        Err(_) => wingbeat_env::Environment::restore_all(source.extract()?).map_err(bad_value),
    }
}
