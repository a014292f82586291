//! Choosing between plans by looking past the next hidden cards.
//!
//! A plan's chance is the mean, over every card that could come up, of the best chance after it.
//! The network rates the situations at the edge of this tree. The tree grows where a situation is likely
//! to be reached, is far from decided, and could change a choice.

use fastrand::Rng;

use super::plans::Plan;
use super::policy::{Policy, Prospect};
use super::situation::Situation;
use crate::position::shuffle;
use crate::{Card, CardSet};

/// How many plans are kept for the choice at hand, and for each later one.
const PLANS_NOW: usize = 16;
const PLANS_LATER: usize = 3;
/// Shuffles of the unseen cards that stand for all the ways in which a stock could fall.
const SHUFFLES_FOR_A_STOCK: usize = 3;
/// The planner's work for a choice at even odds. Counting work, not time, keeps advice repeatable.
const WORK: f32 = 250_000.0;
/// Looking past one card changes the gap between two plans, at even odds, by less than twice this
/// in 99 cases of 100. Each further card changes it by about `DOUBT_LEFT` times as much.
const NETWORK_DOUBT: f32 = 0.09;
const DOUBT_LEFT: f32 = 0.55;
/// A later choice's runner-up matters only if it overtakes, so it gets less than the leader.
const LATER_RIVAL_SHARE: f32 = 0.5;
/// The effort of the first round, its growth each round, and where there is nothing more to find.
const FIRST_EFFORT: f32 = 32.0;
const EFFORT_GROWTH: f32 = 1.3;
const MOST_EFFORT: f32 = 1e9;

pub struct Lookahead<'a> {
    pub policy: Policy<'a>,
    unseen: CardSet,
    seed: u64,
    /// The planner's work at which the tree stops growing.
    work_limit: u64,
}

/// A chance of winning, and roughly how far off it may be.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub chance: f32,
    pub doubt: f32,
}

/// A situation at which play has paused for a hidden card.
struct Pause {
    plan: Plan,
    estimate: Estimate,
    /// One for each card that could come up; empty at the edge of the tree.
    outcomes: Vec<Outcome>,
}

/// What follows once a card has been seen.
enum Outcome {
    Over {
        won: bool,
    },
    /// Never empty, and best first.
    Choice(Vec<Pause>),
}

