//! Which action to try first. Any order gives the same verdict.

use fastrand::Rng;

use super::layout;
use super::theory::{Links, Theory};
use crate::cards::{Card, CardSet};
use crate::rules::Column;
use crate::solver::budget::{Budget, Stop};
use crate::solver::cdcl::{self, Activity, Facts, Learner, Pattern, Rating, Reach, weigh};
use crate::solver::replay::Win;
use crate::solver::restarts::Policy;

// What a first move is worth for the cards that were dealt under it.
const TURNS_A_CARD_UP: i32 = 125;
const PER_FACE_DOWN_CARD: i32 = 6;
const PER_CARD_UNDER: i32 = 2;
const PER_RANK: i32 = 2;
const EMPTIES_A_COLUMN: i32 = 52;

// What it is worth at this point of the game.
const PARKS: i32 = -283;
const OPENS_A_WANTED_PARENT: i32 = 69;
const FREES_A_PARKED_CARD: i32 = 20;
const CLOSES_A_RING: i32 = -386;
const MOVES_A_KING: i32 = 71;
const PARKS_A_WHOLE_COLUMN: i32 = -153;
const GOES_HOME: i32 = 1171;
const DEALS: i32 = -178;

// What a place is worth for a card of the stock to fall on.
const FALLS_ON_ITS_PARENT: i32 = 268;
const FALLS_ON_AN_EMPTY_COLUMN: i32 = 131;
const FALLS_ON_AN_ACE: i32 = 2;
const PARTS_A_JOINED_CARD: i32 = -105;

// What first moves and dealing are worth once the order is shuffled.
const BY_CHANCE: i32 = 159;
const MOST_ACTIVE: i32 = -20;
const DEALS_AT_MOST: i32 = 200;

pub struct Game<'a, const WORDS: usize> {
    theory: &'a Theory<WORDS>,
    /// What each card's first move is worth for the cards that were dealt under it.
    worth: [i32; Card::TABLE],
    /// The stock is dealt once no move is worth more than this.
    dealing: i32,
    /// Seeded, so that a search takes the same steps on every run.
    rng: Rng,
}

impl<'a, const WORDS: usize> Game<'a, WORDS> {
    #[inline(always)]
    pub fn new(theory: &'a Theory<WORDS>) -> Self {
        let position = &theory.start.position;
        let mut worth = [0; Card::TABLE];
        for column in Column::ALL {
            let mut under = position.members(column);
            for card in position.cards_from_last(column) {
                under.remove(card);
                let face_down = under - position.face_up();
                worth[card.index()] = weigh(
                    TURNS_A_CARD_UP,
                    theory.start.beneath(card).intersects(face_down),
                ) + PER_FACE_DOWN_CARD * face_down.len() as i32
                    + PER_CARD_UNDER * under.len() as i32
                    + PER_RANK * i32::from(card.rank().number())
                    + weigh(EMPTIES_A_COLUMN, under.is_empty());
            }
        }
        Game {
            theory,
            worth,
            dealing: DEALS,
            rng: Rng::with_seed(1),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn best_move(&self, moves: Facts<WORDS>, links: &Links<WORDS>) -> Rating {
        let start = &self.theory.start;
        let (waiting, with_parent) = (links.waiting(), links.open.previous_in_suit());
        let mut best = Rating::NONE;
        for card in moves.left() {
            let opened = start.beneath(card);
            let worth = self.worth[card.index()]
                + weigh(PARKS, !with_parent.contains(card))
                + weigh(
                    OPENS_A_WANTED_PARENT,
                    opened.previous_in_suit().intersects(waiting),
                )
                + weigh(
                    FREES_A_PARKED_CARD,
                    opened.previous_in_suit().intersects(links.parked()),
                )
                + weigh(
                    CLOSES_A_RING,
                    with_parent.contains(card)
                        && links.empty_columns > 0
                        && links.carried_parent(card).is_some(),
                )
                + weigh(MOVES_A_KING, card.is_king())
                + weigh(
                    PARKS_A_WHOLE_COLUMN,
                    opened.is_empty() && !with_parent.contains(card),
                );
            best = best.max(Rating::of_first_move(card, worth));
        }
        for card in moves.home() {
            best = best.max(Rating::of_home_move(card, GOES_HOME));
        }
        best
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn best_fall(&self, falls: Facts<WORDS>, links: &Links<WORDS>) -> Facts<WORDS> {
        cdcl::fall_next(self.theory, falls, |_, card, last| match last {
            None => FALLS_ON_AN_EMPTY_COLUMN,
            Some(last) => {
                let child = CardSet::of(last).previous_in_suit();
                weigh(FALLS_ON_ITS_PARENT, child.contains(card))
                    + weigh(FALLS_ON_AN_ACE, child.is_empty())
                    + weigh(PARTS_A_JOINED_CARD, child.intersects(links.joined))
            }
        })
    }
}

impl<const WORDS: usize> cdcl::Game<Theory<WORDS>, WORDS> for Game<'_, WORDS> {
    const RESTARTS: Policy = Policy {
        first_conflicts: 16,
        real_conflicts: 8,
        first_allowance: 100,
        contested_per_restart: 4,
        most_contested: 40,
    };

    #[inline(always)]
    fn advance(
        &mut self,
        learner: &mut Learner<Theory<WORDS>, WORDS>,
        _: &mut Budget,
    ) -> Result<bool, Stop> {
        let reach = learner.reach();
        let links = self.theory.links(reach, learner.held());
        let mut moves = links.moves() - learner.refusals().barred;
        let mut may_deal = !self.theory.start.stock.is_subset(reach.open);
        if !may_deal && learner.take_unwatched(Facts::of_home(moves.home())) {
            return Ok(true);
        }
        while !moves.is_empty() {
            let best = self.best_move(moves, &links);
            if may_deal && best.worth() < self.dealing {
                if cdcl::can_deal(learner, links.falls()) {
                    break;
                }
                may_deal = false;
            }
            match learner.take(best.action()) {
                Ok(()) => return Ok(true),
                Err(barred) => moves -= barred,
            }
        }
        let mut falls = links.falls() - learner.refusals().barred;
        while !falls.is_empty() {
            match learner.take(self.best_fall(falls, &links)) {
                Ok(()) => return Ok(true),
                Err(barred) => falls -= barred,
            }
        }
        Ok(false)
    }

    #[inline(always)]
    fn lay_out(
        &mut self,
        learner: &mut Learner<Theory<WORDS>, WORDS>,
        budget: &mut Budget,
    ) -> Result<Option<Win>, Stop> {
        let start = &self.theory.start;
        let win = layout::play(start, learner.effects());
        if win.is_none() {
            let falls = learner.held() & start.falls_of(start.stock);
            let last = learner.effects().filter(|it| it.intersects(falls)).last();
            let last = last.expect("only a deal can fail");
            learner.add_lemma(last, Pattern::done(falls - last), false, budget)?;
        }
        Ok(win)
    }

    #[inline(always)]
    fn best(&self, actions: Facts<WORDS>, reach: Reach<WORDS>) -> Facts<WORDS> {
        let links = self.theory.links(reach, Facts::NONE);
        match actions.of_cards::<2>().is_empty() {
            true => self.best_fall(actions, &links),
            false => self.best_move(actions, &links).action(),
        }
    }

    fn shuffle(&mut self, activity: &Activity) {
        let for_activity = activity.scaled(MOST_ACTIVE);
        for card in CardSet::ALL {
            self.worth[card.index()] = for_activity(card) + self.rng.i32(0..BY_CHANCE);
        }
        self.dealing = self.rng.i32(DEALS..DEALS_AT_MOST);
    }
}
