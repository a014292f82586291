//! Advice from the visible cards.

use super::hops::{Exit, Hops};
use super::lookahead::{Estimate, Lookahead};
use super::network::Network;
use super::policy::Policy;
use super::reason::{Aim, reason};
use super::situation::{ChoiceSet, Situation};
use crate::solver::{self, Limits, Options, Verdict};
use crate::{AutoHome, Build, Move, Position, View, ViewError};

/// The solver's steps for a position in which every card is known.
const SOLVER_NODES: u64 = 100_000;
/// How many situations the search for plans visits, for the choice at hand.
const BREADTH: usize = 400;
/// An estimate keeps this far from certainty.
const LEAST_DOUBT: f32 = 0.001;

/// What to play next, and why.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Hops, which can be taken back, and then one move that cannot.
    pub moves: Vec<Move>,
    /// The estimated chance of winning by following the advice to the end.
    pub win_chance: f32,
    /// A sentence or two for the player.
    pub reason: String,
}

/// What to do in `view`; nothing where the game is won or no useful move is left.
///
/// # Errors
///
/// A column of `view` awaits its card.
pub fn hint(view: &View, auto_home: AutoHome, seed: u64) -> Result<Option<Advice>, ViewError> {
    view.check_ready()?;
    let position = view.stand_in();
    if position.is_won() || position.is_stuck() {
        return Ok(None);
    }
    let policy = Policy::new(Network::shipped(position.variant()));
    let mut adviser = Adviser {
        auto_home,
        forced: Situation::new(position, auto_home).auto_home,
        all_known: view.unseen().len() <= 1,
        lookahead: Lookahead::new(policy, view.unseen(), seed),
    };
    let (moves, win_chance, aim) = adviser.advise(&position);
    Ok(Some(Advice {
        reason: reason(&position, &moves, aim),
        moves,
        win_chance,
    }))
}

struct Adviser {
    auto_home: AutoHome,
    /// The setting whose moves are made without thought: at least the safe ones.
    forced: AutoHome,
    all_known: bool,
    lookahead: Lookahead<'static>,
}

impl Adviser {
    fn advise(&mut self, position: &Position) -> (Vec<Move>, f32, Aim) {
        if let Some(played) = position.automatic_move(self.forced) {
            let aim = match self.auto_home {
                AutoHome::Off => Aim::SafeHome,
                _ => Aim::Automatic,
            };
            return (vec![played], self.chance_without_choice(position), aim);
        }
        let nearby = Hops::from(position, self.forced);
        let start = nearby.chosen_member();
        let hops = Hops::from(&start, self.forced);
        let (exit, chance, aim) = self.choose(&start, &hops);
        let mut moves = nearby.way_to(exit);
        if self.auto_home == AutoHome::Off && exit.from.is_hop(exit.played) {
            // The hop was for the sake of a card that will not go home by itself.
            let hopped = moves
                .iter()
                .fold(*position, |from, &hop| from.after_unchecked(hop));
            moves.extend(hopped.automatic_move(self.forced));
        }
        (moves, chance, aim)
    }

    fn choose<'h>(&mut self, start: &Position, hops: &'h Hops) -> (&'h Exit, f32, Aim) {
        let solution = self.solve(start);
        let verdict = solution.as_ref().map(|solution| solution.verdict);
        let is_lost = verdict == Some(Verdict::Unwinnable);
        let steps = solution.iter().flat_map(|solution| solution.steps());
        let line: Vec<Move> = steps.map(|step| step.played).collect();
        if let Some(exit) = hops.first_exit(start, &line) {
            return (exit, 1.0, Aim::Win);
        }
        let situation = Situation::new(*start, self.auto_home);
        let openings = hops.exits.iter().map(|exit| exit.situation(self.auto_home));
        let possible = ChoiceSet::default().with(&situation.choices());
        let planner = &mut self.lookahead.policy.planner;
        let plans = planner.plans_through(openings, possible, BREADTH).to_vec();
        if let Some((plan, estimate)) = self.lookahead.best(&plans) {
            let exit = &hops.exits[plan.opening];
            let fresh = plan.situation.fresh();
            let column = fresh.first().filter(|_| fresh.len() == 1);
            let column = column.and_then(|card| plan.situation.position.column_of(card));
            let chance = win_chance(estimate, &situation);
            return match is_lost {
                true => (exit, 0.0, Aim::Lost),
                false => (exit, chance, column.map_or(Aim::Deal, Aim::TurnUp)),
            };
        }
        let exit = hops.first_exit(start, &start.line_to_progress().unwrap_or_default());
        let exit = exit.expect("a position that is not stuck has a line");
        let aim = if is_lost { Aim::Lost } else { Aim::LastMoves };
        (exit, 0.0, aim)
    }

    /// The solver's answer, where every card is known.
    fn solve(&self, position: &Position) -> Option<solver::Solution> {
        let options = Options {
            auto_home: self.forced,
            limits: Limits {
                nodes: Some(SOLVER_NODES),
                ..Limits::default()
            },
            ..Options::default()
        };
        let solve = || solver::solve(position, &options, &mut || false);
        self.all_known.then(solve)
    }

    fn chance_without_choice(&mut self, position: &Position) -> f32 {
        match self.solve(position).map(|solution| solution.verdict) {
            Some(Verdict::Winnable) => 1.0,
            Some(Verdict::Unwinnable) => 0.0,
            _ => {
                let situation = Situation::new(*position, self.auto_home);
                win_chance(self.lookahead.glance(&situation), &situation)
            }
        }
    }
}

/// The network's chances are those of play by the network alone. Hints also look ahead, which
/// improves the odds a little with each card that is still to come. The gain was measured: in
/// games that build by suit it is too small to show.
fn win_chance(estimate: Estimate, situation: &Situation) -> f32 {
    let gain_a_card = match situation.position.variant().rules().build {
        Build::ALTERNATING => 0.008,
        _ => 0.0,
    };
    let Estimate { chance, doubt } = estimate;
    if chance == 0.0 && doubt == 0.0 {
        return 0.0;
    }
    let wins = chance * (1.0 + gain_a_card * situation.hidden.len() as f32);
    (wins / (wins + 1.0 - chance)).clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT)
}
