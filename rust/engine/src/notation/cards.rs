//! Reading a card.

use std::str::FromStr;

use super::quoted;
use crate::{Card, Rank, Suit};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a card: write a rank and a suit, like AS, TD or 7H", quoted(.0))]
pub struct CardError(String);

impl FromStr for Card {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Card, CardError> {
        let letters: Vec<char> = text.trim().chars().take(4).collect();
        let card = |rank, suit| {
            Some(Card::new(
                Rank::from_letter(rank)?,
                Suit::from_letter(suit)?,
            ))
        };
        match letters[..] {
            [rank, suit] => card(rank, suit),
            ['1', '0', suit] => card('T', suit),
            _ => None,
        }
        .ok_or_else(|| CardError(text.to_owned()))
    }
}
