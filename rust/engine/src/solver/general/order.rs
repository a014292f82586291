//! Which action to try first. Any order gives the same verdict.

use arrayvec::ArrayVec;
use fastrand::Rng;

use super::start::{Start, Table};
use super::traps::Traps;
use crate::{Card, CardSet, Column, Move};

const GOING_HOME: i32 = 45;
const GOING_HOME_UNWANTED: i32 = 200;
const TURNS_A_CARD_UP: i32 = 40;
const OPENS_NEXT_IN_SUIT: i32 = 30;
const PER_FACE_DOWN_CARD: i32 = 3;
const PER_RANK_ABOVE_LOWEST: i32 = 2;
const PER_RANK_ABOVE_BENEATH: i32 = 1;
const FILLS_A_COLUMN: i32 = -60;
const BUILDS_UPWARD: i32 = -40;
const DEALING: i32 = -100;
const MOST_AT_RANDOM: i32 = 80;
const EMPTIES_A_COLUMN: i32 = 10;

pub struct Order {
    /// What each card's first move is worth for the cards that lie under it.
    worth: [i32; Card::TABLE],
    dealing: i32,
    /// Seeded, so that a search takes the same steps on every run.
    rng: Rng,
}

impl Order {
    pub fn new(start: &Start) -> Order {
        let position = &start.table.position;
        let mut worth = [0; Card::TABLE];
        for column in Column::ALL {
            let mut under = position.members(column);
            for card in position.cards_from_last(column) {
                under.remove(card);
                let (Some(beneath), Some(lowest)) = (position.beneath(card), under.first()) else {
                    break;
                };
                let face_down = under - position.face_up();
                let ranks_above = |other: Card| {
                    i32::from(card.rank().number()) - i32::from(other.rank().number())
                };
                worth[card.index()] = TURNS_A_CARD_UP * i32::from(face_down.contains(beneath))
                    + PER_FACE_DOWN_CARD * face_down.len() as i32
                    + PER_RANK_ABOVE_LOWEST * ranks_above(lowest).max(0)
                    + PER_RANK_ABOVE_BENEATH * ranks_above(beneath);
            }
        }
        Order {
            worth,
            dealing: DEALING,
            rng: Rng::with_seed(1),
        }
    }

    /// Gives the cards random worths. A win that one order is slow to find is often quick in another.
    pub fn shuffle(&mut self) {
        self.worth.fill_with(|| self.rng.i32(0..MOST_AT_RANDOM));
        self.dealing = self.rng.i32(DEALING..MOST_AT_RANDOM);
    }

    /// The most promising action that leads into no trap, and the table after it.
    #[inline]
    pub fn best_action(
        &self,
        table: &Table,
        start: &Start,
        traps: &Traps,
    ) -> Option<(Move, Table)> {
        let moves = start.moves(&table.position);
        let actions = moves.into_iter().filter(|&played| table.is_action(played));
        let mut actions: ArrayVec<(i32, Move), { Move::MOST }> = actions
            .map(|action| (self.worth(table, action, start), action))
            .collect();
        loop {
            let best = (0..actions.len()).max_by_key(|&index| actions[index].0)?;
            let (_, action) = actions.swap_remove(best);
            let next = table.after(action);
            if !traps.hold(&next, action.card()) {
                return Some((action, next));
            }
        }
    }

    #[inline]
    fn worth(&self, table: &Table, action: Move, start: &Start) -> i32 {
        let position = &table.position;
        match action {
            Move::Deal => self.dealing,
            Move::Home(card) => {
                let children = start
                    .rules
                    .build
                    .children(start.going_home(card).first().unwrap_or(card));
                match children.intersects(table.dealt) {
                    true => GOING_HOME,
                    false => GOING_HOME_UNWANTED,
                }
            }
            Move::ToColumn(card, column) => {
                let landing = match position.last(column) {
                    None if card.is_king() => 0,
                    None => FILLS_A_COLUMN,
                    Some(parent) if parent.rank() < card.rank() => BUILDS_UPWARD,
                    Some(_) => 0,
                };
                let beneath = position.beneath(card).map_or(CardSet::EMPTY, CardSet::of);
                let opens_next = beneath.intersects(position.home().wanted_next());
                self.worth[card.index()]
                    + landing
                    + OPENS_NEXT_IN_SUIT * i32::from(opens_next)
                    + EMPTIES_A_COLUMN * i32::from(beneath.is_empty())
            }
        }
    }
}
