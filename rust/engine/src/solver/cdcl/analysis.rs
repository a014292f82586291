//! Conflict analysis: from a minimised closure to the precedences of a nogood.
//!
//! A closure says "these facts happen before anything outside this reach". That also fixes the
//! order of choices that have nothing to do with each other, so a loss that hangs on n of them
//! would need about 3ⁿ nogoods. Here each fact need only come before the actions that it rules
//! out, and 2ⁿ are enough.

use super::Theory;
use super::bar::Bar;
use super::closure::Closure;
use super::facts::Facts;
use super::nogoods::{NogoodNumber, Nogoods, Precedence};

/// A nogood that is being put together.
pub struct Analysis<const WORDS: usize> {
    /// The facts that are to blame.
    pub done: Facts<WORDS>,
    /// One for each of `done`.
    pub precedences: Vec<Precedence<WORDS>>,
    /// The nogoods that its bars came from.
    pub sources: Vec<NogoodNumber>,
}

impl<const WORDS: usize> Analysis<WORDS> {
    pub fn new() -> Self {
        Analysis {
            done: Facts::NONE,
            precedences: Vec::new(),
            sources: Vec::new(),
        }
    }

    /// Finds what holds back each action at the edge of `closure`, where all of `bars` stand.
    #[inline(always)]
    pub fn analyse(
        &mut self,
        theory: &impl Theory<WORDS>,
        closure: &Closure<WORDS>,
        bars: &[Bar<WORDS>],
        nogoods: &Nogoods<WORDS>,
    ) {
        self.clear();
        let held = closure.held - theory.start().reach.facts;
        theory.reasons(
            closure.reach,
            closure.held,
            #[inline(always)]
            |facts, actions| {
                self.blame(facts & held, actions);
            },
        );
        debug_assert!(self.are_reasons_enough(theory, closure));
        let mut barred = theory.actions(closure.reach, closure.held);
        while !barred.is_empty() {
            let action = barred.first();
            let against = bars.iter().filter(|bar| bar.actions.intersects(action));
            let bar = against.min_by_key(|bar| (bar.pattern.done - self.done).len());
            let bar = bar.expect("an action that the theory allows is barred");
            self.blame(bar.by_rule & held, bar.actions & barred);
            barred -= bar.actions;
            for nogood in bar.nogoods.into_iter().flatten() {
                self.sources.push(nogood);
                let inherited = nogoods.precedences(nogood).iter();
                for &precedence in inherited.filter(|it| bar.pattern.done.contains(it.fact)) {
                    self.add(precedence);
                }
            }
            self.done |= bar.pattern.done & held;
        }
    }

    pub fn clear(&mut self) {
        self.done = Facts::NONE;
        self.precedences.clear();
        self.sources.clear();
    }

    /// Has each of `facts` come before `actions`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn blame(&mut self, facts: Facts<WORDS>, actions: Facts<WORDS>) {
        self.done |= facts;
        facts.for_each(|fact| {
            self.add(Precedence {
                fact,
                before: actions,
            });
        });
    }

    #[inline(always)]
    fn add(&mut self, new: Precedence<WORDS>) {
        match self.precedences.iter_mut().find(|it| it.fact == new.fact) {
            Some(known) => known.before |= new.before,
            None => self.precedences.push(new),
        }
    }

    /// Whether each action that the theory rules out is ruled out by its own reasons alone.
    fn are_reasons_enough(&self, theory: &impl Theory<WORDS>, closure: &Closure<WORDS>) -> bool {
        let (reach, given) = (closure.reach, theory.start().reach.facts);
        let ruled_out = theory.actions(reach, given) - theory.actions(reach, closure.held);
        ruled_out.each().all(|action| {
            let is_reason = |fact: &Facts<WORDS>| {
                let mut precedences = self.precedences.iter();
                precedences.any(|it| fact.contains(it.fact) && it.before.intersects(action))
            };
            let reasons = self.done.each().filter(is_reason);
            let held = reasons.fold(given, |held, fact| held | fact);
            !theory.actions(reach, held).intersects(action)
        })
    }
}
