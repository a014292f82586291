//! The search of the real game: play on until no action is left, learn a trap, and go back.

use arrayvec::ArrayVec;

use super::action::Action;
use super::classic;
use super::closure::Reach;
use super::facts::Facts;
use super::learner::{Learner, MOST_TURNS};
use super::loose::LooseGame;
use super::order::Order;
use super::pattern::Pattern;
use super::rounds::{DEAD_ENDS_BEFORE_ROUNDS, Round};
use super::start::Start;
use super::table::Table;
use crate::solver::budget::{Budget, Stop};
use crate::{Card, CardSet, Move, Position};

pub struct Search<'a> {
    start: &'a Start,
    classic: bool,
    table: Table,
    /// The real moves that led to `table`.
    plays: Vec<Move>,
    /// The table and the number of plays before each turn.
    trail: ArrayVec<(Table, usize), MOST_TURNS>,
    order: Order<'a>,
    learner: Learner<'a>,
}

impl<'a> Search<'a> {
    pub fn new(position: &Position, start: &'a Start) -> Search<'a> {
        Search {
            start,
            classic: false,
            table: Table::new(position, start),
            plays: Vec::with_capacity(MOST_TURNS),
            trail: ArrayVec::new(),
            order: Order::new(position, start),
            learner: Learner::new(start),
        }
    }

    /// The moves of a win; none if the position is lost.
    pub fn run(&mut self, budget: &mut Budget) -> Result<Option<Vec<Move>>, Stop> {
        let mut loose = LooseGame::new(self.start);
        let mut round = Round::NONE_YET;
        let mut patience = DEAD_ENDS_BEFORE_ROUNDS;
        while self.table.open != CardSet::ALL {
            budget.step()?;
            if self.advance() {
                continue;
            }
            let Table { facts, open, .. } = self.table;
            let Some(trap) = self.learner.learn(Reach { facts, open }, budget)? else {
                return Ok(None);
            };
            self.follow_learner();
            loose.blame(&trap);
            patience -= 1;
            if patience == 0 {
                round = round.next();
                self.restart();
                self.order.shuffle();
                loose.contest(round.contested_pairs);
                if loose.proves_loss(
                    &mut self.learner,
                    &self.order,
                    round.loose_dead_ends,
                    budget,
                )? {
                    return Ok(None);
                }
                patience = round.real_dead_ends;
            }
        }
        let lowest_first = (CardSet::ALL - self.table.facts.home).into_iter();
        let plays = self
            .plays
            .iter()
            .copied()
            .chain(lowest_first.map(Move::Home));
        Ok(Some(plays.collect()))
    }

    pub fn traps(&self) -> Vec<Pattern> {
        self.learner.traps()
    }

    /// Starts again under `classic` auto-home. It only takes choices away, so the traps stand.
    pub fn restart_as_classic(&mut self) {
        self.classic = true;
        self.restart();
    }

    fn restart(&mut self) {
        self.learner.go_back(0);
        self.follow_learner();
    }

    /// Takes back the turns that the learner has taken back.
    fn follow_learner(&mut self) {
        if let Some((table, plays)) = self.trail.drain(self.learner.turns()..).next() {
            self.table = table;
            self.plays.truncate(plays);
        }
    }

    /// Takes the most promising action that is not ruled out; false at a dead end.
    fn advance(&mut self) -> bool {
        let Table { facts, open, .. } = self.table;
        let mut barred = self.learner.refused(facts);
        if self.classic
            && let Some(bar) = classic::bar_while_due(self.start, facts, open)
            && !(bar.actions - barred).is_empty()
        {
            barred |= bar.actions;
            self.learner.refuse(bar.actions, bar.pattern);
        }
        let mut actions = self.start.actions(facts, open, facts) - barred;
        while let Some(action) = self.order.best(actions, facts) {
            let outcome = match (action.home.first(), action.left.first()) {
                (Some(card), _) => self.attempt(Action::Home(card)),
                (_, Some(card)) => self.attempt_first_move(card),
                _ => unreachable!("pins need no slot"),
            };
            let Err(pattern) = outcome else { return true };
            self.learner.refuse(action, pattern);
            actions = actions - action;
        }
        self.classic && self.advance_by_pin(barred)
    }

    /// A pin only takes choices away, so one is made only where a refusal waits for it.
    fn advance_by_pin(&mut self, mut barred: Facts) -> bool {
        loop {
            let useful = self.learner.awaited() - barred;
            let is_useful = |&(ace, two): &(Card, Card)| Facts::pin(ace, two).intersects(useful);
            let Some((ace, two)) = classic::pins().find(is_useful) else {
                return false;
            };
            let Err(pattern) = self.attempt(Action::Pin(ace, two)) else {
                return true;
            };
            self.learner.refuse(Facts::pin(ace, two), pattern);
            barred |= Facts::pin(ace, two);
        }
    }

    fn attempt_first_move(&mut self, card: Card) -> Result<(), Pattern> {
        let Some(parents) = self.table.landings(card) else {
            return self.attempt(Action::Land(card, None));
        };
        let mut refusal = Pattern::ANY;
        for parent in parents {
            let Err(pattern) = self.attempt_landing(card, parent) else {
                return Ok(());
            };
            refusal = refusal.and(pattern);
        }
        Err(refusal)
    }

    fn attempt_landing(&mut self, card: Card, parent: Card) -> Result<(), Pattern> {
        if let Some(pattern) = self.start.unavailable(parent, self.table.facts) {
            return Err(pattern);
        }
        self.attempt(Action::Land(card, Some(parent)))
    }

    /// Takes an action, or fails with a pattern that holds now and rules it out.
    #[inline]
    fn attempt(&mut self, action: Action) -> Result<(), Pattern> {
        let Table { facts, open, .. } = self.table;
        if self.classic {
            classic::check(action, self.start, facts, open)?;
        }
        let effect = self.table.effect(action);
        if let Err(trap) = self.learner.enter(effect, facts) {
            let refusal = trap.before(effect);
            return Err(match action {
                // The move makes the pairing only where the twin is seated.
                Action::Land(card, _) if trap.done.intersects(effect & Facts::PAIRINGS) => {
                    refusal.and(Pattern::seated(card.twin()))
                }
                _ => refusal,
            });
        }
        self.trail.push((self.table, self.plays.len()));
        let outcome = self.table.perform(action, self.start, &mut self.plays);
        outcome.inspect_err(|_| {
            self.learner.go_back(self.trail.len() - 1);
            self.follow_learner();
        })
    }
}
