//! The ways to bring up the next hidden card.
//!
//! An action that the next card does not need can wait until that card is known. So the search
//! follows *chains*, in which each action was made possible by the one before. A plan with several
//! chains is kept only if together they allow an action that fewer chains do not.
//! Dealing a stock covers three cards, so nothing can wait for it: any table may end in a deal.

use hashbrown::HashSet;

use super::outlook::Outlook;
use super::table::{Action, ActionSet, Actions, Table};
use crate::CardSet;

/// How many tables a search may visit while it has found no plan, or no win.
const LAST_RESORT: usize = 1500;

/// A table at which play has paused for a hidden card.
#[derive(Clone, Copy)]
pub struct Plan {
    pub table: Table,
    /// Which of the openings leads to it.
    pub opening: usize,
}

/// A table at which another chain may start.
struct Junction {
    table: Table,
    opening: usize,
    /// The actions that the chain which led here passed over.
    passed_over: Actions,
    possible: ActionSet,
}

/// The search, with buffers that are kept from one use to the next.
#[derive(Default)]
pub struct Planner {
    /// The tables visited so far by all searches: the measure of work.
    pub work: u64,
    plans: Vec<Plan>,
    seen: HashSet<(CardSet, CardSet)>,
    junctions: Vec<Junction>,
    /// The actions met with fewer chains than now, and those met at all.
    familiar: ActionSet,
    met: ActionSet,
}

impl Planner {
    /// The plans from `table`. More chains are tried until `breadth` tables have been visited.
    pub fn plans(&mut self, table: &Table, breadth: usize) -> &[Plan] {
        let actions = table.actions();
        let openings = actions.iter().map(|&action| table.after(action));
        self.plans_through(openings, ActionSet::default().with(&actions), breadth)
    }

    /// As [`Planner::plans`], given the tables after the first action, and the first actions.
    pub fn plans_through(
        &mut self,
        openings: impl Iterator<Item = Table>,
        possible: ActionSet,
        breadth: usize,
    ) -> &[Plan] {
        self.plans.clear();
        self.seen.clear();
        self.junctions.clear();
        (self.familiar, self.met) = (ActionSet::default(), possible);
        for (opening, table) in openings.enumerate() {
            // Deals of the stock differ in where the Kings stand, which `progress` does not show.
            if table.fresh().len() > 1 {
                let key = table.position.key();
                if self
                    .plans
                    .iter()
                    .all(|plan| plan.table.position.key() != key)
                {
                    self.plans.push(Plan { table, opening });
                }
            } else {
                self.follow(table, opening, possible, true);
            }
        }
        let mut round_end = 0;
        for next in 0.. {
            let limit = if self.plans.is_empty() {
                LAST_RESORT
            } else {
                breadth
            };
            if next == self.junctions.len() || self.seen.len() >= limit {
                break;
            }
            let junction = &self.junctions[next].table;
            if self.plans.is_empty() && !Outlook::of(junction).may_turn_up() {
                continue;
            }
            if next >= round_end {
                (round_end, self.familiar) = (self.junctions.len(), self.met);
            }
            let junction = &mut self.junctions[next];
            let (table, opening, possible) = (junction.table, junction.opening, junction.possible);
            for action in junction.passed_over.take() {
                self.follow(table.after(action), opening, possible, false);
            }
        }
        self.work += self.seen.len() as u64;
        &self.plans
    }

    /// Goes on with a chain, by the actions that were not possible `before` its latest.
    fn follow(&mut self, table: Table, opening: usize, before: ActionSet, novel: bool) {
        if !self.seen.insert(table.progress()) {
            return;
        }
        if table.is_paused() {
            if novel || self.plans.is_empty() {
                self.plans.push(Plan { table, opening });
            }
            return;
        }
        let mut actions = table.actions();
        let possible = ActionSet::default().with(&actions);
        self.met = self.met.with(&actions);
        actions.retain(|&mut action: &mut Action| {
            let is_new = !before.contains(action) || action.deals();
            if is_new {
                let novel = novel || !self.familiar.contains(action) || action.deals();
                self.follow(table.after(action), opening, possible, novel);
            }
            !is_new
        });
        self.junctions.push(Junction {
            table,
            opening,
            passed_over: actions,
            possible,
        });
    }

    /// Whether a short search wins a table that has no hidden card.
    pub fn finishes(&mut self, table: &Table) -> bool {
        self.seen.clear();
        let won = self.wins_from(table);
        self.work += self.seen.len() as u64;
        won
    }

    fn wins_from(&mut self, table: &Table) -> bool {
        if table.position.is_won() {
            return true;
        }
        if self.seen.len() >= LAST_RESORT || !self.seen.insert(table.progress()) {
            return false;
        }
        // Building first keeps more parents in play than going home first.
        let mut actions = table.actions();
        actions.sort_by_key(Action::goes_home);
        let mut nexts = actions.into_iter().map(|action| table.after(action));
        nexts.any(|next| self.wins_from(&next))
    }
}
