//! The facts about a situation that the network weighs. None tells one hidden card from another.
//!
//! Each kind of fact is a few small numbers, and each combination of them has a row of weights.

use arrayvec::ArrayVec;

use super::outlook::{NEVER, Outlook};
use super::situation::Situation;
use crate::{Build, Card, CardSet, Column, Suit};

/// The rows that hold for one situation: at most four for each card, and 28 more for the columns, the
/// suits and the whole.
pub type Features = ArrayVec<u16, { 4 * 52 + 28 }>;

/// A small number for each card.
type Classes = [u8; Card::TABLE];

/// A kind of fact: its first row, and how many values each of its numbers takes.
struct Kind<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> Kind<N> {
    const fn then<const M: usize>(&self, sizes: [usize; M]) -> Kind<M> {
        let first = self.end();
        Kind { first, sizes }
    }

    const fn end(&self) -> usize {
        let (mut rows, mut index) = (1, 0);
        while index < N {
            rows *= self.sizes[index];
            index += 1;
        }
        self.first + rows
    }

    /// A number that is too large counts as the largest.
    #[inline]
    fn row(&self, numbers: [usize; N]) -> u16 {
        let digits = numbers.into_iter().zip(self.sizes);
        let offset = digits.fold(0, |row, (number, size)| row * size + number.min(size - 1));
        (self.first + offset) as u16
    }
}

const HIDDEN: Kind<2> = Kind {
    first: 0,
    sizes: [22, 2],
};
const PROSPECTS: Kind<3> = HIDDEN.then([6, 5, 8]);
const LOOSE_ENDS: Kind<2> = PROSPECTS.then([6, 14]);
const KINGS: Kind<5> = LOOSE_ENDS.then([4, 3, 3, 3, 3]);
const FRESH: Kind<2> = KINGS.then([7, 6]);
const BASE: Kind<3> = FRESH.then([6, 5, 5]);
const UNPLACED: Kind<4> = BASE.then([3, 13, 3, 3]);
const COVER: Kind<5> = UNPLACED.then([3, 3, 4, 4, 3]);
const SUIT: Kind<4> = COVER.then([5, 5, 5, 5]);
const FAMILY: Kind<3> = SUIT.then([5, 15, 28]);
const BASE_PARENTS: Kind<4> = FAMILY.then([3, 15, 4, 3]);
const ARRIVAL: Kind<5> = BASE_PARENTS.then([3, 4, 4, 3, 3]);
const CONTEST: Kind<3> = ARRIVAL.then([15, 15, 3]);
pub const ROWS: usize = CONTEST.end();
/// The first rows, of which exactly one holds for any situation.
#[cfg(feature = "training")]
pub const OPENING_ROWS: usize = HIDDEN.end();

/// The groups of ranks that share weights, by the rank of the child.
const RANK_GROUP: [usize; 13] = [0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4];

pub fn features(situation: &Situation) -> Features {
    let outlook = Outlook::of(situation);
    let mut survey = Survey {
        situation,
        build: situation.position.variant().rules().build,
        keys: outlook.keys_to(outlook.bases),
        as_parent: classes([
            situation.hidden,
            outlook.shown,
            outlook.openable,
            outlook.open,
        ]),
        outlook: &outlook,
        rows: Features::new(),
    };
    survey.add_whole_table();
    survey.add_columns();
    survey.add_unplaced_cards();
    survey.add_suits();
    survey.add_families();
    survey.add_arrivals();
    survey.add_contests();
    survey.rows
}

struct Survey<'a> {
    situation: &'a Situation,
    build: Build,
    outlook: &'a Outlook,
    /// The cards whose opening would help to turn a card up.
    keys: CardSet,
    /// How near each card is to taking a child.
    as_parent: Classes,
    rows: Features,
}

/// The number of the last set that holds each card, counting from 1; else 0.
fn classes<const N: usize>(sets: [CardSet; N]) -> Classes {
    let mut classes = [0; Card::TABLE];
    for (class, set) in (1..).zip(sets) {
        for card in set {
            classes[card.index()] = class;
        }
    }
    classes
}

/// The index of the first set that holds `card`; `N` where none does.
fn first_with<const N: usize>(card: Card, sets: [CardSet; N]) -> usize {
    sets.iter().take_while(|set| !set.contains(card)).count()
}

