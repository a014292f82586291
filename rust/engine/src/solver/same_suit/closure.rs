//! A relaxation that proves losses: every move that could ever become possible is made.

use super::state::{Dealt, State};
use crate::{Card, CardSet, Homing};

struct Closure<'a> {
    dealt: &'a Dealt,
    start: &'a State,
    /// What could have happened so far. Moves only add to it.
    reached: State,
    /// For each card that is open, cards that must have left by the time it opens.
    before_open: [CardSet; Card::TABLE],
    asleep: CardSet,
}

/// False proves that no win from `start` keeps the cards `asleep` still until they are woken.
pub(super) fn could_be_won(start: &State, dealt: &Dealt, asleep: CardSet) -> bool {
    let mut closure = Closure {
        dealt,
        start,
        reached: *start,
        before_open: [start.left; Card::TABLE],
        asleep,
    };
    while closure.make_moves() || closure.send_home() || closure.wake() {}
    closure.reached.is_won()
}

impl Closure<'_> {
    fn make_moves(&mut self) -> bool {
        let left = self.reached.left;
        for card in self.reached.with_a_place() - self.asleep {
            let mut before = self.start.left;
            if !self.start.shown.contains(card) {
                before |= self.before_open[card.index()];
            }
            if let Some(parent) = card.next_in_suit() {
                before |= self.before_open[parent.index()];
                if self.must_carry(card, parent, before) {
                    continue;
                }
            }
            self.reached.leave(card, self.dealt);
            // In Russian the card might go straight home instead, which needs none of this.
            if self.dealt.homing == Homing::WholeRun
                && let Some(uncovered) = self.dealt.under(card)
            {
                self.before_open[uncovered.index()] = before | CardSet::of(card);
            }
        }
        self.reached.left != left
    }

    /// Whether `parent` lies above `card` however the moves reached so far are ordered.
    fn must_carry(&self, card: Card, parent: Card, before: CardSet) -> bool {
        let mut unsure = self.reached.left - before;
        let mut above = parent;
        while !unsure.contains(above) {
            unsure.insert(above);
            match self.dealt.beneath(above, before) {
                Some(beneath) if beneath == card => return true,
                Some(beneath) => above = beneath,
                None => break,
            }
        }
        false
    }

    fn send_home(&mut self) -> bool {
        let homeward = self.reached.homeward(self.dealt) - self.asleep;
        for card in homeward {
            self.reached.go_home(card, self.dealt);
        }
        !homeward.is_empty()
    }

    fn wake(&mut self) -> bool {
        let sleepers = self.asleep.into_iter();
        let woken: CardSet = sleepers.filter(|&card| self.could_wake(card)).collect();
        self.asleep -= woken;
        !woken.is_empty()
    }

    /// Whether `card` could have become unable to move: a King for want of an empty column, and
    /// another card because its parent lies above it.
    fn could_wake(&self, card: Card) -> bool {
        let Some(parent) = card.next_in_suit() else {
            let rivals = (self.reached.left - self.start.left) & CardSet::KINGS;
            return rivals.len() >= usize::from(self.start.empty_columns);
        };
        let mut found = CardSet::of(parent);
        let mut fresh = found;
        while !fresh.is_empty() && !found.contains(card) {
            let in_place = (fresh - self.start.left).into_iter();
            let under: CardSet = in_place.filter_map(|c| self.dealt.under(c)).collect();
            fresh = (under | (fresh & self.reached.left).next_in_suit()) - found;
            found |= fresh;
        }
        found.contains(card)
    }
}
