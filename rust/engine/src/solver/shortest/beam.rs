//! Breadth-first search by turns, which keeps a limited number of positions at each depth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::{swap, take};

use super::bound::fewest_turns;
use super::score::score;
use super::turn::{self, Turn};
use crate::solver::budget::{Budget, Stop};
use crate::solver::seen::Seen;
use crate::solver::{alternating, same_suit};
use crate::{AutoHome, Build, CardSet, Key, Move, Position, Step};

/// The steps that the solver may spend on one position of a careful sweep.
const SOLVER_NODES: u64 = 1_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    /// Keeps the positions that score best.
    Quick,
    /// Also has the solver weed out lost positions, which can fill a quick sweep.
    Careful,
    /// Gives up where it cannot keep every position.
    Exhaustive,
}

pub(super) enum Sweep {
    /// The player's moves.
    Won(Vec<Move>),
    /// A proof: nothing was dropped for lack of room.
    NoWin,
    TooNarrow,
}

/// How a position was reached.
#[derive(Clone, Copy)]
struct Link {
    /// An index into the positions one turn earlier.
    parent: usize,
    turn: Turn,
}

/// The buffers outlive a sweep, so that the budget is charged for them once.
pub(super) struct Beam {
    start: Position,
    /// The player's setting.
    auto_home: AutoHome,
    /// The search's setting: `safe` stands in for `off`, since it lengthens no win.
    settling: AutoHome,
    layer: Vec<Position>,
    next_layer: Vec<Position>,
    /// The children of `layer`.
    children: Vec<Link>,
    /// The score and the index of each child.
    ranking: Vec<Reverse<(usize, usize)>>,
    /// The keys of the last few layers, newest first. Hops seldom take longer to come round.
    recent: [Seen<Key>; 3],
    /// The links of every layer after the first, in order.
    links: Vec<Link>,
    /// Where each layer begins in `links`.
    layer_starts: Vec<usize>,
}

impl Beam {
    pub fn new(position: &Position, auto_home: AutoHome) -> Beam {
        Beam {
            start: *position,
            auto_home,
            settling: match auto_home {
                AutoHome::Classic => AutoHome::Classic,
                AutoHome::Safe | AutoHome::Off => AutoHome::Safe,
            },
            layer: Vec::new(),
            next_layer: Vec::new(),
            children: Vec::new(),
            ranking: Vec::new(),
            recent: std::array::from_fn(|_| Seen::new()),
            links: Vec::new(),
            layer_starts: Vec::new(),
        }
    }

    /// Looks for a win of at most `most_turns` turns, keeping `width` positions at each depth.
    pub fn sweep(
        &mut self,
        most_turns: usize,
        width: usize,
        manner: Manner,
        budget: &mut Budget,
    ) -> Result<Sweep, Stop> {
        self.restart(budget)?;
        let mut failure = Sweep::NoWin;
        for turns_left in (0..=most_turns).rev() {
            if let Some(index) = self
                .layer
                .iter()
                .position(|p| self.only_home_moves_remain(p))
            {
                return Ok(Sweep::Won(self.moves_to(index)));
            }
            if turns_left == 0 {
                break;
            }
            self.score_children(turns_left - 1, budget)?;
            if !self.keep_best_children(width, manner, budget)? {
                failure = Sweep::TooNarrow;
                if manner == Manner::Exhaustive {
                    break;
                }
            }
        }
        Ok(failure)
    }

    fn restart(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut start = self.start;
        start.settle(self.settling);
        self.layer.clear();
        self.links.clear();
        self.layer_starts.clear();
        self.recent.iter_mut().for_each(Seen::clear);
        self.recent[0].insert(start.key(), budget)?;
        budget.push(&mut self.layer, start)
    }

    fn only_home_moves_remain(&self, position: &Position) -> bool {
        let mut position = *position;
        turn::send_home(&mut position, CardSet::ALL, AutoHome::Off, |_| {});
        position.is_won()
    }

