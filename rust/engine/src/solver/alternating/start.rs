//! How the cards lie in the position being solved, and what that allows later.

use super::facts::Facts;
use super::pattern::Pattern;
use crate::{Build, Card, CardSet, Column, Position};

pub struct Start {
    pub facts: Facts,
    /// Cards with no card on them that has yet to leave. Home cards count as open.
    pub open: CardSet,
    /// Cards whose first move is barred everywhere. They leave only by going home.
    pub kept: CardSet,
    face_up: CardSet,
    /// Cards other than Kings at the bottom of a column.
    bottoms: CardSet,
    /// For each card that has yet to leave, the card beneath it.
    beneath: [CardSet; Card::TABLE],
    /// For each card that is not open, the card on it.
    cover: [CardSet; Card::TABLE],
}

/// The two cards that `card` may lie on, in card order; none for a King.
#[inline]
pub fn parents(card: Card) -> Option<[Card; 2]> {
    let first = Build::ALTERNATING.parents(card).first()?;
    Some([first, first.twin()])
}

impl Start {
    pub fn new(position: &Position) -> Start {
        let mut start = Start {
            facts: Facts::of_home(position.home()) | Facts::of_left(position.home()),
            open: CardSet::ALL,
            kept: CardSet::EMPTY,
            face_up: position.face_up(),
            bottoms: CardSet::EMPTY,
            beneath: [CardSet::EMPTY; Card::TABLE],
            cover: [CardSet::EMPTY; Card::TABLE],
        };
        for card in CardSet::ALL - position.home() {
            let landings = Build::ALTERNATING.parents(card) & position.face_up();
            match position.beneath(card) {
                None if card.is_king() => start.facts.left.insert(card),
                None => start.bottoms.insert(card),
                Some(parent) if landings.contains(parent) => {
                    if start.facts.seated().contains(card.twin()) {
                        start.facts |= Facts::pairing(card, parent);
                    }
                    start.facts.left.insert(card);
                }
                Some(covered) => {
                    start.open.remove(covered);
                    start.beneath[card.index()] = CardSet::of(covered);
                    start.cover[covered.index()] = CardSet::of(card);
                }
            }
        }
        start
    }

    /// The cards that open when `leaving` leave.
    #[inline]
    pub fn opened_by(&self, leaving: CardSet) -> CardSet {
        let add = |opened, card: Card| opened | self.beneath(card);
        leaving.into_iter().fold(CardSet::EMPTY, add)
    }

    /// The card that opens when `card` leaves, if any.
    #[inline]
    pub fn beneath(&self, card: Card) -> CardSet {
        self.beneath[card.index()]
    }

    /// The card that must leave for `card` to open, if any.
    #[inline]
    pub fn cover(&self, card: Card) -> CardSet {
        self.cover[card.index()]
    }

    /// Why nothing can lie on `parent`, where it is home or not open.
    pub fn unavailable(&self, parent: Card, facts: Facts) -> Option<Pattern> {
        if facts.home.contains(parent) {
            return Some(Pattern::done(Facts::home(parent)));
        }
        let cover = self.cover(parent) - facts.left;
        (!cover.is_empty()).then_some(Pattern::pending(Facts::of_left(cover)))
    }

    #[inline]
    pub fn face_up(&self, open: CardSet) -> CardSet {
        self.face_up | open
    }

    /// The first moves and home moves for which a slot is free, after `facts`.
    ///
    /// Only the facts in `held` take up slots. With `held` equal to `facts` this is the slot game
    /// itself; with fewer it allows more.
    #[inline]
    pub fn actions(&self, facts: Facts, open: CardSet, held: Facts) -> Facts {
        let seated = held.left - facts.home;
        let with_slot = pairs_with_slot(open - held.home, seated);
        let mut with_landing = with_slot.child_pairs();
        let columns_taken = (self.bottoms - facts.left) | (seated & CardSet::KINGS);
        if columns_taken.len() < Column::COUNT {
            with_landing |= CardSet::KINGS;
        }
        Facts::of(
            (self.face_up(open) & with_landing) - self.kept,
            facts.home.wanted_next() & open & with_slot,
        ) - facts
    }
}

/// Both twins of each pair that has more `available` cards than `seated` children.
#[inline]
fn pairs_with_slot(available: CardSet, seated: CardSet) -> CardSet {
    let one_available = available | available.twins();
    let both_available = available & available.twins();
    (one_available - seated.parent_pairs())
        | (both_available - (seated & seated.twins()).parent_pairs())
}
