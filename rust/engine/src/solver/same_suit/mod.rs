//! The exact solver for Russian and Scorpion, where cards are built by suit.
//! `docs/solver-same-suit.md` explains it and proves each pruning rule.

mod closure;
mod line;
mod plan;
mod state;
mod stock;

use super::budget::{Budget, Stop};
use super::seen::Seen;
use crate::{AutoHome, Card, CardSet, Move, Position};
use plan::{Action, Plan};
use state::{Dealt, State};
use stock::Undealt;

/// A quick test of a position. `false` proves that it is lost; `true` proves nothing.
pub(super) fn could_be_won(position: &Position) -> bool {
    let stock = position.stock().iter().copied().collect();
    closure::could_be_won(
        &State::new(position),
        &Dealt::new(position),
        CardSet::EMPTY,
        stock,
    )
}

/// The player's moves of a win from `start`, which is settled; none if there is no win.
pub(super) fn search(
    start: &Position,
    auto_home: AutoHome,
    budget: &mut Budget,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut search = Search {
        budget,
        stock: start.stock(),
        seen_undealt: Seen::new(),
        seen: Seen::new(),
        plan: Plan::new(),
    };
    let dealt = Dealt::new(start);
    let won = match Undealt::new(start, auto_home) {
        Some(undealt) => search.wins_undealt(&undealt, &dealt)?,
        None => {
            let mut state = State::new(start);
            state.settle(&dealt);
            search.wins(&state, &dealt, CardSet::EMPTY)?
        }
    };
    search.plan.reverse();
    Ok(won.then(|| plan::tidy_line(start, auto_home, search.plan)))
}

/// A depth-first search. No card moves twice, so it is never more than 57 calls deep.
struct Search<'a, 'b> {
    budget: &'a mut Budget<'b>,
    stock: &'a [Card],
    seen_undealt: Seen<(CardSet, u8)>,
    seen: Seen<(CardSet, u32)>,
    /// The win that was found, last action first.
    plan: Plan,
}

impl Search<'_, '_> {
    fn wins_undealt(&mut self, undealt: &Undealt, dealt: &Dealt) -> Result<bool, Stop> {
        self.budget.step()?;
        let state = &undealt.state;
        let stock = undealt.stock.into_iter().collect();
        if !self.seen_undealt.insert(undealt.key(), self.budget)?
            || !closure::could_be_won(state, dealt, CardSet::EMPTY, stock)
        {
            return Ok(false);
        }
        for card in state.movable(dealt) {
            let mut next = *undealt;
            next.move_card(card, dealt);
            if self.wins_undealt(&next, dealt)? {
                return self.won_by(Action::Move(card));
            }
        }
        for king in state.homeward(dealt) {
            let mut next = *undealt;
            next.remove_run(king, dealt);
            if self.wins_undealt(&next, dealt)? {
                return self.won_by(Action::RemoveRun(king));
            }
        }
        let ends = undealt.column_ends(dealt);
        for way in undealt.ways_to_deal() {
            let (state, dealt) = undealt.deal(stock::landings(way, &ends), dealt);
            if self.wins(&state, &dealt, CardSet::EMPTY)? {
                return self.won_by(Action::Deal(way));
            }
        }
        Ok(false)
    }

    /// Whether a settled state with no stock can be won. Moving a card `asleep` is known to lose.
    fn wins(&mut self, state: &State, dealt: &Dealt, asleep: CardSet) -> Result<bool, Stop> {
        if state.is_won() {
            return Ok(true);
        }
        self.budget.step()?;
        if !self.seen.insert(self.key(state, dealt), self.budget)? || asleep.intersects(state.left)
        {
            return Ok(false);
        }
        let movable = state.movable(dealt);
        let mut asleep = asleep & movable;
        for card in movable - asleep {
            if !closure::could_be_won(state, dealt, asleep, CardSet::EMPTY) {
                break;
            }
            let mut next = *state;
            next.move_card(card, dealt);
            let woken = match next.empty_columns {
                0 => CardSet::KINGS,
                _ => CardSet::EMPTY,
            };
            next.settle(dealt);
            if self.wins(&next, dealt, asleep - woken)? {
                return self.won_by(Action::Move(card));
            }
            asleep.insert(card);
        }
        Ok(false)
    }

    /// The cards that have left, and what each card of the stock that has not left lies on.
    fn key(&self, state: &State, dealt: &Dealt) -> (CardSet, u32) {
        let mut landings = [0; 4];
        for (landing, &card) in landings.iter_mut().zip(self.stock) {
            let beneath = dealt.beneath(card, state.left);
            *landing = beneath.map_or(0, |card| card.index() as u8);
        }
        (state.left, u32::from_le_bytes(landings))
    }

    fn won_by(&mut self, action: Action) -> Result<bool, Stop> {
        self.plan.push(action);
        Ok(true)
    }
}
