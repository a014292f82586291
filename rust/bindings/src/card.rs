//! `yukon.Card`.

use pyo3::prelude::*;
use pyo3::types::PyType;
use yukon_engine::Card;

use crate::convert;
use crate::errors::{CardError, raise};

/// A playing card, such as `Card("7H")`. Cards sort by rank, then by suit in the order C S D H.
#[pyclass(
    name = "Card",
    module = "yukon",
    frozen,
    eq,
    ord,
    hash,
    skip_from_py_object
)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyCard(pub Card);

/// A card, or its name.
pub fn card(value: &Bound<'_, PyAny>) -> PyResult<Card> {
    if let Ok(card) = value.cast::<PyCard>() {
        return Ok(card.get().0);
    }
    let name = convert::text::<CardError>(value, "a card or its name")?;
    name.parse().map_err(raise::<CardError>)
}

#[pymethods]
impl PyCard {
    #[new]
    fn new(#[pyo3(from_py_with = card)] name: Card) -> PyCard {
        PyCard(name)
    }

    /// 1 for an Ace, up to 13 for a King.
    #[getter]
    fn rank(&self) -> u8 {
        self.0.rank().number()
    }

    /// "C", "D", "H" or "S".
    #[getter]
    fn suit(&self) -> char {
        self.0.suit().letter()
    }

    #[getter]
    fn is_red(&self) -> bool {
        self.0.suit().is_red()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Card('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<PyCard>(), (self.0.to_string(),))
    }
}
