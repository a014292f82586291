//! Noticing Ctrl-C and a `cancel` event while the GIL is released.

use std::time::{Duration, Instant};

use pyo3::prelude::*;

/// Often enough to feel immediate, and seldom enough that waiting for the GIL costs little.
const INTERVAL: Duration = Duration::from_millis(25);

pub fn is_set(py: Python<'_>, cancel: Option<&Py<PyAny>>) -> PyResult<bool> {
    cancel.map_or(Ok(false), |event| {
        event.bind(py).call_method0("is_set")?.is_truthy()
    })
}

/// Runs `work` without the GIL. Its argument says whether it should stop; an exception from a
/// signal handler, such as `KeyboardInterrupt`, is raised once it has.
pub fn watched<T: Send>(
    py: Python<'_>,
    cancel: Option<&Py<PyAny>>,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> T + Send,
) -> PyResult<T> {
    let mut stop = Ok(is_set(py, cancel)?);
    let mut looked = Instant::now();
    let result = py.detach(|| {
        work(&mut || {
            if matches!(stop, Ok(false)) && looked.elapsed() >= INTERVAL {
                let look = |py: Python<'_>| py.check_signals().and_then(|()| is_set(py, cancel));
                // An interpreter that is shutting down wants no answer.
                stop = Python::try_attach(look).unwrap_or(Ok(true));
                looked = Instant::now();
            }
            !matches!(stop, Ok(false))
        })
    });
    stop.map(|_| result)
}
