//! The native half of `yukon.formats.read_moves`.

use pyo3::prelude::*;
use yukon_engine::notation;

use crate::convert;
use crate::errors::{MoveError, raise};

/// Each move of a typed list with its line number, in standard form.
#[pyfunction]
pub fn read_move_list(text: &Bound<'_, PyAny>) -> PyResult<Vec<(usize, String)>> {
    let text = convert::text::<MoveError>(text, "the text of a list of moves")?;
    let moves = notation::read_moves(&text).map_err(raise::<MoveError>)?;
    let moves = moves.into_iter();
    Ok(moves.map(|(line, it)| (line, it.to_string())).collect())
}
