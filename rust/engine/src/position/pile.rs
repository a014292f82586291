//! A column's cards and its last card, in one word.

use crate::{Card, CardSet};

/// A [`CardSet`] leaves its top byte free, and the last card's index goes there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pile(u64);

const LAST_SHIFT: usize = Card::TABLE;

impl Pile {
    pub const EMPTY: Pile = Pile(0);

    #[inline]
    pub fn new(cards: CardSet, last: Option<Card>) -> Pile {
        Pile(cards.bits() | (last.map_or(0, Card::index) as u64) << LAST_SHIFT)
    }

    #[inline]
    pub fn cards(self) -> CardSet {
        CardSet::from_bits(self.0)
    }

    #[inline]
    pub fn last(self) -> Option<Card> {
        Card::from_index_or_zero((self.0 >> LAST_SHIFT) as u8)
    }
}
