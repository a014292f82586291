//! How much each card has had to do with conflicts. It only guides the search.

use arrayvec::ArrayVec;

use crate::cards::{Card, CardSet};
use crate::sorting::sort_by_key;

/// Large enough to divide finely, and small enough to add up without overflow.
const FULL_BUMP: u64 = u32::MAX as u64;

pub struct Activity([u64; Card::TABLE]);

impl Activity {
    pub const NONE: Activity = Activity([0; _]);

    /// Gives each card of a nogood a share that falls with the cube of their number.
    #[inline]
    pub fn bump(&mut self, cards: CardSet) {
        let share = FULL_BUMP / (cards.len() as u64).pow(3).max(1);
        for card in cards {
            self.0[card.index()] += share;
        }
    }

    pub fn of(&self, card: Card) -> u64 {
        self.0[card.index()]
    }

    /// Gives the activity of a card on a scale from 0 to `top`, which is the most active card's.
    pub fn scaled(&self, top: i32) -> impl Fn(Card) -> i32 {
        let most = self.0.into_iter().fold(1, u64::max);
        move |card| (i64::from(top) * self.of(card) as i64 / most as i64) as i32
    }

    /// The cards that have any activity, the least first, each as a set.
    pub fn ranked(&self) -> ArrayVec<CardSet, 52> {
        let active = CardSet::ALL.into_iter().filter(|&card| self.of(card) > 0);
        let mut cards: ArrayVec<Card, 52> = active.collect();
        sort_by_key(&mut cards, |&card| self.of(card));
        cards.into_iter().map(CardSet::of).collect()
    }
}
