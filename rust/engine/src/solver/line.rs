//! A winning line, replayed when it is found and polished when it is first read.

use std::sync::OnceLock;

use super::polish::polish;
use super::same_suit;
use crate::{AutoHome, Move, Position, Step};

/// A line that has won by the ordinary rules.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub start: Position,
    pub auto_home: AutoHome,
    /// The player's moves, as the search found them.
    found: Vec<Move>,
    polished: OnceLock<Vec<Step>>,
}

impl Line {
    /// Replays the player's moves that a search `found`. They may hold needless ones.
    pub fn new(start: &Position, auto_home: AutoHome, found: Vec<Move>) -> Line {
        replay_with(start, auto_home, &found, |_| {});
        Line {
            start: *start,
            auto_home,
            found,
            polished: OnceLock::new(),
        }
    }

    /// Steps that [`replay`] gave, to be read just as they are.
    pub fn finished(start: &Position, auto_home: AutoHome, steps: Vec<Step>) -> Line {
        Line {
            start: *start,
            auto_home,
            found: Vec::new(),
            polished: steps.into(),
        }
    }

    /// The line with its needless moves left in.
    #[cfg(feature = "testing")]
    pub fn unpolished(self) -> Line {
        let steps = replay(&self.start, self.auto_home, &self.found);
        Line::finished(&self.start, self.auto_home, steps)
    }

    pub fn steps(&self) -> &[Step] {
        let (start, auto_home) = (&self.start, self.auto_home);
        self.polished.get_or_init(|| {
            let tidied = same_suit::supports(start)
                .then(|| same_suit::tidy_line(start, auto_home, &self.found));
            polish(start, auto_home, tidied.as_ref().unwrap_or(&self.found))
        })
    }
}

impl PartialEq for Line {
    fn eq(&self, other: &Line) -> bool {
        self.steps() == other.steps()
    }
}

impl Eq for Line {}

/// The steps of the player's `moves`, which win, and of the automatic moves between them.
pub(super) fn replay(start: &Position, auto_home: AutoHome, moves: &[Move]) -> Vec<Step> {
    let mut steps = Vec::with_capacity(moves.len() + 52);
    replay_with(start, auto_home, moves, |step| steps.push(step));
    steps
}

/// Plays a line by the ordinary rules, so that no win rests on a search's shortcuts.
fn replay_with(
    start: &Position,
    auto_home: AutoHome,
    moves: &[Move],
    mut report: impl FnMut(Step),
) {
    let mut position = *start;
    position.settle_with(auto_home, &mut report);
    for &played in moves {
        report(position.play(played).expect("the search plays legal moves"));
        position.settle_with(auto_home, &mut report);
    }
    assert!(position.is_won(), "the search's line wins");
}
