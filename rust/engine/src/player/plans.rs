//! The ways to bring up the next hidden card.
//!
//! A choice that the next card does not need can wait until that card is known. So the search
//! follows *chains*, in which each choice was made possible by the one before. A plan with several
//! chains is kept only if together they allow a choice that fewer chains do not.
//! Dealing a stock covers three cards, so nothing can wait for it: any situation may end in a deal.

use hashbrown::HashSet;

use super::outlook::may_turn_up;
use super::situation::{ChoiceSet, Choices, Progress, Situation};
use crate::Move;

/// How many situations a search may visit while it has found no plan, or no win.
const LAST_RESORT: usize = 1500;
/// How many situations beyond its breadth a search may visit, to finish the chains that it began.
const OVERRUN: usize = 100;

/// How many situations a search visits before it stops trying more chains.
#[derive(Clone, Copy, Default)]
pub struct Breadth {
    pub least: usize,
    /// While it has only one plan. With two it is a quarter of this, with three a ninth: the fewer
    /// there are, the likelier a better one is yet to be found.
    pub with_one_plan: usize,
}

impl Breadth {
    pub const fn of(situations: usize) -> Breadth {
        Breadth {
            least: situations,
            with_one_plan: situations,
        }
    }
}

/// A situation at which play has paused for a hidden card.
#[derive(Clone, Copy)]
pub struct Plan {
    pub situation: Situation,
    /// Which of the openings leads to it.
    pub opening: usize,
}

/// A situation at which another chain may start.
#[derive(Clone, Copy)]
struct Junction {
    situation: Situation,
    opening: usize,
    /// The chain which led here passed over the choices that were possible before its latest.
    before: ChoiceSet,
}

/// The search, with buffers that are kept from one use to the next.
#[derive(Default)]
pub struct Planner {
    /// The situations visited so far by all searches: the measure of work.
    pub work: u64,
    /// What the latest search found.
    pub plans: Vec<Plan>,
    breadth: Breadth,
    seen: HashSet<Progress>,
    junctions: Vec<Junction>,
    /// The choices met with fewer chains than now, and those met at all.
    familiar: ChoiceSet,
    met: ChoiceSet,
}

impl Planner {
    /// Finds the plans from `situation`.
    pub fn search(&mut self, situation: &Situation, breadth: Breadth) {
        let mut choices = Choices::new();
        let possible = situation.choices(&mut choices);
        let openings = choices.iter().map(|&choice| situation.after(choice));
        self.search_through(openings, possible, breadth);
    }

    /// As [`Planner::search`], given the situations after the first choice, and the first choices.
    pub fn search_through(
        &mut self,
        openings: impl Iterator<Item = Situation>,
        possible: ChoiceSet,
        breadth: Breadth,
    ) {
        self.plans.clear();
        self.seen.clear();
        self.junctions.clear();
        (self.familiar, self.met, self.breadth) = (ChoiceSet::default(), possible, breadth);
        for (opening, situation) in openings.enumerate() {
            // Deals of the stock differ in where the Kings stand, which `progress` does not show.
            if situation.fresh().len() > 1 {
                self.plans.push(Plan { situation, opening });
            } else {
                self.follow(&situation, opening, &possible, true);
            }
        }
        let (mut next, mut round_end) = (0, 0);
        while next < self.junctions.len() && self.seen.len() < self.limit() {
            let junction = self.junctions[next];
            if !self.plans.is_empty() || may_turn_up(&junction.situation) {
                if next >= round_end {
                    (round_end, self.familiar) = (self.junctions.len(), self.met);
                }
                self.start_chains(&junction);
            }
            next += 1;
        }
        self.work += self.seen.len() as u64;
    }

    fn limit(&self) -> usize {
        match self.plans.len() {
            0 => self.breadth.least.max(LAST_RESORT),
            1 => self.breadth.with_one_plan,
            plans => (self.breadth.with_one_plan / plans.pow(2)).max(self.breadth.least),
        }
    }

    fn start_chains(&mut self, junction: &Junction) {
        let mut choices = Choices::new();
        let possible = junction.situation.choices(&mut choices);
        for &choice in &choices {
            if junction.before.contains(choice.played) && choice.played != Move::Deal {
                let next = junction.situation.after(choice);
                self.follow(&next, junction.opening, &possible, false);
            }
        }
    }

    /// Goes on with a chain, by the choices that were not possible `before` its latest.
    fn follow(&mut self, situation: &Situation, opening: usize, before: &ChoiceSet, novel: bool) {
        if !self.seen.insert(situation.progress()) {
            return;
        }
        if situation.is_paused() {
            if novel || self.plans.is_empty() {
                let situation = *situation;
                self.plans.push(Plan { situation, opening });
            }
            return;
        }
        if self.seen.len() >= self.limit() + OVERRUN {
            return;
        }
        let mut choices = Choices::new();
        let possible = situation.choices(&mut choices);
        self.met = self.met.union(possible);
        let mut has_passed_over = false;
        for &choice in &choices {
            let deals = choice.played == Move::Deal;
            if deals || !before.contains(choice.played) {
                let novel = novel || deals || !self.familiar.contains(choice.played);
                self.follow(&situation.after(choice), opening, &possible, novel);
            } else {
                has_passed_over = true;
            }
        }
        if has_passed_over {
            self.junctions.push(Junction {
                situation: *situation,
                opening,
                before: *before,
            });
        }
    }

    /// Whether a short search wins a situation that has no hidden card.
    pub fn finishes(&mut self, situation: &Situation) -> bool {
        self.seen.clear();
        let won = self.wins_from(situation);
        self.work += self.seen.len() as u64;
        won
    }

    fn wins_from(&mut self, situation: &Situation) -> bool {
        if situation.is_all_placed() {
            return true;
        }
        if self.seen.len() >= LAST_RESORT || !self.seen.insert(situation.progress()) {
            return false;
        }
        let mut choices = Choices::new();
        situation.choices(&mut choices);
        // Building first keeps more parents in play than going home first.
        choices.sort_by_key(|choice| matches!(choice.played, Move::Home(_)));
        let mut nexts = choices.iter().map(|&choice| situation.after(choice));
        nexts.any(|next| self.wins_from(&next))
    }
}
