//! The nogoods learned so far, and an index that finds those that a trail is about to complete.
//!
//! The index does the job of watched literals. It has a row of bits for each fact, with a bit for
//! each nogood that needs the fact, so one vector instruction looks at 256 nogoods. No nogood is
//! ever forgotten.

use std::array::from_fn;
use std::cell::Cell;
use std::ops::Range;

use super::bar::{Bar, Pattern};
use super::facts::{Fact, Facts};
use crate::solver::budget::{Budget, Stop};

/// Nogoods are numbered in the order of learning.
pub type NogoodNumber = u32;

/// A game has it if `fact` happens `before` any of these actions.
#[derive(Clone, Copy)]
pub struct Precedence<const WORDS: usize> {
    pub fact: Fact,
    pub before: Facts<WORDS>,
}

/// What a nogood says of the games that have all its precedences.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Claim {
    /// They are lost.
    Lost,
    /// There are none, since the last of its facts would be an illegal move. This is a *lemma*.
    Illegal,
    /// The search found no way to play them, but has no proof that there is none.
    Guess,
}

struct Nogood<const WORDS: usize> {
    done: Facts<WORDS>,
    precedences: Range<u32>,
    claim: Claim,
}

const BLOCK_WORDS: usize = 4;
const BLOCK: usize = BLOCK_WORDS * 64;

/// Some of the nogoods of a block. It fits a vector register.
#[derive(Clone, Copy, Default)]
struct Row([u64; BLOCK_WORDS]);

