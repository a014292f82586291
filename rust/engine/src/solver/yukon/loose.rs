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

const PAIRS_PER_ROUND: usize = 2;
/// With more of the 26 pairs contested, this game is no easier than the real one.
const MOST_PAIRS: usize = 20;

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

    pub fn blame(&mut self, trap: &Pattern) {
        let cards = trap.done.left | trap.done.home.child_pairs();
        let pairs = cards | cards.twins();
        let share = u64::from(u32::MAX) / (pairs.len() as u64).pow(3).max(1);
        for card in pairs {
            self.blame[card.index()] += share;
        }
    }

    pub fn can_tighten(&self) -> bool {
        self.contested.len() / 2 + PAIRS_PER_ROUND < MOST_PAIRS
    }

    /// Contests the loose pairs that are most to blame.
    pub fn tighten(&mut self) {
        for _ in 0..PAIRS_PER_ROUND {
            let loose = (CardSet::ALL - self.contested).into_iter();
            if let Some(card) = loose.max_by_key(|card| self.blame[card.index()]) {
                self.contested |= CardSet::of(card) | CardSet::of(card.twin());
            }
        }
    }

    /// Plays this game out. `learner` is at the start, before and after.
    pub fn is_lost(
        &self,
        learner: &mut Learner,
        order: &Order,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let contested = Facts::of(self.contested, self.contested.parent_pairs());
        let mut reach = Reach::at(self.start).with(Facts::PINS, self.start);
        let mut trail = ArrayVec::<Reach, MOST_TURNS>::new();
        'turns: while reach.open != CardSet::ALL {
            let mut actions = self.start.actions(reach.facts, reach.open, learner.held());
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
            reach = trail[learner.turns()];
            trail.truncate(learner.turns());
        }
        learner.go_back(0);
        Ok(false)
    }
}