impl<'a> Lookahead<'a> {
    pub fn new(policy: Policy<'a>, unseen: CardSet, seed: u64) -> Lookahead<'a> {
        Lookahead {
            policy,
            unseen,
            seed,
            work_limit: u64::MAX,
        }
    }

    /// The best of `plans`; none where there is none.
    pub fn best(&mut self, plans: &[Plan]) -> Option<(Plan, Estimate)> {
        let mut pauses = self.rated(plans, PLANS_NOW);
        let leader = pauses.first_mut()?;
        self.look_past(leader);
        // Little is at stake in a game that is all but won or lost.
        let stakes = spread(leader.estimate.chance).max(0.2);
        self.work_limit = self.policy.planner.work + (stakes * WORK) as u64;
        sort(&mut pauses);
        let mut effort = FIRST_EFFORT;
        while self.has_work_left() && effort < MOST_EFFORT {
            let Pause { plan, estimate, .. } = pauses[0];
            let rivals = pauses.iter().filter(|p| p.plan.opening != plan.opening);
            let contest = rivals.fold(0.0, |most, p| p.estimate.threat_to(estimate).max(most));
            if contest == 0.0 {
                break;
            }
            for pause in &mut pauses {
                let threat = pause.estimate.threat_to(estimate).min(contest);
                self.grow(pause, effort * threat);
            }
            sort(&mut pauses);
            effort *= EFFORT_GROWTH;
        }
        Some((pauses[0].plan, pauses[0].estimate))
    }

    /// The chance at `situation` with its automatic moves still to come, looking past one card.
    pub fn glance(&mut self, situation: &Situation) -> Estimate {
        let mut outcome = self.outcome(situation);
        if let Outcome::Choice(pauses) = &mut outcome {
            self.look_past(&mut pauses[0]);
        }
        outcome.estimate()
    }

    fn has_work_left(&self) -> bool {
        self.policy.planner.work < self.work_limit
    }

    /// Grows the tree under `pause`. `effort` is about the number of outcomes that it deserves.
    fn grow(&mut self, pause: &mut Pause, effort: f32) {
        if effort < 1.0 {
            return;
        }
        let cost = pause.plan.situation.hidden.len() as f32;
        if pause.outcomes.is_empty() {
            if effort * spread(pause.estimate.chance) >= cost && self.has_work_left() {
                self.look_past(pause);
            }
            return;
        }
        let effort = effort / pause.outcomes.len() as f32;
        for outcome in &mut pause.outcomes {
            if let Outcome::Choice(pauses) = outcome {
                let leader = pauses[0].estimate;
                self.grow(&mut pauses[0], effort);
                for rival in &mut pauses[1..] {
                    self.grow(
                        rival,
                        effort * LATER_RIVAL_SHARE * rival.estimate.threat_to(leader),
                    );
                }
                sort(pauses);
            }
        }
        pause.estimate = mean(&pause.outcomes);
    }

    fn look_past(&mut self, pause: &mut Pause) {
        let guesses = self.guesses(&pause.plan.situation);
        pause.outcomes = guesses
            .iter()
            .map(|situation| self.outcome(situation))
            .collect();
        pause.estimate = mean(&pause.outcomes);
    }

    /// Equally likely situations that `situation` could turn out to be. A remembered card stays in place.
    fn guesses(&self, situation: &Situation) -> Vec<Situation> {
        let shuffles = match (situation.fresh() & self.unseen).len() {
            0 => return vec![*situation],
            1 => 1,
            _ => SHUFFLES_FOR_A_STOCK,
        };
        let mut cards: Vec<Card> = (situation.hidden & self.unseen).into_iter().collect();
        let mut random = Rng::with_seed(self.seed);
        let mut situations = Vec::with_capacity(shuffles * cards.len());
        let mut guesses = [None; Card::TABLE];
        for _ in 0..shuffles {
            shuffle(&mut cards, &mut random);
            // Turning the cards round by one place at a time brings each of them up once.
            for turn in 0..cards.len() {
                for (card, &guess) in cards.iter().zip(cards.iter().cycle().skip(turn)) {
                    guesses[card.index()] = Some(guess);
                }
                situations.push(situation.guessing(|card| guesses[card.index()].unwrap_or(card)));
            }
        }
        situations
    }

    fn outcome(&mut self, situation: &Situation) -> Outcome {
        match self.policy.prospect(situation) {
            Prospect::Over { won } => Outcome::Over { won },
            Prospect::Plans(plans) => Outcome::Choice(self.rated(&plans, PLANS_LATER)),
        }
    }

    /// The `most` plans that the network rates highest, best first.
    fn rated(&mut self, plans: &[Plan], most: usize) -> Vec<Pause> {
        let rated = |&plan: &Plan| {
            let chance = self.policy.rate(&plan.situation);
            let doubt = NETWORK_DOUBT * spread(chance);
            Pause {
                plan,
                estimate: Estimate { chance, doubt },
                outcomes: Vec::new(),
            }
        };
        let mut pauses: Vec<Pause> = plans.iter().map(rated).collect();
        sort(&mut pauses);
        pauses.truncate(most);
        pauses.shrink_to_fit();
        pauses
    }
}

impl Estimate {
    /// 1 where this is level with `leader`, falling to 0 where their doubts cannot close the gap.
    fn threat_to(self, leader: Estimate) -> f32 {
        let (gap, reach) = (leader.chance - self.chance, leader.doubt + self.doubt);
        if gap < reach {
            let closeness = 1.0 - gap / reach;
            closeness * closeness
        } else {
            0.0
        }
    }
}

impl Outcome {
    fn estimate(&self) -> Estimate {
        match self {
            Outcome::Choice(pauses) => pauses[0].estimate,
            &Outcome::Over { won } => Estimate {
                chance: won.into(),
                doubt: 0.0,
            },
        }
    }
}

fn mean(outcomes: &[Outcome]) -> Estimate {
    let estimates = outcomes.iter().map(Outcome::estimate);
    let count = outcomes.len() as f32;
    Estimate {
        chance: estimates.clone().map(|one| one.chance).sum::<f32>() / count,
        doubt: DOUBT_LEFT * estimates.map(|one| one.doubt).sum::<f32>() / count,
    }
}

/// Best first. Equal plans keep their order.
fn sort(pauses: &mut [Pause]) {
    pauses.sort_by(|a, b| b.estimate.chance.total_cmp(&a.estimate.chance));
}

/// How unsure a chance is: 1 at even odds, and falling to 0 at either end.
fn spread(chance: f32) -> f32 {
    2.0 * (chance * (1.0 - chance)).max(0.0).sqrt()
}
