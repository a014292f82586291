//! The Yukon solver. `docs/solver.md` has the method and the proofs.

mod action;
mod classic;
mod closure;
mod explain;
mod facts;
mod line;
mod order;
mod pattern;
mod search;
mod start;
mod table;
mod traps;

use super::budget::{Budget, Stop};
use crate::{AutoHome, Move, Position};
use closure::Reach;
use start::Start;

/// A quick test of a Yukon position. `false` proves that it is lost; `true` proves nothing.
pub fn could_be_won(position: &Position) -> bool {
    let start = Start::new(position);
    let reach = Reach {
        facts: start.facts,
        open: start.open,
    };
    reach.close(&start, start.facts, &[]).is_none()
}

pub(super) fn search(
    position: &Position,
    auto_home: AutoHome,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut start = Start::new(position);
    if auto_home == AutoHome::Classic {
        start.facts |= classic::pins_in(position);
    }
    let plan = search::find_plan(position, &start, auto_home, budget)?;
    Ok(plan.map(|plan| line::player_moves(position, &start, &plan, auto_home)))
}
