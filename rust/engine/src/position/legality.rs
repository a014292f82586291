//! Whether one move is legal, and if not, why. This route is independent of move generation.

use crate::cards::Card;
use crate::position::{Move, Position, Step};
use crate::rules::{Build, Column, Homing, Suits, Variant};

/// Why a move was refused. No message gives away a card that a player cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    /// The card is on a foundation.
    #[error("{0} is already home")]
    AlreadyHome(Card),
    /// The first card cannot come back from home while the second lies on it.
    #[error("{0} cannot come back before {1}")]
    NotOnTop(Card, Card),
    /// The card is face down, or in the stock.
    #[error("{0} is not face up")]
    NotFaceUp(Card),
    /// The card is in that column already.
    #[error("{0} is already in column {1}")]
    SameColumn(Card, Column),
    /// The card may not be built on the column's last card.
    #[error("{} needs {}", .0, needs(*.0, *.1))]
    DoesNotFit(Card, Build),
    /// The column is empty, and only a King may start one.
    #[error("{0} cannot go to column {1}: only a King goes to an empty column")]
    NotAKing(Card, Column),
    /// A move named a column to take a card from, and the card lies in another.
    #[error("{0} is not in column {1}")]
    NotInColumn(Card, Column),
    /// A move named only a column to take a card from, and it has none.
    #[error("column {0} is empty")]
    EmptyColumn(Column),
    /// A move named the card to land on, and that card ends no column.
    #[error("{0} is not the last card of a column")]
    NotLast(Card),
    /// The card is not the last of its column.
    #[error("{0} cannot go home while other cards lie on it")]
    Covered(Card),
    /// The first card cannot go home until the second has.
    #[error("{0} cannot go home before {1}")]
    NotNext(Card, Card),
    /// The card is not the King of a finished run.
    #[error("{0} cannot go home: only a King goes, with its whole suit on it in order")]
    NoFinishedRun(Card),
    /// No card goes home in this game.
    #[error("{0} cannot go home: finished runs stay on the table")]
    RunsStay(Card),
    /// The four runs are finished, and stay as they are.
    #[error("the game is won")]
    GameWon,
    /// The stock is dealt only once.
    #[error("the stock has been dealt")]
    StockDealt,
    /// The game has no stock.
    #[error("{0} has no stock to deal")]
    NoStock(Variant),
}

/// A card's parents, as a player says them.
fn needs(card: Card, build: Build) -> String {
    let parents = build.parents(card);
    let in_suit = Build {
        suits: Suits::Same,
        ..build
    }
    .parents(card);
    let either = |name: fn(Card) -> String| {
        in_suit
            .into_iter()
            .map(name)
            .collect::<Vec<_>>()
            .join(" or ")
    };
    let ranks = either(|parent| parent.rank().name().to_owned());
    let article = if ranks.starts_with(['A', '8']) {
        "an"
    } else {
        "a"
    };
    match build.suits {
        _ if parents.is_empty() => "an empty column".to_owned(),
        Suits::Same => either(|parent| parent.to_string()),
        Suits::OppositeColour if card.suit().is_red() => format!("a black {ranks}"),
        Suits::OppositeColour => format!("a red {ranks}"),
        Suits::Other => format!("{article} {ranks} of another suit"),
        Suits::Any => format!("{article} {ranks}"),
    }
}

