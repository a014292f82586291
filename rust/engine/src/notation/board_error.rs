//! Saying where a board is wrong, and what would mend it.

use super::foundations::suggest_foundations;
use crate::{Column, Layout, LayoutError, Place};

/// Text that is no legal board. The message names the line, the cause and any likely remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(pub(super) String);

pub fn at_line(line: usize, cause: impl std::fmt::Display) -> BoardError {
    BoardError(format!("line {line}: {cause}"))
}

/// The line on which each part of a board was written.
#[derive(Default)]
pub struct Lines {
    pub columns: [usize; Column::COUNT],
    pub foundations: usize,
    pub stock: usize,
}

impl Lines {
    fn of(&self, place: Place) -> usize {
        match place {
            Place::Column(column) => self.columns[column.index()],
            Place::Foundations => self.foundations,
            Place::Stock => self.stock,
        }
    }

    /// Adds the line, and the likely remedy.
    pub fn explain(&self, error: LayoutError, layout: &Layout) -> BoardError {
        match error {
            LayoutError::Duplicate { first, second, .. } => {
                let (first, second) = (self.of(first), self.of(second));
                let (earlier, later) = (first.min(second), first.max(second));
                if earlier == later {
                    return at_line(later, error);
                }
                BoardError(format!("line {earlier} and line {later}: {error}"))
            }
            LayoutError::Missing { missing, unknown } => {
                let stock_size = layout.variant.rules().stock_size();
                let fits_stock = stock_size > 0 && missing.len() == unknown + stock_size;
                let stock = (fits_stock && layout.stock.is_empty()).then(|| {
                    "if the stock is undealt, add a line like 'Stock: XX XX XX'".to_owned()
                });
                match stock.or_else(|| suggest_foundations(layout, missing, unknown)) {
                    Some(remedy) => BoardError(format!("{error}; {remedy}")),
                    None => BoardError(error.to_string()),
                }
            }
            LayoutError::Unknown(place) => at_line(
                self.of(place),
                format!("{error}; 'yukon hint' gives advice from the visible cards alone"),
            ),
            LayoutError::FaceDownCount(column) => at_line(self.of(Place::Column(column)), error),
            LayoutError::FoundationHeight { .. } => at_line(self.foundations, error),
            LayoutError::StockSize { .. } => at_line(self.stock, error),
        }
    }
}
