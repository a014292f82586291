//! Reading a move.

use std::fmt;
use std::str::FromStr;

use super::{CardError, quoted, typing};
use crate::{Card, Column, IllegalMove, Move, Position};

/// A move as written: in full, or as a tap whose meaning depends on the position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenMove {
    Full(Move),
    Tap(Card),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error(transparent)]
    Card(#[from] CardError),
    #[error("{} is not a place to move to: write a column from 1 to 7, or F", quoted(.0))]
    Target(String),
}

impl WrittenMove {
    /// The legal move that this stands for in `position`.
    pub fn resolve(self, position: &Position) -> Result<Move, IllegalMove> {
        match self {
            WrittenMove::Full(played) => position.check(played).map(|()| played),
            WrittenMove::Tap(card) => position.tap(card),
        }
    }
}

impl fmt::Display for WrittenMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            WrittenMove::Full(played) => played.fmt(f),
            WrittenMove::Tap(card) => card.fmt(f),
        }
    }
}

impl FromStr for WrittenMove {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<WrittenMove, MoveError> {
        if text.is_ascii() {
            read_move(text.trim())
        } else {
            read_move(typing::plain(text).trim())
        }
    }
}

fn read_move(text: &str) -> Result<WrittenMove, MoveError> {
    if text.eq_ignore_ascii_case("deal") {
        return Ok(WrittenMove::Full(Move::Deal));
    }
    let Some((card, target)) = text.split_once("->").or(text.split_once(['>', '-'])) else {
        return Ok(WrittenMove::Tap(text.parse()?));
    };
    let (card, target) = (card.parse()?, target.trim());
    if target.eq_ignore_ascii_case("F") {
        return Ok(WrittenMove::Full(Move::Home(card)));
    }
    let column = target.parse().ok().and_then(Column::from_number);
    let column = column.ok_or_else(|| MoveError::Target(target.to_owned()))?;
    Ok(WrittenMove::Full(Move::ToColumn(card, column)))
}
