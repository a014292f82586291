//! The native halves of `yukon.hint` and `yukon.grade`.

use pyo3::prelude::*;
use yukon_engine::{AutoHome, player};

use crate::convert::{self, BoardError, raise, seed};
use crate::moves::PyMove;
use crate::position::PyPosition;
use crate::view::PyView;

/// The moves, the chance of winning and the reason; None where the game is won or stuck.
#[pyfunction]
pub fn hint(
    py: Python<'_>,
    view: &PyView,
    #[pyo3(from_py_with = convert::auto_home)] auto_home: AutoHome,
    #[pyo3(from_py_with = seed)] seed: u64,
) -> PyResult<Option<(Vec<PyMove>, f32, String)>> {
    let advice = py.detach(|| player::hint(&view.0, auto_home, seed));
    Ok(advice.map_err(raise::<BoardError>)?.map(|advice| {
        let moves = advice.moves.into_iter().map(PyMove).collect();
        (moves, advice.win_chance, advice.reason)
    }))
}

/// The difficulty, and the share of its games that the grading player won.
#[pyfunction]
pub fn grade(
    py: Python<'_>,
    position: &PyPosition,
    #[pyo3(from_py_with = seed)] seed: u64,
) -> (&'static str, f64) {
    let grade = py.detach(|| player::grade(&position.0, seed));
    (grade.difficulty.name(), grade.win_rate())
}
