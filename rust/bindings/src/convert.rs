//! Arguments that several functions take.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::PyString;
use yukon_engine::notation::quoted;
use yukon_engine::{AutoHome, Variant};

use crate::errors::{OptionError, raise};

/// A value for a message: a string in quotes, or else the name of its type.
pub fn describe(value: &Bound<'_, PyAny>) -> String {
    match (value.cast::<PyString>(), value.get_type().name()) {
        (Ok(text), _) => quoted(&text.to_string_lossy()),
        (_, Ok(name)) => format!("a value of type {name}"),
        _ => "this value".to_owned(),
    }
}

/// The text of a string. Anything else raises `E`, saying what was `expected`.
pub fn text<E: PyTypeInfo>(value: &Bound<'_, PyAny>, expected: &str) -> PyResult<String> {
    match value.cast::<PyString>() {
        Ok(text) => Ok(text.to_string_lossy().into_owned()),
        Err(_) => Err(raise::<E>(format!(
            "expected {expected}, not {}",
            describe(value)
        ))),
    }
}

fn choice<T>(value: &Bound<'_, PyAny>, find: fn(&str) -> Option<T>, rule: &str) -> PyResult<T> {
    let found = value.extract::<&str>().ok().and_then(find);
    found.ok_or_else(|| raise::<OptionError>(format!("{rule}, not {}", describe(value))))
}

pub fn variant(value: &Bound<'_, PyAny>) -> PyResult<Variant> {
    let rule = "variant must be yukon, russian or scorpion";
    choice(value, |name| name.parse().ok(), rule)
}

pub fn optional_variant(value: &Bound<'_, PyAny>) -> PyResult<Option<Variant>> {
    (!value.is_none()).then(|| variant(value)).transpose()
}

pub fn auto_home(value: &Bound<'_, PyAny>) -> PyResult<AutoHome> {
    let rule = "auto_home must be classic, safe or off";
    choice(value, |name| name.parse().ok(), rule)
}
