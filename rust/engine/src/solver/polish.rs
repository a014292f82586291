//! Taking the needless moves out of a winning line, in any game.

use super::line::replay;
use crate::{AutoHome, Card, Column, Move, Position, Step};

/// A move named by the card that it lands on, so that it survives changes to earlier moves.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Play {
    Onto(Card, Card),
    /// To this column if it is still empty, or else to any that is.
    Start(Card, Column),
    Home(Card),
    Deal,
}

impl Play {
    #[inline]
    fn new(position: &Position, played: Move) -> Play {
        match played {
            Move::ToColumn(card, column) => match position.last(column) {
                Some(parent) => Play::Onto(card, parent),
                None => Play::Start(card, column),
            },
            Move::Home(card) => Play::Home(card),
            Move::Deal => Play::Deal,
        }
    }

    #[inline]
    fn card(self) -> Option<Card> {
        match self {
            Play::Onto(card, _) | Play::Start(card, _) | Play::Home(card) => Some(card),
            Play::Deal => None,
        }
    }

    /// The card that must be the last of a column for this move.
    #[inline]
    fn needs_last(self) -> Option<Card> {
        match self {
            Play::Onto(_, last) | Play::Home(last) => Some(last),
            Play::Start(..) | Play::Deal => None,
        }
    }

    /// Whether it puts its card back where the card lies in `position`, and gains nothing.
    fn returns_to(self, position: &Position) -> bool {
        match self {
            Play::Onto(card, parent) => {
                position.beneath(card) == Some(parent) && position.face_up().contains(parent)
            }
            Play::Start(card, _) => {
                position.beneath(card).is_none() && !position.home().contains(card)
            }
            Play::Home(card) => position.home().contains(card),
            Play::Deal => false,
        }
    }

    /// Makes the move if it is legal.
    #[inline]
    fn make(self, position: &mut Position) -> Option<Step> {
        let played = match self {
            Play::Onto(card, parent) => {
                Move::ToColumn(card, position.column_ending_in(Some(parent))?)
            }
            Play::Start(card, column) if position.last(column).is_none() => {
                Move::ToColumn(card, column)
            }
            Play::Start(card, _) => Move::ToColumn(card, position.column_ending_in(None)?),
            Play::Home(card) => Move::Home(card),
            Play::Deal => Move::Deal,
        };
        position.play(played).ok()
    }
}

/// The steps of a win that is no longer than the player's `moves`, which win.
pub(super) fn polish(start: &Position, auto_home: AutoHome, moves: &[Move]) -> Vec<Step> {
    let found = replay(start, auto_home, moves);
    let mut position = *start;
    let name = |step: &Step| {
        let play = Play::new(&position, step.played);
        position.play_unchecked(step.played);
        play
    };
    let line: Vec<Play> = found.iter().map(name).collect();
    // A join leaves each card where it was, but auto-home or the stock may then act otherwise.
    // That is rare, so each join is tried to the end of the line only once it has happened.
    let steps = |line: &[Play]| steps(start, auto_home, line).filter(|s| s.len() <= found.len());
    steps(&shortened(start, line.clone(), |_| true))
        .or_else(|| steps(&shortened(start, line, |shorter| steps(shorter).is_some())))
        .unwrap_or(found)
}

/// Joins two successive moves of a card into one, wherever the line still `works`.
fn shortened(start: &Position, mut line: Vec<Play>, works: impl Fn(&[Play]) -> bool) -> Vec<Play> {
    let mut length = usize::MAX;
    while line.len() < length {
        length = line.len();
        let mut position = *start;
        let mut index = 0;
        let is_home_move = |play: &Play| matches!(play, Play::Home(_));
        while !line[index..].iter().all(is_home_move) {
            if let Some(shorter) = joined(&position, &line, index).filter(|line| works(line)) {
                line = shorter;
            } else if line[index].make(&mut position).is_some() {
                index += 1;
            } else {
                return line;
            }
        }
    }
    line
}

