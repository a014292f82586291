//! Dealing and solving a range of deals, with no call from Python for each one.

use pyo3::prelude::*;
use yukon_engine::solver;
use yukon_engine::{DealNumber, DealNumberError, Variant};

use crate::convert;
use crate::errors::{DealError, raise};
use crate::options::PyOptions;
use crate::solve::PyOutcome;
use crate::watch::watched;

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
        (verdict == "winnable").then(|| found.length()),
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
    let rows: Result<_, DealNumberError> = watched(py, cancel.as_ref(), |cancelled| {
        let mut rows = Vec::new();
        for number in start..stop {
            let deal = DealNumber::pysol(number)?;
            let position = deal.deal(variant);
            let search = || solver::solve(&position, options, cancelled);
            let found = PyOutcome::of(position, options, search);
            if cancelled() {
                break;
            }
            rows.push(row(deal, &found));
        }
        Ok(rows)
    })?;
    rows.map_err(raise::<DealError>)
}
