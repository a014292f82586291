//! Cards as someone laid them out, and the check that makes a position of them.

use std::fmt;

use crate::{Card, CardSet, Column, Homing, Rank, Suit, Variant};

/// A board that has not been checked. `None` is a card that nobody has seen.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Layout {
    pub variant: Variant,
    /// Bottom card first.
    pub columns: [Vec<Option<Card>>; Column::COUNT],
    /// How many cards at the bottom of each column are face down.
    pub face_down: [usize; Column::COUNT],
    /// Heights, indexed by [`Suit`].
    pub foundations: [u8; 4],
    /// In the order of dealing.
    pub stock: Vec<Option<Card>>,
}

/// Where a card is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Foundations,
    Column(Column),
    Stock,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::Foundations => f.write_str("the foundations"),
            Place::Column(column) => write!(f, "column {column}"),
            Place::Stock => f.write_str("the stock"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error("{card} is there twice: in {first} and in {second}")]
    Duplicate {
        card: Card,
        first: Place,
        second: Place,
    },
    #[error("cards are missing: {missing}")]
    Missing { missing: CardSet, unknown: usize },
    #[error("{0} has an unknown card (XX), but every card must be known")]
    Unknown(Place),
    #[error("column {0} has more face-down cards than cards")]
    FaceDownCount(Column),
    #[error("a {variant} foundation cannot hold {height} cards")]
    FoundationHeight { variant: Variant, height: u8 },
    #[error("a {variant} stock cannot hold {size} cards")]
    StockSize { variant: Variant, size: usize },
}

impl Layout {
    /// The cards on the foundations.
    pub fn home(&self) -> CardSet {
        let pile = |suit: Suit| {
            let height = usize::from(self.foundations[suit as usize]);
            CardSet::of_suit(suit).into_iter().take(height)
        };
        Suit::ALL.into_iter().flat_map(pile).collect()
    }

    /// Every card in a column or the stock, with its place.
    pub fn cards(&self) -> impl Iterator<Item = (Place, Option<Card>)> {
        let columns = Column::ALL
            .map(Place::Column)
            .into_iter()
            .zip(&self.columns);
        columns
            .chain([(Place::Stock, &self.stock)])
            .flat_map(|(place, cards)| cards.iter().map(move |&card| (place, card)))
    }

    /// Checks that one pack can lie like this, and gives the cards that the unknown ones must be.
    pub fn check(&self) -> Result<CardSet, LayoutError> {
        self.check_sizes()?;
        let mut places = [None; Card::TABLE];
        let mut missing = CardSet::ALL;
        let mut unknown = 0;
        let home = self.home().into_iter();
        let home = home.map(|card| (Place::Foundations, Some(card)));
        for (second, card) in home.chain(self.cards()) {
            let Some(card) = card else {
                unknown += 1;
                continue;
            };
            if let Some(first) = places[card.index()].replace(second) {
                return Err(LayoutError::Duplicate {
                    card,
                    first,
                    second,
                });
            }
            missing.remove(card);
        }
        if missing.len() != unknown {
            return Err(LayoutError::Missing { missing, unknown });
        }
        Ok(missing)
    }

    fn check_sizes(&self) -> Result<(), LayoutError> {
        let (variant, rules) = (self.variant, self.variant.rules());
        let full = Rank::KING.number();
        for height in self.foundations {
            let possible = match rules.homing {
                Homing::CardByCard => height <= full,
                Homing::WholeRun => height == 0 || height == full,
            };
            if !possible {
                return Err(LayoutError::FoundationHeight { variant, height });
            }
        }
        let size = self.stock.len();
        if size != 0 && size != rules.stock_size {
            return Err(LayoutError::StockSize { variant, size });
        }
        for column in Column::ALL {
            if self.face_down[column.index()] > self.columns[column.index()].len() {
                return Err(LayoutError::FaceDownCount(column));
            }
        }
        Ok(())
    }
}
