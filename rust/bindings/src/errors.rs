//! The exceptions of `yukon._errors`.

use pyo3::prelude::*;
use pyo3::{PyTypeInfo, import_exception};

import_exception!(yukon._errors, BoardError);
import_exception!(yukon._errors, CardError);
import_exception!(yukon._errors, DealError);
import_exception!(yukon._errors, IllegalMoveError);
import_exception!(yukon._errors, MoveError);
import_exception!(yukon._errors, OptionError);

/// An exception of type `E` whose message is the engine's.
pub fn raise<E: PyTypeInfo>(cause: impl ToString) -> PyErr {
    PyErr::new::<E, _>(cause.to_string())
}
