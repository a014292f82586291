//! The three games, as one table of rules.

use std::fmt;
use std::str::FromStr;

use crate::notation::quoted;
use crate::{Card, CardSet, Column};

/// A game.
///
/// ```
/// use yukon_engine::{Build, Variant};
///
/// let variant: Variant = "russian".parse()?;
/// assert_eq!(variant.rules().build, Build::SameSuit);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variant {
    /// Builds in alternating colours.
    #[default]
    Yukon,
    /// Yukon, built by suit.
    Russian,
    /// Builds by suit, with whole runs and a stock.
    Scorpion,
}

/// What a card may be put on: always a card one rank higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// Red on black, and black on red.
    OppositeColour,
    /// By suit.
    SameSuit,
}

/// How cards go home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Homing {
    /// One at a time, by suit from Ace to King.
    CardByCard,
    /// A face-up run from King to Ace at the end of a column leaves in one move.
    WholeRun,
}

/// Everything in which the games differ.
#[derive(Debug)]
pub struct Rules {
    /// In lower case.
    pub name: &'static str,
    /// Cards dealt to each column.
    pub column_sizes: [usize; Column::COUNT],
    /// How many of them are face down.
    pub face_down: [usize; Column::COUNT],
    /// What a card may be put on.
    pub build: Build,
    /// How cards go home.
    pub homing: Homing,
    /// Cards held back, then dealt once to the first columns.
    pub stock_size: usize,
}

const YUKON: Rules = Rules {
    name: "yukon",
    column_sizes: [1, 6, 7, 8, 9, 10, 11],
    face_down: [0, 1, 2, 3, 4, 5, 6],
    build: Build::OppositeColour,
    homing: Homing::CardByCard,
    stock_size: 0,
};

const RUSSIAN: Rules = Rules {
    name: "russian",
    build: Build::SameSuit,
    ..YUKON
};

const SCORPION: Rules = Rules {
    name: "scorpion",
    column_sizes: [7; Column::COUNT],
    face_down: [3, 3, 3, 3, 0, 0, 0],
    build: Build::SameSuit,
    homing: Homing::WholeRun,
    stock_size: 3,
};

impl Variant {
    /// Every game.
    pub const ALL: [Variant; 3] = [Variant::Yukon, Variant::Russian, Variant::Scorpion];

    /// Its row of the table.
    #[inline]
    pub const fn rules(self) -> &'static Rules {
        match self {
            Variant::Yukon => &YUKON,
            Variant::Russian => &RUSSIAN,
            Variant::Scorpion => &SCORPION,
        }
    }
}

/// A name that is no variant's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not a variant: write yukon, russian or scorpion", quoted(.0))]
pub struct UnknownVariant(String);

impl FromStr for Variant {
    type Err = UnknownVariant;

    /// Reads a name in any letter case.
    fn from_str(name: &str) -> Result<Variant, UnknownVariant> {
        let named = |variant: &Variant| variant.rules().name.eq_ignore_ascii_case(name);
        let found = Variant::ALL.into_iter().find(named);
        found.ok_or_else(|| UnknownVariant(name.to_owned()))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.rules().name)
    }
}

impl Build {
    /// The cards that may be built on `parent`.
    #[inline]
    pub const fn children(self, parent: Card) -> CardSet {
        self.children_of(CardSet::of(parent))
    }

    /// The cards that `child` may be built on.
    #[inline]
    pub const fn parents(self, child: Card) -> CardSet {
        self.parents_of(CardSet::of(child))
    }

    /// The cards that may be built on any of `parents`.
    #[inline]
    pub(crate) const fn children_of(self, parents: CardSet) -> CardSet {
        self.of_fitting_suit(parents).previous_in_suit()
    }

    /// The cards that any of `children` may be built on.
    #[inline]
    pub(crate) const fn parents_of(self, children: CardSet) -> CardSet {
        self.of_fitting_suit(children).next_in_suit()
    }

    /// The cards that fit a column with this last card; with none, an empty column.
    #[inline]
    pub(crate) fn fitting(self, last: Option<Card>) -> CardSet {
        static TABLES: [[CardSet; Card::TABLE]; 2] = [
            Build::OppositeColour.fitting_table(),
            Build::SameSuit.fitting_table(),
        ];
        TABLES[self as usize][last.map_or(0, Card::index)]
    }

    /// The children of each card, and the Kings at index 0, which is no card's.
    const fn fitting_table(self) -> [CardSet; Card::TABLE] {
        let mut table = [CardSet::KINGS; Card::TABLE];
        let mut index = 0;
        while index < Card::TABLE {
            if let Some(parent) = Card::from_index(index) {
                table[index] = self.children(parent);
            }
            index += 1;
        }
        table
    }

    #[inline]
    const fn of_fitting_suit(self, cards: CardSet) -> CardSet {
        match self {
            Build::OppositeColour => cards.other_colour(),
            Build::SameSuit => cards,
        }
    }
}
