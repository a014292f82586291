//! `yukon.deal`.

use pyo3::prelude::*;
use pyo3::types::PyBool;
use yukon_engine::{DealNumber, DealNumberError, Variant};

use crate::convert;
use crate::errors::{DealError, raise};
use crate::position::PyPosition;

/// A deal number, as an integer or as text.
pub fn deal_number(value: &Bound<'_, PyAny>) -> PyResult<DealNumber> {
    let is_integer = !value.is_instance_of::<PyBool>() && value.hasattr("__index__")?;
    let number = if !is_integer {
        convert::text::<DealError>(value, "a deal number, as an int or a str")?.parse()
    } else if let Ok(number) = value.extract::<u128>() {
        DealNumber::pysol(number)
    } else if let Ok(negative) = value.extract::<i128>() {
        Err(DealNumberError::BelowOne(negative.to_string()))
    } else {
        Err(DealNumberError::TooLong)
    };
    number.map_err(raise::<DealError>)
}

/// The opening position of a deal: PySolFC's (13, "ms40000") or KPat's ("kpat:172").
#[pyfunction]
#[pyo3(signature = (number, *, variant = Variant::Yukon))]
#[pyo3(text_signature = "(number, *, variant='yukon')")]
pub fn deal(
    #[pyo3(from_py_with = deal_number)] number: DealNumber,
    #[pyo3(from_py_with = convert::variant)] variant: Variant,
) -> PyPosition {
    PyPosition(number.deal(variant))
}

/// A deal number in the form in which it is printed.
#[pyfunction]
pub fn deal_name(#[pyo3(from_py_with = deal_number)] number: DealNumber) -> String {
    number.to_string()
}
