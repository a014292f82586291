//! The traps learned so far: patterns in which every position is lost.

use super::facts::Facts;
use super::pattern::{Bar, Pattern};
use crate::solver::budget::{Budget, Stop};

/// One of a trap's two watches: twice the trap's number, plus 0 or 1.
type Watch = u32;
const END: Watch = Watch::MAX;

struct Trap {
    pattern: Pattern,
    /// The index of the fact that each watch is on.
    watched: [u8; 2],
    /// The next watch on the same fact.
    next: [Watch; 2],
}

/// Each trap watches two of its `done` facts, and is looked at only when one of them is added.
/// While it can still close, it watches facts that lie ahead, or else the latest of the others.
/// Taking actions back keeps that true.
///
/// Below, `held` has surely happened, and nothing outside `reached` has.
pub struct Traps {
    traps: Vec<Trap>,
    first_watch: [Watch; Facts::TABLE],
    /// The numbers of the traps that have come within one fact of closing, on the way here.
    near: Vec<u32>,
}

impl Traps {
    pub fn new() -> Traps {
        Traps {
            traps: Vec::new(),
            first_watch: [END; Facts::TABLE],
            near: Vec::new(),
        }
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
        let number = self.traps.len() as u32;
        // Room for the trap in `near`, which doubles as it grows.
        budget.reserve(2 * size_of_val(&number))?;
        budget.push(
            &mut self.traps,
            Trap {
                pattern,
                watched: [0; 2],
                next: [END; 2],
            },
        )?;
        let ahead = pattern.done - held;
        let watches = [2 * number, 2 * number + 1].into_iter();
        for (watch, fact) in watches.zip(ahead.each().chain(latest.each())) {
            self.watch(watch, fact);
        }
        if ahead.is_at_most_one() {
            self.near.push(number);
        }
        Ok(())
    }

    /// Follows the game through `effect`, or fails with a trap that this would close.
    #[inline]
    pub fn enter(&mut self, effect: Facts, held: Facts, reached: Facts) -> Result<(), Pattern> {
        let (held, reached) = (held | effect, reached | effect);
        let near_before = self.near.len();
        for fact in effect.each() {
            let mut previous = END;
            let mut current = self.first_watch[fact.index()];
            while current != END {
                let (trap, side) = (&self.traps[current as usize / 2], current as usize % 2);
                let (pattern, next) = (trap.pattern, trap.next[side]);
                let ahead = pattern.done - held;
                let is_unwatched = |fact: &Facts| fact.index() != trap.watched[1 - side].into();
                if pattern.pending.intersects(reached) {
                    previous = current;
                } else if let Some(unwatched) = ahead.each().find(is_unwatched) {
                    *self.link_after(previous, fact) = next;
                    self.watch(current, unwatched);
                } else if ahead.is_empty() {
                    self.near.truncate(near_before);
                    return Err(pattern);
                } else {
                    self.near.push(current / 2);
                    previous = current;
                }
                current = next;
            }
        }
        Ok(())
    }

    #[inline]
    fn watch(&mut self, watch: Watch, fact: Facts) {
        let (trap, side) = (&mut self.traps[watch as usize / 2], watch as usize % 2);
        trap.watched[side] = fact.index() as u8;
        trap.next[side] = std::mem::replace(&mut self.first_watch[fact.index()], watch);
    }

    /// The link that follows `previous` in the list of `fact`; with `END`, the list's head.
    #[inline]
    fn link_after(&mut self, previous: Watch, fact: Facts) -> &mut Watch {
        match previous {
            END => &mut self.first_watch[fact.index()],
            _ => &mut self.traps[previous as usize / 2].next[previous as usize % 2],
        }
    }
}
