//! A position as the player thinks of it: its choices, and the cards that it has yet to look at.

use arrayvec::ArrayVec;

use crate::{AutoHome, Build, Card, CardSet, Column, Move, Position};

/// A position whose hidden cards are guesses. Nothing that chooses a move may read them.
///
/// Play pauses when a hidden card comes up, until [`Situation::look`].
#[derive(Clone, Copy)]
pub struct Situation {
    pub position: Position,
    /// The face-down cards, the stock, and the cards that have only just come up.
    pub hidden: CardSet,
    /// Cards on a face-up parent, and Kings at the bottom of a column. These can only *hop*: go to
    /// their other parent, or to another empty column, which can be taken back.
    pub placed: CardSet,
    pub auto_home: AutoHome,
}

/// A move that cannot be taken back, and the hop that it needs first.
#[derive(Clone, Copy)]
pub struct Choice {
    hop: Option<Move>,
    played: Move,
}

/// Seven columns take two cards each and four suits go home; Kings and the stock are five more.
pub type Choices = ArrayVec<Choice, { 2 * Column::COUNT + 4 + 5 }>;

/// A set of choices, whatever their target columns and hops.
#[derive(Clone, Copy, Default)]
pub struct ChoiceSet {
    to_column: CardSet,
    home: CardSet,
    deal: bool,
}

impl ChoiceSet {
    pub fn contains(&self, choice: Choice) -> bool {
        match choice.played {
            Move::ToColumn(card, _) => self.to_column.contains(card),
            Move::Home(card) => self.home.contains(card),
            Move::Deal => self.deal,
        }
    }

    pub fn with(mut self, choices: &Choices) -> ChoiceSet {
        for choice in choices {
            match choice.played {
                Move::ToColumn(card, _) => self.to_column.insert(card),
                Move::Home(card) => self.home.insert(card),
                Move::Deal => self.deal = true,
            }
        }
        self
    }
}

impl Situation {
    /// The situation of a player who sees the face-up cards. No automatic move is made yet.
    pub fn new(position: Position, auto_home: AutoHome) -> Situation {
        let is_placed = |&card: &Card| position.is_seated(card);
        Situation {
            position,
            hidden: CardSet::ALL - position.face_up() - position.home(),
            placed: position.face_up().into_iter().filter(is_placed).collect(),
            // A safe move home never costs anything, so the player always makes it.
            auto_home: match auto_home {
                AutoHome::Off => AutoHome::Safe,
                setting => setting,
            },
        }
    }

    /// The hidden cards that have just come up.
    pub fn fresh(&self) -> CardSet {
        self.hidden & self.position.face_up()
    }

    pub fn is_paused(&self) -> bool {
        !self.fresh().is_empty()
    }

    /// Equal for situations that come from one situation by the same choices, in any order.
    pub fn progress(&self) -> (CardSet, CardSet) {
        let home = self.position.home();
        (self.placed | home | self.fresh(), home)
    }

    /// Takes in the cards that have come up. An automatic move may then pause play again.
    pub fn look(&self) -> Situation {
        let mut next = Situation::new(self.position, self.auto_home);
        next.settle();
        next
    }

    /// The situation with each hidden card replaced by its entry in `guess`.
    pub fn guessing(&self, guess: impl Fn(Card) -> Card) -> Situation {
        let old = &self.position;
        let columns = Column::ALL.map(|column| {
            let cards: ArrayVec<Card, 52> = old.cards_from_last(column).map(&guess).collect();
            cards.into_iter().rev()
        });
        let face_down = Column::ALL.map(|column| (old.members(column) - old.face_up()).len());
        let stock = <[Card; 3]>::try_from(old.stock()).ok();
        let stock = stock.map(|cards| cards.map(&guess));
        Situation {
            position: Position::lay_out(old.variant(), columns, face_down, old.home(), stock),
            ..*self
        }
    }

    /// The situation after a legal move and its automatic moves.
    pub fn after_move(&self, played: Move) -> Situation {
        let mut next = *self;
        next.play_unchecked(played);
        next
    }

    pub fn after(&self, choice: Choice) -> Situation {
        let mut next = *self;
        if let Some(hop) = choice.hop {
            next.play_unchecked(hop);
        }
        // A card that the hop uncovered may have gone home by itself, which ends the choice.
        if next.position.home() == self.position.home() {
            next.play_unchecked(choice.played);
        }
        next
    }

    fn play_unchecked(&mut self, played: Move) {
        self.position.play_unchecked(played);
        if let Move::ToColumn(card, _) = played {
            self.placed.insert(card);
        }
        self.settle();
    }

    fn settle(&mut self) {
        while !self.is_paused()
            && let Some(played) = self.position.automatic_move(self.auto_home)
        {
            self.position.play_unchecked(played);
        }
    }

    /// Every choice that needs at most one hop, each with one of its targets.
    pub fn choices(&self) -> Choices {
        let position = &self.position;
        let build = position.variant().rules().build;
        let direct = |played| Choice { hop: None, played };
        let mut choices = Choices::new();
        let mut unplaced = position.face_up() - self.placed;
        let mut hops = ArrayVec::<(Card, Column), { Column::COUNT }>::new();
        for column in Column::ALL {
            if let Some(card) = position.goes_home_from(column) {
                choices.push(direct(Move::Home(card)));
            }
            let takes = position.takes(column);
            for card in takes & unplaced {
                choices.push(direct(Move::ToColumn(card, column)));
            }
            unplaced -= takes;
            let hopper = (takes & (self.placed - CardSet::KINGS)).first();
            hops.extend(hopper.map(|card| (card, column)));
        }
        if build == Build::ALTERNATING {
            for (card, target) in hops {
                self.add_choices_after_hop(card, target, &mut unplaced, &mut choices);
            }
        }
        if !position.stock().is_empty() {
            choices.push(direct(Move::Deal));
        }
        choices
    }

    /// A hop may uncover a card that goes home, or take a parent out of its own child's group.
    fn add_choices_after_hop(
        &self,
        card: Card,
        target: Column,
        unplaced: &mut CardSet,
        choices: &mut Choices,
    ) {
        let position = &self.position;
        let Some(source) = position.column_of(card) else {
            return;
        };
        let hop = Some(Move::ToColumn(card, target));
        let wanted = position.home().next_in_suit();
        if let Some(parent) = position.beneath(card).filter(|&p| wanted.contains(p)) {
            let played = Move::Home(parent);
            choices.push(Choice { hop, played });
        }
        let children = |last| Build::ALTERNATING.children(last);
        let ends = [source, target].map(|column| position.last(column));
        let mut fitting = ends.into_iter().flatten().map(children);
        if !fitting.any(|cards| cards.intersects(*unplaced)) {
            return;
        }
        let hopped = position.after_unchecked(Move::ToColumn(card, target));
        for column in [source, target] {
            for freed in hopped.takes(column) & *unplaced {
                let played = Move::ToColumn(freed, column);
                choices.push(Choice { hop, played });
                unplaced.remove(freed);
            }
        }
    }
}

impl Choice {
    pub fn deals(&self) -> bool {
        self.played == Move::Deal
    }

    pub fn goes_home(&self) -> bool {
        matches!(self.played, Move::Home(_))
    }
}