impl Position {
    /// Plays a move if it is legal.
    ///
    /// ```
    /// # use yukon_engine::{DealNumber, Variant};
    /// let mut position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// let step = position.play("AC>5".parse()?)?;
    /// assert_eq!((step.count, step.flipped), (5, Some("4H".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why it is not. The position is then unchanged.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn play(&mut self, played: Move) -> Result<Step, IllegalMove> {
        self.check(played)?;
        Ok(self.play_unchecked(played))
    }

    /// Whether a move is legal.
    ///
    /// ```
    /// # use yukon_engine::{DealNumber, Variant};
    /// let position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// let refusal = position.check("6H>2".parse()?).unwrap_err();
    /// assert_eq!(refusal.to_string(), "6H needs a black 7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why it is not.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn check(&self, played: Move) -> Result<(), IllegalMove> {
        match played {
            Move::Home(card) => self.check_home(card),
            Move::ToColumn(card, target) => self.check_to_column(card, target),
            Move::Deal if !self.stock().is_empty() => Ok(()),
            Move::Deal if self.variant().stock_size() > 0 => Err(IllegalMove::StockDealt),
            Move::Deal => Err(IllegalMove::NoStock(self.variant())),
        }
    }

    /// The move that a tap on `card` makes: home if it can go, else to the first column to its
    /// right that takes it, going round.
    ///
    /// ```
    /// # use yukon_engine::{DealNumber, Variant};
    /// let position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// assert_eq!(position.tap("2S".parse()?)?.to_string(), "2S>6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The card has no move.
    pub fn tap(&self, card: Card) -> Result<Move, IllegalMove> {
        // A card that comes back from home starts with the leftmost column.
        let source = self.mover(card)?.unwrap_or(Column::Seven);
        let targets = source.others().chain([source]);
        let to_columns = targets.map(|target| Move::ToColumn(card, target));
        std::iter::once(Move::Home(card))
            .chain(to_columns)
            .find(|&candidate| self.check(candidate).is_ok())
            .ok_or(IllegalMove::DoesNotFit(card, self.variant().rules().build))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn source_of(&self, card: Card) -> Result<Column, IllegalMove> {
        if self.home().contains(card) {
            return Err(IllegalMove::AlreadyHome(card));
        }
        let column = self.column_of(card);
        let column = column.filter(|_| self.face_up().contains(card));
        column.ok_or(IllegalMove::NotFaceUp(card))
    }

    /// The column that `card` would leave for another; none where it would come back from home.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn mover(&self, card: Card) -> Result<Option<Column>, IllegalMove> {
        if !(self.variant().rules().take_back && self.home().contains(card)) {
            return self.source_of(card).map(Some);
        }
        match card.next_in_suit() {
            Some(higher) if self.home().contains(higher) => {
                Err(IllegalMove::NotOnTop(card, higher))
            }
            _ => Ok(None),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn check_to_column(&self, card: Card, target: Column) -> Result<(), IllegalMove> {
        if self.mover(card)? == Some(target) {
            return Err(IllegalMove::SameColumn(card, target));
        }
        if self.is_won_on_the_table() {
            return Err(IllegalMove::GameWon);
        }
        let rules = self.variant().rules();
        match self.last(target) {
            None if rules.starters.contains(card) => Ok(()),
            None => Err(IllegalMove::NotAKing(card, target)),
            Some(last) if self.variant().fitting(Some(last)).contains(card) => Ok(()),
            Some(_) => Err(IllegalMove::DoesNotFit(card, rules.build)),
        }
    }

    fn check_run(&self, card: Card, source: Column) -> Result<(), IllegalMove> {
        if self.variant().rules().runs_stay {
            return Err(IllegalMove::RunsStay(card));
        }
        let run = std::iter::successors(Some(card), |card| card.previous_in_suit());
        let cards = self.cards(source);
        let group = cards.into_iter().skip_while(|&other| other != card);
        let finished = card.is_king() && group.eq(run);
        finished
            .then_some(())
            .ok_or(IllegalMove::NoFinishedRun(card))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn check_home(&self, card: Card) -> Result<(), IllegalMove> {
        let source = self.source_of(card)?;
        if self.variant().rules().homing == Homing::WholeRun {
            return self.check_run(card, source);
        }
        if self.last(source) != Some(card) {
            return Err(IllegalMove::Covered(card));
        }
        match card.previous_in_suit() {
            Some(lower) if !self.home().contains(lower) => Err(IllegalMove::NotNext(card, lower)),
            _ => Ok(()),
        }
    }
}
