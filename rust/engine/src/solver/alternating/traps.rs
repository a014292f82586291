//! The traps learned so far: patterns in which every position is lost.

use super::facts::Facts;
use super::pattern::{Bar, Pattern};
use crate::CardSet;
use crate::solver::budget::{Budget, Stop};

const TRAPS_BETWEEN_WEIGHINGS: usize = 64;

struct Trap {
    pattern: Pattern,
    /// The two facts that it watches; only one if it has no more.
    watched: Facts,
}

#[derive(Clone, Copy)]
struct Watch {
    /// A copy of part of the trap, which settles most visits without fetching it.
    pending_left: CardSet,
    trap: u32,
}

/// Each trap watches two of its `done` facts, and is looked at only when one of them is added.
/// While it can still close, it watches facts that lie ahead, or else the latest of the others.
/// Taking actions back keeps that true.
///
/// Below, `held` has surely happened, and nothing outside `reached` has.
pub struct Traps {
    traps: Vec<Trap>,
    /// The watches on each fact. Most searches learn no trap, so this starts empty.
    watches: Vec<Vec<Watch>>,
    /// The numbers of the traps that have come within one fact of closing, on the way here.
    near: Vec<u32>,
    /// How much of the budget `watches` and `near` have taken.
    list_bytes: usize,
}

impl Traps {
    pub fn new() -> Traps {
        Traps {
            traps: Vec::new(),
            watches: Vec::new(),
            list_bytes: 0,
            near: Vec::new(),
        }
    }

    pub fn patterns(&self) -> impl Iterator<Item = Pattern> {
        self.traps.iter().map(|trap| trap.pattern)
    }

    /// The actions that would each close a trap.
    pub fn bars(&self, held: Facts, reached: Facts) -> impl Iterator<Item = Bar> {
        self.near.iter().filter_map(move |&number| {
            let trap = self.traps[number as usize].pattern;
            let actions = trap.done - held;
            let pattern = Pattern {
                done: trap.done & held,
                ..trap
            };
            let is_bar = !trap.pending.intersects(reached) && actions.intersects(Facts::ACTIONS);
            is_bar.then_some(Bar { actions, pattern })
        })
    }

    /// Follows the game back to `held`.
    pub fn go_back(&mut self, held: Facts) {
        let ahead = |number: u32| self.traps[number as usize].pattern.done - held;
        self.near.retain(|&number| ahead(number).is_at_most_one());
    }

    /// Adds a trap that has not closed at `held`. `latest` is the last of its facts to have
    /// happened, if any has.
    pub fn add(
        &mut self,
        pattern: Pattern,
        held: Facts,
        latest: Facts,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let trap = self.traps.len() as u32;
        let ahead = pattern.done - held;
        let mut watched = Facts::NONE;
        self.watches.resize_with(Facts::TABLE, Vec::new);
        for fact in ahead.each().chain(latest.each()).take(2) {
            watched |= fact;
            self.watches[fact.index()].push(Watch {
                pending_left: pattern.pending.left,
                trap,
            });
        }
        if ahead.is_at_most_one() {
            self.near.push(trap);
        }
        budget.push(&mut self.traps, Trap { pattern, watched })?;
        if self.traps.len().is_multiple_of(TRAPS_BETWEEN_WEIGHINGS) {
            self.weigh_lists(budget)?;
        }
        Ok(())
    }

    /// Watches move from list to list all the time, so the budget is told only now and then.
    fn weigh_lists(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let watches: usize = self.watches.iter().map(Vec::capacity).sum();
        let bytes = watches * size_of::<Watch>() + self.near.capacity() * size_of::<u32>();
        budget.reserve(bytes - std::mem::replace(&mut self.list_bytes, bytes))
    }

    /// Follows the game through `effect`, or fails with a trap that this would close.
    #[inline]
    pub fn enter(&mut self, effect: Facts, held: Facts, reached: Facts) -> Result<(), Pattern> {
        if self.traps.is_empty() {
            return Ok(());
        }
        let near_before = self.near.len();
        let outcome = effect
            .each()
            .try_for_each(|fact| self.visit(fact, held | effect, reached | effect));
        outcome.inspect_err(|_| self.near.truncate(near_before))
    }

    /// Moves each watch on `fact`, which has just been added, to a fact that lies ahead.
    #[inline]
    fn visit(&mut self, fact: Facts, held: Facts, reached: Facts) -> Result<(), Pattern> {
        let mut index = 0;
        loop {
            let watches = &mut self.watches[fact.index()];
            let can_close = |watch: &Watch| !watch.pending_left.intersects(reached.left);
            let Some(skipped) = watches[index..].iter().position(can_close) else {
                return Ok(());
            };
            index += skipped;
            let number = watches[index].trap;
            let Trap { pattern, watched } = &mut self.traps[number as usize];
            let ahead = pattern.done - held;
            let unwatched = (ahead - *watched).first();
            if pattern.pending.intersects(reached) {
                index += 1;
            } else if !unwatched.is_empty() {
                *watched = (*watched - fact) | unwatched;
                let watch = watches.swap_remove(index);
                self.watches[unwatched.index()].push(watch);
            } else if ahead.is_empty() {
                return Err(*pattern);
            } else {
                self.near.push(number);
                index += 1;
            }
        }
    }
}
