//! A legal position with every card known, and how a move changes it.

mod auto_home;
mod columns;
mod key;
mod layout;
mod legality;
mod movegen;
mod moves;
mod reachable;
mod view;

use std::iter::successors;

pub(crate) use auto_home::dropped_by_kpat;
pub use auto_home::{AutoHome, UnknownAutoHome};
use columns::Columns;
pub use key::Key;
pub use layout::{Layout, LayoutError, Place};
pub use legality::IllegalMove;
pub use moves::{Move, MoveList, Step};
pub use view::{View, ViewError};

use crate::cards::{Card, CardSet, Suit};
use crate::rules::{Column, Variant};

/// A legal position. Each card is linked to the one beneath it, so a group moves by one link.
///
/// ```
/// use yukon_engine::{DealNumber, Variant};
///
/// let mut position = DealNumber::pysol(1)?.deal(Variant::YUKON);
/// let first = position.legal_moves()[0];
/// let step = position.play(first)?;
/// assert_eq!(step.played, first);
/// assert!(position.play(first).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    columns: Columns,
    face_up: CardSet,
    home: CardSet,
    beneath: [Option<Card>; LINKS],
    stock: Option<[Card; 3]>,
    variant: Variant,
}

// Up to this size a copy is inlined. Beyond it, each is a call to `memcpy`.
const _: () = assert!(size_of::<Position>() <= 128);

/// A power of two, so that [`link`] needs no bounds check.
const LINKS: usize = Card::TABLE.next_power_of_two();

/// The place of `card` in `beneath`.
#[inline]
const fn link(card: Card) -> usize {
    card.index() % LINKS
}

impl Position {
    /// Lays out cards that are known to be one whole pack, with `home`. A face-down card at the
    /// end of a column turns up.
    pub(crate) fn lay_out(
        variant: Variant,
        columns: [impl IntoIterator<Item = Card>; Column::COUNT],
        face_down: [usize; Column::COUNT],
        home: CardSet,
        stock: Option<[Card; 3]>,
    ) -> Position {
        let mut position = Position {
            columns: Columns::default(),
            face_up: CardSet::EMPTY,
            home,
            beneath: [None; LINKS],
            stock,
            variant,
        };
        for (column, cards) in Column::ALL.into_iter().zip(columns) {
            let (mut members, mut last) = (CardSet::EMPTY, None);
            for (depth, card) in cards.into_iter().enumerate() {
                position.beneath[link(card)] = last.replace(card);
                members.insert(card);
                if depth >= face_down[column.index()] {
                    position.face_up.insert(card);
                }
            }
            position.columns.shift(members, None, Some(column));
            position.columns.set_last(column, last);
            position.turn_up(last);
        }
        position
    }

    /// The rules that it is played by.
    #[inline]
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The cards on the foundations.
    #[inline]
    pub fn home(&self) -> CardSet {
        self.home
    }

    /// How many cards of `suit` are home.
    #[inline]
    pub fn foundation(&self, suit: Suit) -> u8 {
        (self.home & CardSet::of_suit(suit)).len() as u8
    }

    /// The face-up cards in the columns.
    #[inline]
    pub fn face_up(&self) -> CardSet {
        self.face_up
    }

    /// The face-down cards in the columns.
    #[inline]
    pub fn face_down(&self) -> CardSet {
        CardSet::ALL - self.face_up - self.home - self.undealt()
    }

    /// The undealt cards, in the order of dealing.
    #[inline]
    pub fn stock(&self) -> &[Card] {
        self.stock.as_ref().map_or(&[], |cards| cards)
    }

    /// The cards of the stock.
    #[inline]
    pub(crate) fn undealt(&self) -> CardSet {
        self.stock().iter().copied().collect()
    }

    /// The cards in `column`.
    #[inline]
    pub fn members(&self, column: Column) -> CardSet {
        self.columns.members(column)
    }

    /// The uncovered card at the end of `column`.
    #[inline]
    pub fn last(&self, column: Column) -> Option<Card> {
        self.columns.last(column)
    }

    /// The last card of each column.
    #[inline]
    pub(crate) fn last_cards(&self) -> CardSet {
        // An empty column sets bit 0, which is no card's.
        let add = |bits: u64, column| bits | 1 << self.last(column).map_or(0, Card::index);
        CardSet::from_bits(Column::ALL.into_iter().fold(0, add))
    }

    /// The most buried card of `column`.
    #[inline]
    pub(crate) fn bottom(&self, column: Column) -> Option<Card> {
        self.cards_from_last(column).last()
    }

