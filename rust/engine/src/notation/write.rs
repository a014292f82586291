//! Writing a board.

use std::fmt;

use super::board::looks_like_rows;
use super::foundations::write_foundations;
use crate::{Card, Column, Layout, Position};

fn name(card: Option<Card>, face_down: bool) -> String {
    match card {
        None => "XX".to_owned(),
        Some(card) if face_down => format!("<{card}>"),
        Some(card) => card.to_string(),
    }
}

fn pile(cards: &[Option<Card>], face_down: usize) -> String {
    if cards.is_empty() {
        return "-".to_owned();
    }
    let names = cards.iter().enumerate();
    let names = names.map(|(depth, &card)| name(card, depth < face_down));
    names.collect::<Vec<_>>().join(" ")
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Variant: {}", self.variant)?;
        if self.foundations != [0; 4] {
            write!(f, "\n{}", write_foundations(self.foundations))?;
        }
        if !self.stock.is_empty() {
            write!(f, "\nStock: {}", pile(&self.stock, 0))?;
        }
        let numbered = looks_like_rows(self);
        for column in Column::ALL {
            f.write_str("\n")?;
            if numbered {
                write!(f, "{column}: ")?;
            }
            let index = column.index();
            f.write_str(&pile(&self.columns[index], self.face_down[index]))?;
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Layout::from(self).fmt(f)
    }
}
