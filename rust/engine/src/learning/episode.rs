//! One game with no undo, which always ends.

use crate::{AutoHome, CardSet, Column, IllegalMove, Move, Position};

/// Why an [`Episode`] is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Every card is home.
    Won,
    /// The position [is stuck](Position::is_stuck).
    Stuck,
    /// The player only shuffled cards about for too long.
    CutOff,
}

/// A game that is cut off after `patience` turns in a row with no gain. A gain is a hidden card
/// shown, or more cards home than ever before.
#[derive(Clone, Copy, Debug)]
pub struct Episode {
    pub(super) position: Position,
    auto_home: AutoHome,
    patience: u32,
    pub(super) idle_turns: u32,
    pub(super) most_home: usize,
    is_stuck: bool,
}

impl Episode {
    /// Far more turns than a purposeful player takes between two gains.
    pub const USUAL_PATIENCE: u32 = 100;

    /// Starts from `position`, once its automatic moves are made.
    pub fn new(mut position: Position, auto_home: AutoHome, patience: u32) -> Episode {
        position.settle(auto_home);
        Episode {
            position,
            auto_home,
            patience,
            idle_turns: 0,
            most_home: position.home().len(),
            is_stuck: is_stuck(&position),
        }
    }

    /// The position now.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// None while the game goes on.
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        if self.position.is_won() {
            Some(Ending::Won)
        } else if self.is_stuck {
            Some(Ending::Stuck)
        } else {
            (self.idle_turns >= self.patience).then_some(Ending::CutOff)
        }
    }

    /// Takes a turn: a move, and the automatic ones that follow it.
    ///
    /// # Errors
    ///
    /// The move is illegal. The cards stay as they are, and the turn is spent.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        self.idle_turns = self.idle_turns.saturating_add(1);
        let before = self.position;
        self.position.play(played)?;
        self.position.settle(self.auto_home);
        let home = self.position.home().len();
        if home > self.most_home || shown(&self.position) != shown(&before) {
            self.idle_turns = 0;
            self.most_home = self.most_home.max(home);
        }
        if !can_be_undone(&before, played, &self.position) {
            self.is_stuck = is_stuck(&self.position);
        }
        Ok(())
    }
}

fn shown(position: &Position) -> CardSet {
    position.face_up() | position.home()
}

/// Whether `played`, with any automatic moves, only moved a group that may move straight back.
/// Each of the two positions then leads to the other.
pub(super) fn can_be_undone(before: &Position, played: Move, after: &Position) -> bool {
    let Move::ToColumn(card, _) = played else {
        return false;
    };
    let takes_it_back = |source| after.takes(source).contains(card);
    after.face_up() == before.face_up() && before.column_of(card).is_some_and(takes_it_back)
}

/// As [`Position::is_stuck`], but quick in the usual cases.
fn is_stuck(position: &Position) -> bool {
    // A card that is taken back makes no progress by going home again.
    let takes_back = position.variant().rules().take_back;
    !is_progress_near(position, if takes_back { 0 } else { 2 }) && position.is_stuck()
}

/// Whether a move that turns a card up, sends one home or deals follows within `depth` others.
fn is_progress_near(position: &Position, depth: u8) -> bool {
    let movers = |all, column| all | position.takes(column);
    let movers = Column::ALL.into_iter().fold(CardSet::EMPTY, movers);
    let is_face_down = |card| !position.face_up().contains(card);
    let turns_one_up = |card| position.beneath(card).is_some_and(is_face_down);
    let goes_home = |column| position.goes_home_from(column).is_some();
    let leads_on = |column| {
        let after = |card| position.after_unchecked(Move::ToColumn(card, column));
        let mut cards = position.takes(column).into_iter();
        cards.any(|card| is_progress_near(&after(card), depth - 1))
    };
    movers.into_iter().any(turns_one_up)
        || !position.stock().is_empty()
        || !position.ready_for_home().is_empty() && Column::ALL.into_iter().any(goes_home)
        || depth > 0 && Column::ALL.into_iter().any(leads_on)
}
