//! The traps learned so far.

use std::ops::Range;

use super::bar::Bar;
use super::facts::{Fact, Facts};
use super::pattern::Pattern;
use crate::solver::budget::{Budget, Stop};

/// Traps are numbered in the order of learning.
pub type TrapNumber = u32;

/// `fact` happens before any of the actions that it has a lead `over`.
#[derive(Clone, Copy)]
pub struct Lead {
    pub fact: Fact,
    pub over: Facts,
}

/// A game is lost once all of `done` has happened, each fact with its lead.
struct Trap {
    done: Facts,
    leads: Range<u32>,
}

#[derive(Default)]
pub struct Traps {
    traps: Vec<Trap>,
    leads: Vec<Lead>,
}

impl Traps {
    #[inline]
    pub fn count(&self) -> usize {
        self.traps.len()
    }

    #[inline]
    pub fn done(&self, trap: TrapNumber) -> Facts {
        self.traps[trap as usize].done
    }

    #[inline]
    pub fn leads(&self, trap: TrapNumber) -> &[Lead] {
        let Range { start, end } = self.traps[trap as usize].leads;
        &self.leads[start as usize..end as usize]
    }

    /// The bar on adding `effect`, which would close `trap`.
    #[inline]
    pub fn bar(&self, trap: TrapNumber, effect: Facts) -> Bar {
        let (done, last) = (self.done(trap) - effect, self.done(trap) & effect);
        let leads = self
            .leads(trap)
            .iter()
            .filter(|lead| !done.contains(lead.fact));
        let pending = leads.fold(Facts::NONE, |all, lead| all | lead.over);
        let is_one_action = last.is_at_most_one() && !last.intersects(Facts::PAIRINGS);
        Bar {
            // A card leaves by going straight home, too.
            actions: if is_one_action {
                last | Facts::of_home(last.left - pending.home)
            } else {
                Facts::NONE
            },
            pattern: Pattern { done, pending },
            by_rule: Facts::NONE,
            traps: [Some(trap), None],
        }
    }

    pub fn add(&mut self, done: Facts, leads: &[Lead], budget: &mut Budget) -> Result<(), Stop> {
        let start = self.leads.len() as u32;
        for &lead in leads {
            budget.push(&mut self.leads, lead)?;
        }
        let leads = start..self.leads.len() as u32;
        budget.push(&mut self.traps, Trap { done, leads })
    }
}
