//! `yukon.Move`, `yukon.Step`, and lists of moves.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};
use yukon_engine::learning::move_of;
use yukon_engine::{Card, Column, Move, Step};
use yukon_reader::WrittenMove;

use crate::card::{self, PyCard};
use crate::convert::{self, MoveError, raise};

/// A move, such as `Move("7H>3")`, `Move("AS>F")` or `Move("deal")`.
///
/// `Move(card, target)` builds one from its parts, as in `Move("7H", 3)` or `Move("AS", "F")`.
#[pyclass(
    name = "Move",
    module = "yukon",
    frozen,
    eq,
    ord,
    hash,
    skip_from_py_object
)]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PyMove(pub Move);

impl PyMove {
    /// The one object that stands for each move, by its number. Making a line's moves anew would
    /// take a third as long as finding them.
    pub fn shared(py: Python<'_>) -> PyResult<&'static Vec<Py<PyMove>>> {
        static MOVES: PyOnceLock<Vec<Py<PyMove>>> = PyOnceLock::new();
        let moves = (0..).map_while(move_of);
        MOVES.get_or_try_init(py, || moves.map(|it| Py::new(py, PyMove(it))).collect())
    }
}

/// A move, its text, or a card to tap.
pub fn written_move(value: &Bound<'_, PyAny>) -> PyResult<WrittenMove> {
    if let Ok(played) = value.cast::<PyMove>() {
        return Ok(WrittenMove::Full(played.get().0));
    }
    if let Ok(card) = value.cast::<PyCard>() {
        return Ok(WrittenMove::Tap(card.get().0));
    }
    let text = convert::text::<MoveError>(value, "a move such as '7H>3'")?;
    text.parse().map_err(raise::<MoveError>)
}

/// The move of `card` to a column's number, or to "F".
fn from_parts(card: Card, target: &Bound<'_, PyAny>) -> PyResult<Move> {
    let number = match target.extract::<&str>() {
        Ok("F" | "f") => return Ok(Move::Home(card)),
        Ok(digits) => digits.parse().ok(),
        Err(_) if convert::is_integer(target)? => target.extract().ok(),
        Err(_) => None,
    };
    let played = number
        .and_then(Column::from_number)
        .map(|it| Move::ToColumn(card, it));
    played.ok_or_else(|| raise::<MoveError>("a target is a column from 1 to 7, or 'F'"))
}

#[derive(IntoPyObject)]
enum Target {
    Column(usize),
    Foundation(&'static str),
}

#[pymethods]
impl PyMove {
    #[new]
    #[pyo3(signature = (text, target = None))]
    fn new(text: &Bound<'_, PyAny>, target: Option<&Bound<'_, PyAny>>) -> PyResult<PyMove> {
        let played = match target {
            Some(target) => from_parts(card::card(text)?, target),
            None => written_move(text)?.try_into().map_err(raise::<MoveError>),
        };
        played.map(PyMove)
    }

    /// The card taken hold of; None for dealing the stock.
    #[getter]
    fn card(&self) -> Option<PyCard> {
        self.0.card().map(PyCard)
    }

    /// A column from 1 to 7, or "F" for home; None for dealing the stock.
    #[getter]
    fn target(&self) -> Option<Target> {
        match self.0 {
            Move::ToColumn(_, column) => Some(Target::Column(column.number())),
            Move::Home(_) => Some(Target::Foundation("F")),
            Move::Deal => None,
        }
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __format__<'py>(&self, spec: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        PyString::new(spec.py(), &self.0.to_string()).call_method1("__format__", (spec,))
    }

    fn __repr__(&self) -> String {
        format!("Move('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<PyMove>(), (self.0.to_string(),))
    }
}

/// A move that was played, and what it did.
#[pyclass(name = "Step", module = "yukon", frozen, eq, hash, skip_from_py_object)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyStep(pub Step);

type StepFields = (PyMove, Option<usize>, u8, Option<PyCard>, bool);

impl PyStep {
    fn is_taken_back(&self) -> bool {
        self.0.source.is_none() && self.0.played != Move::Deal
    }
}

#[pymethods]
impl PyStep {
    #[getter(r#move)]
    fn played(&self) -> PyMove {
        PyMove(self.0.played)
    }

    /// The card taken hold of; None for dealing the stock.
    #[getter]
    fn card(&self) -> Option<PyCard> {
        self.played().card()
    }

    /// The column that the cards left, from 1 to 7; "F" for a card taken back; None for the stock.
    #[getter]
    fn source(&self) -> Option<Target> {
        match self.0.source {
            Some(column) => Some(Target::Column(column.number())),
            None => self.is_taken_back().then_some(Target::Foundation("F")),
        }
    }

    /// A column from 1 to 7, or "F" for home; None for dealing the stock.
    #[getter]
    fn target(&self) -> Option<Target> {
        self.played().target()
    }

    /// How many cards moved.
    #[getter]
    fn count(&self) -> u8 {
        self.0.count
    }

    /// The card that turned face up, if any.
    #[getter]
    fn flipped(&self) -> Option<PyCard> {
        self.0.flipped.map(PyCard)
    }

    /// Whether auto-home made the move.
    #[getter]
    fn automatic(&self) -> bool {
        self.0.automatic
    }

    fn __repr__(&self) -> String {
        let step = self.0;
        let mut text = format!("<Step {}", step.played);
        text.extend(step.source.map(|source| format!(" from column {source}")));
        text.extend(self.is_taken_back().then_some(" from home"));
        text.extend((step.count > 1).then(|| format!(", {} cards", step.count)));
        text.extend(step.flipped.map(|card| format!(", turns up {card}")));
        text.extend(step.automatic.then_some(", automatic"));
        text + ">"
    }

    #[staticmethod]
    fn _restore(
        played: PyRef<PyMove>,
        source: Option<usize>,
        count: u8,
        flipped: Option<PyRef<PyCard>>,
        automatic: bool,
    ) -> PyStep {
        PyStep(Step {
            played: played.0,
            source: source.and_then(Column::from_number),
            count,
            flipped: flipped.map(|card| card.0),
            automatic,
        })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, StepFields)> {
        let fields = (
            self.played(),
            self.0.source.map(Column::number),
            self.count(),
            self.flipped(),
            self.automatic(),
        );
        Ok((py.get_type::<PyStep>().getattr("_restore")?, fields))
    }
}

/// Each move of a typed list with its line number, in standard form.
#[pyfunction]
pub fn read_move_list(text: &Bound<'_, PyAny>) -> PyResult<Vec<(usize, String)>> {
    let text = convert::text::<MoveError>(text, "the text of a list of moves")?;
    let moves = yukon_reader::read_moves(&text).map_err(raise::<MoveError>)?;
    let moves = moves.into_iter();
    Ok(moves.map(|(line, it)| (line, it.to_string())).collect())
}

/// The moves on a line typed at the table, in standard form.
#[pyfunction]
pub fn read_typed_moves(line: &Bound<'_, PyAny>) -> PyResult<Vec<String>> {
    let line = convert::text::<MoveError>(line, "a line of moves")?;
    let moves = yukon_reader::read_typed_moves(&line).map_err(raise::<MoveError>)?;
    Ok(moves.iter().map(ToString::to_string).collect())
}
