//! Which action to try first. Any order gives the same verdict.

use super::facts::Facts;
use crate::{Card, CardSet, Column, Position};

pub struct Order {
    /// How much each card's first move is worth.
    worth: [u8; Card::TABLE],
}

impl Order {
    pub fn new(position: &Position) -> Order {
        let mut worth = [0; Card::TABLE];
        for column in Column::ALL {
            let mut below = position.members(column);
            for card in position.cards_from_last(column) {
                below.remove(card);
                let hidden = below - position.face_up();
                let own_suit = below & CardSet::of_suit(card.suit());
                let must_move = own_suit.first().is_some_and(|lowest| lowest < card);
                let flips = position
                    .beneath(card)
                    .is_some_and(|next| hidden.contains(next));
                worth[card.index()] =
                    hidden.len() as u8 + 2 * (u8::from(must_move) + u8::from(flips));
            }
        }
        Order { worth }
    }

    pub fn best(&self, actions: Facts, facts: Facts) -> Option<Facts> {
        let wanted = (CardSet::ALL - facts.left).other_colour().next_in_suit();
        let home = (actions.home - wanted)
            .first()
            .or(actions.home.into_iter().last());
        let first_move = || {
            actions
                .left
                .into_iter()
                .max_by_key(|card| self.worth[card.index()])
        };
        home.map(Facts::home)
            .or_else(|| first_move().map(Facts::left))
    }
}
