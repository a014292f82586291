//! Searches on the calling thread: their options, their outcomes, and stopping them.

use std::ops::Range;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use yukon_engine::learning::move_number;
use yukon_engine::solver::{self, Limits, Options, Solution, Stop};
use yukon_engine::{AutoHome, DealNumber, Position, Step, Variant, why};

use crate::convert::{self, DealError, limit, raise};
use crate::moves::{PyMove, PyStep};
use crate::position::PyPosition;
use crate::proof::PyTraps;

/// The options of a search, checked once.
#[pyclass(name = "Options", module = "yukon._core", frozen, skip_from_py_object)]
pub struct PyOptions(pub Options);

#[pymethods]
impl PyOptions {
    #[new]
    #[pyo3(signature = (auto_home, time_limit, node_limit, memory_limit, shortest, proof=false, for_kpat=false))]
    fn new(
        #[pyo3(from_py_with = convert::auto_home)] auto_home: AutoHome,
        time_limit: Option<&Bound<'_, PyAny>>,
        node_limit: Option<&Bound<'_, PyAny>>,
        memory_limit: Option<&Bound<'_, PyAny>>,
        shortest: &Bound<'_, PyAny>,
        proof: bool,
        for_kpat: bool,
    ) -> PyResult<PyOptions> {
        let nodes = limit(node_limit, "node_limit")?.map(|nodes| nodes as u64);
        let seconds = limit(time_limit, "time_limit")?;
        let memory = limit(memory_limit, "memory_limit")?.map(|bytes| bytes as usize);
        Ok(PyOptions(Options {
            auto_home,
            table: if for_kpat {
                AutoHome::Kpat
            } else {
                AutoHome::Classic
            },
            limits: Limits::given(seconds, nodes, memory),
            shortest: shortest.is_truthy()?,
            proof,
            ..Options::default()
        }))
    }

    #[getter]
    fn auto_home(&self) -> &'static str {
        self.0.auto_home.name()
    }

    /// Seconds, with the default filled in; None for no limit.
    #[getter]
    fn time_limit(&self) -> Option<f64> {
        self.0.limits.time.map(|time| time.as_secs_f64())
    }

    /// Bytes, with the default filled in.
    #[getter]
    fn memory_limit(&self) -> usize {
        self.0.limits.memory
    }
}

/// What a search found. `yukon.SolveResult` wraps it; the line is converted only when asked for.
#[pyclass(name = "Outcome", module = "yukon._core", frozen, skip_from_py_object)]
pub struct PyOutcome {
    pub position: Position,
    auto_home: AutoHome,
    pub solution: Solution,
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

    /// The first reading may search again, so it lets other threads run.
    fn line(&self, py: Python<'_>) -> &[Step] {
        py.detach(|| self.solution.steps())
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
        self.solution.verdict.name()
    }

    #[getter]
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.line(py).iter().copied().map(PyStep))
    }

    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (steps, moves) = (self.line(py).iter(), PyMove::shared(py)?);
        PyTuple::new(py, steps.map(|step| &moves[move_number(step.played)]))
    }

    /// The number of moves.
    #[getter]
    fn length(&self, py: Python<'_>) -> usize {
        self.line(py).len()
    }

    #[getter]
    pub fn nodes(&self) -> u64 {
        self.solution.nodes
    }

    #[getter]
    pub fn stopped_by(&self) -> Option<&'static str> {
        self.solution.stopped_by.map(Stop::name)
    }

    #[getter]
    fn lower_bound(&self) -> Option<usize> {
        self.solution.lower_bound
    }

    /// The same outcome, after `nodes` steps of shortening its line.
    fn shortened(&self, py: Python<'_>, nodes: u64) -> PyOutcome {
        let solution = py.detach(|| self.solution.shortened(nodes));
        PyOutcome { solution, ..*self }
    }

    /// The traps of the proof, and the least eager setting under which they hold.
    #[getter]
    fn proof(this: Py<Self>) -> Option<(PyTraps, &'static str)> {
        let setting = this.get().solution.proof.as_ref().ok()?.auto_home;
        Some((PyTraps(this), setting.name()))
    }

    #[getter]
    fn why_no_proof(&self) -> Option<String> {
        self.solution.proof.as_ref().err().map(ToString::to_string)
    }
}