    /// Lists the children that the lower bound allows to win in `turns_left` more turns.
    fn score_children(&mut self, turns_left: usize, budget: &mut Budget) -> Result<(), Stop> {
        self.children.clear();
        self.ranking.clear();
        let mut turns = Vec::new();
        for (parent, position) in self.layer.iter().enumerate() {
            turn::list(position, &mut turns);
            for &turn in &turns {
                budget.step()?;
                let Some(child) = turn.play(*position, self.settling, |_| {}) else {
                    continue;
                };
                let needed = fewest_turns(&child);
                if needed <= turns_left {
                    let rank = (score(&child, needed), self.children.len());
                    budget.push(&mut self.ranking, Reverse(rank))?;
                    budget.push(&mut self.children, Link { parent, turn })?;
                }
            }
        }
        Ok(())
    }

    /// Moves on to the next layer. False where a child that might win was dropped.
    fn keep_best_children(
        &mut self,
        width: usize,
        manner: Manner,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        self.next_layer.clear();
        self.recent.rotate_right(1);
        self.recent[0].clear();
        budget.push(&mut self.layer_starts, self.links.len())?;
        let mut ranking = BinaryHeap::from(take(&mut self.ranking));
        let mut kept_all = true;
        while kept_all && let Some(Reverse((_, index))) = ranking.pop() {
            budget.step()?;
            let link = self.children[index];
            let child = self.play(self.layer[link.parent], link.turn, |_| {});
            if !self.is_new(child.key(), budget)? || self.is_lost(&child, manner, budget)? {
                continue;
            }
            kept_all = self.next_layer.len() < width;
            if kept_all {
                budget.push(&mut self.next_layer, child)?;
                budget.push(&mut self.links, link)?;
            }
        }
        self.ranking = ranking.into_vec();
        swap(&mut self.layer, &mut self.next_layer);
        Ok(kept_all)
    }

    fn is_new(&mut self, key: Key, budget: &mut Budget) -> Result<bool, Stop> {
        let [newest, older @ ..] = &mut self.recent;
        Ok(!older.iter().any(|seen| seen.contains(&key)) && newest.insert(key, budget)?)
    }

    /// True is a proof.
    fn is_lost(
        &self,
        position: &Position,
        manner: Manner,
        budget: &mut Budget,
    ) -> Result<bool, Stop> {
        match position.variant().rules().build {
            _ if same_suit::supports(position) => Ok(!same_suit::could_be_won(position)),
            _ if !alternating::supports(position) => Ok(false),
            Build::ALTERNATING if manner == Manner::Careful && !position.is_won() => {
                let search =
                    |budget: &mut Budget| alternating::search(position, self.settling, budget);
                Ok(matches!(budget.lend(SOLVER_NODES, search)?, Some(None)))
            }
            _ => Ok(!alternating::could_be_won(position)),
        }
    }

    fn play(&self, position: Position, turn: Turn, report: impl FnMut(Step)) -> Position {
        let child = turn.play(position, self.settling, report);
        child.expect("the turn was played when it was scored")
    }

    /// The player's moves to position `index` of the layer, and from there home.
    fn moves_to(&self, mut index: usize) -> Vec<Move> {
        let mut turns = Vec::new();
        for layer_start in self.layer_starts.iter().rev() {
            let link = self.links[layer_start + index];
            turns.push(link.turn);
            index = link.parent;
        }
        let mut moves = Vec::new();
        let mut record = |step: Step| {
            if !step.automatic || self.auto_home == AutoHome::Off {
                moves.push(step.played);
            }
        };
        let mut position = self.start;
        position.settle_with(self.settling, &mut record);
        for turn in turns.into_iter().rev() {
            position = self.play(position, turn, &mut record);
        }
        turn::send_home(&mut position, CardSet::ALL, self.settling, record);
        moves
    }
}