/// The line in which the card of `line[index]` waits for its next move, or makes that move at
/// once, if either is legal. Once both moves are past, every card lies as it did before.
fn joined(position: &Position, line: &[Play], index: usize) -> Option<Vec<Play>> {
    let (before, later) = (&line[..index], &line[index + 1..]);
    let card = line[index].card()?;
    let is_next = |play: &Play| play.card().is_none_or(|other| other == card);
    let (between, after) = later.split_at(later.iter().position(is_next)?);
    let (next, after) = after.split_at(1);
    // No join reaches across the dealing of the stock.
    next[0].card()?;
    let untouched = |last| between.iter().all(|play| play.needs_last() != last);
    let is_legal = |&[first, second]: &[&[Play]; 2]| {
        let mut position = *position;
        let mut plays = first.iter().chain(second);
        plays.all(|play| play.make(&mut position).is_some())
    };
    let beneath = position.beneath(card);
    // The card can wait unless a move needs what it uncovers. If it only comes back, it stays put.
    let rest = if next[0].returns_to(position) {
        &[]
    } else {
        next
    };
    let waiting = (beneath.is_none() || untouched(beneath)).then_some([between, rest]);
    // It can go at once unless a move needs the place where it ends up.
    let is_free = !matches!(next[0], Play::Home(_)) && untouched(next[0].needs_last());
    let at_once = is_free.then_some([next, between]);
    let [first, second] = waiting.into_iter().chain(at_once).find(is_legal)?;
    Some([before, first, second, after].concat())
}

/// The steps of `line` while `auto_home` acts, by the ordinary rules; none unless they win.
fn steps(start: &Position, auto_home: AutoHome, line: &[Play]) -> Option<Vec<Step>> {
    let mut position = *start;
    let mut steps = Vec::with_capacity(line.len());
    position.settle_with(auto_home, |step| steps.push(step));
    for play in line {
        match play.make(&mut position) {
            Some(step) => steps.push(step),
            None if position.home().contains(play.card()?) => continue,
            None => return None,
        }
        position.settle_with(auto_home, |step| steps.push(step));
        if position.is_won() {
            break;
        }
    }
    position.is_won().then_some(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solver::{Limits, plain};
    use crate::{CardSet, Homing, Layout, Variant};

    /// A few cards at random, for which plain search finds a line that wanders.
    fn endgame(variant: Variant, rng: &mut fastrand::Rng) -> Position {
        let foundations = match variant.rules().homing {
            Homing::CardByCard => [10, 11, 10, 10],
            Homing::WholeRun => [13, 13, 13, 0],
        };
        let mut layout = Layout {
            variant,
            foundations,
            ..Layout::default()
        };
        let mut pack: Vec<Card> = (CardSet::ALL - layout.home()).into_iter().collect();
        rng.shuffle(&mut pack);
        let stock = variant.rules().stock_size();
        layout.stock = pack.drain(..stock).map(Some).collect();
        for card in pack {
            layout.columns[rng.usize(..Column::COUNT)].push(Some(card));
        }
        Position::try_from(&layout).unwrap()
    }

    #[test]
    fn polishing_shortens_the_lines_of_every_game_and_they_still_win() {
        let mut rng = fastrand::Rng::with_seed(1);
        let limits = Limits {
            nodes: Some(300),
            ..Limits::default()
        };
        let (mut before, mut after) = (0, 0);
        for variant in Variant::all() {
            for auto_home in [AutoHome::ALL; 10].concat() {
                let mut start = endgame(variant, &mut rng);
                start.settle(auto_home);
                let mut never = || false;
                let mut budget = crate::solver::Budget::new(&limits, &mut never);
                let Ok(Some(moves)) = plain::search(&start, auto_home, &mut budget) else {
                    continue;
                };
                let steps = polish(&start, auto_home, &moves);
                let chosen = steps.iter().filter(|step| !step.automatic);
                let chosen: Vec<Move> = chosen.map(|step| step.played).collect();
                assert_eq!(replay(&start, auto_home, &chosen), steps, "\n{start}");
                let found = replay(&start, auto_home, &moves).len();
                assert!(steps.len() <= found, "\n{start}");
                (before, after) = (before + found, after + steps.len());
            }
        }
        assert!(3 * after < 2 * before, "{before} steps became {after}");
    }
}
