//! Which action to try first, and what follows once the facts win. Any order gives the same verdict.

use fastrand::Rng;

use super::layout::Table;
use super::theory::{Room, Seating, Theory};
use crate::cards::{Card, CardSet};
use crate::rules::{Build, Column};
use crate::solver::budget::{Budget, Stop};
use crate::solver::cdcl::{self, Activity, Facts, Learner, Pattern, Rating, Reach, weigh};
use crate::solver::replay::Win;
use crate::solver::restarts::Policy;

// What a first move is worth for the cards that were dealt under it.
const TURNS_A_CARD_UP: i32 = 162;
const EMPTIES_A_COLUMN: i32 = 197;
const PER_FACE_DOWN_CARD: i32 = 15;
const PER_RANK_ABOVE_LOWEST: i32 = -4;
const PER_RANK_ABOVE_SEVEN: i32 = -6;

// What it is worth at this point of the game.
const OPENS_NEXT_IN_SUIT: i32 = 62;
const OPENS_A_WANTED_PARENT: i32 = 92;
const COULD_SOON_GO_HOME: i32 = -35;
const HAS_A_RIVAL: i32 = -13;
const HAS_ONLY_A_LOWER_PARENT: i32 = -56;
const HAS_ONLY_A_COLUMN: i32 = -371;

// What a home move is worth.
const IS_NOT_WANTED: i32 = -20;
const GOES_HOME: i32 = 149;
const SAVES_A_FIRST_MOVE: i32 = 143;

// What dealing is worth, and a place for a card of the stock to fall on.
const DEALS: i32 = 110;
const FALLS_ON_A_PARENT: i32 = 296;
const FALLS_ON_AN_EMPTY_COLUMN: i32 = 94;
const FALLS_ON_A_WANTED_PARENT: i32 = -176;
const FALLS_WHERE_IT_WOULD_AT_FIRST: i32 = 45;

// What first moves and dealing are worth once the order is shuffled.
const BY_CHANCE: i32 = 107;
const MOST_ACTIVE: i32 = -133;
const DEALS_AT_LEAST: i32 = -193;
const DEALS_AT_MOST: i32 = 589;

pub struct Game<'a, S, const WORDS: usize> {
    theory: &'a Theory<S, WORDS>,
    /// What each card's first move is worth for the cards that were dealt under it.
    worth: [i32; Card::TABLE],
    /// The stock is dealt once no move is worth more than this.
    dealing: i32,
    /// Seeded, so that a search takes the same steps on every run.
    rng: Rng,
}

impl<'a, S: Seating, const WORDS: usize> Game<'a, S, WORDS> {
    pub fn new(theory: &'a Theory<S, WORDS>) -> Self {
        let position = &theory.start.position;
        let mut worth = [0; Card::TABLE];
        let rank = |card: Card| i32::from(card.rank().number());
        for column in Column::ALL {
            let mut under = position.members(column);
            for card in position.cards_from_last(column) {
                under.remove(card);
                let face_down = under - position.face_up();
                let above_lowest = under.first().map_or(0, |it| rank(card) - rank(it));
                worth[card.index()] = weigh(TURNS_A_CARD_UP, face_down == under)
                    + PER_FACE_DOWN_CARD * face_down.len() as i32
                    + PER_RANK_ABOVE_LOWEST * above_lowest.max(0)
                    + PER_RANK_ABOVE_SEVEN * (rank(card) - 7);
                if under.is_empty() {
                    worth[card.index()] = EMPTIES_A_COLUMN;
                }
            }
        }
        Game {
            theory,
            worth,
            dealing: DEALS,
            rng: Rng::with_seed(1),
        }
    }

    #[inline(always)]
    fn best_move(&self, moves: Facts<WORDS>, reach: Reach<WORDS>, free: CardSet) -> Rating {
        let (start, build) = (&self.theory.start, self.theory.rules.build);
        let unmoved = CardSet::ALL - reach.facts.left();
        let wanted = build.parents_of(self.theory.waiting(reach));
        let next_in_suit = reach.facts.home().wanted_next();
        let downwards = Build {
            both_ways: false,
            ..build
        };
        let (with_parent, with_higher) = (build.children_of(free), downwards.children_of(free));
        let mut best = Rating::NONE;
        for card in moves.left() {
            let (opened, seats) = (start.beneath(card), build.parents(card) & free);
            let has_rival = seats.len() == 1
                && downwards
                    .children_of(seats)
                    .intersects(unmoved - CardSet::of(card));
            let worth = self.worth[card.index()]
                + weigh(OPENS_NEXT_IN_SUIT, opened.intersects(next_in_suit))
                + weigh(OPENS_A_WANTED_PARENT, opened.intersects(wanted))
                + weigh(COULD_SOON_GO_HOME, next_in_suit.contains(card))
                + weigh(HAS_A_RIVAL, has_rival)
                + weigh(
                    HAS_ONLY_A_LOWER_PARENT,
                    (with_parent - with_higher).contains(card),
                )
                + weigh(
                    HAS_ONLY_A_COLUMN,
                    !(with_parent | CardSet::KINGS).contains(card),
                );
            best = best.max(Rating::of_first_move(card, worth));
        }
        let is_lost_for_good = !self.theory.rules.take_back;
        for card in moves.home() {
            let is_wanted = is_lost_for_good && build.children(card).intersects(unmoved);
            let worth = GOES_HOME
                + weigh(IS_NOT_WANTED, !is_wanted)
                + weigh(SAVES_A_FIRST_MOVE, unmoved.contains(card));
            best = best.max(Rating::of_home_move(card, worth));
        }
        best
    }