/// One search, which `cancel` or a signal can stop.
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

/// The last winnable position, the first lost one, the line, and the ends of the undecided range.
type Turn = (Option<usize>, Option<usize>, Vec<PyMove>, usize, usize);

/// Where a game with these positions stopped being winnable.
#[pyfunction]
pub fn turning_point(
    py: Python<'_>,
    positions: Vec<PyRef<PyPosition>>,
    options: &PyOptions,
    cancel: Option<Py<PyAny>>,
) -> PyResult<Turn> {
    let positions: Vec<Position> = positions.iter().map(|position| position.0).collect();
    let options = &options.0;
    let turn = watched(py, cancel.as_ref(), |cancelled| {
        why::turning_point(&positions, options, cancelled)
    })?;
    let line = turn.line.into_iter().map(PyMove).collect();
    let Range { start, end } = turn.undecided;
    Ok((turn.last_winnable, turn.first_lost, line, start, end))
}

/// The names of the settings under which `moves` win, the most eager first.
#[pyfunction]
pub fn works_under(position: &PyPosition, moves: Vec<PyRef<PyMove>>) -> Vec<&'static str> {
    let moves: Vec<_> = moves.iter().map(|played| played.0).collect();
    let settings = AutoHome::ALL.into_iter();
    let suited = settings.filter(|&setting| solver::wins_under(&position.0, setting, &moves));
    suited.map(AutoHome::name).collect()
}

/// Exhaustive search with no shortcuts, for checking `solve`.
#[pyfunction]
pub fn solve_plainly(py: Python<'_>, position: &PyPosition, options: &PyOptions) -> PyOutcome {
    let (position, options) = (position.0, &options.0);
    let search =
        || yukon_engine::testing::solve_plainly(&position, options.auto_home, &options.limits);
    py.detach(|| PyOutcome::of(position, options, search))
}

/// A row of a survey's table: digits, deal, verdict, nodes, seconds, length and stopped_by.
type Row = (usize, String, Name, u64, f64, Option<usize>, Option<Name>);
type Name = &'static str;

fn row(deal: DealNumber, found: &PyOutcome) -> Row {
    let (deal, verdict) = (deal.to_string(), found.verdict());
    (
        deal.len(),
        deal,
        verdict,
        found.nodes(),
        found.seconds,
        (verdict == "winnable").then(|| found.solution.steps().len()),
        found.stopped_by(),
    )
}

/// A row for each deal from `start` up to, but not including, `stop`. Once `cancel` is set, it
/// gives just the rows of the searches that ran their course.
#[pyfunction]
pub fn solve_range(
    py: Python<'_>,
    start: u128,
    stop: u128,
    #[pyo3(from_py_with = convert::variant)] variant: Variant,
    options: &PyOptions,
    cancel: Option<Py<PyAny>>,
) -> PyResult<Vec<Row>> {
    let options = &options.0;
    // The range may be endless, so it is never listed. With both its ends, all are deal numbers.
    for end in [(start..stop).next(), (start..stop).next_back()] {
        end.map(DealNumber::pysol)
            .transpose()
            .map_err(raise::<DealError>)?;
    }
    let deals = (start..stop).flat_map(DealNumber::pysol);
    watched(py, cancel.as_ref(), |cancelled| {
        let mut rows = Vec::new();
        for (deal, position) in deals.clone().zip(DealNumber::deal_many(deals, variant)) {
            let search = || solver::solve(&position, options, cancelled);
            let found = PyOutcome::of(position, options, search);
            if cancelled() {
                break;
            }
            rows.push(row(deal, &found));
        }
        rows
    })
}

/// Often enough to feel immediate, and seldom enough that waiting for the GIL costs little.
const LOOK_INTERVAL: Duration = Duration::from_millis(25);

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
            if matches!(stop, Ok(false)) && looked.elapsed() >= LOOK_INTERVAL {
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
