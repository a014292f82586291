//! Proofs of loss.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyDict, PyString, PyTuple};
use yukon_engine::solver::{Places, Proof, Trap};
use yukon_engine::{Card, Position, why};

use crate::card::PyCard;
use crate::convert::{CardError, raise};
use crate::position::PyPosition;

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

/// The sentences of each paragraph, and the cards to blame.
type Telling = (Vec<Vec<String>>, Vec<PyCard>);

/// The whole argument, if there is a short one, and a summary.
#[pyfunction]
pub fn explain(
    py: Python<'_>,
    position: &PyPosition,
    traps: Vec<Bound<'_, PyDict>>,
    classic: bool,
) -> PyResult<(Option<Telling>, Telling)> {
    let traps = traps.iter().map(read_trap).collect::<PyResult<_>>()?;
    let (start, proof) = (position.0, Proof { traps, classic });
    let convert = |it: why::Telling| (it.paragraphs, it.cards.into_iter().map(PyCard).collect());
    Ok(py.detach(|| {
        let whole = why::whole(&start, &proof).map(convert);
        (whole, convert(why::summary(&start, &proof)))
    }))
}

/// `yukon.Proof` has checked the names.
fn read_trap(dict: &Bound<'_, PyDict>) -> PyResult<Trap> {
    let mut trap = Trap::ANYWHERE;
    for (card, names) in dict {
        let card = card
            .extract::<PyBackedStr>()?
            .parse()
            .map_err(raise::<CardError>)?;
        let names: Vec<PyBackedStr> = names.extract()?;
        let places = names.iter().filter_map(|name| Places::named(name));
        trap.set(card, places.fold(Places::NONE, |all, place| all | place));
    }
    Ok(trap)
}
