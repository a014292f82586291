//! From one dead end to traps that cover as many positions as they can.

use super::closure::{Closure, Detail};
use super::reach::Reach;
use super::region::Region;
use super::seats::{Seat, Seats};
use super::start::{Start, Table};
use super::traps::Traps;
use crate::solver::budget::{Budget, Stop};
use crate::{Card, CardSet};

/// Widening may add this many parts to a region, and double it.
const SPARE_PARTS: usize = 8;

/// A closed region that holds a dead end, and the numbers of the traps that it rests on.
pub struct Explanation {
    pub region: Region,
    pub uses: Vec<usize>,
    detail: Detail,
}

pub struct Explainer<'a> {
    closure: Closure<'a>,
    dead_end: &'a Table,
    /// The dead end, and nothing else.
    point: Reach,
}

impl<'a> Explainer<'a> {
    /// `traps` has looked from `dead_end`.
    pub fn new(start: &'a Start, traps: &'a Traps, dead_end: &'a Table) -> Explainer<'a> {
        Explainer {
            closure: Closure::new(start, traps, dead_end),
            dead_end,
            point: Reach::at(dead_end, start),
        }
    }

    /// None where `detail` is too coarse to show a loss in `most_parts`, or there is no loss.
    pub fn explain(
        &mut self,
        detail: Detail,
        most_parts: usize,
        budget: &mut Budget,
    ) -> Result<Option<Explanation>, Stop> {
        let mut reach = self.point.clone();
        for card in reach.pattern.may.seated - detail.tied {
            self.untie(&mut reach, card);
        }
        let region = Region { parts: vec![reach] };
        self.close(region, detail, most_parts, budget)
    }

    fn close(
        &mut self,
        mut region: Region,
        detail: Detail,
        most_parts: usize,
        budget: &mut Budget,
    ) -> Result<Option<Explanation>, Stop> {
        self.closure.detail = detail;
        let outcome = region.close(&mut self.closure, most_parts);
        region.parts.iter().try_for_each(|_| budget.step())?;
        Ok(outcome.ok().map(|()| Explanation {
            region,
            uses: self.closure.uses.clone(),
            detail,
        }))
    }

    /// Allows every seat to a card that may have moved to one.
    fn untie(&self, reach: &mut Reach, card: Card) -> bool {
        let start = self.closure.start;
        let awaiting_stock = reach.pattern.awaiting_stock(start);
        let first_seat = Seats::of(start.table.seat(card)).and_alike(awaiting_stock);
        !reach.pattern.table_seats(card).is_subset(first_seat)
            && reach.allow(card, start.anywhere(card), start)
    }

    /// Drops each split that the loss does not need.
    pub fn merge_parts(&mut self, best: &mut Explanation, budget: &mut Budget) -> Result<(), Stop> {
        let Detail {
            split_by_home,
            split_by_seat,
            ..
        } = best.detail;
        let by_seat = split_by_seat
            .into_iter()
            .map(|c| (CardSet::of(c), CardSet::EMPTY));
        let by_home = split_by_home
            .into_iter()
            .map(|c| (CardSet::EMPTY, CardSet::of(c)));
        for (seat, home) in by_seat.chain(by_home) {
            let coarser = Detail {
                split_by_seat: best.detail.split_by_seat - seat,
                split_by_home: best.detail.split_by_home - home,
                ..best.detail
            };
            if let Some(merged) =
                self.explain(coarser, best.region.parts.len() + SPARE_PARTS, budget)?
            {
                *best = merged;
            }
        }
        Ok(())
    }

    /// Lets off every action of `trail` that the loss does not need, and then every tie. The latest
    /// go first, so that the traps reach back as far as they can.
    pub fn widen(
        &mut self,
        best: &mut Explanation,
        trail: &[Table],
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let start = self.closure.start;
        let most_parts = 2 * best.region.parts.len() + SPARE_PARTS;
        let home = self.dead_end.position.home();
        for pair in trail.windows(2).rev() {
            let (before, after) = (&pair[0], &pair[1]);
            let went_home = (after.been_home - before.been_home) & home;
            if !went_home.is_empty() {
                self.let_off(
                    best,
                    went_home,
                    |card| start.anywhere(card),
                    most_parts,
                    budget,
                )?;
            }
            for card in before.dealt - after.dealt - start.stock {
                let seats = |card| Seats::of(Seat::DEALT) | start.anywhere(card);
                self.let_off(best, CardSet::of(card), seats, most_parts, budget)?;
            }
        }
        for card in best.detail.tied - best.detail.split_by_seat {
            let mut region = best.region.clone();
            let mut has_grown = false;
            for part in &mut region.parts {
                has_grown |= self.untie(part, card);
            }
            let mut detail = best.detail;
            detail.tied.remove(card);
            if has_grown && let Some(wider) = self.close(region, detail, most_parts, budget)? {
                *best = wider;
            }
        }
        Ok(())
    }

    /// Unties `cards` and allows them `seats`, if the region is then still lost.
    fn let_off(
        &mut self,
        best: &mut Explanation,
        cards: CardSet,
        seats: impl Fn(Card) -> Seats,
        most_parts: usize,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        if cards.intersects(best.detail.split_by_seat) {
            return Ok(());
        }
        let mut region = best.region.clone();
        for part in &mut region.parts {
            for card in cards - (best.detail.split_by_home & part.pattern.may.home) {
                part.allow(card, seats(card), self.closure.start);
            }
        }
        let detail = Detail {
            tied: best.detail.tied - cards,
            ..best.detail
        };
        if let Some(wider) = self.close(region, detail, most_parts, budget)? {
            *best = wider;
        }
        Ok(())
    }
}
