//! The two built-in agents.

use crate::environment::Environment;
use crate::options::bad_value;
use pyo3::prelude::*;
use wingbeat_env::{Expert, Human};

#[pyclass(module = "wingbeat._native")]
pub struct Autopilot(Expert);

#[pymethods]
impl Autopilot {
    #[new]
    fn new() -> Autopilot {
        Autopilot(Expert::default())
    }

    fn act(&mut self, py: Python, environment: &Environment) -> i64 {
        py.detach(|| self.0.act(environment.inner.episode())).into()
    }
}

#[pyclass(module = "wingbeat._native")]
pub struct HumanModel(Human);

#[pymethods]
impl HumanModel {
    #[new]
    fn new(error_ms: f64, seed: u64) -> PyResult<HumanModel> {
        match error_ms {
            0.0..=1000.0 => Ok(HumanModel(Human::new(error_ms, seed))),
            _ => Err(bad_value(format!("error_ms must be from 0 to 1000, not {error_ms}"))),
        }
    }

    fn act(&mut self, environment: &Environment) -> i64 {
        self.0.act(environment.inner.episode()).into()
    }
}
