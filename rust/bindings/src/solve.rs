//! Solving one position.

use std::time::Instant;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use yukon_engine::solver::{self, Options, Solution, Stop, Verdict};
use yukon_engine::{AutoHome, Position};

use crate::moves::{PyMove, PyStep};
use crate::options::PyOptions;
use crate::position::PyPosition;
use crate::watch::watched;

/// What a search found. `yukon.SolveResult` wraps it; the line is converted only when asked for.
#[pyclass(name = "Outcome", module = "yukon._core", frozen, skip_from_py_object)]
pub struct PyOutcome {
    position: Position,
    auto_home: AutoHome,
    solution: Solution,
    #[pyo3(get)]
    pub seconds: f64,
}

impl PyOutcome {
    /// Runs and times `search`, which needs no GIL.
    pub fn of(position: Position, options: &Options, search: impl FnOnce() -> Solution) -> Self {
        let start = Instant::now();
        let solution = search();
        PyOutcome {
            position,
            auto_home: options.auto_home,
            solution,
            seconds: start.elapsed().as_secs_f64(),
        }
    }
}

#[pymethods]
impl PyOutcome {
    #[getter]
    fn position(&self) -> PyPosition {
        PyPosition(self.position)
    }

    #[getter]
    fn auto_home(&self) -> &'static str {
        self.auto_home.name()
    }

    #[getter]
    pub fn verdict(&self) -> &'static str {
        match self.solution.verdict {
            Verdict::Winnable => "winnable",
            Verdict::Unwinnable => "unwinnable",
            Verdict::Unknown => "unknown",
        }
    }

    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.solution.steps.iter().copied().map(PyStep))
    }

    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(
            py,
            self.solution.steps.iter().map(|step| PyMove(step.played)),
        )
    }

    /// The number of moves.
    #[getter]
    pub fn length(&self) -> usize {
        self.solution.steps.len()
    }

    #[getter]
    pub fn nodes(&self) -> u64 {
        self.solution.nodes
    }

    #[getter]
    pub fn stopped_by(&self) -> Option<&'static str> {
        self.solution.stopped_by.map(|stop| match stop {
            Stop::Time => "time_limit",
            Stop::Nodes => "node_limit",
            Stop::Memory => "memory_limit",
            Stop::Cancelled => "cancel",
        })
    }

    #[getter]
    fn lower_bound(&self) -> Option<usize> {
        self.solution.lower_bound
    }
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    position: &PyPosition,
    options: &PyOptions,
    cancel: Option<Py<PyAny>>,
) -> PyResult<PyOutcome> {
    let (position, options) = (position.0, &options.0);
    watched(py, cancel.as_ref(), |cancelled| {
        PyOutcome::of(position, options, || {
            solver::solve(&position, options, cancelled)
        })
    })
}

/// Exhaustive search with no shortcuts, for checking `solve`.
#[pyfunction]
pub fn solve_plainly(py: Python<'_>, position: &PyPosition, options: &PyOptions) -> PyOutcome {
    let (position, options) = (position.0, &options.0);
    let search =
        || yukon_engine::testing::solve_plainly(&position, options.auto_home, &options.limits);
    py.detach(|| PyOutcome::of(position, options, search))
}
