//! An easy game for any rules with single cards home, in which no move hinders another.

use super::turn::ends;
use crate::{CardSet, Column, Position};

/// False proves that in every win one of `kept` leaves its place by a column move.
pub(super) fn could_be_won(start: &Position, kept: CardSet) -> bool {
    let rules = start.variant().rules();
    let stock: CardSet = start.stock().iter().copied().collect();
    let mut home = start.home();
    let mut left = home | stock;
    let mut open = left | ends(start);
    let mut has_empty_column = Column::ALL.iter().any(|&c| start.last(c).is_none());
    loop {
        let mut with_a_place = rules.build.children_of(open);
        if has_empty_column {
            with_a_place |= rules.starters;
        }
        let movable = (with_a_place & (start.face_up() | open)) - kept;
        let homeward = home.wanted_next() & open;
        let leaving = (movable | homeward) - left;
        if (leaving | homeward).is_empty() {
            return home == CardSet::ALL;
        }
        home |= homeward;
        left |= leaving;
        for card in leaving {
            match start.beneath(card) {
                Some(uncovered) => open.insert(uncovered),
                None => has_empty_column = true,
            }
        }
    }
}
