//! A column move or the deal, with the home moves that it cannot do without.

use crate::{AutoHome, Card, CardSet, Column, Homing, Move, Position, Step};

#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// These go home first. In Scorpion they are the Kings of finished runs.
    pub home: CardSet,
    pub played: Move,
}

impl Turn {
    /// The settled position after the turn; none where auto-home takes a card that it needs.
    #[inline]
    pub fn play(
        self,
        mut position: Position,
        auto_home: AutoHome,
        mut report: impl FnMut(Step),
    ) -> Option<Position> {
        if !self.home.is_empty() {
            send_home(&mut position, self.home, auto_home, &mut report);
            position.check(self.played).ok()?;
        }
        report(position.play_unchecked(self.played));
        position.settle_with(auto_home, report);
        Some(position)
    }
}

/// Sends home as many of `cards` as can go.
#[inline]
pub(super) fn send_home(
    position: &mut Position,
    cards: CardSet,
    auto_home: AutoHome,
    mut report: impl FnMut(Step),
) {
    while let Some(card) = homeward(position).find(|&card| cards.contains(card)) {
        report(position.play_unchecked(Move::Home(card)));
        position.settle_with(auto_home, &mut report);
    }
}

#[inline]
fn homeward(position: &Position) -> impl Iterator<Item = Card> + use<> {
    let cards = Column::ALL.map(|column| position.goes_home_from(column));
    cards.into_iter().flatten()
}

/// Replaces `turns` with those from a settled position. Some shortest win begins with one of them.
pub(super) fn list(position: &Position, turns: &mut Vec<Turn>) {
    turns.clear();
    match position.variant().rules().homing {
        Homing::CardByCard => list_with_cards_home(position, turns),
        Homing::WholeRun => list_with_runs_home(position, CardSet::EMPTY, turns),
    }
}

fn list_with_runs_home(position: &Position, home: CardSet, turns: &mut Vec<Turn>) {
    for played in position.legal_moves() {
        match played {
            Move::Home(king) => {
                list_with_runs_home(
                    &position.after_unchecked(played),
                    home | CardSet::of(king),
                    turns,
                );
            }
            _ => turns.push(Turn { home, played }),
        }
    }
}

fn list_with_cards_home(position: &Position, turns: &mut Vec<Turn>) {
    let uncovering = Uncovering::new(position);
    let build = position.variant().rules().build;
    let is_off_bottom = |&king: &Card| position.beneath(king).is_some();
    let kings: CardSet = CardSet::KINGS.into_iter().filter(is_off_bottom).collect();
    for column in Column::ALL {
        let movable = (position.face_up() | uncovering.cards) - position.members(column);
        let (mut target, mut for_target) = (position.last(column), CardSet::EMPTY);
        loop {
            for card in movable & target.map_or(kings, |parent| build.children(parent)) {
                let mut home = for_target;
                if !position.face_up().contains(card) {
                    home |= uncovering.to_uncover[card.index()];
                }
                if !home.contains(card) && !target.is_some_and(|parent| home.contains(parent)) {
                    let played = Move::ToColumn(card, column);
                    turns.push(Turn { home, played });
                }
            }
            let Some(last) = target.filter(|&card| uncovering.home.contains(card)) else {
                break;
            };
            (target, for_target) = (position.beneath(last), uncovering.to_send[last.index()]);
        }
    }
}

/// What home moves alone can do.
struct Uncovering {
    /// The cards that can be brought to the end of a column.
    cards: CardSet,
    /// For each of them, the cards that must go home for that.
    to_uncover: [CardSet; Card::TABLE],
    /// The cards that can be sent home, or are there.
    home: CardSet,
    /// For each of them, the cards that must go home for that, itself included.
    to_send: [CardSet; Card::TABLE],
}

impl Uncovering {
    fn new(position: &Position) -> Uncovering {
        let mut found = Uncovering {
            cards: ends(position),
            to_uncover: [CardSet::EMPTY; Card::TABLE],
            home: position.home(),
            to_send: [CardSet::EMPTY; Card::TABLE],
        };
        while let Some(card) = (found.home.wanted_next() & found.cards).first() {
            let mut needed = found.to_uncover[card.index()] | CardSet::of(card);
            if let Some(previous) = card.previous_in_suit() {
                needed |= found.to_send[previous.index()];
            }
            found.home.insert(card);
            found.to_send[card.index()] = needed;
            if let Some(uncovered) = position.beneath(card) {
                found.cards.insert(uncovered);
                found.to_uncover[uncovered.index()] = needed;
            }
        }
        found
    }
}

/// The last card of each column.
#[inline]
pub(super) fn ends(position: &Position) -> CardSet {
    let columns = Column::ALL.into_iter();
    columns.filter_map(|column| position.last(column)).collect()
}
