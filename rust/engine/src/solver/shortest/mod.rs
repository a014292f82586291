//! The search for a shortest win. `docs/internals/shortest.md` has the method and the proofs.
//!
//! Each card or run goes home once, so the search counts the other moves, as *turns*. Taking a
//! card back counts twice, since the card goes home again.

mod beam;
mod bound;
mod hitting;
mod landmarks;
mod score;
mod turn;

use super::budget::{Budget, Stop};
use super::{Line, NoProof, Solution, Verdict};
use crate::{AutoHome, Position, Step};
use beam::{Beam, Manner, Sweep};

const FIRST_WIDTH: usize = 16;
/// A careful sweep is this many times narrower than a quick one, since each position costs more.
const COST_OF_CARE: usize = 16;
/// The narrowest sweeps shorten a line most for their cost, so they go first. Builds with
/// assertions do not wait, so that the tests' small positions get landmarks too.
const FIRST_WIDTH_WITH_LANDMARKS: usize = FIRST_WIDTH * if cfg!(debug_assertions) { 1 } else { 4 };
/// A few times what the sweeps of a round cost.
const LANDMARK_NODES_PER_WIDTH: u64 = 2_000;

/// Improves on `line` until it is proved shortest or the budget is spent.
pub(super) fn shorten(line: &Line, budget: &mut Budget) -> Solution {
    let (position, auto_home) = (&line.start, line.auto_home);
    let mut shortening = Shortening {
        steps: line.steps().to_vec(),
        home_moves: bound::home_moves(position),
        fewest_turns: bound::fewest_turns(position),
    };
    let outcome = shortening.improve(position, auto_home, budget);
    Solution {
        proof: Err(NoProof::NotLost),
        verdict: Verdict::Winnable,
        lower_bound: Some(shortening.lower_bound()),
        line: Some(Line::finished(position, auto_home, shortening.steps)),
        nodes: budget.nodes(),
        stopped_by: outcome.err(),
    }
}

/// What the search knows so far.
struct Shortening {
    /// The shortest win found, automatic moves included.
    steps: Vec<Step>,
    /// The steps of any win that are not turns.
    home_moves: usize,
    /// No win has fewer turns.
    fewest_turns: usize,
}

impl Shortening {
    /// No win has fewer steps.
    fn lower_bound(&self) -> usize {
        self.home_moves + self.fewest_turns
    }

    fn turns(&self) -> usize {
        self.steps.len() - self.home_moves
    }

    /// Shortens the line and raises the bound, until they meet or the budget is spent.
    fn improve(
        &mut self,
        position: &Position,
        auto_home: AutoHome,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut beam = Beam::new(position, auto_home);
        let mut width = FIRST_WIDTH;
        while self.is_open() {
            if width >= FIRST_WIDTH_WITH_LANDMARKS {
                let nodes = LANDMARK_NODES_PER_WIDTH * width as u64;
                let needed = beam.landmarks.extend(self.turns(), nodes, budget)?;
                self.fewest_turns = self.fewest_turns.max(needed);
            }
            self.sweep_round(&mut beam, width, budget)?;
            width *= 2;
        }
        Ok(())
    }

    /// Gets what it can from sweeps of one width.
    fn sweep_round(
        &mut self,
        beam: &mut Beam,
        width: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut manner = Manner::Quick;
        while self.is_open() {
            let (most_turns, kept) = match manner {
                Manner::Quick => (self.turns() - 1, width),
                Manner::Careful => (self.turns() - 1, width / COST_OF_CARE),
                Manner::Exhaustive => (self.fewest_turns, width),
            };
            match (beam.sweep(most_turns, kept, manner, budget)?, manner) {
                (Sweep::Won(steps), _) => (self.steps, manner) = (steps, Manner::Exhaustive),
                (Sweep::NoWin, _) => self.fewest_turns = most_turns + 1,
                (Sweep::TooNarrow, Manner::Quick) => manner = Manner::Careful,
                (Sweep::TooNarrow, Manner::Careful) => manner = Manner::Exhaustive,
                (Sweep::TooNarrow, Manner::Exhaustive) => break,
            }
        }
        Ok(())
    }

    /// Whether a shorter win may exist.
    fn is_open(&self) -> bool {
        self.fewest_turns < self.turns()
    }
}
