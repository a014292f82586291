//! The search for a shortest win. `docs/internals/shortest.md` has the method and the proofs.
//!
//! Every win has the same number of home moves, so the search counts *turns*: a column move or
//! the deal, with the home moves around it.

mod beam;
mod bound;
mod score;
mod turn;

use super::budget::{Budget, Stop};
use super::{Line, Solution, Verdict};
use crate::{AutoHome, Move, Position, Step};
use beam::{Beam, Manner, Sweep};

const FIRST_WIDTH: usize = 16;
/// A careful sweep is this many times narrower than a quick one, since each position costs more.
const COST_OF_CARE: usize = 16;

/// Improves on `steps`, a win from `position`, until it is proved shortest or the budget is spent.
pub(super) fn shorten(
    position: &Position,
    auto_home: AutoHome,
    steps: Vec<Step>,
    budget: &mut Budget,
) -> Solution {
    let mut progress = Progress {
        steps,
        fewest_turns: bound::fewest_turns(position),
    };
    let outcome = progress.improve(position, auto_home, budget);
    Solution {
        proof: Err(super::NoProof::NotLost),
        verdict: Verdict::Winnable,
        lower_bound: Some(progress.lower_bound()),
        line: Some(Line::finished(position, auto_home, progress.steps)),
        nodes: budget.nodes(),
        stopped_by: outcome.err(),
    }
}

/// What is known so far.
struct Progress {
    /// The shortest win found, automatic moves included.
    steps: Vec<Step>,
    /// No win has fewer turns.
    fewest_turns: usize,
}

impl Progress {
    /// No win has fewer steps.
    fn lower_bound(&self) -> usize {
        self.steps.len() - self.turns() + self.fewest_turns
    }

    fn turns(&self) -> usize {
        let is_turn = |step: &&Step| !matches!(step.played, Move::Home(_));
        self.steps.iter().filter(is_turn).count()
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
        let mut manner = Manner::Quick;
        while self.fewest_turns < self.turns() {
            let (most_turns, kept) = match manner {
                Manner::Quick => (self.turns() - 1, width),
                Manner::Careful => (self.turns() - 1, width / COST_OF_CARE),
                Manner::Exhaustive => (self.fewest_turns, width),
            };
            match (beam.sweep(most_turns, kept, manner, budget)?, manner) {
                (Sweep::Won(moves), _) => {
                    self.steps = super::replay(position, auto_home, &moves);
                    manner = Manner::Exhaustive;
                }
                (Sweep::NoWin, _) => self.fewest_turns = most_turns + 1,
                (Sweep::TooNarrow, Manner::Quick) => manner = Manner::Careful,
                (Sweep::TooNarrow, Manner::Careful) => manner = Manner::Exhaustive,
                (Sweep::TooNarrow, Manner::Exhaustive) => {
                    manner = Manner::Quick;
                    width *= 2;
                }
            }
        }
        Ok(())
    }
}
