//! Pictures of environments and of replays.

use crate::batch::Batch;
use crate::environment::Environment;
use crate::options::{bad_value, picture_size};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::prelude::*;
use wingbeat_sim::{LinkKind, Replay, TICKS_PER_FRAME, World};

type Picture<'py> = Bound<'py, PyArray3<u8>>;

#[pyclass(module = "wingbeat._native")]
pub struct Painter {
    inner: wingbeat_painter::Painter,
    size: [u32; 2],
}

#[pymethods]
impl Painter {
    #[new]
    fn new(size: [i64; 2]) -> PyResult<Painter> {
        let size = picture_size("the picture", size)?;
        Ok(Painter { inner: wingbeat_painter::Painter::new(size), size })
    }

    fn paint<'py>(&mut self, py: Python<'py>, environment: &Environment) -> PyResult<Picture<'py>> {
        self.paint_birds(py, &[environment.inner.episode().world().clone()])
    }

    fn paint_one_of<'py>(
        &mut self,
        py: Python<'py>,
        batch: &Batch,
        index: i64,
    ) -> PyResult<Picture<'py>> {
        self.paint_birds(py, &[batch.environment(index)?.episode().world().clone()])
    }

    fn __getnewargs__(&self) -> ([u32; 2],) {
        (self.size,)
    }
}

impl Painter {
    fn paint_birds<'py>(&mut self, py: Python<'py>, birds: &[World]) -> PyResult<Picture<'py>> {
        let [width, height] = self.size.map(|side| side as usize);
        PyArray1::from_vec(py, py.detach(|| self.inner.paint(birds))).reshape([height, width, 3])
    }
}

/// The frames of runs on one course, until the last has ended.
#[pyclass(module = "wingbeat._native")]
pub struct Film {
    runs: Vec<Replay>,
    birds: Vec<World>,
    /// Of the next frame.
    tick: Option<u32>,
    painter: Painter,
}

#[pymethods]
impl Film {
    #[new]
    fn new(codes: Vec<String>, size: [i64; 2]) -> PyResult<Film> {
        let runs: Vec<_> = codes
            .iter()
            .map(|code| Replay::from_link(code))
            .collect::<Result<_, _>>()
            .map_err(bad_value)?;
        let first =
            runs.first().ok_or_else(|| bad_value("there must be at least one replay code"))?;
        if let Some(other) = runs.iter().position(|run| run.level != first.level) {
            return Err(bad_value(format!(
                "runs 0 and {other} are on different courses: give all environments the same seed, as in reset(seed=[7] * n)"
            )));
        }
        let birds = vec![World::on_level(first.level.clone()); runs.len()];
        Ok(Film { runs, birds, tick: Some(0), painter: Painter::new(size)? })
    }

    #[getter]
    fn frames_a_second(&self) -> f64 {
        let (millis, frames) = self.birds[0].rules().frame_duration;
        1000.0 * f64::from(frames) / f64::from(millis)
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Picture<'py>>> {
        let Some(tick) = self.tick else { return Ok(None) };
        self.birds
            .iter_mut()
            .zip(&self.runs)
            .for_each(|(bird, run)| bird.advance_to(tick, &run.flaps));
        self.tick = (!self.birds.iter().all(World::is_over)).then_some(tick + TICKS_PER_FRAME);
        self.painter.paint_birds(py, &self.birds).map(Some)
    }
}

#[pyfunction]
pub fn link(code: &str, address: &str, to_watch: bool) -> PyResult<String> {
    let kind = if to_watch { LinkKind::Watch } else { LinkKind::Challenge };
    Ok(Replay::from_link(code).map_err(bad_value)?.to_link(kind, address))
}