impl Row {
    #[inline(always)]
    fn or(self, other: Row) -> Row {
        Row(from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    fn and(self, other: Row) -> Row {
        Row(from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    fn without(self, other: Row) -> Row {
        Row(from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The latest of its nogoods that passes `test`, where it is a row of this `block`.
    #[inline(always)]
    fn find(
        self,
        block: usize,
        mut test: impl FnMut(NogoodNumber) -> bool,
    ) -> Option<NogoodNumber> {
        for (word, mut bits) in self.0.into_iter().enumerate().rev() {
            while let Some(bit) = bits.checked_ilog2() {
                let number = (block * BLOCK + word * 64) as NogoodNumber + bit;
                if test(number) {
                    return Some(number);
                }
                bits ^= 1 << bit;
            }
        }
        None
    }
}

pub struct Nogoods<const WORDS: usize> {
    nogoods: Vec<Nogood<WORDS>>,
    precedences: Vec<Precedence<WORDS>>,
    /// For each nogood, a fact and the action that came before it when it was last tested. That
    /// usually happens again, and then the precedences need not be fetched from memory.
    blockers: Vec<Cell<Option<(Fact, Fact)>>>,
    /// The facts that some nogood needs.
    needed: Facts<WORDS>,
    /// For each block of nogoods and each fact, those that need the fact.
    blocks: Vec<Box<[Row]>>,
}

impl<const WORDS: usize> Nogoods<WORDS> {
    pub fn new() -> Self {
        Nogoods {
            nogoods: Vec::new(),
            precedences: Vec::new(),
            blockers: Vec::new(),
            needed: Facts::NONE,
            blocks: Vec::new(),
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.nogoods.len()
    }

    #[inline]
    pub fn needed(&self) -> Facts<WORDS> {
        self.needed
    }

    /// The facts of a nogood's precedences.
    #[inline]
    pub fn done(&self, nogood: NogoodNumber) -> Facts<WORDS> {
        self.nogoods[nogood as usize].done
    }

    #[inline]
    pub fn claim(&self, nogood: NogoodNumber) -> Claim {
        self.nogoods[nogood as usize].claim
    }

    #[inline]
    pub fn precedences(&self, nogood: NogoodNumber) -> &[Precedence<WORDS>] {
        let Range { start, end } = self.nogoods[nogood as usize].precedences;
        &self.precedences[start as usize..end as usize]
    }

    /// Whether a game has all the precedences of `nogood`. `earlier` has what came before each fact.
    #[inline(always)]
    pub fn holds(&self, nogood: NogoodNumber, earlier: &[Facts<WORDS>]) -> bool {
        let blocker = &self.blockers[nogood as usize];
        if (blocker.get()).is_some_and(|(fact, action)| earlier[fact.index()].contains(action)) {
            return false;
        }
        for precedence in self.precedences(nogood) {
            let too_early = earlier[precedence.fact.index()] & precedence.before;
            if !too_early.is_empty() {
                too_early
                    .first()
                    .for_each(|action| blocker.set(Some((precedence.fact, action))));
                return false;
            }
        }
        true
    }

    /// The bar on adding `effect`, which would complete `nogood`. It bars no action where the
    /// nogood needs more than one fact of `effect`, or one of `companions`.
    #[inline(always)]
    pub fn bar(
        &self,
        nogood: NogoodNumber,
        effect: Facts<WORDS>,
        companions: Facts<WORDS>,
    ) -> Bar<WORDS> {
        let (done, last) = (self.done(nogood) - effect, self.done(nogood) & effect);
        let of_last = self.precedences(nogood).iter();
        let of_last = of_last.filter(|it| last.contains(it.fact));
        let pending = of_last.fold(Facts::NONE, |all, it| all | it.before);
        Bar {
            actions: match last.is_at_most_one() && !last.intersects(companions) {
                // A card leaves by going straight home, too.
                true => last | Facts::of_home(last.left() - pending.home()),
                false => Facts::NONE,
            },
            pattern: Pattern { done, pending },
            by_rule: Facts::NONE,
            nogoods: [Some(nogood), None],
        }
    }

    pub fn add(
        &mut self,
        done: Facts<WORDS>,
        precedences: &[Precedence<WORDS>],
        claim: Claim,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (number, first) = (self.len(), self.precedences.len() as u32);
        if number.is_multiple_of(BLOCK) {
            let rows = vec![Row::default(); Facts::<WORDS>::TABLE];
            budget.reserve(size_of_val(rows.as_slice()))?;
            self.blocks.push(rows.into());
        }
        let rows = &mut self.blocks[number / BLOCK];
        done.for_each(|fact| rows[fact.index()].0[number % BLOCK / 64] |= 1 << (number % 64));
        self.needed |= done;
        for &precedence in precedences {
            budget.push(&mut self.precedences, precedence)?;
        }
        let nogood = Nogood {
            done,
            precedences: first..self.precedences.len() as u32,
            claim,
        };
        budget.push(&mut self.blockers, Cell::new(None))?;
        budget.push(&mut self.nogoods, nogood)
    }

    /// The latest nogood that needs some of `added`, needs nothing outside `held` and `added`, and
    /// [holds](Self::holds).
    #[inline(always)]
    pub fn completed(
        &self,
        held: Facts<WORDS>,
        added: Facts<WORDS>,
        earlier: &[Facts<WORDS>],
    ) -> Option<NogoodNumber> {
        let lacking = self.needed - held - added;
        for (block, rows) in self.blocks.iter().enumerate().rev() {
            let mut found = Row::default();
            added.for_each(
                #[inline(always)]
                |fact| found = found.or(rows[fact.index()]),
            );
            if found.is_empty() {
                continue;
            }
            lacking.for_each(
                #[inline(always)]
                |fact| found = found.without(rows[fact.index()]),
            );
            let nogood = found.find(
                block,
                #[inline(always)]
                |nogood| self.holds(nogood, earlier),
            );
            if nogood.is_some() {
                return nogood;
            }
        }
        None
    }

    /// Visits each nogood that needs just one fact beyond `held`, which is not `reached` either.
    #[inline(always)]
    pub fn for_each_unit(
        &self,
        held: Facts<WORDS>,
        reached: Facts<WORDS>,
        mut visit: impl FnMut(NogoodNumber),
    ) {
        for (block, rows) in self.blocks.iter().enumerate() {
            let (mut lacking_one, mut too_far) = (Row::default(), Row::default());
            (self.needed - reached).for_each(
                #[inline(always)]
                |fact| {
                    too_far = too_far.or(lacking_one.and(rows[fact.index()]));
                    lacking_one = lacking_one.or(rows[fact.index()]);
                },
            );
            ((self.needed & reached) - held).for_each(
                #[inline(always)]
                |fact| too_far = too_far.or(rows[fact.index()]),
            );
            lacking_one.without(too_far).find(
                block,
                #[inline(always)]
                |nogood| {
                    visit(nogood);
                    false
                },
            );
        }
    }
}
