//! The options of a search, checked once.

use std::time::Duration;

use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use yukon_engine::AutoHome;
use yukon_engine::solver::{Limits, Options};

use crate::convert;
use crate::errors::{OptionError, raise};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

#[pyclass(name = "Options", module = "yukon._core", frozen, skip_from_py_object)]
pub struct PyOptions(pub Options);

/// An integer beyond the range of a float counts as infinite.
fn number(value: &Bound<'_, PyAny>) -> PyResult<f64> {
    match value.extract::<f64>() {
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => Ok(if value.lt(0)? {
            f64::NEG_INFINITY
        } else {
            f64::INFINITY
        }),
        other => other,
    }
}

/// A number of zero or more. Infinity is allowed, and means no limit.
fn limit(value: Option<&Bound<'_, PyAny>>, name: &str) -> PyResult<Option<f64>> {
    let Some(value) = value else { return Ok(None) };
    let found = match number(value) {
        Ok(_) if value.is_instance_of::<PyBool>() => convert::describe(value),
        Ok(number) if number >= 0.0 => return Ok(Some(number)),
        Ok(number) => number.to_string(),
        Err(_) => convert::describe(value),
    };
    let cause = format!("{name} must be a number of 0 or more, not {found}");
    Err(raise::<OptionError>(cause))
}

#[pymethods]
impl PyOptions {
    #[new]
    fn new(
        #[pyo3(from_py_with = convert::auto_home)] auto_home: AutoHome,
        time_limit: Option<&Bound<'_, PyAny>>,
        node_limit: Option<&Bound<'_, PyAny>>,
        memory_limit: Option<&Bound<'_, PyAny>>,
        shortest: &Bound<'_, PyAny>,
    ) -> PyResult<PyOptions> {
        let nodes = limit(node_limit, "node_limit")?.map(|nodes| nodes as u64);
        let time = match limit(time_limit, "time_limit")? {
            Some(seconds) => Duration::try_from_secs_f64(seconds).ok(),
            None => nodes.is_none().then_some(DEFAULT_TIME_LIMIT),
        };
        let memory = limit(memory_limit, "memory_limit")?;
        let memory = memory.map_or(Limits::default().memory, |bytes| bytes as usize);
        Ok(PyOptions(Options {
            auto_home,
            limits: Limits {
                time,
                nodes,
                memory,
            },
            shortest: shortest.is_truthy()?,
        }))
    }
}
