//! The exact solvers. The pages under `docs/internals` explain them and prove each pruning rule.

mod alternating;
mod budget;
pub(crate) mod plain;
mod proof;
mod same_suit;
mod seen;
mod shortest;

use budget::Budget;
pub use budget::{Limits, Stop};
pub use proof::{NoProof, Places, Proof, Trap};

use crate::{AutoHome, Move, Position, Step};

/// What to solve for, and within which limits.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The setting for which the verdict and the line hold.
    pub auto_home: AutoHome,
    /// What the search may spend.
    pub limits: Limits,
    /// Keep shortening the line until it is proved shortest or a limit is reached.
    pub shortest: bool,
    /// Give a loss its [`Proof`].
    pub proof: bool,
}

/// Whether a position can be won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A winning line has been replayed by the ordinary rules.
    Winnable,
    /// It is proved that no line wins.
    Unwinnable,
    /// A limit ended the search.
    Unknown,
}

/// What [`solve`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Whether the position can be won.
    pub verdict: Verdict,
    /// The winning line, automatic moves included.
    pub steps: Vec<Step>,
    /// Search steps taken.
    pub nodes: u64,
    /// The limit that left the verdict unknown, or that ended the search for a shorter line.
    pub stopped_by: Option<Stop>,
    /// No win has fewer steps. Only `shortest` gives one.
    pub lower_bound: Option<usize>,
    /// The proof of a loss, or why there is none.
    pub proof: Result<Proof, NoProof>,
}

/// Decides `position`. `cancelled` is asked every fraction of a millisecond.
pub fn solve(
    position: &Position,
    options: &Options,
    cancelled: &mut dyn FnMut() -> bool,
) -> Solution {
    let mut budget = Budget::new(&options.limits, cancelled);
    let search = if alternating::supports(position) {
        alternating::search
    } else if same_suit::supports(position) {
        same_suit::search
    } else {
        plain::search
    };
    let auto_home = options.auto_home.under(position.variant().rules());
    let mut solution = run(position, auto_home, &mut budget, search);
    if solution.verdict == Verdict::Unwinnable {
        solution.proof = Err(match options.proof {
            true => NoProof::NotCovered,
            false => NoProof::NotAsked,
        });
    }
    if options.shortest && solution.verdict == Verdict::Winnable {
        budget.release_all();
        return shortest::shorten(position, auto_home, solution.steps, &mut budget);
    }
    solution
}

/// A search takes a settled position, and gives the player's moves of a win, or none as a proof.
type Search = fn(&Position, AutoHome, &mut Budget) -> Result<Option<Vec<Move>>, Stop>;

fn run(position: &Position, auto_home: AutoHome, budget: &mut Budget, search: Search) -> Solution {
    let mut start = *position;
    start.settle(auto_home);
    let outcome = if start.is_won() {
        Ok(Some(Vec::new()))
    } else {
        search(&start, auto_home, budget)
    };
    let (verdict, steps) = match &outcome {
        Ok(Some(moves)) => (Verdict::Winnable, replay(position, auto_home, moves)),
        Ok(None) => (Verdict::Unwinnable, Vec::new()),
        Err(_) => (Verdict::Unknown, Vec::new()),
    };
    Solution {
        verdict,
        steps,
        nodes: budget.nodes(),
        stopped_by: outcome.err(),
        lower_bound: None,
        proof: Err(NoProof::NotLost),
    }
}

/// Plays a line by the ordinary rules, so that no win rests on a search's shortcuts.
fn replay(start: &Position, auto_home: AutoHome, moves: &[Move]) -> Vec<Step> {
    let mut position = *start;
    let mut steps = Vec::with_capacity(moves.len() + 52);
    position.settle_with(auto_home, |step| steps.push(step));
    for &played in moves {
        steps.push(position.play(played).expect("the search plays legal moves"));
        position.settle_with(auto_home, |step| steps.push(step));
    }
    assert!(position.is_won(), "the search's line wins");
    steps
}
