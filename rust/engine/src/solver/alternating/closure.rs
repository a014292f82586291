//! Everything that could still happen if actions did not compete for slots.

use super::facts::Facts;
use super::pattern::Bar;
use super::start::Start;
use crate::CardSet;

/// Facts that may come about, and the cards that they open.
#[derive(Clone, Copy)]
pub struct Reach {
    pub facts: Facts,
    pub open: CardSet,
}

impl Reach {
    pub fn at(start: &Start) -> Reach {
        Reach {
            facts: start.facts,
            open: start.open,
        }
    }

    #[inline]
    pub fn with(self, actions: Facts, start: &Start) -> Reach {
        let leaving = (actions.left | actions.home) - self.facts.left;
        Reach {
            facts: self.facts | actions | Facts::of_left(leaving),
            open: self.open | start.opened_by(leaving),
        }
    }

    /// Adds every action that could become possible in a position where `held` has happened.
    /// Gives none if that opens every card, which wins.
    #[inline]
    pub fn close(mut self, start: &Start, held: Facts, bars: &[Bar]) -> Option<Reach> {
        let mut barred = self.barred(held, bars);
        loop {
            if self.open == CardSet::ALL {
                return None;
            }
            // A pin needs no slot.
            let possible = start.actions(self.facts, self.open, held) | (Facts::PINS - self.facts);
            // Bars only fall as the reach grows, so they need a new look only once it stalls.
            if (possible - barred).is_empty() && !possible.is_empty() {
                barred = self.barred(held, bars);
            }
            if (possible - barred).is_empty() {
                return Some(self);
            }
            self = self.with(possible - barred, start);
        }
    }

    #[inline]
    fn barred(&self, held: Facts, bars: &[Bar]) -> Facts {
        let mut barred = Facts::NONE;
        for Bar { actions, pattern } in bars {
            if pattern.matches_between(held, self.facts) {
                barred |= *actions;
            }
        }
        barred
    }
}
