//! The search for progress: a move that turns a card up, sends one home or deals.

use std::collections::VecDeque;

use hashbrown::HashSet;

use crate::{Move, Position};

impl Position {
    /// Whether the game is not won, has no stock, and no sequence of column moves turns a card up
    /// or lets one go home. The answer does not depend on what the face-down cards are.
    pub fn is_stuck(&self) -> bool {
        !self.is_won() && self.line_to_progress().is_none()
    }

    /// A shortest line that ends in progress.
    pub(crate) fn line_to_progress(&self) -> Option<Vec<Move>> {
        let mut seen: HashSet<_> = HashSet::from([self.key()]);
        let mut pending = VecDeque::from([(*self, Vec::new())]);
        while let Some((position, line)) = pending.pop_front() {
            for played in position.legal_moves() {
                let mut next = position;
                let flipped = next.play_unchecked(played).flipped;
                let longer = || [&line[..], &[played]].concat();
                if flipped.is_some() || !matches!(played, Move::ToColumn(..)) {
                    return Some(longer());
                }
                if seen.insert(next.key()) {
                    pending.push_back((next, longer()));
                }
            }
        }
        None
    }
}
