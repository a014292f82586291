//! Cards and moves as small integers.

use std::ops::BitOr;

use crate::{Card, CardSet, Column, Move, Position};

/// A card goes home, which is target 0, or to a column.
const TARGETS: usize = 1 + Column::COUNT;
const DEAL: usize = 52 * TARGETS;
/// The index of the lowest card.
const FIRST_INDEX: usize = Card::TABLE - 52;

/// Moves are numbered from 0 up to, but not including, this.
pub const MOVE_COUNT: usize = DEAL + 1;

/// 0 to 51, in card order.
#[inline]
pub(super) fn card_number(card: Card) -> usize {
    card.index() - FIRST_INDEX
}

/// The card at this place, from 0 to 51, in card order.
#[inline]
pub fn card_of(number: usize) -> Option<Card> {
    Card::from_index(number.checked_add(FIRST_INDEX)?)
}

/// Eight times the card's number, plus the column or 0 for home. Dealing the stock comes last.
#[inline]
pub fn move_number(played: Move) -> usize {
    match played {
        Move::Home(card) => TARGETS * card_number(card),
        Move::ToColumn(card, column) => TARGETS * card_number(card) + column.number(),
        Move::Deal => DEAL,
    }
}

/// The move with this [`move_number`], if there is one.
#[inline]
pub fn move_of(number: usize) -> Option<Move> {
    let Some(card) = card_of(number / TARGETS) else {
        return (number == DEAL).then_some(Move::Deal);
    };
    let column = Column::from_number(number % TARGETS);
    Some(column.map_or(Move::Home(card), |column| Move::ToColumn(card, column)))
}

/// Sets the byte of each legal move to 1, in a mask of zeros.
#[inline]
pub fn mark_legal_moves(position: &Position, mask: &mut [u8; MOVE_COUNT]) {
    // One loop over the cards mispredicts fewer branches than a loop for each column.
    let takes = Column::ALL.map(|column| position.takes(column));
    for card in takes.into_iter().fold(CardSet::EMPTY, BitOr::bitor) {
        let first = move_number(Move::ToColumn(card, Column::One));
        let fits = takes.map(|cards| u8::from(cards.contains(card)));
        mask[first..first + Column::COUNT].copy_from_slice(&fits);
    }
    if !position.ready_for_home().is_empty() {
        let goes_home = |column| position.goes_home_from(column);
        for card in Column::ALL.into_iter().filter_map(goes_home) {
            mask[move_number(Move::Home(card))] = 1;
        }
    }
    mask[DEAL] = u8::from(!position.stock().is_empty());
}
