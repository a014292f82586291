//! Pictures of boards, which Python draws.

use pyo3::prelude::*;

/// The SVG text for a position or a view, with a move marked if one is given.
pub fn svg(board: &Bound<'_, PyAny>, marked: Option<&Bound<'_, PyAny>>) -> PyResult<String> {
    let module = board.py().import("yukon._base.svg")?;
    module.call_method1("draw", (board, marked))?.extract()
}
