//! The trail of a game, which is kept from completing any nogood, and learning at a conflict.

use super::Theory;
use super::activity::Activity;
use super::analysis::Analysis;
use super::bar::{Bar, Pattern, Standing};
use super::closure::minimise;
use super::facts::{Facts, MOST_TURNS};
use super::nogoods::{Claim, NogoodNumber, Nogoods};
use super::proof::ProofLog;
use super::start::Reach;
use crate::solver::Proof;
use crate::solver::budget::{Budget, Stop};

/// A search that needs more nogoods than this gains more from strong ones than from quick ones.
const HASTY_NOGOODS: usize = 200;

/// One entry of the trail: an action, or several that do not hinder each other.
#[derive(Clone, Copy)]
struct Turn<const WORDS: usize> {
    before: Reach<WORDS>,
    effect: Facts<WORDS>,
}

/// The facts that count as having come before those of a turn. A card that goes straight home
/// counts as home first, and as having left next.
#[inline(always)]
fn before_turn<const WORDS: usize>(before: Reach<WORDS>, effect: Facts<WORDS>) -> Facts<WORDS> {
    before.facts | (effect - Facts::of_left(effect.home()))
}

/// What a conflict has taught.
pub enum Lesson<const WORDS: usize> {
    /// A nogood of these facts. The trail has jumped back to before the latest of them.
    Nogood(Facts<WORDS>),
    /// The start is lost, or seems so.
    Final(Claim),
}

/// What a search is to give for a loss.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Verdict,
    /// A hard loss then needs far more nogoods.
    Proof,
}

pub struct Learner<'a, T, const WORDS: usize> {
    pub theory: &'a T,
    trail: Vec<Turn<WORDS>>,
    /// The start's facts, and the effects of the trail.
    held: Facts<WORDS>,
    /// `held`, and the actions that a relaxation has taken for free.
    reach: Reach<WORDS>,
    /// For each held fact that some nogood needs, the facts that came before it. The entry of any
    /// other fact is written just before it is read. It is empty until there is a nogood.
    earlier: Vec<Facts<WORDS>>,
    nogoods: Nogoods<WORDS>,
    /// Why each action that was refused on the way here is still refused.
    refusals: Vec<Bar<WORDS>>,
    standing: Standing<WORDS>,
    /// The bars of a conflict, and its analysis. They are kept only to save allocating them again.
    bars: Vec<Bar<WORDS>>,
    analysis: Analysis<WORDS>,
    pub activity: Activity,
    /// The facts of the active cards, the most active last. When a nogood is minimised these are
    /// dropped last, so that nogoods keep to the same few cards.
    suspects: Vec<Facts<WORDS>>,
    /// With a log, each nogood is one that a proof can state as a trap.
    log: Option<ProofLog<WORDS>>,
}

impl<'a, T: Theory<WORDS>, const WORDS: usize> Learner<'a, T, WORDS> {
    #[inline(always)]
    pub fn new(theory: &'a T, purpose: Purpose) -> Self {
        let reach = theory.start().reach;
        Learner {
            theory,
            trail: Vec::with_capacity(MOST_TURNS),
            held: reach.facts,
            reach,
            earlier: Vec::new(),
            nogoods: Nogoods::new(),
            refusals: Vec::new(),
            standing: Standing::NONE,
            bars: Vec::new(),
            analysis: Analysis::new(),
            activity: Activity::NONE,
            suspects: Vec::new(),
            log: (purpose == Purpose::Proof).then(ProofLog::new),
        }
    }

    /// The proof of the loss that it has found, if that is its purpose.
    pub fn take_proof(&mut self, budget: &mut Budget) -> Result<Option<Proof>, Stop> {
        let log = self.log.take();
        log.map(|log| log.proof(self.theory, budget)).transpose()
    }

    #[inline]
    pub fn turns(&self) -> usize {
        self.trail.len()
    }

    /// What each turn of the trail added.
    #[inline]
    pub fn effects(&self) -> impl Iterator<Item = Facts<WORDS>> {
        self.trail.iter().map(|turn| turn.effect)
    }

    #[inline]
    pub fn held(&self) -> Facts<WORDS> {
        self.held
    }

