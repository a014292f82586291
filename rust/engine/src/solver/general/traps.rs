//! The traps learned so far: patterns in which every position is lost.

use std::ops::Range;

use super::explain::Explanation;
use super::pattern::{Outline, Pattern};
use super::reach::Reach;
use super::seats::Seats;
use super::start::{Start, Table};
use crate::solver::Trap;
use crate::solver::budget::{Budget, Stop};
use crate::{Card, CardSet, Homing};

/// One trap, with what is needed to match it quickly.
pub struct Entry {
    pub pattern: Pattern,
    /// The cards that may be seated, but not anywhere.
    tied: CardSet,
}

/// The traps of one dead end. A move leads from each into one of them, or into one that they use.
struct Lesson {
    traps: Range<usize>,
    uses: Range<usize>,
}

/// A trap that is at most one action away.
#[derive(Clone, Copy)]
struct Near {
    number: usize,
    /// The card that has yet to make that action, if any.
    awaits: CardSet,
}

#[derive(Default)]
pub struct Traps {
    entries: Vec<Entry>,
    /// Copies, packed for a quick scan.
    outlines: Vec<Outline>,
    lessons: Vec<Lesson>,
    /// The numbers of the traps that each lesson uses, one after the other.
    uses: Vec<usize>,
    near: Vec<Near>,
    /// The cards whose actions those await.
    awaited: CardSet,
}

impl Entry {
    #[inline]
    fn holds(&self, table: &Table) -> bool {
        let is_in_seat = |card: Card| self.pattern.seats(card).contains(table.seat(card));
        Outline::of(table).beyond(&self.pattern.may).is_empty()
            && self.tied.into_iter().all(is_in_seat)
    }

    /// Whether it allows the cards other than `moving` all that `reach` does, once `target` is taken.
    #[inline]
    pub fn covers(&self, reach: &Reach, moving: CardSet, target: Seats) -> bool {
        let is_covered = |card: Card| {
            let seats = reach.pattern.table_seats(card) & reach.usable();
            (seats - target).is_subset(self.pattern.seats(card))
        };
        reach
            .pattern
            .may
            .beyond(&self.pattern.may)
            .is_subset(moving)
            && (self.tied - moving).into_iter().all(is_covered)
    }
}

impl Traps {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn outline(&self, number: usize) -> Outline {
        self.outlines[number]
    }

    /// Picks out the traps that hops and one action could lead into from `table`.
    pub fn look_from(&mut self, now: Outline, start: &Start) {
        // Cards that can come back, or that go thirteen at once, tell nothing of the distance.
        let all_if = |counts| if counts { CardSet::ALL } else { CardSet::EMPTY };
        let stays_home = now.home & all_if(!start.rules.take_back);
        let goes_singly = !start.rules.take_back && start.rules.homing == Homing::CardByCard;
        let could_go_home = now.in_play() & all_if(goes_singly);
        self.near.clear();
        self.awaited = CardSet::EMPTY;
        for (number, trap) in self.outlines.iter().enumerate() {
            let too_far = (now.left() - trap.left()) | (stays_home - trap.home);
            let awaits = (now.dealt - start.stock - trap.dealt) | (could_go_home - trap.in_play());
            if too_far.is_empty() && awaits.len() <= 1 {
                self.near.push(Near { number, awaits });
                self.awaited |= awaits;
            }
        }
    }

    #[inline]
    pub fn awaited(&self) -> CardSet {
        self.awaited
    }

    /// The near traps, with their numbers, that a move of `moving` could lead into.
    #[inline]
    pub fn near(&self, moving: CardSet) -> impl Iterator<Item = (usize, &Entry)> {
        let near = self
            .near
            .iter()
            .filter(move |near| near.awaits.is_subset(moving));
        near.map(|near| (near.number, &self.entries[near.number]))
    }

    /// Whether a near trap holds `table`, where `moved` has just moved.
    #[inline]
    pub fn hold(&self, table: &Table, moved: Option<Card>) -> bool {
        let mut near = self.near(moved.map_or(CardSet::EMPTY, CardSet::of));
        near.any(|(_, trap)| trap.holds(table))
    }

    /// Whether a trap from number `first` on holds `table`.
    pub fn newest_hold(&self, first: usize, table: &Table) -> bool {
        self.entries[first..].iter().any(|trap| trap.holds(table))
    }

    /// Whether a trap from number `first` on holds all of `reach`.
    pub fn newest_cover(&self, first: usize, reach: &Reach) -> bool {
        let covers = |trap: &Entry| trap.covers(reach, CardSet::EMPTY, Seats::NONE);
        self.entries[first..].iter().any(covers)
    }

    /// Adds traps, and gives the number of the first.
    pub fn learn(
        &mut self,
        explanation: Explanation,
        start: &Start,
        budget: &mut Budget,
    ) -> Result<usize, Stop> {
        let (first_trap, first_use) = (self.len(), self.uses.len());
        for Reach { pattern, .. } in explanation.region.parts {
            let is_tied = |&card: &Card| !start.anywhere(card).is_subset(pattern.seats(card));
            let tied = pattern.may.seated.into_iter().filter(is_tied).collect();
            budget.push(&mut self.outlines, pattern.may)?;
            budget.push(&mut self.entries, Entry { pattern, tied })?;
        }
        for number in explanation.uses {
            budget.push(&mut self.uses, number)?;
        }
        let lesson = Lesson {
            traps: first_trap..self.len(),
            uses: first_use..self.uses.len(),
        };
        budget.push(&mut self.lessons, lesson)?;
        Ok(first_trap)
    }

    /// The traps of the last lesson, which hold the start, after all that they rest on.
    pub fn proof(&self, start: &Start) -> Vec<Trap> {
        let mut is_used = vec![false; self.len()];
        let mut needed = Vec::new();
        for lesson in self.lessons.iter().rev() {
            if needed.is_empty() || is_used[lesson.traps.clone()].contains(&true) {
                needed.extend(&self.entries[lesson.traps.clone()]);
                for &number in &self.uses[lesson.uses.clone()] {
                    is_used[number] = true;
                }
            }
        }
        let holder = needed.iter().position(|trap| trap.holds(&start.table));
        needed.swap(0, holder.expect("the last lesson holds the start"));
        let in_order = needed.into_iter().rev();
        in_order.map(|trap| trap.pattern.to_trap(start)).collect()
    }
}
