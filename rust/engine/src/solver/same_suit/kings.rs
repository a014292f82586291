//! The removal of needless King moves. Where there is a stock, a plan does not show them all,
//! since it leaves open which column a King is in.

use crate::{AutoHome, Column, Move, Position};

/// The winning `moves`, less those King moves that can be left out.
pub(super) fn without_needless(
    start: &Position,
    auto_home: AutoHome,
    mut moves: Vec<Move>,
) -> Vec<Move> {
    while let Some(shorter) = without_one(start, auto_home, &moves) {
        moves = shorter;
    }
    moves
}

fn without_one(start: &Position, auto_home: AutoHome, moves: &[Move]) -> Option<Vec<Move>> {
    let moves_king =
        |&index: &usize| matches!(moves[index], Move::ToColumn(card, _) if card.is_king());
    (0..moves.len()).filter(moves_king).find_map(|index| {
        let others = moves[..index].iter().chain(&moves[index + 1..]);
        winning_part(*start, auto_home, others.copied())
    })
}

/// Those of `moves` that can be played in their turn, to whichever column, if they win.
fn winning_part(
    mut position: Position,
    auto_home: AutoHome,
    moves: impl Iterator<Item = Move>,
) -> Option<Vec<Move>> {
    let mut line = Vec::new();
    for planned in moves {
        let elsewhere = |column| match planned {
            Move::ToColumn(card, _) => Move::ToColumn(card, column),
            _ => planned,
        };
        let mut choices = [planned].into_iter().chain(Column::ALL.map(elsewhere));
        if let Some(played) = choices.find(|&choice| position.check(choice).is_ok()) {
            position.play_unchecked(played);
            position.settle(auto_home);
            line.push(played);
        }
    }
    position.is_won().then_some(line)
}
