//! Play on until no action is left, learn a trap, and go back to before it closed.

use arrayvec::ArrayVec;

use super::action::Action;
use super::classic;
use super::closure::Reach;
use super::explain::explain;
use super::facts::Facts;
use super::order::Order;
use super::pattern::{Bar, Pattern};
use super::start::Start;
use super::table::Table;
use super::traps::Traps;
use crate::solver::budget::{Budget, Stop};
use crate::{AutoHome, Card, CardSet, Position};

/// Each card makes at most a first move and a home move, and there are eight pins.
const MOST_ACTIONS: usize = 2 * 52 + 8;

pub type Plan = ArrayVec<Action, MOST_ACTIONS>;

struct Turn {
    before: Table,
    action: Action,
    effect: Facts,
}

struct Search<'a> {
    start: &'a Start,
    classic: bool,
    table: Table,
    trail: ArrayVec<Turn, MOST_ACTIONS>,
    traps: Traps,
    order: Order,
    /// Why each action that was refused on the way here is still refused.
    refusals: Vec<Bar>,
    bars: Vec<Bar>,
}

/// The actions of a win; none if the position is lost.
pub fn find_plan(
    position: &Position,
    start: &Start,
    auto_home: AutoHome,
    budget: &mut Budget,
) -> Result<Option<Plan>, Stop> {
    let mut search = Search {
        start,
        classic: auto_home == AutoHome::Classic,
        table: Table::new(position, start),
        trail: ArrayVec::new(),
        traps: Traps::new(),
        order: Order::new(position),
        refusals: Vec::new(),
        bars: Vec::new(),
    };
    while !search.table.position.is_won() {
        budget.step()?;
        if !search.advance() && !search.retreat(budget)? {
            return Ok(None);
        }
    }
    Ok(Some(search.trail.iter().map(|turn| turn.action).collect()))
}

impl Search<'_> {
    /// Takes the most promising action that is not ruled out; false at a dead end.
    fn advance(&mut self) -> bool {
        let Table { facts, open, .. } = self.table;
        self.refusals
            .retain(|bar| bar.pattern.matches(facts) && !(bar.actions - facts).is_empty());
        let mut barred = self
            .refusals
            .iter()
            .fold(Facts::NONE, |all, bar| all | bar.actions);
        if self.classic
            && let Some(bar) = classic::bar_while_due(self.start, facts, open)
            && !(bar.actions - barred).is_empty()
        {
            barred |= bar.actions;
            self.refusals.push(bar);
        }
        let mut actions = self.start.actions(facts, open, facts) - barred;
        while let Some(action) = self.order.best(actions, facts) {
            let outcome = match (action.home.first(), action.left.first()) {
                (Some(card), _) => self.attempt(Action::Home(card)),
                (_, Some(card)) => self.attempt_first_move(card),
                _ => unreachable!(),
            };
            let Err(pattern) = outcome else { return true };
            self.refusals.push(Bar {
                actions: action,
                pattern,
            });
            actions = actions - action;
        }
        self.classic && self.advance_by_pin(barred)
    }

    /// A pin only takes choices away, so one is made only where a refusal waits for it.
    fn advance_by_pin(&mut self, mut barred: Facts) -> bool {
        loop {
            let awaited = self
                .refusals
                .iter()
                .fold(Facts::NONE, |all, bar| all | bar.pattern.pending);
            let is_useful =
                |&(ace, two): &(Card, Card)| Facts::pin(ace, two).intersects(awaited - barred);
            let Some((ace, two)) = classic::pins().find(is_useful) else {
                return false;
            };
            let Err(pattern) = self.attempt(Action::Pin(ace, two)) else {
                return true;
            };
            let actions = Facts::pin(ace, two);
            self.refusals.push(Bar { actions, pattern });
            barred |= actions;
        }
    }

    fn attempt_first_move(&mut self, card: Card) -> Result<(), Pattern> {
        let Some(parents) = self.table.landings(card) else {
            return self.attempt(Action::Land(card, None));
        };
        let mut refusal = Pattern::ANY;
        for parent in parents {
            let Err(pattern) = self.attempt_landing(card, parent) else {
                return Ok(());
            };
            refusal = refusal.and(pattern);
        }
        Err(refusal)
    }

    fn attempt_landing(&mut self, card: Card, parent: Card) -> Result<(), Pattern> {
        if let Some(pattern) = self.start.unavailable(parent, self.table.facts) {
            return Err(pattern);
        }
        self.attempt(Action::Land(card, Some(parent)))
    }

    /// Takes an action, or fails with a pattern that holds now and rules it out.
    #[inline]
    fn attempt(&mut self, action: Action) -> Result<(), Pattern> {
        if self.classic {
            classic::check(action, self.start, self.table.facts, self.table.open)?;
        }
        let effect = self.table.effect(action);
        if let Err(trap) = self.traps.check(self.table.facts, effect) {
            let mut refusal = Pattern {
                done: trap.done - effect,
                ..trap
            };
            if let Action::Land(card, _) = action
                && trap.done.intersects(effect & Facts::PAIRINGS)
            {
                refusal = refusal.and(Pattern::seated(card.twin()));
            }
            return Err(refusal);
        }
        let before = self.table;
        self.table
            .perform(action, self.start, &mut |_: &Position, _| {})?;
        self.trail.push(Turn {
            before,
            action,
            effect,
        });
        Ok(())
    }

    /// Learns a trap from a dead end and goes back to before it; false if the start is in it.
    fn retreat(&mut self, budget: &mut Budget) -> Result<bool, Stop> {
        let Table { facts, open, .. } = self.table;
        self.bars.clear();
        for &bar in &self.refusals {
            budget.push(&mut self.bars, bar)?;
        }
        for trap in self.traps.patterns() {
            if trap.pending.intersects(facts) {
                continue;
            }
            let action = trap.done - facts;
            if action.is_single() && action.intersects(Facts::ACTIONS) {
                let pattern = Pattern {
                    done: trap.done - action,
                    ..*trap
                };
                budget.push(
                    &mut self.bars,
                    Bar {
                        actions: action,
                        pattern,
                    },
                )?;
            }
        }
        let effects = self.trail.iter().rev().map(|turn| turn.effect);
        let trap = explain(self.start, Reach { facts, open }, effects, &self.bars);
        debug_assert!(trap.matches(facts) && trap.pending.home != CardSet::EMPTY);
        let closed_it = |turn: &Turn| turn.effect.intersects(trap.done);
        let Some(turn) = self.trail.iter().rposition(closed_it) else {
            return Ok(false);
        };
        self.table = self.trail[turn].before;
        self.trail.truncate(turn);
        self.traps.add(trap, self.table.facts, budget)?;
        Ok(true)
    }
}
