//! What has happened in a game, leaving out the hops.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub, SubAssign};

use crate::cards::{Card, CardSet, set_operators};

/// Each card makes at most a first move and a home move, and no theory has over eight other actions
/// in one game.
pub const MOST_TURNS: usize = 2 * 52 + 8;

const HOME: usize = 0;
const LEFT: usize = 1;
/// The first word that is not `HOME` or `LEFT`.
const EXTRA: usize = 2;

/// A set of facts, with a bit for each. Along a game, facts are only ever added.
///
/// | Word | Facts |
/// |---|---|
/// | 0 | The card has gone home. Where whole runs go, its King stands for a run. |
/// | 1 | The card has left the place where it lay at the start, for a parent, a column or home. |
/// | 2, of three words | Whatever the theory says |
/// | 2 to 4, of five words | Where each card of the stock has fallen: see [`Falls`] |
///
/// As an action, "left" is the card's first move to a column, and "home" is its move home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts<const WORDS: usize>([u64; WORDS]);

/// One fact: its bit, counting through the words of [`Facts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fact(u16);

impl Fact {
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

/// Places on which a card of the stock may fall: cards, and an empty column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falls(u64);

impl Falls {
    pub const NONE: Falls = Falls(0);
    /// Bit 0, which is no card's.
    pub const EMPTY_COLUMN: Falls = Falls(1);
    pub const ANYWHERE: Falls = Falls(CardSet::ALL.bits() | Falls::EMPTY_COLUMN.0);

    #[inline]
    pub const fn on(cards: CardSet) -> Falls {
        Falls(cards.bits())
    }

    /// The fall on the column whose last card is `last`.
    #[inline]
    pub fn on_last(last: Option<Card>) -> Falls {
        last.map_or(Falls::EMPTY_COLUMN, |card| Falls::on(CardSet::of(card)))
    }

    #[inline]
    pub const fn cards(self) -> CardSet {
        CardSet::from_bits(self.0)
    }

    /// The last card of each column that it stands for; none for an empty one.
    #[inline]
    pub fn lasts(self) -> impl Iterator<Item = Option<Card>> {
        let empty = self.intersects(Falls::EMPTY_COLUMN).then_some(None);
        empty.into_iter().chain(self.cards().into_iter().map(Some))
    }
}

set_operators!(Falls);

impl<const WORDS: usize> Facts<WORDS> {
    pub const NONE: Self = Facts([0; WORDS]);
    pub const ALL: Self = Facts([u64::MAX; WORDS])
        .with(HOME, CardSet::ALL.bits())
        .with(LEFT, CardSet::ALL.bits());
    /// The length of a table indexed by [`Fact::index`].
    pub const TABLE: usize = 64 * WORDS;
    /// How many cards of a stock it has words for.
    pub const STOCK: usize = if WORDS == EXTRA + 3 { 3 } else { 0 };

    #[inline]
    pub const fn of(left: CardSet, home: CardSet) -> Self {
        Self::NONE.with(LEFT, left.bits()).with(HOME, home.bits())
    }

    #[inline]
    pub const fn of_left(left: CardSet) -> Self {
        Self::of(left, CardSet::EMPTY)
    }

    #[inline]
    pub const fn of_home(home: CardSet) -> Self {
        Self::of(CardSet::EMPTY, home)
    }

    /// The first move of `card`.
    #[inline]
    pub const fn leaving(card: Card) -> Self {
        Self::of_left(CardSet::of(card))
    }

    #[inline]
    pub const fn going_home(card: Card) -> Self {
        Self::of_home(CardSet::of(card))
    }

    /// Facts in the word that a theory has for itself. There are none where it has no such word.
    #[inline]
    pub const fn of_extra(bits: u64) -> Self {
        match WORDS == EXTRA + 1 {
            true => Self::NONE.with(EXTRA, bits),
            false => Self::NONE,
        }
    }

    /// Falls of the stock's card with this `index`.
    #[inline]
    pub const fn of_falls(index: usize, falls: Falls) -> Self {
        Self::NONE.with(EXTRA + index, falls.0)
    }

    #[inline]
    const fn with(mut self, word: usize, bits: u64) -> Self {
        self.0[word] = bits;
        self
    }

    #[inline]
    pub const fn left(self) -> CardSet {
        CardSet::from_card_bits(self.0[LEFT])
    }

    #[inline]
    pub const fn home(self) -> CardSet {
        CardSet::from_card_bits(self.0[HOME])
    }

    /// Just its first moves and home moves, in any number of words.
    #[inline]
    pub const fn of_cards<const OTHER: usize>(self) -> Facts<OTHER> {
        Facts::of(self.left(), self.home())
    }

    /// The falls of the stock's card with this `index`.
    #[inline]
    pub fn falls(self, index: usize) -> Falls {
        Falls(self.0[EXTRA + index]) & Falls::ANYWHERE
    }

    /// The cards that have left and are not home: each lies on a parent, or starts a column.
    #[inline]
    pub fn seated(self) -> CardSet {
        self.left() - self.home()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub fn is_at_most_one(self) -> bool {
        self.first() == self
    }

    /// The fact with the lowest [`Fact::index`], if there are any.
    #[inline]
    pub fn first(self) -> Self {
        let mut first = Self::NONE;
        // All ones until a word with a fact has been passed.
        let mut wanted = u64::MAX;
        for (first, bits) in first.0.iter_mut().zip(self.0) {
            // Negation flips every bit above the lowest that is set.
            *first = bits & bits.wrapping_neg() & wanted;
            wanted = std::hint::select_unpredictable(bits == 0, wanted, 0);
        }
        first
    }

    #[inline]
    pub fn contains(self, fact: Fact) -> bool {
        self.0[fact.index() / 64 % WORDS] >> (fact.index() % 64) & 1 == 1
    }

    #[inline]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(Fact)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(Fact(64 * word as u16 + bits.trailing_zeros() as u16));
                bits &= bits - 1;
            }
        }
    }

    /// Each fact by itself.
    #[inline]
    pub fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let fact = self.first();
            self -= fact;
            (!fact.is_empty()).then_some(fact)
        })
    }
}

macro_rules! facts_operator {
    ($operator:ident $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<const WORDS: usize> $operator for Facts<WORDS> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Facts(from_fn(|word| {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    $bits
                }))
            }
        }
    };
}

facts_operator!(BitOr bitor, |a, b| a | b);
facts_operator!(BitAnd bitand, |a, b| a & b);
facts_operator!(Sub sub, |a, b| a & !b);

impl<const WORDS: usize> BitOrAssign for Facts<WORDS> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const WORDS: usize> SubAssign for Facts<WORDS> {
    #[inline(always)]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