    #[inline]
    pub fn reach(&self) -> Reach<WORDS> {
        self.reach
    }

    /// The refusals that still stand.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn refusals(&mut self) -> Standing<WORDS> {
        let (held, reached) = (self.held, self.reach.facts);
        if !self.standing.pattern.matches_between(held, reached) {
            self.refusals.retain(|bar| {
                bar.pattern.matches_between(held, reached) && !(bar.actions - reached).is_empty()
            });
            self.standing = self.refusals.iter().fold(Standing::NONE, Standing::with);
        }
        self.standing
    }

    /// Notes a bar that matches now.
    #[inline]
    pub fn refuse(&mut self, bar: Bar<WORDS>) {
        self.standing = self.standing.with(&bar);
        self.refusals.push(bar);
    }

    /// Takes `actions` with no turn, and without holding them against any other.
    #[inline(always)]
    pub fn take_freely(&mut self, actions: Facts<WORDS>) {
        self.reach = self.theory.start().after(self.reach, actions);
    }

    /// The facts that `actions` add: a card that goes straight home also leaves.
    #[inline(always)]
    fn effect_of(&self, actions: Facts<WORDS>) -> Facts<WORDS> {
        actions | Facts::of_left(actions.home() - self.reach.facts.left())
    }

    /// Takes a turn that adds `effect`, or fails with the bar of a nogood that it would complete.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn enter(&mut self, effect: Facts<WORDS>) -> Result<(), Bar<WORDS>> {
        let watched = effect & self.nogoods.needed();
        if !watched.is_empty() {
            let earlier = before_turn(self.reach, effect);
            watched.for_each(|fact| self.earlier[fact.index()] = earlier);
            if let Some(nogood) = self.nogoods.completed(self.held, watched, &self.earlier) {
                return Err(self.nogoods.bar(nogood, effect, T::COMPANIONS));
            }
        }
        self.push(effect);
        Ok(())
    }

    #[inline(always)]
    fn push(&mut self, effect: Facts<WORDS>) {
        self.trail.push(Turn {
            before: self.reach,
            effect,
        });
        self.held |= effect;
        self.reach = self.theory.start().after(self.reach, effect);
    }

    /// Takes those of `actions` that no nogood needs, in one turn. False if there are none.
    #[inline(always)]
    pub fn take_unwatched(&mut self, actions: Facts<WORDS>) -> bool {
        let needed = self.nogoods.needed();
        let actions = actions - needed - Facts::of_home(needed.left() - self.reach.facts.left());
        if !actions.is_empty() {
            self.push(self.effect_of(actions));
        }
        !actions.is_empty()
    }

    /// Takes one `action`, or else refuses it and gives all the actions that are barred with it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn take(&mut self, action: Facts<WORDS>) -> Result<(), Facts<WORDS>> {
        self.enter(self.effect_of(action)).map_err(|bar| {
            self.refuse(bar.against(action));
            bar.actions | action
        })
    }

    /// Whether `action` could be taken now. If not, it is refused.
    #[inline(always)]
    pub fn allows(&mut self, action: Facts<WORDS>) -> bool {
        let is_taken = self.take(action).is_ok();
        self.backjump(self.turns() - usize::from(is_taken));
        is_taken
    }

    /// Takes back all but the first `turns` turns.
    #[inline(always)]
    pub fn backjump(&mut self, turns: usize) {
        for turn in self.trail.drain(turns..).rev() {
            (self.held, self.reach) = (self.held - turn.effect, turn.before);
        }
    }

    /// Goes back to the start, and takes the cards that are active now as its suspects.
    pub fn restart(&mut self) {
        self.backjump(0);
        self.reach = self.theory.start().reach;
        self.refusals.clear();
        self.standing = Standing::NONE;
        let active = self.activity.ranked().into_iter();
        self.suspects.clear();
        (self.suspects).extend(active.map(|card| self.theory.facts_of(card)));
    }

    /// Learns a nogood from the conflict at the end of the trail.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn learn(&mut self, budget: &mut Budget) -> Result<Lesson<WORDS>, Stop> {
        self.gather_bars();
        let given = self.theory.start().reach.facts;
        let suspected = (self.suspects.iter()).fold(Facts::NONE, |all, &facts| all | facts);
        // The latest facts are dropped first, so that the backjump goes as far as it can.
        let latest_first = self.trail.iter().rev().map(|turn| turn.effect - suspected);
        let order = latest_first.chain(self.suspects.iter().map(|&facts| facts - given));
        let hasty = self.nogoods.len() < HASTY_NOGOODS;
        let (theory, bars) = (self.theory, &mut self.bars);
        let closure = minimise(theory, self.reach, self.held, order, hasty, bars);
        let analysis = &mut self.analysis;
        analysis.analyse(theory, &closure, bars, &self.nogoods);
        let is_guess = |&source: &NogoodNumber| self.nogoods.claim(source) == Claim::Guess;
        let claim = match analysis.sources.iter().any(is_guess) {
            true => Claim::Guess,
            false => Claim::Lost,
        };
        if let Some(log) = &mut self.log {
            let pending = Facts::ALL - T::COMPANIONS - closure.reach.facts;
            let mut done = analysis.done;
            if !theory.start().position.variant().rules().take_back {
                // A card that is home has left.
                done -= Facts::of_left(done.home());
            }
            let trap = Pattern { done, pending };
            log.add(Some(trap), &analysis.sources, budget)?;
            analysis.clear();
            analysis.blame(done, pending);
        }
        let done = analysis.done;
        if done.is_empty() {
            return Ok(Lesson::Final(claim));
        }
        self.activity.bump(theory.cards_of(done));
        self.add_nogood(claim, budget)?;
        Ok(Lesson::Nogood(done))
    }

    /// Learns that `action` cannot be taken where `pattern` matches, as it did just before the
    /// action's turn or as it does now. Jumps back to before the action, if it is on the trail.
    #[cold]
    pub fn add_lemma(
        &mut self,
        action: Facts<WORDS>,
        pattern: Pattern<WORDS>,
        is_proved: bool,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        self.analysis.clear();
        (self.analysis).blame(pattern.done - self.theory.start().reach.facts, action);
        // It says nothing of a card that leaves by going straight home.
        let pending = pattern.pending | Facts::of_home(action.left());
        self.analysis.blame(action, pending - action);
        if let Some(log) = &mut self.log {
            log.add(None, &[], budget)?;
        }
        let claim = if is_proved {
            Claim::Illegal
        } else {
            Claim::Guess
        };
        self.add_nogood(claim, budget)
    }

    /// Adds the nogood of the analysis. If the trail has all its facts, jumps back before the last.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn add_nogood(&mut self, claim: Claim, budget: &mut Budget) -> Result<(), Stop> {
        let done = self.analysis.done;
        let mut last = 0;
        self.earlier.resize(Facts::<WORDS>::TABLE, Facts::NONE);
        for (number, turn) in self.trail.iter().enumerate() {
            if turn.effect.intersects(done) {
                let earlier = before_turn(turn.before, turn.effect);
                (turn.effect & done).for_each(|fact| self.earlier[fact.index()] = earlier);
                last = number;
            }
        }
        if (done - self.held).is_empty() {
            self.backjump(last);
        }
        (self.nogoods).add(done, &self.analysis.precedences, claim, budget)
    }

    /// The refusals, and the bars of the other nogoods that one more action would complete.
    #[inline(always)]
    fn gather_bars(&mut self) {
        let mut bars = std::mem::take(&mut self.bars);
        bars.clone_from(&self.refusals);
        let reached = self.reach.facts | T::COMPANIONS;
        let to_come = self.nogoods.needed() - reached;
        to_come.for_each(|fact| self.earlier[fact.index()] = self.reach.facts);
        self.nogoods.for_each_unit(
            self.held,
            reached,
            #[inline(always)]
            |nogood| {
                if self.nogoods.holds(nogood, &self.earlier) {
                    let last = self.nogoods.done(nogood) - self.held;
                    bars.push(self.nogoods.bar(nogood, last, T::COMPANIONS));
                }
            },
        );
        self.bars = bars;
    }
}