    #[inline(always)]
    fn best_fall(&self, falls: Facts<WORDS>, reach: Reach<WORDS>) -> Facts<WORDS> {
        let (position, build) = (&self.theory.start.position, self.theory.rules.build);
        cdcl::fall_next(self.theory, falls, |index, card, last| match last {
            None => FALLS_ON_AN_EMPTY_COLUMN,
            Some(last) => {
                let children = build.children(last);
                let is_as_dealt = position.column_of(last) == Some(Column::ALL[index]);
                weigh(FALLS_ON_A_PARENT, children.contains(card))
                    + weigh(
                        FALLS_ON_A_WANTED_PARENT,
                        !children.is_subset(reach.facts.left()),
                    )
                    + weigh(FALLS_WHERE_IT_WOULD_AT_FIRST, is_as_dealt)
            }
        })
    }

    /// Plays the trail on real cards. Where that fails, the learner has gained a lemma.
    fn play_trail(
        &self,
        learner: &mut Learner<Theory<S, WORDS>, WORDS>,
        budget: &mut Budget,
    ) -> Result<Option<Table<'a, WORDS>>, Stop> {
        let mut table = Table::new(&self.theory.start, self.theory.auto_home);
        let mut failure = None;
        for effect in learner.effects() {
            if let Err(found) = table.take(effect, budget)? {
                failure = Some(found);
                break;
            }
        }
        let Some(failure) = failure else {
            return Ok(Some(table));
        };
        learner.add_lemma(failure.action, failure.pattern, failure.is_proved, budget)?;
        Ok(None)
    }

    /// Takes one of the falls that `room` allows. The real cards must then allow the deal.
    #[inline(always)]
    fn fall(
        &self,
        learner: &mut Learner<Theory<S, WORDS>, WORDS>,
        room: &Room,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let reach = learner.reach();
        let mut falls = self.theory.falls(reach, learner.held(), room) - learner.refusals().barred;
        while !falls.is_empty() {
            let Err(barred) = learner.take(self.best_fall(falls, reach)) else {
                if self.theory.start.stock.is_subset(learner.reach().open) {
                    self.play_trail(learner, budget)?;
                }
                return Ok(true);
            };
            falls -= barred;
        }
        Ok(false)
    }
}

impl<S: Seating, const WORDS: usize> cdcl::Game<Theory<S, WORDS>, WORDS> for Game<'_, S, WORDS> {
    const RESTARTS: Policy = S::RESTARTS;

    #[inline(always)]
    fn advance(
        &mut self,
        learner: &mut Learner<Theory<S, WORDS>, WORDS>,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        let (theory, reach, held) = (self.theory, learner.reach(), learner.held());
        let room = theory.room(reach, held);
        let mut moves = theory.moves(reach, held, &room) - learner.refusals().barred;
        let mut may_deal = !theory.start.stock.is_subset(reach.open);
        while !moves.is_empty() {
            let best = self.best_move(moves, reach, room.free);
            if may_deal && best.worth() < self.dealing {
                if cdcl::can_deal(learner, theory.falls(reach, held, &room)) {
                    break;
                }
                may_deal = false;
            }
            match learner.take(best.action()) {
                Ok(()) => return Ok(true),
                Err(barred) => moves -= barred,
            }
        }
        self.fall(learner, &room, budget)
    }

    fn lay_out(
        &mut self,
        learner: &mut Learner<Theory<S, WORDS>, WORDS>,
        budget: &mut Budget,
    ) -> Result<Option<Win>, Stop> {
        let Some(table) = self.play_trail(learner, budget)? else {
            return Ok(None);
        };
        let win = table.finish(budget)?;
        if win.is_none() {
            let last = learner.effects().last().unwrap_or(Facts::NONE).first();
            learner.add_lemma(last, Pattern::ANY, false, budget)?;
        }
        Ok(win)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn best(&self, actions: Facts<WORDS>, reach: Reach<WORDS>) -> Facts<WORDS> {
        match actions.of_cards::<2>().is_empty() {
            true => self.best_fall(actions, reach),
            false => self
                .best_move(actions, reach, reach.open - reach.facts.home())
                .action(),
        }
    }

    fn shuffle(&mut self, activity: &Activity) {
        let scaled = activity.scaled(MOST_ACTIVE);
        for card in CardSet::ALL {
            let rival = S::rivals(CardSet::of(card), CardSet::EMPTY).first();
            let for_activity = rival.map_or(0, &scaled);
            self.worth[card.index()] = for_activity + self.rng.i32(0..BY_CHANCE);
        }
        self.dealing = self.rng.i32(DEALS_AT_LEAST..DEALS_AT_MOST);
    }
}