impl Survey<'_> {
    fn stage(&self) -> usize {
        self.situation.hidden.len() / 4
    }

    /// 0 where a card can leave now, 1 where it can later, and 2 where it needs a hidden card.
    fn mobility(&self, card: Card) -> usize {
        match self.outlook.leaves_in[card.index()] {
            0 => 0,
            NEVER => 2,
            _ => 1,
        }
    }

    fn add_whole_table(&mut self) {
        let (outlook, hidden) = (self.outlook, self.situation.hidden);
        let has_stock = !self.situation.position.stock().is_empty();
        let helpful = outlook.keys_to(outlook.bases - outlook.movable) & hidden;
        let ready = outlook.bases & outlook.movable;
        self.rows.extend([
            HIDDEN.row([hidden.len(), has_stock.into()]),
            PROSPECTS.row([self.stage(), ready.len(), helpful.len()]),
            LOOSE_ENDS.row([self.stage(), (outlook.unplaced - outlook.movable).len()]),
            KINGS.row([
                (CardSet::KINGS & hidden).len(),
                (CardSet::KINGS & outlook.bases).len(),
                (CardSet::KINGS & (outlook.unplaced - outlook.bases)).len(),
                outlook.empty_columns,
                (outlook.bottoms & outlook.movable).len(),
            ]),
        ]);
    }

    fn add_columns(&mut self) {
        let (position, outlook) = (&self.situation.position, self.outlook);
        for column in Column::ALL {
            let members = position.members(column);
            let face_down = (members - position.face_up()).len();
            if members.intersects(self.situation.fresh()) {
                self.rows.push(FRESH.row([face_down, self.stage()]));
            }
            if let Some(base) = (members & outlook.bases).first() {
                let wait = match outlook.leaves_in[base.index()] {
                    NEVER => 4,
                    round => [0, 1, 2, 2, 3][usize::from(round).min(4)],
                };
                let helpful = outlook.keys_to(CardSet::of(base)) & self.situation.hidden;
                let depth = face_down.saturating_sub(1);
                self.rows.push(BASE.row([depth, wait, helpful.len()]));
                self.add_parents_of_base(base, depth);
            }
        }
    }

    fn add_parents_of_base(&mut self, base: Card, depth: usize) {
        let Some(parent) = self.build.parents(base).first() else {
            return;
        };
        let (outlook, hidden) = (self.outlook, self.situation.hidden);
        let rival = first_with(self.twin(base), [hidden, outlook.unplaced, outlook.shown]);
        let parents = self.with_twin(&self.as_parent, parent);
        let fact = [depth / 2, parents, rival, self.mobility(base)];
        self.rows.push(BASE_PARENTS.row(fact));
    }

    fn add_unplaced_cards(&mut self) {
        let (position, outlook, hidden) = (
            &self.situation.position,
            self.outlook,
            self.situation.hidden,
        );
        let wanted_by_base = self.build.parents_of(outlook.bases);
        let wanted_by_hidden = self.build.parents_of(hidden);
        for card in outlook.unplaced {
            let rank = usize::from(card.rank().number());
            let mobility = self.mobility(card);
            let hidden_parents = (self.build.parents(card) & hidden).len();
            let beneath = position.beneath(card);
            let place = beneath.map_or(0, |beneath| 1 + usize::from(hidden.contains(beneath)));
            let fact = [place, rank - 1, mobility, hidden_parents];
            self.rows.push(UNPLACED.row(fact));
            let Some(beneath) = beneath.filter(|&beneath| !hidden.contains(beneath)) else {
                continue;
            };
            let demand = first_with(beneath, [wanted_by_base, self.keys, wanted_by_hidden]);
            let height = position.foundation(beneath.suit());
            let from_home = usize::from(beneath.rank().number() - height) / 2;
            // A card can never go home before a lower card of its suit, nor onto its own group.
            let knot = if self
                .build
                .parents(card)
                .intersects(outlook.above[card.index()])
            {
                2
            } else {
                usize::from(card.suit() == beneath.suit() && card > beneath)
            };
            let fact = [mobility, hidden_parents, demand, from_home, knot];
            self.rows.push(COVER.row(fact));
        }
    }

    /// How far each suit could go home, and what would then hold up its next three cards.
    fn add_suits(&mut self) {
        let outlook = self.outlook;
        let sets = [
            self.situation.hidden,
            outlook.bases,
            outlook.openable,
            outlook.shown,
        ];
        for suit in Suit::ALL {
            let waiting = CardSet::of_suit(suit) - outlook.homeable;
            let mut next = waiting.into_iter();
            let mut state = || {
                next.next()
                    .map_or(sets.len(), |card| first_with(card, sets))
            };
            let height = [0, 1, 2, 2, 3, 3, 3, 4][(13 - waiting.len()).min(7)];
            self.rows
                .push(SUIT.row([height, state(), state(), state()]));
        }
    }

    /// Each hidden card, were it to come up: whether it could leave, and what it would free.
    fn add_arrivals(&mut self) {
        let (outlook, position, hidden) = (
            self.outlook,
            &self.situation.position,
            self.situation.hidden,
        );
        let mut bases_freed = [0; Card::TABLE];
        for base in outlook.bases - outlook.movable {
            for key in outlook.keys_to(CardSet::of(base)) & hidden {
                bases_freed[key.index()] += 1;
            }
        }
        let mut leaves =
            [outlook.ends, outlook.free, hidden].map(|set| self.build.children_of(set));
        if outlook.empty_columns > 0 {
            leaves[0] |= CardSet::KINGS;
        }
        if outlook.bottoms.intersects(outlook.movable) {
            leaves[1] |= CardSet::KINGS;
        }
        let goes_home = [position.home(), outlook.homeable];
        let goes_home = goes_home.map(|home| home.next_in_suit() | CardSet::ACES);
        let wanted = self.build.parents_of(outlook.unplaced - outlook.movable);
        for card in hidden {
            let help = match bases_freed[card.index()] {
                0 => wanted.contains(card).into(),
                count => 1 + count,
            };
            let rank_group = match card.rank().number() {
                1..=3 => 0,
                4..=12 => 1,
                _ => 2,
            };
            self.rows.push(ARRIVAL.row([
                hidden.len() / 7,
                first_with(card, leaves),
                help,
                first_with(card, goes_home),
                rank_group,
            ]));
        }
    }

    /// The children that compete for each shown card that a base is waiting for.
    fn add_contests(&mut self) {
        let (outlook, situation) = (self.outlook, self.situation);
        let placed = situation.placed - situation.position.home();
        let as_parent = classes([
            situation.hidden,
            outlook.shown,
            outlook.openable,
            outlook.free,
        ]);
        let as_child = classes([situation.hidden, placed, outlook.unplaced, outlook.bases]);
        for key in self.keys & outlook.shown {
            let children = self.build.children(key);
            if let Some(child) = children.first() {
                self.rows.push(CONTEST.row([
                    self.with_twin(&as_parent, key),
                    self.with_twin(&as_child, child),
                    (children & outlook.movable).len(),
                ]));
            }
        }
    }

    /// A family is the parents that take the same children, and those children.
    fn add_families(&mut self) {
        let (outlook, situation) = (self.outlook, self.situation);
        let in_play = CardSet::ALL - situation.position.home();
        let on_keys = (self.keys & outlook.shown).into_iter();
        let on_keys: CardSet = on_keys
            .filter_map(|key| outlook.cover[key.index()])
            .collect();
        let as_child = classes([
            situation.hidden,
            situation.placed & in_play,
            outlook.unplaced,
            outlook.unplaced & on_keys,
            outlook.bottoms,
            outlook.bases,
        ]);
        let mut children = in_play - CardSet::KINGS;
        if self.build == Build::ALTERNATING {
            let first_twins = CardSet::of_suit(Suit::Clubs) | CardSet::of_suit(Suit::Diamonds);
            children = (children | children.twins()) & first_twins;
        }
        for child in children {
            if let Some(parent) = self.build.parents(child).first() {
                self.rows.push(FAMILY.row([
                    RANK_GROUP[usize::from(child.rank().number())],
                    self.with_twin(&self.as_parent, parent),
                    self.with_twin(&as_child, child),
                ]));
            }
        }
    }

    /// The card that builds as `card` does: itself, where building is by suit.
    fn twin(&self, card: Card) -> Card {
        match self.build {
            Build::ALTERNATING => card.twin(),
            _ => card,
        }
    }

    /// One number for the classes of `card` and its twin, whatever their order.
    fn with_twin(&self, classes: &Classes, card: Card) -> usize {
        let [own, other] = [card, self.twin(card)].map(|card| usize::from(classes[card.index()]));
        let (low, high) = (own.min(other), own.max(other));
        high * (high + 1) / 2 + low
    }
}
