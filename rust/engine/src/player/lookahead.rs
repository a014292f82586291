//! Choosing between plans by looking past the next hidden cards.
//!
//! A plan's chance is the mean, over every card that could come up, of the best chance after it.
//! The network rates the tables at the horizon, which recedes for as long as the work allows.

use fastrand::Rng;

use super::plans::Plan;
use super::policy::{Policy, knob};
use super::table::Table;
use crate::view::shuffle;
use crate::{Card, CardSet};

/// How many more cards may be looked past than are hidden: none would add anything.
pub struct Lookahead<'a> {
    pub policy: Policy<'a>,
    unseen: CardSet,
    seed: u64,
    work_limit: u64,
    margin: f32,
    inner: f32,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub plan: Plan,
    pub chance: f32,
}

impl<'a> Lookahead<'a> {
    pub fn new(policy: Policy<'a>, unseen: CardSet, seed: u64) -> Lookahead<'a> {
        Lookahead {
            policy,
            unseen,
            seed,
            work_limit: knob("WORK", 200_000.0) as u64,
            margin: knob("MARGIN", 0.1),
            inner: knob("INNER", 0.03),
        }
    }

    /// The best of `plans`; none where there is none.
    pub fn best(&mut self, plans: &[Plan]) -> Option<Candidate> {
        let rated = |&plan: &Plan| Candidate {
            plan,
            chance: self.policy.rate(&plan.table),
        };
        let mut candidates: Vec<Candidate> = plans.iter().map(rated).collect();
        let hidden = candidates.first()?.plan.table.hidden.len();
        for depth in 1..=hidden {
            candidates.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            let leader = candidates[0];
            let margin = self.margin / depth as f32 * spread(leader.chance);
            candidates.retain(|other| other.chance >= leader.chance - margin);
            candidates.truncate(if depth == 1 { 12 } else { 4 });
            let agreed = |other: &Candidate| other.plan.opening == leader.plan.opening;
            if depth > 1 && candidates.iter().all(agreed) {
                break;
            }
            let deeper = candidates.iter().map_while(|&Candidate { plan, .. }| {
                let chance = self.chance(&plan.table, depth)?;
                Some(Candidate { plan, chance })
            });
            let deeper: Vec<Candidate> = deeper.collect();
            if deeper.len() < candidates.len().min(2) {
                break;
            }
            candidates = deeper;
        }
        let better = |best: Candidate, other: Candidate| {
            if other.chance > best.chance {
                other
            } else {
                best
            }
        };
        candidates.into_iter().reduce(better)
    }

    /// The chance of a paused table, looking past `depth` cards. None where the work runs out.
    pub fn chance(&mut self, table: &Table, depth: usize) -> Option<f32> {
        let mut cards: Vec<Card> = (table.hidden & self.unseen).into_iter().collect();
        let fresh = (table.fresh() & self.unseen).len();
        if fresh == 0 {
            return self.chance_once_seen(table, depth);
        }
        // Turning the cards round by one place at a time brings each of them up once. For a dealt
        // stock that is only a sample, so it is done for several shuffles.
        let shuffles = if fresh == 1 { 1 } else { 4 };
        let mut random = Rng::with_seed(self.seed);
        let mut total = 0.0;
        for _ in 0..shuffles {
            shuffle(&mut cards, &mut random);
            let mut guesses = [None; Card::TABLE];
            for turn in 0..cards.len() {
                for (card, &guess) in cards.iter().zip(cards.iter().cycle().skip(turn)) {
                    guesses[card.index()] = Some(guess);
                }
                let guessed = table.guessing(|card| guesses[card.index()].unwrap_or(card));
                total += self.chance_once_seen(&guessed, depth)?;
            }
        }
        Some(total / (shuffles * cards.len()) as f32)
    }

    fn chance_once_seen(&mut self, table: &Table, depth: usize) -> Option<f32> {
        if self.policy.planner.work > self.work_limit {
            return None;
        }
        let [best, second] = self.policy.two_best(table);
        let Some(next) = best.table.filter(|_| depth > 1) else {
            return Some(best.chance);
        };
        let mut chance = self.chance(&next, depth - 1)?;
        if let Some(other) = second.table
            && second.chance > best.chance - self.inner * spread(best.chance)
            && depth > 2
        {
            chance = chance.max(self.chance(&other, depth - 1)?);
        }
        Some(chance)
    }
}

/// How unsure a chance is: 1 at even odds, and falling to 0 at either end.
fn spread(chance: f32) -> f32 {
    2.0 * (chance * (1.0 - chance)).max(0.0).sqrt()
}
