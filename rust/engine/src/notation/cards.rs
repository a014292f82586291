//! Reading a card.

use std::str::FromStr;

use super::{quoted, typing};
use crate::{Card, Rank, Suit};

/// Text that is no card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a card: write a rank and a suit, like AS, TD or 7H", quoted(.0))]
pub struct CardError(String);

/// A suit's letter, or its black or white symbol.
pub(super) fn read_suit(sign: char) -> Option<Suit> {
    match sign {
        '♣' | '♧' => Some(Suit::Clubs),
        '♦' | '♢' => Some(Suit::Diamonds),
        '♥' | '♡' | '❤' => Some(Suit::Hearts),
        '♠' | '♤' => Some(Suit::Spades),
        letter => Suit::from_letter(letter),
    }
}

pub(super) fn read_rank(text: &str) -> Option<Rank> {
    match text.as_bytes() {
        b"10" => Rank::new(10),
        &[letter] => Rank::from_letter(letter.into()),
        _ => None,
    }
}

fn read_card(text: &str) -> Option<Card> {
    let mut signs = text.trim().chars();
    let suit = read_suit(signs.next_back()?)?;
    Some(Card::new(read_rank(signs.as_str())?, suit))
}

impl FromStr for Card {
    type Err = CardError;

    /// Reads a rank and a suit in any letter case, such as `7H`, `10d` or `Q♠`.
    fn from_str(text: &str) -> Result<Card, CardError> {
        read_card(text)
            .or_else(|| read_card(&typing::plain(text)))
            .ok_or_else(|| CardError(text.to_owned()))
    }
}
