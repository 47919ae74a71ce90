//! Turns an environment's options into its task and its observer, or says what is wrong with them.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::sync::Arc;
use wingbeat_env::{FEATURE_BOUND, Features, Pixels, Split};
use wingbeat_journey::{KnownLevel, LevelId, parse_level_strictly};
use wingbeat_sim::{DIFFICULTIES, Level};

pyo3::import_exception!(gymnasium.error, ResetNeeded);

const PICTURE_SIDES: std::ops::RangeInclusive<i64> = 8..=2048;

pub fn bad_value(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

#[pyclass(frozen, module = "wingbeat._native")]
pub struct Task(pub Arc<wingbeat_env::Task>);

#[pymethods]
impl Task {
    #[staticmethod]
    fn endless(ruleset: &str, split: &str) -> PyResult<Task> {
        Ok(Task(
            wingbeat_env::Task::Endless(ruleset.parse().map_err(bad_value)?, split_named(split)?)
                .into(),
        ))
    }

    #[staticmethod]
    fn generated(least: i64, most: i64, split: &str) -> PyResult<Task> {
        let difficulty = |it| u8::try_from(it).ok().filter(|it| DIFFICULTIES.contains(it));
        let range = difficulty(least).zip(difficulty(most)).filter(|_| least <= most);
        let (least, most) = range
            .ok_or_else(|| bad_value("difficulty must be from 1 to 7, or a pair such as (2, 5)"))?;
        Ok(Task(wingbeat_env::Task::Generated(least..=most, split_named(split)?).into()))
    }

    /// Each level is an id, or the name and the content of a file.
    #[staticmethod]
    fn given(levels: Vec<(String, Option<Vec<u8>>)>, today: u32) -> PyResult<Task> {
        if levels.is_empty() {
            return Err(bad_value("levels must name at least one level"));
        }
        let levels = levels.iter().map(|(name, file)| read_level(name, file.as_deref(), today));
        Ok(Task(wingbeat_env::Task::Given(levels.collect::<PyResult<_>>()?).into()))
    }

    #[staticmethod]
    fn is_id(text: &str) -> bool {
        KnownLevel::parse_on(text, 0).is_ok()
    }

    #[getter]
    fn feature_names(&self) -> Vec<&'static str> {
        Features::of(&self.0).names().collect()
    }

    #[getter]
    fn feature_bound(&self) -> f32 {
        FEATURE_BOUND
    }
}

/// The ids of the Journey's levels.
#[pyfunction]
pub fn journey() -> Vec<String> {
    LevelId::all().map(String::from).collect()
}

/// Without a size, observations are features.
pub fn pixels(size: Option<[i64; 2]>) -> PyResult<Option<Pixels>> {
    let size = size.map(|size| picture_size("pixel_size", size)).transpose()?;
    Ok(size.map(|[width, height]| Pixels { width: width as usize, height: height as usize }))
}

pub fn picture_size(name: &str, size: [i64; 2]) -> PyResult<[u32; 2]> {
    if size.iter().all(|side| PICTURE_SIDES.contains(side)) {
        return Ok(size.map(|side| side as u32));
    }
    let (least, most) = PICTURE_SIDES.into_inner();
    Err(bad_value(format!("each side of {name} must be from {least} to {most}, not {size:?}")))
}

fn read_level(name: &str, file: Option<&[u8]>, today: u32) -> PyResult<Level> {
    match file {
        Some(bytes) => parse_level_strictly(&encoding_rs::UTF_8.decode(bytes).0)
            .map_err(|error| bad_value(format!("{name}: {error}"))),
        None => KnownLevel::parse_on(name, today)
            .map(KnownLevel::level)
            .map_err(|error| bad_value(format!("there is no file {name:?}, and {error}"))),
    }
}

fn split_named(name: &str) -> PyResult<Split> {
    match name {
        "train" => Ok(Split::Train),
        "test" => Ok(Split::Test),
        _ => Err(bad_value(format!("split must be \"train\" or \"test\", not {name:?}"))),
    }
}
