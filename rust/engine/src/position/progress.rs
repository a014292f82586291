//! The test for "no useful move is left".

use hashbrown::HashSet;

use crate::{Move, Position};

impl Position {
    /// Whether the game is not won, has no stock, and no sequence of column moves turns a card up
    /// or lets one go home. The answer does not depend on what the face-down cards are.
    pub fn is_stuck(&self) -> bool {
        if self.is_won() {
            return false;
        }
        let mut seen: HashSet<_> = HashSet::from([self.key()]);
        let mut pending = vec![*self];
        while let Some(position) = pending.pop() {
            for played in position.legal_moves() {
                let mut next = position;
                if !matches!(played, Move::ToColumn(..))
                    || next.play_unchecked(played).flipped.is_some()
                {
                    return false;
                }
                if seen.insert(next.key()) {
                    pending.push(next);
                }
            }
        }
        true
    }
}
