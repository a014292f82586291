//! Why a move is advised, in words. No reason names a card that is not face up or home.

use crate::{Column, Homing, Move, Position};

/// What a piece of advice is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Auto-home is about to make the move anyway.
    Automatic,
    SafeHome,
    TurnUp(Column),
    Deal,
    /// Every card is known, and the move keeps a win.
    Win,
    /// Every card is known, and no win is left.
    Lost,
    /// No way to a hidden card or to a win was found.
    LastMoves,
}

/// The reason for `moves`, which are legal from `start`.
pub fn reason(start: &Position, moves: &[Move], aim: Aim) -> String {
    let (&played, hops) = moves.split_last().expect("advice has a move");
    let before = hops
        .iter()
        .fold(*start, |position, &hop| position.after_unchecked(hop));
    let mut after = before;
    let step = after.play_unchecked(played);
    let mut text = match hops.iter().find_map(|hop| hop.card()) {
        None => String::new(),
        Some(card) if hops.len() == 1 => format!("Shift {card} first. "),
        Some(_) => format!("The first {} moves only make room. ", hops.len()),
    };
    text += &action(&before, played);
    if let Some(source) = step.source {
        text += &match (step.flipped, after.last(source)) {
            (Some(_), _) => format!(" turns up a card in column {source}"),
            (None, Some(card)) => format!(" uncovers {card}"),
            (None, None) => format!(" empties column {source}"),
        };
    } else {
        text += " brings three new cards into play";
    }
    let is_direct = step.flipped.is_some() || played == Move::Deal;
    match aim {
        Aim::TurnUp(_) | Aim::Deal if is_direct => text + ".",
        Aim::TurnUp(column) => {
            format!("{text}, on the way to a face-down card in column {column}.")
        }
        Aim::Deal => text + ", to prepare for dealing the stock.",
        Aim::Automatic => text + ". Auto-home makes this move by itself.",
        Aim::SafeHome => text + ". It is safe: no card can need it any more.",
        Aim::Win => text + ". Every card is known, and this leads to a win.",
        Aim::Lost => text + ". Every card is known, and the game cannot be won.",
        Aim::LastMoves => text + ". No way to win was found, but the game can go on a little.",
    }
}

fn action(position: &Position, played: Move) -> String {
    match played {
        Move::Deal => "Dealing the stock".to_owned(),
        Move::Home(king) if position.variant().rules().homing == Homing::WholeRun => {
            format!("Sending the run from {king} home")
        }
        Move::Home(card) => format!("Sending {card} home"),
        Move::ToColumn(card, target) => match position.last(target) {
            Some(parent) => format!("Moving {card} onto {parent}"),
            None => format!("Moving {card} to the empty column {target}"),
        },
    }
}
