//! What Yukon's rules allow, counted a pair of twins at a time.
//!
//! A pair of twins has as many *free seats* as it has open cards that are not home, less its seated
//! children. A first move needs a free seat of its parents' pair, and a home move one of its own.

use super::ties;
use crate::cards::CardSet;
use crate::position::Position;
use crate::rules::Column;
use crate::solver::cdcl::{self, Facts, Pattern, Reach, Start};
use crate::solver::twins::{FIRST_TWINS, pairs, tally, to_children, to_parents};
use crate::solver::{Places, Trap};

/// With three words, its facts include [`ties`].
pub struct Theory<const WORDS: usize> {
    pub start: Start<WORDS>,
    /// Cards whose first move is barred everywhere. They leave only by going home.
    pub kept: CardSet,
    /// The pins that the player may make: all of them under `classic`, and otherwise none.
    pub pins: Facts<WORDS>,
}

impl<const WORDS: usize> Theory<WORDS> {
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        Theory {
            start: Start::new(position),
            kept: CardSet::EMPTY,
            pins: Facts::NONE,
        }
    }

    /// The first moves and home moves for which a seat is free. Only the facts in `held` take seats.
    #[inline(always)]
    pub fn moves(&self, Reach { facts, open }: Reach<WORDS>, held: Facts<WORDS>) -> Facts<WORDS> {
        let seated = held.left() - facts.home();
        let with_seat = pairs_with_seat(open - held.home(), seated);
        let kings = match self.columns_taken(facts, held) < Column::COUNT {
            true => CardSet::KINGS,
            false => CardSet::EMPTY,
        };
        let movable = self.start.shown(open) - self.kept - facts.left();
        Facts::of(
            movable & (to_children(with_seat) | kings),
            facts.home().wanted_next() & open & with_seat,
        )
    }

    /// The columns that have a held King or a dealt card at the bottom, after `facts`.
    #[inline(always)]
    pub fn columns_taken(&self, facts: Facts<WORDS>, held: Facts<WORDS>) -> usize {
        let kings = (held.left() - facts.home()) & CardSet::KINGS;
        ((self.start.bottoms - facts.left()) | kings).len()
    }
}

impl<const WORDS: usize> cdcl::Theory<WORDS> for Theory<WORDS> {
    const COMPANIONS: Facts<WORDS> = Facts::of_extra(CardSet::ALL.bits());

    #[inline(always)]
    fn start(&self) -> &Start<WORDS> {
        &self.start
    }

    #[inline(always)]
    fn actions(&self, reach: Reach<WORDS>, held: Facts<WORDS>) -> Facts<WORDS> {
        self.moves(reach, held) | (self.pins - reach.facts)
    }

    #[inline(always)]
    fn reasons(
        &self,
        reach: Reach<WORDS>,
        held: Facts<WORDS>,
        mut blame: impl FnMut(Facts<WORDS>, Facts<WORDS>),
    ) {
        let given = self.start.reach.facts;
        for action in (self.moves(reach, given) - self.moves(reach, held)).each() {
            blame(seat_takers(action, reach.facts), action);
        }
    }

    #[inline(always)]
    fn in_the_way(&self, reach: Reach<WORDS>, _: Facts<WORDS>) -> Facts<WORDS> {
        seat_takers(self.moves(reach, Facts::NONE), reach.facts)
    }

    /// A first twin stands for the first moves of both twins, and the home moves of their parents.
    #[inline(always)]
    fn cards_of(&self, facts: Facts<WORDS>) -> CardSet {
        pairs(facts.left() | facts.home().child_pairs()) & FIRST_TWINS
    }

    #[inline(always)]
    fn facts_of(&self, cards: CardSet) -> Facts<WORDS> {
        let twins = pairs(cards);
        Facts::of(twins, twins.parent_pairs()) | Facts::of_extra(twins.bits())
    }

    fn amend_trap(&self, pattern: &Pattern<WORDS>, trap: &mut Trap) {
        // The lazy game has no facts for pairings, but its lemmas may rest on those of the start.
        let at_the_start = ties::with_pairings(&self.start);
        let is_paired = |child, parent| {
            at_the_start.intersects(ties::pairing(child, parent))
                || (pattern.done).intersects(Facts::of_extra(ties::pairing_bit(child, parent)))
        };
        for child in pattern.pending.home().twins() {
            for parent in ties::parents(child).into_iter().flatten() {
                if is_paired(child, parent) {
                    trap.restrict(child, Places::on(CardSet::of(parent)) | Places::HOME);
                    trap.restrict(child.twin(), !Places::DEALT);
                }
            }
        }
    }
}

/// The facts that would take a seat from one of `actions`, after `facts`.
#[inline(always)]
fn seat_takers<const WORDS: usize>(actions: Facts<WORDS>, facts: Facts<WORDS>) -> Facts<WORDS> {
    let wanted = actions.left().parent_pairs() | pairs(actions.home());
    let kings = match actions.left().intersects(CardSet::KINGS) {
        true => CardSet::KINGS,
        false => CardSet::EMPTY,
    };
    Facts::of((to_children(wanted) | kings) - facts.home(), wanted)
}

/// Both twins of each pair that has more `available` cards than `seated` children.
#[inline(always)]
pub fn pairs_with_seat(available: CardSet, seated: CardSet) -> CardSet {
    pairs(tally(available) - to_parents(tally(seated)))
}
