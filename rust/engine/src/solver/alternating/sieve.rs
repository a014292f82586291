//! Follows every trap through a game at once, with one bit for each trap.

use std::array::from_fn;
use std::iter::successors;

use super::facts::{Fact, Facts, MOST_TURNS};
use super::traps::{Lead, TrapNumber};
use crate::solver::budget::{Budget, Stop};

const WORDS: usize = 4;
const TRAPS_A_BLOCK: usize = WORDS * 64;

/// Some of the traps of a block. It fits a vector register.
#[derive(Clone, Copy, Default)]
struct Bits([u64; WORDS]);

impl Bits {
    #[inline(always)]
    fn or(self, other: Bits) -> Bits {
        Bits(from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    fn and(self, other: Bits) -> Bits {
        Bits(from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    fn without(self, other: Bits) -> Bits {
        Bits(from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn insert(&mut self, trap: usize) {
        self.0[trap / 64 % WORDS] |= 1 << (trap % 64);
    }

    #[inline(always)]
    fn for_each(self, block: usize, mut visit: impl FnMut(TrapNumber)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit((block * TRAPS_A_BLOCK + word * 64) as TrapNumber + bits.trailing_zeros());
                bits &= bits - 1;
            }
        }
    }
}

struct Block {
    /// The traps that need each fact.
    needing: Vec<Bits>,
    /// The traps that each race can spoil. Races that came after this block are left out.
    racing: Vec<Bits>,
    /// The traps that can no longer close, after each number of turns.
    spoiled: Vec<Bits>,
}

/// An action, which spoils some traps if it comes before `fact`.
struct Race {
    fact: Fact,
    /// The same action's race with another fact.
    next: Option<RaceNumber>,
}

type RaceNumber = u16;

#[derive(Default)]
pub struct Sieve {
    blocks: Vec<Block>,
    traps: usize,
    /// The facts that some trap needs.
    needed: Facts,
    /// The actions that have a race.
    racers: Facts,
    races: Vec<Race>,
    /// Each action's latest race.
    race_of: Vec<Option<RaceNumber>>,
    /// The races that a turn decides. It is kept for its memory alone.
    decided: Vec<RaceNumber>,
}

impl Sieve {
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.traps == 0
    }

    /// Adds a trap that no turn so far has spoiled.
    pub fn add(&mut self, done: Facts, leads: &[Lead], budget: &mut Budget) -> Result<(), Stop> {
        let trap = self.traps;
        if trap.is_multiple_of(TRAPS_A_BLOCK) {
            self.add_block(budget)?;
        }
        let block = self.blocks.last_mut().expect("there is a block");
        done.for_each(|fact| block.needing[fact.index()].insert(trap));
        for &Lead { fact, over } in leads {
            self.racers |= over;
            over.for_each(|action| {
                let latest = &mut self.race_of[action.index()];
                let known = races_from(*latest, &self.races).find(|race| race.1 == fact);
                let race = known.map_or(self.races.len(), |race| race.0.into());
                if known.is_none() {
                    let next = latest.replace(race as RaceNumber);
                    self.races.push(Race { fact, next });
                    block.racing.push(Bits::default());
                }
                block.racing[race].insert(trap);
            });
        }
        self.needed |= done;
        self.traps += 1;
        Ok(())
    }

    fn add_block(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        // Room for the races that this block's traps will bring, as a rule.
        let races = self.races.len() + 64;
        budget.reserve((Fact::TABLE + 2 * races + MOST_TURNS) * size_of::<Bits>())?;
        let mut racing = Vec::with_capacity(races);
        racing.resize(self.races.len(), Bits::default());
        self.race_of.resize(Fact::TABLE, None);
        self.blocks.push(Block {
            needing: vec![Bits::default(); Fact::TABLE],
            racing,
            spoiled: vec![Bits::default(); MOST_TURNS + 1],
        });
        Ok(())
    }

    /// Follows the game through a turn, which adds `effect` to `held`. `fresh` has come about since
    /// the turn before. Gives a trap that this closes, if there is one.
    #[inline(always)]
    pub fn enter(
        &mut self,
        turn: usize,
        held: Facts,
        effect: Facts,
        fresh: Facts,
    ) -> Option<TrapNumber> {
        self.decided.clear();
        (fresh & self.racers).for_each(
            #[inline(always)]
            |action| {
                for (race, fact) in races_from(self.race_of[action.index()], &self.races) {
                    if !held.contains(fact) {
                        self.decided.push(race);
                    }
                }
            },
        );
        let (added, ahead) = (effect & self.needed, self.needed - held - effect);
        for (number, block) in self.blocks.iter_mut().enumerate().rev() {
            let mut spoiled = block.spoiled[turn];
            for &race in &self.decided {
                spoiled = spoiled.or(block
                    .racing
                    .get(usize::from(race))
                    .copied()
                    .unwrap_or_default());
            }
            block.spoiled[turn + 1] = spoiled;
            let mut closing = Bits::default();
            added.for_each(
                #[inline(always)]
                |fact| closing = closing.or(block.needing[fact.index()]),
            );
            closing = closing.without(spoiled);
            if closing.is_empty() {
                continue;
            }
            ahead.for_each(
                #[inline(always)]
                |fact| closing = closing.without(block.needing[fact.index()]),
            );
            if !closing.is_empty() {
                let mut latest = None;
                closing.for_each(number, |trap| latest = Some(trap));
                return latest;
            }
        }
        None
    }

    /// Visits each trap that one more fact would close, after this many turns.
    #[inline(always)]
    pub fn for_each_near(&self, turns: usize, held: Facts, mut visit: impl FnMut(TrapNumber)) {
        for (number, block) in self.blocks.iter().enumerate() {
            let (mut lacking_one, mut too_far) = (Bits::default(), block.spoiled[turns]);
            (self.needed - held).for_each(
                #[inline(always)]
                |fact| {
                    let needing = block.needing[fact.index()];
                    too_far = too_far.or(lacking_one.and(needing));
                    lacking_one = lacking_one.or(needing);
                },
            );
            lacking_one.without(too_far).for_each(number, &mut visit);
        }
    }
}

/// An action's races, from its `latest`, and the fact of each.
#[inline(always)]
fn races_from(
    latest: Option<RaceNumber>,
    races: &[Race],
) -> impl Iterator<Item = (RaceNumber, Fact)> {
    let numbers = successors(latest, |&race| races[usize::from(race)].next);
    numbers.map(|race| (race, races[usize::from(race)].fact))
}
