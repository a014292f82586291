//! The search for progress: a move that turns a card up, sends a new one home, or deals.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::budget::{Budget, Limits, Stop};
use super::general;
use crate::{Move, Position};

/// The solver's steps: some tens of milliseconds. Most positions need under a hundred.
const NODES: u64 = 10_000;
/// How many of the nearest positions are looked at for a shortest line.
const NEAREST: usize = 500;

impl Position {
    /// Whether the game is not won, has no stock, and no sequence of moves turns a card up or
    /// sends home one that is not there now. The face-down cards play no part.
    ///
    /// True is a proof. Where a fixed number of steps does not settle it, the answer is false.
    pub fn is_stuck(&self) -> bool {
        !self.is_won() && self.nearest_progress(1).is_none() && self.any_progress() == Ok(None)
    }

    /// A line that ends in progress: a shortest one, unless that is far to seek.
    pub(crate) fn line_to_progress(&self) -> Option<Vec<Move>> {
        self.nearest_progress(NEAREST)
            .or_else(|| self.any_progress().ok()?)
    }

    /// Searches breadth first, and gives up after the moves of this many `positions`.
    fn nearest_progress(&self, positions: usize) -> Option<Vec<Move>> {
        let mut seen = HashSet::new();
        let mut pending = VecDeque::from([(*self, Vec::new())]);
        for _ in 0..positions {
            let (position, line) = pending.pop_front()?;
            for played in position.legal_moves() {
                let mut next = position;
                let flipped = next.play_unchecked(played).flipped;
                let longer = || [&line[..], &[played]].concat();
                if flipped.is_some() || played == Move::Deal || !next.home().is_subset(self.home())
                {
                    return Some(longer());
                }
                if seen.len() + 1 < positions && seen.insert(next.key()) {
                    pending.push_back((next, longer()));
                }
            }
        }
        None
    }

    fn any_progress(&self) -> Result<Option<Vec<Move>>, Stop> {
        let limits = Limits {
            nodes: Some(NODES),
            ..Limits::default()
        };
        general::progress(self, &mut Budget::new(&limits, &mut || false))
    }
}
