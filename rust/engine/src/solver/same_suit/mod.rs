//! The exact solver for Russian and Scorpion, where cards are built by suit.
//! `docs/internals/solver-same-suit.md` explains it and proves each pruning rule.

mod closure;
mod kings;
mod line;
mod plan;
mod state;
mod stock;

use super::budget::{Budget, Stop};
use super::seen::Seen;
use crate::{AutoHome, Build, Card, CardSet, Homing, Move, Position};
use plan::{Action, Plan};
use state::{Dealt, State};
use stock::{Undealt, UndealtKey};

/// The steps that a state before the deal may cost before the easier game is searched for it.
const PATIENCE: u64 = 250;

/// The rules of Russian Solitaire or of Scorpion, from any layout.
pub(super) fn supports(position: &Position) -> bool {
    let rules = position.variant().rules();
    rules.build == Build::SAME_SUIT
        && rules.starters == CardSet::KINGS
        && !rules.take_back
        && (rules.homing == Homing::WholeRun || position.stock().is_empty())
}

/// A quick test of a position. `false` proves that it is lost; `true` proves nothing.
pub(super) fn could_be_won(position: &Position) -> bool {
    let dealt = Dealt::new(position);
    let state = State::new(position).with_stock_at_hand(&dealt);
    closure::could_be_won(&state, &dealt, CardSet::EMPTY)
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
        lost: Seen::new(),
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

/// Equal for two settled states of one search only where they are the same.
#[derive(PartialEq, Eq, Hash)]
struct StateKey {
    left: CardSet,
    beneath_stock: [Option<Card>; 3],
    at_hand: bool,
}

/// A depth-first search. No card moves twice, so it is never deeper than a [`Plan`] is long.
struct Search<'a, 'b> {
    budget: &'a mut Budget<'b>,
    stock: &'a [Card],
    seen_undealt: Seen<UndealtKey>,
    lost: Seen<StateKey>,
    /// The win that was found, last action first.
    plan: Plan,
}

impl Search<'_, '_> {
    fn wins_undealt(&mut self, undealt: &Undealt, dealt: &Dealt) -> Result<bool, Stop> {
        self.budget.step()?;
        if !self.seen_undealt.insert(undealt.key(), self.budget)? {
            return Ok(false);
        }
        let state = &undealt.state;
        let easier = state.with_stock_at_hand(dealt);
        if !closure::could_be_won(&easier, dealt, CardSet::EMPTY) {
            return Ok(false);
        }
        let moves = state.movable(dealt).into_iter().map(Action::Move);
        let removals = state.homeward(dealt).into_iter().map(Action::RemoveRun);
        let deals = undealt.ways_to_deal().into_iter().map(Action::Deal);
        let patience_ends = self.budget.nodes() + PATIENCE;
        let mut easier_is_won = false;
        for action in moves.chain(removals).chain(deals) {
            if !easier_is_won && self.budget.nodes() >= patience_ends {
                if !self.wins(&easier, dealt, CardSet::EMPTY)? {
                    return Ok(false);
                }
                easier_is_won = true;
                // Its plan is of no use in the real game.
                self.plan.clear();
            }
            if self.wins_after(action, *undealt, dealt)? {
                return self.won_by(action);
            }
        }
        Ok(false)
    }

    fn wins_after(
        &mut self,
        action: Action,
        mut undealt: Undealt,
        dealt: &Dealt,
    ) -> Result<bool, Stop> {
        match action {
            Action::Move(card) => undealt.move_card(card, dealt),
            Action::RemoveRun(king) => undealt.remove_run(king, dealt),
            Action::Deal(way) => {
                let (state, dealt) = undealt.deal(way, dealt);
                return self.wins(&state, &dealt, CardSet::EMPTY);
            }
        }
        self.wins_undealt(&undealt, dealt)
    }

    /// Whether a settled state with no stock, or with it at hand, can be won.
    /// Moving a card `asleep` is known to lose.
    fn wins(&mut self, state: &State, dealt: &Dealt, asleep: CardSet) -> Result<bool, Stop> {
        if state.is_won() {
            return Ok(true);
        }
        self.budget.step()?;
        let key = self.key(state, dealt);
        if asleep.intersects(state.left) || self.lost.contains(&key) {
            return Ok(false);
        }
        let movable = state.movable(dealt);
        let mut asleep = asleep & movable;
        for card in movable - asleep {
            if !closure::could_be_won(state, dealt, asleep) {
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
        self.lost.insert(key, self.budget)?;
        Ok(false)
    }

    fn key(&self, state: &State, dealt: &Dealt) -> StateKey {
        let beneath = |index| dealt.beneath(*self.stock.get(index)?, state.left);
        StateKey {
            left: state.left,
            beneath_stock: std::array::from_fn(beneath),
            at_hand: !dealt.at_hand.is_empty(),
        }
    }

    fn won_by(&mut self, action: Action) -> Result<bool, Stop> {
        self.plan.push(action);
        Ok(true)
    }
}
