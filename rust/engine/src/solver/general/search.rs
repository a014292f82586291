//! The search of the real game: play on until no action is left, learn traps, and go back.

use super::closure::Detail;
use super::explain::Explainer;
use super::hops::{Breadth, Finding, Hops};
use super::order::Order;
use super::start::{Start, Table};
use super::traps::Traps;
use crate::solver::budget::{Budget, Stop};
use crate::{CardSet, Move};

/// The most parts that a region starts with before the hops have been searched in full.
const FEW_PARTS: usize = 16;

/// The dead ends before the first fresh start. Each later try gets a few more.
const FIRST_PATIENCE: i32 = 30;
const PATIENCE_GROWTH: i32 = 1;
/// How many positions a search of hops may look at, until that has proved too few.
const FIRST_BREADTH: usize = 100;

pub struct Search<'a> {
    start: &'a Start,
    /// The start, and the table after each action.
    trail: Vec<Table>,
    /// The moves that lead along the trail.
    line: Vec<Move>,
    /// How many of those moves lead to each of its tables.
    line_lengths: Vec<usize>,
    pub traps: Traps,
    order: Order,
    hops: Hops,
    /// How many positions a search of hops may look at.
    breadth: usize,
}

enum Turn {
    Advanced,
    /// The traps from this number on hold the table.
    Learned(usize),
    /// There are too many hops to tell.
    Unclear,
}

impl<'a> Search<'a> {
    pub fn new(start: &'a Start) -> Search<'a> {
        let mut trail = Vec::with_capacity(2 * CardSet::ALL.len());
        trail.push(start.table);
        Search {
            start,
            trail,
            line: Vec::new(),
            line_lengths: vec![0],
            traps: Traps::default(),
            order: Order::new(start),
            hops: Hops::new(),
            breadth: FIRST_BREADTH,
        }
    }

    /// The moves to a position that meets the goal; none if there is no such position.
    pub fn run(&mut self, budget: &mut Budget) -> Result<Option<Vec<Move>>, Stop> {
        let mut allowance = FIRST_PATIENCE;
        let mut patience = allowance;
        while !self.start.is_goal(&self.table().position) {
            budget.step()?;
            match self.take_turn(budget)? {
                Turn::Advanced => continue,
                Turn::Learned(first) => {
                    let is_trapped = |table| self.traps.newest_hold(first, table);
                    match self.trail.iter().position(is_trapped) {
                        Some(0) => return Ok(None),
                        Some(trapped) => self.go_back(trapped),
                        None => unreachable!("a lesson holds its dead end"),
                    }
                    patience -= 1;
                }
                Turn::Unclear => {
                    self.breadth += self.breadth / 2;
                    patience = 0;
                }
            }
            if patience == 0 {
                self.go_back(1);
                self.order.shuffle();
                allowance += PATIENCE_GROWTH;
                patience = allowance;
            }
        }
        Ok(Some(std::mem::take(&mut self.line)))
    }

    fn table(&self) -> &Table {
        self.trail.last().expect("the trail holds the start")
    }

    /// Keeps only the first `tables` of the trail.
    fn go_back(&mut self, tables: usize) {
        self.trail.truncate(tables);
        self.line_lengths.truncate(tables);
        self.line.truncate(self.line_lengths[tables - 1]);
    }

    fn advance(&mut self, table: Table) -> Turn {
        self.trail.push(table);
        self.line_lengths.push(self.line.len());
        Turn::Advanced
    }

    /// Looks for an action and for a proof that there is none by turns, the cheapest ways first.
    fn take_turn(&mut self, budget: &mut Budget) -> Result<Turn, Stop> {
        let (start, table) = (self.start, *self.table());
        self.traps.look_from(&table, start);
        if let Some((action, next)) = self.order.best_action(&table, start, &self.traps) {
            self.line.push(action);
            return Ok(self.advance(next));
        }
        let mut explainer = Explainer::new(start, &self.traps, &table);
        let tied = Detail {
            tied: CardSet::ALL,
            ..Detail::default()
        };
        let mut found = explainer.explain(Detail::default(), FEW_PARTS, budget)?;
        let guides = (start, &self.traps, &self.order);
        if found.is_none() {
            let finding =
                self.hops
                    .search(&table, Breadth::NewSeats, guides, &mut self.line, budget)?;
            if let Finding::Way(next) = finding {
                return Ok(self.advance(next));
            }
            found = explainer.explain(tied, FEW_PARTS, budget)?;
        }
        if found.is_none() && start.rules.take_back {
            let by_home = Detail {
                split_by_home: table.been_home,
                ..tied
            };
            found = explainer.explain(by_home, self.breadth, budget)?;
        }
        let mut best = match found {
            Some(best) => best,
            None => match self.hops.search(
                &table,
                Breadth::UpTo(self.breadth),
                guides,
                &mut self.line,
                budget,
            )? {
                Finding::Way(next) => return Ok(self.advance(next)),
                Finding::Nothing => return Ok(Turn::Unclear),
                Finding::DeadEnd(detail) => {
                    let exact = explainer.explain(detail, usize::MAX, budget)?;
                    exact.expect("a closure in full detail is exact")
                }
            },
        };
        explainer.merge_parts(&mut best, budget)?;
        explainer.widen(&mut best, &self.trail, budget)?;
        let first = self.traps.len();
        let patterns = best.region.parts.into_iter().map(|part| part.pattern);
        self.traps.learn(patterns, &best.uses, start, budget)?;
        Ok(Turn::Learned(first))
    }
}
