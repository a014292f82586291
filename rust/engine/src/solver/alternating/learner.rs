//! Follows a search, keeps it out of known traps, and learns a new one at each dead end.

use arrayvec::ArrayVec;

use super::closure::Reach;
use super::explain::explain;
use super::facts::Facts;
use super::pattern::{Bar, Pattern};
use super::start::Start;
use super::traps::Traps;
use crate::solver::budget::{Budget, Stop};

/// Each card makes at most a first move and a home move, and there are eight pins.
pub const MOST_TURNS: usize = 2 * 52 + 8;

pub struct Learner<'a> {
    start: &'a Start,
    /// What each turn on the way here added.
    effects: ArrayVec<Facts, MOST_TURNS>,
    /// The start's facts, and all of `effects`.
    held: Facts,
    traps: Traps,
    /// Why each action that was refused on the way here is still refused.
    refusals: Vec<Bar>,
}

impl<'a> Learner<'a> {
    pub fn new(start: &'a Start) -> Learner<'a> {
        Learner {
            start,
            effects: ArrayVec::new(),
            held: start.facts,
            traps: Traps::new(),
            refusals: Vec::with_capacity(64),
        }
    }

    pub fn turns(&self) -> usize {
        self.effects.len()
    }

    pub fn traps(&self) -> Vec<Pattern> {
        self.traps.patterns().collect()
    }

    pub fn held(&self) -> Facts {
        self.held
    }

    /// The actions that stay refused, now that the game has come to `reached`.
    #[inline]
    pub fn refused(&mut self, reached: Facts) -> Facts {
        let mut refused = Facts::NONE;
        self.refusals.retain(|bar| {
            let stands = bar.pattern.matches_between(self.held, reached)
                && !(bar.actions - reached).is_empty();
            if stands {
                refused |= bar.actions;
            }
            stands
        });
        refused
    }

    /// The facts that would lift some refusal.
    pub fn awaited(&self) -> Facts {
        let pending = self.refusals.iter().map(|bar| bar.pattern.pending);
        pending.fold(Facts::NONE, |all, pending| all | pending)
    }

    #[inline]
    pub fn refuse(&mut self, actions: Facts, pattern: Pattern) {
        self.refusals.push(Bar { actions, pattern });
    }

    /// Takes a turn, or fails with a trap that `effect` would close.
    #[inline]
    pub fn enter(&mut self, effect: Facts, reached: Facts) -> Result<(), Pattern> {
        self.traps.enter(effect, self.held, reached)?;
        self.effects.push(effect);
        self.held |= effect;
        Ok(())
    }

    /// Takes back all but the first `turns` turns.
    pub fn go_back(&mut self, turns: usize) {
        for effect in self.effects.drain(turns..) {
            self.held = self.held - effect;
        }
        self.traps.go_back(self.held);
    }

    /// Learns a trap from a dead end, and goes back to before it closed. Gives none if the start
    /// itself is in the trap.
    pub fn learn(&mut self, dead_end: Reach, budget: &mut Budget) -> Result<Option<Pattern>, Stop> {
        let refusals = self.refusals.len();
        for bar in self.traps.bars(self.held, dead_end.facts) {
            budget.push(&mut self.refusals, bar)?;
        }
        let trap = explain(
            self.start,
            dead_end,
            self.held,
            &self.effects,
            &self.refusals,
        );
        self.refusals.truncate(refusals);

        let is_blamed = |effect: &Facts| effect.intersects(trap.done);
        let Some(closing_turn) = self.effects.iter().rposition(is_blamed) else {
            self.traps.add(trap, self.held, Facts::NONE, budget)?;
            return Ok(None);
        };
        self.go_back(closing_turn);
        let latest = self
            .effects
            .iter()
            .copied()
            .rfind(is_blamed)
            .unwrap_or_default();
        self.traps
            .add(trap, self.held, latest & trap.done, budget)?;
        Ok(Some(trap))
    }
}
