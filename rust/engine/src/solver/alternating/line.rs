//! Taking the needless moves out of a winning line.

use crate::{AutoHome, Card, Move, Position};

/// A move named by the card that it lands on, so that it survives changes to earlier moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Play {
    /// With no parent, a King goes to an empty column.
    Onto(Card, Option<Card>),
    Home(Card),
}

impl Play {
    #[inline]
    pub fn new(position: &Position, played: Move) -> Play {
        match played {
            Move::ToColumn(card, column) => Play::Onto(card, position.last(column)),
            Move::Home(card) => Play::Home(card),
            Move::Deal => unreachable!("Yukon has no stock"),
        }
    }

    fn card(self) -> Card {
        let (Play::Onto(card, _) | Play::Home(card)) = self;
        card
    }

    /// The last card of the column that the move needs.
    fn needs_last(self) -> Option<Card> {
        match self {
            Play::Onto(_, parent) => parent,
            Play::Home(card) => Some(card),
        }
    }

    /// Makes the move if it is legal.
    #[inline]
    fn make(self, position: &mut Position) -> Option<Move> {
        let column = position.column_ending_in(self.needs_last())?;
        let played = match self {
            Play::Onto(card, _) if position.takes(column).contains(card) => {
                Move::ToColumn(card, column)
            }
            Play::Onto(..) => return None,
            Play::Home(_) => Move::Home(position.goes_home_from(column)?),
        };
        position.play_unchecked(played);
        Some(played)
    }
}

/// The player's moves of a winning line, shortened; none if `auto_home` spoils the line.
pub fn player_moves(
    position: &Position,
    mut line: Vec<Play>,
    auto_home: AutoHome,
) -> Option<Vec<Move>> {
    if auto_home == AutoHome::Classic {
        without_automatic(position, &line, auto_home)?;
    }
    shorten(position, &mut line, auto_home);
    without_automatic(position, &line, auto_home)
}

/// Joins two successive moves of a card into one, wherever the rest of the line still works.
fn shorten(start: &Position, line: &mut Vec<Play>, auto_home: AutoHome) {
    let mut length = usize::MAX;
    while line.len() < length {
        length = line.len();
        let mut position = *start;
        let mut index = 0;
        while line[index..]
            .iter()
            .any(|play| matches!(play, Play::Onto(..)))
        {
            let works = |shorter: &Vec<Play>| {
                auto_home != AutoHome::Classic
                    || without_automatic(start, shorter, auto_home).is_some()
            };
            if let Some(shorter) = joined(&position, line, index).filter(works) {
                *line = shorter;
            } else {
                line[index].make(&mut position);
                index += 1;
            }
        }
    }
}

/// The line in which the card of `line[index]` waits for its next move, or makes that move at
/// once, if either is legal. Once both moves are past, every card lies as it did before.
fn joined(position: &Position, line: &[Play], index: usize) -> Option<Vec<Play>> {
    let (before, &[Play::Onto(card, _), ref later @ ..]) = line.split_at(index) else {
        return None;
    };
    let (between, after) = later.split_at(later.iter().position(|play| play.card() == card)?);
    let (next, after) = after.split_at(1);
    let untouched = |last| between.iter().all(|play| play.needs_last() != last);
    let is_legal = |&[first, second]: &[&[Play]; 2]| {
        let mut position = *position;
        let mut plays = first.iter().chain(second);
        plays.all(|play| play.make(&mut position).is_some())
    };
    let beneath = position.beneath(card);
    let turns_up = beneath.is_some_and(|beneath| !position.face_up().contains(beneath));
    let comes_back = next[0] == Play::Onto(card, beneath) && !turns_up;
    // The card can wait unless a move needs what it uncovers. If it only comes back, it stays put.
    let waiting = untouched(beneath).then_some([between, if comes_back { &[] } else { next }]);
    // It can go at once unless a move needs the place where it ends up.
    let is_free = matches!(next[0], Play::Onto(_, parent) if untouched(parent));
    let at_once = is_free.then_some([next, between]);
    let [first, second] = waiting.into_iter().chain(at_once).find(is_legal)?;
    Some([before, first, second, after].concat())
}

/// The moves that are left to the player while `auto_home` acts; none if it spoils the line.
fn without_automatic(start: &Position, line: &[Play], auto_home: AutoHome) -> Option<Vec<Move>> {
    let mut position = *start;
    let mut moves = Vec::with_capacity(line.len());
    for play in line {
        if !position.home().contains(play.card()) {
            moves.push(play.make(&mut position)?);
            position.settle(auto_home);
        }
    }
    Some(moves)
}
