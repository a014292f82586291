//! Reading the cards of a column or the stock.

use super::{CardError, quoted, typing};
use crate::Card;

/// One card as it was written.
#[derive(Clone, Copy)]
pub enum Written {
    FaceUp(Card),
    FaceDown(Card),
    Unknown,
}

impl Written {
    pub fn card(self) -> Option<Card> {
        match self {
            Written::FaceUp(card) | Written::FaceDown(card) => Some(card),
            Written::Unknown => None,
        }
    }

    pub fn is_face_up(self) -> bool {
        matches!(self, Written::FaceUp(_))
    }
}

pub fn is_unknown(word: &str) -> bool {
    word.eq_ignore_ascii_case("XX") || word == "??" || word == "##"
}

/// Whether `text` says that nothing is there.
pub fn is_empty(text: &str) -> bool {
    let text = text.trim_matches(typing::is_gap).to_ascii_lowercase();
    ["", "-", "--", "empty", "(empty)", "none"].contains(&text.as_str())
}

pub fn read_pile(text: &str) -> Result<Vec<Written>, String> {
    let mut pile = Vec::new();
    if is_empty(text) {
        return Ok(pile);
    }
    let spaced = text.replace('<', " < ").replace('>', " > ");
    let mut in_brackets = false;
    for word in typing::words(&spaced) {
        match (word, in_brackets) {
            ("<", false) | (">", true) => in_brackets = !in_brackets,
            ("<" | ">", _) => return Err(unpaired(word)),
            _ if is_unknown(word) => pile.push(Written::Unknown),
            (_, true) => pile.push(Written::FaceDown(read_card(word)?)),
            (_, false) => pile.push(Written::FaceUp(read_card(word)?)),
        }
    }
    if in_brackets || spaced.contains('<') && pile.iter().all(|card| card.is_face_up()) {
        return Err(unpaired("<"));
    }
    Ok(pile)
}

fn read_card(word: &str) -> Result<Card, String> {
    word.parse().map_err(|error: CardError| {
        if word.starts_with(['[', '(', '{']) {
            format!("{} is not a card: {FACE_DOWN}", quoted(word))
        } else if word.chars().all(|sign| "xX?#*".contains(sign)) {
            format!(
                "{} is not a card: write XX for each unknown one",
                quoted(word)
            )
        } else {
            error.to_string()
        }
    })
}

const FACE_DOWN: &str = "write a face-down card like <7H>, or as XX where it is unknown";

fn unpaired(bracket: &str) -> String {
    format!("a '{bracket}' is out of place: {FACE_DOWN}")
}
