//! A position in a sweep, with what the search needs to know of the way there.

use super::landmarks::Movers;
use super::turn::{self, Turn};
use crate::{AutoHome, CardSet, Move, Position};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub position: Position,
    pub movers: Movers,
    /// A card has just been taken back. That counts as two turns, so the next one is a pause.
    pub must_pause: bool,
}

impl Node {
    /// Whether only home moves remain.
    pub fn is_as_good_as_won(&self) -> bool {
        let mut position = self.position;
        turn::send_home(&mut position, CardSet::ALL, AutoHome::Off, |_| {});
        position.is_won() && !self.must_pause
    }

    /// After `turn`, or a pause. None where auto-home takes a card that the turn needs.
    #[inline]
    pub fn after(&self, turn: Option<Turn>, settling: AutoHome) -> Option<Node> {
        let mut child = Node {
            must_pause: false,
            ..*self
        };
        if let Some(turn) = turn {
            child.position = turn.play(self.position, settling, |step| {
                if let Move::ToColumn(card, _) = step.played {
                    child.movers.moved.insert(card);
                    child.must_pause = step.source.is_none();
                }
            })?;
        }
        Some(child)
    }
}
