//! An easier game, in which only some cards use up the slots that they take.
//!
//! A hard deal usually hangs on a few pairs of twins, and the real search meets their dead ends
//! again under every choice that it makes for the others. Here it meets them once. The traps that
//! it learns hold in the real game.

use arrayvec::ArrayVec;

use super::closure::Reach;
use super::facts::Facts;
use super::learner::{Learner, MOST_TURNS};
use super::order::Order;
use super::pattern::Pattern;
use super::start::Start;
use crate::solver::budget::{Budget, Stop};
use crate::{Card, CardSet};

/// Large enough to divide finely, and small enough to add up without overflow.
const FULL_BLAME: u64 = u32::MAX as u64;

pub struct LooseGame<'a> {
    start: &'a Start,
    /// The pairs whose first moves, and whose parents' home moves, use up slots.
    contested: CardSet,
    /// How much each card's pair has been to blame. Short traps count most.
    blame: [u64; Card::TABLE],
}

impl<'a> LooseGame<'a> {
    pub fn new(start: &'a Start) -> LooseGame<'a> {
        LooseGame {
            start,
            contested: CardSet::EMPTY,
            blame: [0; Card::TABLE],
        }
    }

    /// Gives each pair in `trap` a share that falls with the cube of the trap's size.
    pub fn blame(&mut self, trap: &Pattern) {
        let cards = trap.done.left | trap.done.home.child_pairs();
        let pairs = cards | cards.twins();
        let share = FULL_BLAME / (pairs.len() as u64).pow(3).max(1);
        for card in pairs {
            self.blame[card.index()] += share;
        }
    }

    /// Contests this many pairs: those that it has, and then the ones most to blame. Asked for
    /// fewer than it has, it chooses afresh.
    pub fn contest(&mut self, pairs: usize) {
        if self.contested.len() / 2 > pairs {
            self.contested = CardSet::EMPTY;
        }
        for _ in self.contested.len() / 2..pairs {
            let loose = (CardSet::ALL - self.contested).into_iter();
            if let Some(card) = loose.max_by_key(|card| self.blame[card.index()]) {
                self.contested |= CardSet::of(card) | CardSet::of(card.twin());
            }
        }
    }

    /// Plays this game to its end, or for `dead_ends`. `learner` is at the start, before and after.
    pub fn proves_loss(
        &self,
        learner: &mut Learner,
        order: &Order,
        mut dead_ends: u64,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let contested = Facts::of(self.contested, self.contested.parent_pairs());
        let mut reach = Reach::at(self.start).with(Facts::PINS, self.start);
        let mut trail = ArrayVec::<Reach, MOST_TURNS>::new();
        'turns: while reach.open != CardSet::ALL && dead_ends > 0 {
            let mut actions = self.start.actions(reach.facts, reach.open, learner.held());
            // Actions that are not contested cost nothing, so all of them are taken at once.
            if !(actions - contested).is_empty() {
                reach = reach.with(actions - contested, self.start);
                continue;
            }
            budget.step()?;
            actions = actions - learner.refused(reach.facts);
            while let Some(action) = order.best(actions, reach.facts) {
                let Err(trap) = learner.enter(action, reach.facts) else {
                    trail.push(reach);
                    reach = reach.with(action, self.start);
                    continue 'turns;
                };
                learner.refuse(action, trap.before(action));
                actions = actions - action;
            }
            if learner.learn(reach, budget)?.is_none() {
                return Ok(true);
            }
            dead_ends -= 1;
            reach = trail[learner.turns()];
            trail.truncate(learner.turns());
        }
        learner.go_back(0);
        Ok(false)
    }
}
