//! What a dead end teaches: which facts came too early, and for which actions.

use super::bar::Bar;
use super::closure::{Closure, Reach};
use super::facts::{Fact, Facts};
use super::start::Start;
use super::traps::{Lead, TrapNumber, Traps};

/// A trap that is being put together.
pub struct Lesson {
    /// The facts that are to blame.
    pub done: Facts,
    /// For each of `done`, the actions that it has a lead over.
    over: Vec<Facts>,
    /// The traps that its bars came from.
    pub sources: Vec<TrapNumber>,
}

impl Lesson {
    pub fn new() -> Lesson {
        Lesson {
            done: Facts::NONE,
            over: Vec::new(),
            sources: Vec::new(),
        }
    }

    /// Finds what holds back each action at the edge of `closure`, where all of `bars` stand.
    #[inline(always)]
    pub fn draw(&mut self, start: &Start, closure: &Closure, bars: &[Bar], traps: &Traps) {
        self.over.resize(Fact::TABLE, Facts::NONE);
        self.done
            .for_each(|fact| self.over[fact.index()] = Facts::NONE);
        self.done = Facts::NONE;
        self.sources.clear();

        let Reach { facts, open } = closure.reach;
        let held = closure.held - start.facts;
        let mut barred = closure.with_slot(start);
        for action in (start.actions(facts, open, start.facts) - barred).each() {
            self.blame(Start::slot_takers(action, facts) & held, action);
        }
        while !barred.is_empty() {
            let against = bars
                .iter()
                .filter(|bar| bar.actions.intersects(barred.first()));
            let bar = against.min_by_key(|bar| (bar.pattern.done - self.done).len());
            let bar = bar.expect("an action with a slot is barred");
            self.blame(bar.by_rule & held, bar.actions & barred);
            barred = barred - bar.actions;
            self.done |= bar.pattern.done & held;
            for trap in bar.traps.into_iter().flatten() {
                self.sources.push(trap);
                for lead in traps.leads(trap) {
                    if bar.pattern.done.contains(lead.fact) {
                        self.over[lead.fact.index()] |= lead.over;
                    }
                }
            }
        }
    }

    fn blame(&mut self, facts: Facts, held_back: Facts) {
        self.done |= facts;
        facts.for_each(|fact| self.over[fact.index()] |= held_back);
    }

    pub fn lead(&self, fact: Fact) -> Lead {
        Lead {
            fact,
            over: self.over[fact.index()],
        }
    }
}
