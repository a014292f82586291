//! The steps of the search.

use crate::Card;

/// A step that cannot be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A card's first move, onto this parent; a King, with none, goes to an empty column.
    Land(Card, Option<Card>),
    Home(Card),
    /// This Ace lies, or will land, on this Two, and stays there.
    Pin(Card, Card),
}
