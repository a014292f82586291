//! Which action to try first. Any order gives the same verdict.
//!
//! The weights were fitted for few dead ends and short lines, on the 4,000 deals from
//! 20000000000000000000.

use fastrand::Rng;

use super::facts::Facts;
use super::start::Start;
use crate::{Card, CardSet, Column, Position};

/// A home move that takes a slot which some card may still want.
const GOING_HOME: i32 = 45;
const TURNS_A_CARD_UP: i32 = 40;
const OPENS_NEXT_IN_SUIT: i32 = 30;
const TWIN_HAS_LEFT: i32 = 20;
const PER_FACE_DOWN_CARD: i32 = 3;
const PER_RANK_ABOVE_LOWEST: i32 = 2;
const PER_RANK_ABOVE_BENEATH: i32 = 1;

pub struct Order<'a> {
    start: &'a Start,
    /// What each card's first move is worth for the cards that lie under it.
    worth: [i32; Card::TABLE],
    /// Seeded, so that a search takes the same steps on every run.
    rng: Rng,
}

impl<'a> Order<'a> {
    pub fn new(position: &Position, start: &'a Start) -> Order<'a> {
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
            start,
            worth,
            rng: Rng::with_seed(1),
        }
    }

    /// Gives the cards random worths. A win that one order is slow to find is often quick in another.
    pub fn shuffle(&mut self) {
        self.worth
            .fill_with(|| self.rng.i32(0..2 * TURNS_A_CARD_UP));
    }

    /// One of `actions`, if there are any.
    #[inline]
    pub fn best(&self, actions: Facts, facts: Facts) -> Option<Facts> {
        let landings = (CardSet::ALL - facts.left).parent_pairs();
        if let Some(card) = (actions.home - landings).first() {
            return Some(Facts::home(card));
        }
        let next_in_suit = facts.home.wanted_next();
        let worth = |card: Card| {
            self.worth[card.index()]
                + OPENS_NEXT_IN_SUIT * i32::from(self.start.beneath(card).intersects(next_in_suit))
                + TWIN_HAS_LEFT * i32::from(facts.left.contains(card.twin()))
        };
        let first_moves = actions
            .left
            .into_iter()
            .map(|card| (worth(card), Facts::left(card)));
        let home_moves = actions
            .home
            .into_iter()
            .map(|card| (GOING_HOME, Facts::home(card)));
        let best = first_moves
            .chain(home_moves)
            .max_by_key(|&(worth, _)| worth);
        best.map(|(_, action)| action)
    }
}
