//! Proofs of loss.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use yukon_engine::solver::{Places, Proof};
use yukon_engine::{Card, Position};

/// Each trap as a dict from cards' names to tuples of places. The traps share equal names and
/// tuples, so that a long proof stays small.
pub fn traps<'py>(
    py: Python<'py>,
    proof: &Proof,
    start: &Position,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let mut written: HashMap<(Card, Places), _> = HashMap::new();
    let mut dicts = Vec::with_capacity(proof.traps.len());
    for trap in &proof.traps {
        py.check_signals()?;
        let dict = PyDict::new(py);
        for (card, places) in trap.entries(start) {
            let (name, names) = match written.entry((card, places)) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert((
                    PyString::new(py, &card.to_string()),
                    PyTuple::new(py, places.names().collect::<Vec<_>>())?,
                )),
            };
            dict.set_item(&*name, &*names)?;
        }
        dicts.push(dict);
    }
    Ok(dicts)
}
