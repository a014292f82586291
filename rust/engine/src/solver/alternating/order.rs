//! Which action to try first. Any order gives the same verdict.
//!
//! The weights were fitted for few conflicts and short lines, by stochastic approximation on
//! deals that no benchmark uses. `docs/internals/solver-learning.md` has the method.

use fastrand::Rng;

use super::theory::Theory;
use crate::cards::{Card, CardSet};
use crate::rules::Column;
use crate::solver::cdcl::{Activity, Facts, Rating, Reach, weigh};
use crate::solver::twins::{FIRST_TWINS, pairs, to_children, to_parents};

// What a first move is worth for the cards that were dealt under it.
const TURNS_A_CARD_UP: i32 = 81;
const EMPTIES_A_COLUMN: i32 = 65;
const PER_FACE_DOWN_CARD: i32 = 3;
const PER_RANK_ABOVE_LOWEST: i32 = 3;
const PER_RANK_ABOVE_SEVEN: i32 = 12;

// What it costs, where it takes the one seat that its twin wants too.
const SHUTS_TWIN_OUT: i32 = 11;
const TWIN_LIES_ON_A_PARENT: i32 = 45;
const SIXTEENTHS_OF_TWINS_WORTH: i32 = 11;

// What it is worth at this point of the game.
const OPENS_NEXT_IN_SUIT: i32 = 207;
const OPENS_A_WANTED_PARENT: i32 = 74;
const COULD_SOON_GO_HOME: i32 = -53;

// A home move that takes a seat which some card may still want.
const SAVES_A_FIRST_MOVE: i32 = 152;
const TWIN_IS_HOME: i32 = 115;

// What first moves are worth once the order is shuffled.
const BY_CHANCE: i32 = 84;
const MOST_ACTIVE: i32 = 40;

pub struct Order<'a, const WORDS: usize> {
    theory: &'a Theory<WORDS>,
    worth: [i32; Card::TABLE],
    cost: [i32; Card::TABLE],
    /// Seeded, so that a search takes the same steps on every run.
    rng: Rng,
}

impl<'a, const WORDS: usize> Order<'a, WORDS> {
    #[inline(always)]
    pub fn new(theory: &'a Theory<WORDS>) -> Self {
        let position = &theory.start.position;
        let (mut worth, mut cost) = ([0; Card::TABLE], [0; Card::TABLE]);
        let rank = |card: Card| i32::from(card.rank().number());
        for column in Column::ALL {
            let mut under = position.members(column);
            let face_down = (under - position.face_up()).len() as i32;
            let mut depth = under.len() as i32;
            for card in position.cards_from_last(column) {
                under.remove(card);
                let Some(lowest) = under.first() else {
                    worth[card.index()] = EMPTIES_A_COLUMN;
                    break;
                };
                depth -= 1;
                worth[card.index()] = weigh(TURNS_A_CARD_UP, depth <= face_down)
                    + PER_FACE_DOWN_CARD * face_down.min(depth)
                    + PER_RANK_ABOVE_LOWEST * (rank(card) - rank(lowest)).max(0)
                    + PER_RANK_ABOVE_SEVEN * (rank(card) - 7);
                let lies_on_parent = under.intersects(to_parents(pairs(CardSet::of(card))));
                cost[card.index()] += SHUTS_TWIN_OUT;
                cost[card.twin().index()] += weigh(TWIN_LIES_ON_A_PARENT, lies_on_parent)
                    + worth[card.index()] * SIXTEENTHS_OF_TWINS_WORTH / 16;
            }
        }
        Order {
            theory,
            worth,
            cost,
            rng: Rng::with_seed(1),
        }
    }

    /// Gives the cards new worths, partly at random. Active pairs go sooner, which brings their
    /// conflicts forward.
    pub fn shuffle(&mut self, activity: &Activity) {
        let scaled = activity.scaled(MOST_ACTIVE);
        for first in FIRST_TWINS {
            let for_activity = scaled(first);
            for card in [first, first.twin()] {
                self.worth[card.index()] = for_activity + self.rng.i32(0..BY_CHANCE);
            }
        }
    }

    /// Those of `actions` that take no seat which another card is waiting for. All of them can be
    /// taken together, in any order.
    #[inline(always)]
    pub fn uncontested(
        &self,
        actions: Facts<WORDS>,
        Reach { facts, open }: Reach<WORDS>,
    ) -> Facts<WORDS> {
        let waiting = CardSet::ALL - facts.left();
        let home = actions.home() - to_parents(pairs(waiting));
        // Two twins may have one free seat between them.
        let home = home - (home & FIRST_TWINS).twins();
        let available = open - facts.home();
        let with_one_seat = waiting.twins() - to_children(available & available.twins());
        let next_in_suit = facts.home().wanted_next();
        let columns_wanted =
            self.theory.columns_taken(facts, facts) + (waiting & CardSet::KINGS).len();
        let kings = match columns_wanted > Column::COUNT {
            true => CardSet::KINGS,
            false => CardSet::EMPTY,
        };
        let rivals = (with_one_seat - CardSet::KINGS)
            | kings
            | next_in_suit
            | to_children(pairs(actions.home()));
        Facts::of(actions.left() - rivals, home)
    }

    /// One of `actions`, of which there is at least one.
    #[inline(always)]
    pub fn best(&self, actions: Facts<WORDS>, Reach { facts, open }: Reach<WORDS>) -> Facts<WORDS> {
        let start = &self.theory.start;
        let waiting = CardSet::ALL - facts.left();
        let unwanted = actions.home() - to_parents(pairs(waiting));
        if !unwanted.is_empty() {
            return Facts::of_home(unwanted).first();
        }
        let next_in_suit = facts.home().wanted_next();
        let available = open - facts.home();
        let with_one_seat = waiting.twins() - to_children(available & available.twins());
        let wanted = to_parents(pairs(waiting & start.shown(open)));
        let mut best = Rating::NONE;
        for card in actions.left() {
            let opened = start.beneath(card);
            let worth = self.worth[card.index()]
                - weigh(self.cost[card.index()], with_one_seat.contains(card))
                + weigh(OPENS_NEXT_IN_SUIT, opened.intersects(next_in_suit))
                + weigh(OPENS_A_WANTED_PARENT, opened.intersects(wanted))
                + weigh(COULD_SOON_GO_HOME, next_in_suit.contains(card));
            best = best.max(Rating::of_first_move(card, worth));
        }
        for card in actions.home() {
            let worth = weigh(SAVES_A_FIRST_MOVE, waiting.contains(card))
                + weigh(TWIN_IS_HOME, facts.home().contains(card.twin()));
            best = best.max(Rating::of_home_move(card, worth));
        }
        best.action()
    }
}
