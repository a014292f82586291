//! The traps learned so far: patterns in which every position is lost.

use super::facts::Facts;
use super::pattern::Pattern;
use crate::solver::budget::{Budget, Stop};

const END: u32 = u32::MAX;

struct Trap {
    pattern: Pattern,
    /// The next trap that watches the same fact.
    next: u32,
}

/// Each trap watches one of its `done` facts, and is looked at only when that fact is about to
/// be added. The watched fact has not happened, or came no earlier than a `pending` one; taking
/// moves back keeps that true.
pub struct Traps {
    traps: Vec<Trap>,
    first_watcher: [u32; Facts::TABLE],
}

impl Traps {
    pub fn new() -> Traps {
        Traps {
            traps: Vec::new(),
            first_watcher: [END; Facts::TABLE],
        }
    }

    pub fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.traps.iter().map(|trap| &trap.pattern)
    }

    /// Adds a trap that the game, at `facts`, has not yet walked into.
    pub fn add(&mut self, pattern: Pattern, facts: Facts, budget: &mut Budget) -> Result<(), Stop> {
        budget.push(&mut self.traps, Trap { pattern, next: END })?;
        let watched = (pattern.done - facts)
            .first_index()
            .expect("the trap lies ahead");
        self.watch(self.traps.len() as u32 - 1, watched);
        Ok(())
    }

    fn watch(&mut self, trap: u32, fact: usize) {
        self.traps[trap as usize].next = std::mem::replace(&mut self.first_watcher[fact], trap);
    }

    /// Fails with a trap that adding `effect` to `facts` would walk into.
    #[inline]
    pub fn check(&mut self, facts: Facts, effect: Facts) -> Result<(), Pattern> {
        let after = facts | effect;
        for watched in effect.each().filter_map(Facts::first_index) {
            let mut previous = END;
            let mut current = self.first_watcher[watched];
            while let Some(&Trap { pattern, next }) = self.traps.get(current as usize) {
                if pattern.pending.intersects(after) {
                    previous = current;
                } else if let Some(ahead) = (pattern.done - after).first_index() {
                    match self.traps.get_mut(previous as usize) {
                        Some(trap) => trap.next = next,
                        None => self.first_watcher[watched] = next,
                    }
                    self.watch(current, ahead);
                } else {
                    return Err(pattern);
                }
                current = next;
            }
        }
        Ok(())
    }
}
