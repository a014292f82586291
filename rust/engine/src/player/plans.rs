//! The ways to bring up the next hidden card.
//!
//! A choice that the next card does not need can wait until that card is known. So the search
//! follows *chains*, in which each choice was made possible by the one before. A plan with several
//! chains is kept only if together they allow a choice that fewer chains do not.
//! Dealing a stock covers three cards, so nothing can wait for it: any situation may end in a deal.

use hashbrown::HashSet;

use super::outlook::Outlook;
use super::situation::{Choice, ChoiceSet, Choices, Situation};
use crate::CardSet;

/// How many situations a search may visit while it has found no plan, or no win.
const LAST_RESORT: usize = 1500;

/// A situation at which play has paused for a hidden card.
#[derive(Clone, Copy)]
pub struct Plan {
    pub situation: Situation,
    /// Which of the openings leads to it.
    pub opening: usize,
}

/// A situation at which another chain may start.
struct Junction {
    situation: Situation,
    opening: usize,
    /// The choices that the chain which led here passed over.
    passed_over: Choices,
    possible: ChoiceSet,
}

/// The search, with buffers that are kept from one use to the next.
#[derive(Default)]
pub struct Planner {
    /// The situations visited so far by all searches: the measure of work.
    pub work: u64,
    plans: Vec<Plan>,
    seen: HashSet<(CardSet, CardSet)>,
    junctions: Vec<Junction>,
    /// The choices met with fewer chains than now, and those met at all.
    familiar: ChoiceSet,
    met: ChoiceSet,
}

impl Planner {
    /// The plans from `situation`. More chains are tried until `breadth` situations have been visited.
    pub fn plans(&mut self, situation: &Situation, breadth: usize) -> &[Plan] {
        let choices = situation.choices();
        let openings = choices.iter().map(|&choice| situation.after(choice));
        self.plans_through(openings, ChoiceSet::default().with(&choices), breadth)
    }

    /// As [`Planner::plans`], given the situations after the first choice, and the first choices.
    pub fn plans_through(
        &mut self,
        openings: impl Iterator<Item = Situation>,
        possible: ChoiceSet,
        breadth: usize,
    ) -> &[Plan] {
        self.plans.clear();
        self.seen.clear();
        self.junctions.clear();
        (self.familiar, self.met) = (ChoiceSet::default(), possible);
        for (opening, situation) in openings.enumerate() {
            // Deals of the stock differ in where the Kings stand, which `progress` does not show.
            if situation.fresh().len() > 1 {
                let key = situation.position.key();
                if self
                    .plans
                    .iter()
                    .all(|plan| plan.situation.position.key() != key)
                {
                    self.plans.push(Plan { situation, opening });
                }
            } else {
                self.follow(situation, opening, possible, true);
            }
        }
        let mut round_end = 0;
        for next in 0.. {
            let limit = if self.plans.is_empty() {
                LAST_RESORT
            } else {
                breadth
            };
            if next == self.junctions.len() || self.seen.len() >= limit {
                break;
            }
            let junction = &self.junctions[next].situation;
            if self.plans.is_empty() && !Outlook::of(junction).may_turn_up() {
                continue;
            }
            if next >= round_end {
                (round_end, self.familiar) = (self.junctions.len(), self.met);
            }
            let junction = &mut self.junctions[next];
            let (situation, opening, possible) =
                (junction.situation, junction.opening, junction.possible);
            for choice in junction.passed_over.take() {
                self.follow(situation.after(choice), opening, possible, false);
            }
        }
        self.work += self.seen.len() as u64;
        &self.plans
    }

    /// Goes on with a chain, by the choices that were not possible `before` its latest.
    fn follow(&mut self, situation: Situation, opening: usize, before: ChoiceSet, novel: bool) {
        if !self.seen.insert(situation.progress()) {
            return;
        }
        if situation.is_paused() {
            if novel || self.plans.is_empty() {
                self.plans.push(Plan { situation, opening });
            }
            return;
        }
        let mut choices = situation.choices();
        let possible = ChoiceSet::default().with(&choices);
        self.met = self.met.with(&choices);
        choices.retain(|&mut choice: &mut Choice| {
            let is_new = !before.contains(choice) || choice.deals();
            if is_new {
                let novel = novel || !self.familiar.contains(choice) || choice.deals();
                self.follow(situation.after(choice), opening, possible, novel);
            }
            !is_new
        });
        self.junctions.push(Junction {
            situation,
            opening,
            passed_over: choices,
            possible,
        });
    }

    /// Whether a short search wins a situation that has no hidden card.
    pub fn finishes(&mut self, situation: &Situation) -> bool {
        self.seen.clear();
        let won = self.wins_from(situation);
        self.work += self.seen.len() as u64;
        won
    }

    fn wins_from(&mut self, situation: &Situation) -> bool {
        if situation.position.is_won() {
            return true;
        }
        if self.seen.len() >= LAST_RESORT || !self.seen.insert(situation.progress()) {
            return false;
        }
        // Building first keeps more parents in play than going home first.
        let mut choices = situation.choices();
        choices.sort_by_key(Choice::goes_home);
        let mut nexts = choices.into_iter().map(|choice| situation.after(choice));
        nexts.any(|next| self.wins_from(&next))
    }
}
