//! `wingbeat._native`: it checks what Python gives it, and hands that to `wingbeat-env` and the
//! painter. It has no rules of its own. `python/wingbeat/_native.pyi` has its types.

mod agents;
mod batch;
mod environment;
mod film;
mod options;

#[pyo3::pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use crate::{
        agents::{Autopilot, HumanModel},
        batch::Batch,
        environment::Environment,
        film::{Film, Painter, link},
        options::{Task, journey},
    };
    use numpy::{PyArray1, PyArrayMethods};
    use pyo3::prelude::*;

    /// The first array loads numpy's C API, which panics if a Ctrl-C came during the work before it.
    #[pymodule_init]
    fn load_numpy(module: &Bound<PyModule>) -> PyResult<()> {
        PyArray1::from_vec(module.py(), vec![0u8]).try_readonly()?;
        Ok(())
    }
}