    /// The card that `card` lies on.
    ///
    /// ```
    /// # use yukon_engine::{DealNumber, Variant};
    /// let position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// assert_eq!(position.beneath("3H".parse()?), Some("7S".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn beneath(&self, card: Card) -> Option<Card> {
        self.beneath[link(card)]
    }

    /// The column that holds `card`; none where it is home or in the stock.
    ///
    /// ```
    /// # use yukon_engine::{Column, DealNumber, Variant};
    /// let position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// assert_eq!(position.column_of("6H".parse()?), Some(Column::One));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn column_of(&self, card: Card) -> Option<Column> {
        self.columns.of(card)
    }

    /// The leftmost column whose last card is `last`; with none, the leftmost empty one.
    #[inline]
    pub fn column_ending_in(&self, last: Option<Card>) -> Option<Column> {
        self.columns.ending_in(last)
    }

    /// The cards of `column`, from its last card down to its bottom.
    #[inline]
    pub fn cards_from_last(&self, column: Column) -> impl Iterator<Item = Card> {
        successors(self.last(column), |&card| self.beneath(card))
    }

    /// The cards of `column`, bottom first.
    ///
    /// ```
    /// # use yukon_engine::{Column, DealNumber, Variant};
    /// let position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// assert_eq!(format!("{:?}", position.cards(Column::Two)), "[8D, TH, 8H, 9S, 7S, 3H]");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cards(&self, column: Column) -> Vec<Card> {
        let mut cards: Vec<Card> = self.cards_from_last(column).collect();
        cards.reverse();
        cards
    }

    /// `card` and everything on it. It must lie in `column`.
    ///
    /// ```
    /// # use yukon_engine::{Column, DealNumber, Variant};
    /// let position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// assert_eq!(position.group("9S".parse()?, Column::Two).to_string(), "3H 7S 9S");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn group(&self, card: Card, column: Column) -> CardSet {
        let on_it = self.cards_from_last(column).take_while(|&c| c != card);
        on_it.collect::<CardSet>() | CardSet::of(card)
    }

    /// Whether `card`, which is face up, lies where a move could have put it: on a face-up parent,
    /// or at the bottom of a column that it may start.
    #[inline]
    pub(crate) fn is_seated(&self, card: Card) -> bool {
        let beneath = self.beneath(card);
        self.variant.fitting(beneath).contains(card)
            && beneath.is_none_or(|parent| self.face_up.contains(parent))
    }

    /// Whether every card is home; or, where runs stay, each suit is a finished run with a column
    /// to itself.
    #[inline]
    pub fn is_won(&self) -> bool {
        self.home == CardSet::ALL || self.is_won_on_the_table()
    }

    #[inline]
    fn is_won_on_the_table(&self) -> bool {
        self.variant.rules().runs_stay && self.last_cards() == CardSet::ACES && self.is_in_runs()
    }

    /// Whether each card that is not home is face up and, Kings aside, lies on the next of its suit.
    pub(crate) fn is_in_runs(&self) -> bool {
        let is_placed = |card: Card| self.beneath(card) == card.next_in_suit();
        self.face_up | self.home == CardSet::ALL
            && (self.face_up - CardSet::KINGS).into_iter().all(is_placed)
    }

    /// The same cards under other rules, which must allow its foundations and its stock.
    pub(crate) fn with_variant(self, variant: Variant) -> Position {
        Position { variant, ..self }
    }

    /// Plays a move that is known to be legal. [`Position::play`] checks it first.
    ///
    /// # Panics
    ///
    /// An illegal move may panic, or leave a position that makes no sense.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn play_unchecked(&mut self, played: Move) -> Step {
        let Some(card) = played.card() else {
            return self.deal_stock();
        };
        let Some(source) = self.column_of(card) else {
            return self.take_back(played);
        };
        let (group_end, uncovered) = (self.last(source), self.beneath(card));
        let (mut group, mut count) = (CardSet::of(card), 1);
        // Each kind of move has a loop of its own, whose length is easier to foresee.
        let mut top = group_end;
        if let Move::ToColumn(_, target) = played {
            while let Some(carried) = top.filter(|&top| top != card) {
                (group, count) = (group | CardSet::of(carried), count + 1);
                top = self.beneath(carried);
            }
            self.beneath[link(card)] = self.last(target);
            self.columns.shift(group, Some(source), Some(target));
            self.columns.set_last(target, group_end);
        } else {
            while let Some(carried) = top.filter(|&top| top != card) {
                (group, count) = (group | CardSet::of(carried), count + 1);
                top = self.beneath[link(carried)].take();
            }
            self.beneath[link(card)] = None;
            self.columns.shift(group, Some(source), None);
            self.home |= group;
            self.face_up -= group;
        }
        self.columns.set_last(source, uncovered);
        Step {
            played,
            source: Some(source),
            count,
            flipped: self.turn_up(uncovered),
            automatic: false,
        }
    }

    /// The position after a legal move.
    ///
    /// ```
    /// # use yukon_engine::{DealNumber, Variant};
    /// let position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// for played in position.legal_moves() {
    ///     assert_ne!(position.after_unchecked(played), position);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    ///
    /// As [`Position::play_unchecked`].
    #[inline]
    pub fn after_unchecked(&self, played: Move) -> Position {
        let mut next = *self;
        next.play_unchecked(played);
        next
    }

    /// Lets two cards, neither of which is home, take each other's places.
    #[inline]
    pub fn exchange(&mut self, one: Card, other: Card) {
        let both = CardSet::of(one) | CardSet::of(other);
        let card = |card: Option<Card>| match card {
            _ if card == Some(one) => Some(other),
            _ if card == Some(other) => Some(one),
            _ => card,
        };
        let set = |cards: CardSet| match cards.contains(one) == cards.contains(other) {
            true => cards,
            false => (cards - both) | (both - cards),
        };
        // Each passes from the one column to the other, whichever way round.
        self.columns
            .shift(both, self.column_of(one), self.column_of(other));
        for column in Column::ALL {
            self.columns.set_last(column, card(self.last(column)));
        }
        for beneath in &mut self.beneath {
            *beneath = card(*beneath);
        }
        self.beneath.swap(link(one), link(other));
        self.face_up = set(self.face_up);
        for held in self.stock.iter_mut().flatten() {
            *held = card(Some(*held)).unwrap_or(*held);
        }
    }

    /// Adds a card that is in no column to the end of one.
    #[inline]
    fn put(&mut self, card: Card, column: Column) {
        self.beneath[link(card)] = self.last(column);
        self.columns.shift(CardSet::of(card), None, Some(column));
        self.columns.set_last(column, Some(card));
    }

    #[inline]
    fn turn_up(&mut self, last: Option<Card>) -> Option<Card> {
        let face_down = last.map_or(CardSet::EMPTY, CardSet::of) - self.face_up;
        self.face_up |= face_down;
        last.filter(|_| !face_down.is_empty())
    }

    #[cold]
    fn take_back(&mut self, played: Move) -> Step {
        let Move::ToColumn(card, target) = played else {
            panic!("a card goes home from a column");
        };
        self.home.remove(card);
        self.face_up.insert(card);
        self.put(card, target);
        Step {
            played,
            source: None,
            count: 1,
            flipped: None,
            automatic: false,
        }
    }

    #[cold]
    fn deal_stock(&mut self) -> Step {
        let stock = self.stock.take().expect("a legal deal has a stock");
        for (card, column) in stock.into_iter().zip(Column::ALL) {
            self.put(card, column);
            self.face_up.insert(card);
        }
        Step {
            played: Move::Deal,
            source: None,
            count: stock.len() as u8,
            flipped: None,
            automatic: false,
        }
    }
}

impl TryFrom<&Layout> for Position {
    type Error = LayoutError;

    fn try_from(layout: &Layout) -> Result<Position, LayoutError> {
        layout.check()?;
        let unknown = |(place, card): (Place, Option<Card>)| card.is_none().then_some(place);
        if let Some(place) = layout.cards().find_map(unknown) {
            return Err(LayoutError::Unknown(place));
        }
        let columns = layout.columns.each_ref();
        let stock: Vec<Card> = layout.stock.iter().flatten().copied().collect();
        Ok(Position::lay_out(
            layout.variant,
            columns.map(|cards| cards.iter().flatten().copied()),
            layout.face_down,
            layout.home(),
            stock.try_into().ok(),
        ))
    }
}

impl From<&Position> for Layout {
    fn from(position: &Position) -> Layout {
        let known = |cards: &[Card]| cards.iter().copied().map(Some).collect();
        Layout {
            variant: position.variant,
            columns: Column::ALL.map(|column| known(&position.cards(column))),
            face_down: Column::ALL
                .map(|column| (position.members(column) - position.face_up).len()),
            foundations: Suit::ALL.map(|suit| position.foundation(suit)),
            stock: known(position.stock()),
        }
    }
}
