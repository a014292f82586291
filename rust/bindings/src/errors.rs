//! The exceptions of `yukon._base.errors`.

use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};

import_exception!(yukon._base.errors, BoardError);
import_exception!(yukon._base.errors, CardError);
import_exception!(yukon._base.errors, DealError);
import_exception!(yukon._base.errors, IllegalMoveError);
import_exception!(yukon._base.errors, MoveError);
import_exception!(yukon._base.errors, OptionError);

/// An exception of type `E` whose message is the engine's.
pub fn raise<E: PyTypeInfo>(cause: impl ToString) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}
