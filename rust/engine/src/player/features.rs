//! The facts about a table that the network weighs. None tells one hidden card from another.
//!
//! Each kind of fact is a few small numbers, and each combination of them has a row of weights.

use arrayvec::ArrayVec;

use super::outlook::{NEVER, Outlook, parents_of};
use super::table::Table;
use crate::{Build, Card, CardSet, Column, Suit};

/// The rows that hold for one table: at most three for each card, and a few more.
pub type Features = ArrayVec<u16, 200>;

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
pub const ROWS: usize = FAMILY.end();

/// The groups of ranks that share weights, by the rank of the child.
const RANK_GROUP: [usize; 13] = [0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4];

pub fn features(table: &Table) -> Features {
    let outlook = Outlook::of(table);
    let mut facts = Facts {
        table,
        build: table.position.variant().rules().build,
        keys: outlook.keys_to(outlook.bases),
        outlook: &outlook,
        rows: Features::new(),
    };
    facts.add_whole_table();
    facts.add_columns();
    facts.add_unplaced_cards();
    facts.add_suits();
    facts.add_families();
    facts.rows
}

struct Facts<'a> {
    table: &'a Table,
    build: Build,
    outlook: &'a Outlook,
    /// The cards whose opening would help to turn a card up.
    keys: CardSet,
    rows: Features,
}

/// The number of the last set that holds each card, counting from 1; else 0.
fn classes<const N: usize>(sets: [CardSet; N]) -> [u8; Card::TABLE] {
    let mut classes = [0; Card::TABLE];
    for (class, set) in (1..).zip(sets) {
        for card in set {
            classes[card.index()] = class;
        }
    }
    classes
}

/// One number for two, whatever their order.
fn unordered(first: u8, second: u8) -> usize {
    let (low, high) = (first.min(second) as usize, first.max(second) as usize);
    high * (high + 1) / 2 + low
}

impl Facts<'_> {
    fn stage(&self) -> usize {
        self.table.hidden.len() / 4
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
        let (outlook, hidden) = (self.outlook, self.table.hidden);
        let has_stock = !self.table.position.stock().is_empty();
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
        let (position, outlook) = (&self.table.position, self.outlook);
        for column in Column::ALL {
            let members = position.members(column);
            let face_down = (members - position.face_up()).len();
            if members.intersects(self.table.fresh()) {
                self.rows.push(FRESH.row([face_down, self.stage()]));
            }
            if let Some(base) = (members & outlook.bases).first() {
                let wait = match outlook.leaves_in[base.index()] {
                    NEVER => 4,
                    round => [0, 1, 2, 2, 3][usize::from(round).min(4)],
                };
                let helpful = outlook.keys_to(CardSet::of(base)) & self.table.hidden;
                let depth = face_down.saturating_sub(1);
                self.rows.push(BASE.row([depth, wait, helpful.len()]));
            }
        }
    }

    fn add_unplaced_cards(&mut self) {
        let (position, outlook, hidden) = (&self.table.position, self.outlook, self.table.hidden);
        let wanted_by_base = parents_of(self.build, outlook.bases);
        let wanted_by_hidden = parents_of(self.build, hidden);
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
            let demands = [wanted_by_base, self.keys, wanted_by_hidden];
            let demand = demands.iter().take_while(|set| !set.contains(beneath));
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
            let fact = [mobility, hidden_parents, demand.count(), from_home, knot];
            self.rows.push(COVER.row(fact));
        }
    }

    /// How far each suit could go home, and what would then hold up its next three cards.
    fn add_suits(&mut self) {
        let outlook = self.outlook;
        let sets = [
            self.table.hidden,
            outlook.bases,
            outlook.openable,
            outlook.shown,
        ];
        for suit in Suit::ALL {
            let waiting = CardSet::of_suit(suit) - outlook.homeable;
            let mut next = waiting.into_iter();
            let mut state = || match next.next() {
                Some(card) => sets.iter().take_while(|set| !set.contains(card)).count(),
                None => sets.len(),
            };
            let height = [0, 1, 2, 2, 3, 3, 3, 4][(13 - waiting.len()).min(7)];
            self.rows
                .push(SUIT.row([height, state(), state(), state()]));
        }
    }

    /// A family is the parents that take the same children, and those children.
    fn add_families(&mut self) {
        let (outlook, table) = (self.outlook, self.table);
        let in_play = CardSet::ALL - table.position.home();
        let as_parent = classes([
            table.hidden,
            outlook.shown - outlook.openable,
            outlook.openable - outlook.open,
            outlook.open,
        ]);
        let on_keys = (self.keys & outlook.shown).into_iter();
        let on_keys: CardSet = on_keys
            .filter_map(|key| outlook.cover[key.index()])
            .collect();
        let as_child = classes([
            table.hidden,
            table.placed & in_play,
            outlook.unplaced,
            outlook.unplaced & on_keys,
            outlook.bottoms,
            outlook.bases,
        ]);
        let has_twins = self.build == Build::OppositeColour;
        let mut children = in_play - CardSet::KINGS;
        if has_twins {
            let first_twins = CardSet::of_suit(Suit::Clubs) | CardSet::of_suit(Suit::Diamonds);
            children = (children | children.twins()) & first_twins;
        }
        let pair = |states: &[u8; Card::TABLE], card: Card| {
            let other = if has_twins { card.twin() } else { card };
            unordered(states[card.index()], states[other.index()])
        };
        for child in children {
            if let Some(parent) = self.build.parents(child).first() {
                let group = RANK_GROUP[usize::from(child.rank().number())];
                let fact = [group, pair(&as_parent, parent), pair(&as_child, child)];
                self.rows.push(FAMILY.row(fact));
            }
        }
    }
}
