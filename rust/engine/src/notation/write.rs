//! Writing a board.

use std::fmt;

use crate::{Card, Layout, Position, Rank, Suit};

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
            f.write_str("\nFoundations:")?;
            for suit in Suit::ALPHABETICAL {
                let top = Rank::new(self.foundations[suit as usize]);
                write!(f, " {}-{}", suit.letter(), top.map_or('0', Rank::letter))?;
            }
        }
        if !self.stock.is_empty() {
            write!(f, "\nStock: {}", pile(&self.stock, 0))?;
        }
        for (cards, face_down) in self.columns.iter().zip(self.face_down) {
            write!(f, "\n{}", pile(cards, face_down))?;
        }
        Ok(())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Layout::from(self).fmt(f)
    }
}
