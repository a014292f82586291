//! The engine's table of rules, and the names that a user chooses from.

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use yukon_engine::{AutoHome, Homing, Suits, Variant};

use crate::convert;

/// The rules of a variant. `str()` says them in words.
#[pyclass(
    name = "Rules",
    module = "yukon._core",
    frozen,
    eq,
    hash,
    skip_from_py_object
)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyRules(Variant);

#[pymethods]
impl PyRules {
    #[new]
    fn new(#[pyo3(from_py_with = convert::variant)] variant: Variant) -> PyRules {
        PyRules(variant)
    }

    /// The variant's name, in its usual spelling.
    #[getter]
    fn name(&self) -> String {
        self.0.to_string()
    }

    /// How many cards are dealt to each column.
    #[getter]
    fn column_sizes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.rules().column_sizes)
    }

    /// How many of those are face down.
    #[getter]
    fn face_down<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.rules().face_down)
    }

    /// What a card goes on: "opposite-colour", "same-suit", "other-suit" or "any-suit".
    #[getter]
    fn build(&self) -> &'static str {
        match self.0.rules().build.suits {
            Suits::OppositeColour => "opposite-colour",
            Suits::Same => "same-suit",
            Suits::Other => "other-suit",
            Suits::Any => "any-suit",
        }
    }

    /// What goes home: single "cards", or whole "runs".
    #[getter]
    fn home(&self) -> &'static str {
        match self.0.rules().homing {
            Homing::CardByCard => "cards",
            Homing::WholeRun => "runs",
        }
    }

    /// How many cards are held back, to be dealt once to the first columns.
    #[getter]
    fn stock_size(&self) -> usize {
        self.0.rules().stock_size()
    }

    fn __str__(&self) -> String {
        self.0.rules().to_string()
    }

    fn __repr__(&self) -> String {
        format!("Rules('{}')", self.0)
    }
}

/// The games' names.
#[pyfunction]
pub fn variants(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
    let names: Vec<String> = Variant::games().map(|game| game.to_string()).collect();
    PyTuple::new(py, names)
}

/// The names of the auto-home settings.
#[pyfunction]
pub fn auto_homes(py: Python<'_>) -> PyResult<Bound<'_, PyTuple>> {
    PyTuple::new(py, AutoHome::ALL.map(AutoHome::name))
}
