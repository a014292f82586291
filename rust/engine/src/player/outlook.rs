//! What could move without a hidden card's help, and which hidden cards would help.
//!
//! Both answers are hopeful: they ignore that two cards may want the same parent.

use super::situation::Situation;
use crate::{Build, Card, CardSet, Column, Homing, Rules};

/// The count of rounds for something that never happens.
pub const NEVER: u8 = u8::MAX;

pub struct Outlook {
    rules: &'static Rules,
    /// The face-up cards that the player knows.
    pub shown: CardSet,
    /// The shown cards that are not placed.
    pub unplaced: CardSet,
    /// The unplaced cards that lie on a hidden card.
    pub bases: CardSet,
    /// The unplaced cards at the bottom of a column.
    pub bottoms: CardSet,
    /// The shown cards on which no unplaced or hidden card lies.
    pub open: CardSet,
    /// The shown cards that end a column.
    pub ends: CardSet,
    pub empty_columns: usize,
    /// The card that lies on each shown card, if it is shown too.
    pub cover: [Option<Card>; Card::TABLE],
    /// The cards that lie above each shown card.
    pub above: [CardSet; Card::TABLE],
    /// In which round each unplaced card could leave, if all that can move does so in each round.
    pub leaves_in: [u8; Card::TABLE],
    /// The cards that are open, or could be opened.
    pub openable: CardSet,
    /// The cards that are home, or could get there.
    pub homeable: CardSet,
    /// The unplaced cards that could leave.
    pub movable: CardSet,
    /// The shown cards that end a column, or could come to.
    pub free: CardSet,
}

impl Outlook {
    pub fn of(situation: &Situation) -> Outlook {
        let position = &situation.position;
        let shown = position.face_up() - situation.hidden;
        let mut outlook = Outlook {
            rules: position.variant().rules(),
            shown,
            unplaced: shown - situation.placed,
            bases: CardSet::EMPTY,
            bottoms: CardSet::EMPTY,
            open: CardSet::EMPTY,
            ends: CardSet::EMPTY,
            empty_columns: 0,
            cover: [None; Card::TABLE],
            above: [CardSet::EMPTY; Card::TABLE],
            leaves_in: [NEVER; Card::TABLE],
            openable: CardSet::EMPTY,
            homeable: position.home(),
            movable: CardSet::EMPTY,
            free: CardSet::EMPTY,
        };
        for column in Column::ALL {
            match position.last(column) {
                Some(last) => outlook.ends |= CardSet::of(last) & shown,
                None => outlook.empty_columns += 1,
            }
            outlook.read_column(situation, column);
        }
        outlook.move_all(situation);
        outlook
    }

    fn read_column(&mut self, situation: &Situation, column: Column) {
        let (mut cover, mut above) = (None, CardSet::EMPTY);
        let mut is_open = true;
        for card in situation.position.cards_from_last(column) {
            if !self.shown.contains(card) {
                if let Some(base) = cover {
                    return self.bases.insert(base);
                }
                is_open = false;
                continue;
            }
            if is_open {
                self.open.insert(card);
            }
            (self.cover[card.index()], self.above[card.index()]) = (cover, above);
            is_open = situation.placed.contains(card);
            cover = Some(card);
            above.insert(card);
        }
        if let Some(bottom) = cover {
            self.bottoms |= CardSet::of(bottom) & self.unplaced;
        }
    }

    /// Each round makes every move that the rounds before have made possible.
    fn move_all(&mut self, situation: &Situation) {
        let mut free = self.ends;
        let build = self.rules.build;
        let has_twins = build == Build::ALTERNATING;
        let mut has_empty_column = self.empty_columns > 0;
        self.openable = self.open;
        for round in 0.. {
            // Where a group can be split: a placed card can often hop to its other parent.
            let mut splits = self.movable;
            let mut uncovered = free;
            if has_twins {
                splits |= situation.placed;
                uncovered |= free.twins() & self.openable;
            }
            let mut leaving = CardSet::EMPTY;
            for card in build.children_of(free) & (self.unplaced - self.movable) {
                let above = self.above[card.index()];
                let apart = |parent: Card| {
                    !above.contains(parent)
                        || (above - self.above[parent.index()]).intersects(splits)
                };
                if (build.parents(card) & uncovered).into_iter().any(apart) {
                    leaving.insert(card);
                }
            }
            if has_empty_column {
                leaving |= CardSet::KINGS & (self.unplaced - self.movable);
            }
            if self.rules.homing == Homing::CardByCard {
                let wanted = self.homeable.wanted_next();
                self.homeable |= wanted & uncovered;
                leaving |= (wanted & uncovered) - self.movable;
            }
            if leaving.is_empty() && !self.can_send_more(uncovered) {
                self.free = free;
                return;
            }
            for card in leaving {
                self.leaves_in[card.index()] = round;
                match situation.position.beneath(card) {
                    Some(beneath) => free |= CardSet::of(beneath) & self.shown,
                    None => has_empty_column = true,
                }
            }
            self.movable |= leaving & self.unplaced;
            self.openable |= free;
        }
    }

    /// False only where no sequence of moves turns a card up. The outlook does not follow whole
    /// runs home, so it cannot rule that out in Scorpion.
    pub fn may_turn_up(&self) -> bool {
        self.rules.homing == Homing::WholeRun || self.bases.intersects(self.movable)
    }

    fn can_send_more(&self, uncovered: CardSet) -> bool {
        let wanted = self.homeable.next_in_suit() - self.homeable;
        self.rules.homing == Homing::CardByCard && wanted.intersects(uncovered)
    }

    /// The cards, shown or hidden, whose opening would start a chain that moves one of `cards`.
    pub fn keys_to(&self, mut cards: CardSet) -> CardSet {
        let (mut keys, mut done) = (CardSet::EMPTY, CardSet::EMPTY);
        while !cards.is_empty() {
            done |= cards;
            let parents = self.rules.build.parents_of(cards) - keys;
            keys |= parents;
            let covers = (parents & self.shown).into_iter();
            let mut next: CardSet = covers.filter_map(|card| self.cover[card.index()]).collect();
            if cards.intersects(CardSet::KINGS) {
                next |= self.bottoms;
            }
            cards = (next & self.unplaced) - done;
        }
        keys
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use hashbrown::HashSet;

    use super::*;
    use crate::{AutoHome, DealNumber, Position, Variant};

    fn some_line_turns_up(start: Position) -> bool {
        let mut seen: HashSet<_> = HashSet::from([start.key()]);
        let mut pending = vec![start];
        while let Some(position) = pending.pop() {
            for played in position.legal_moves() {
                let mut next = position;
                if next.play_unchecked(played).flipped.is_some() {
                    return true;
                }
                if seen.insert(next.key()) {
                    pending.push(next);
                }
            }
        }
        false
    }

    #[test]
    fn a_dead_end_is_one_by_plain_search_too() {
        let mut random = Rng::with_seed(0);
        for variant in [Variant::YUKON, Variant::RUSSIAN] {
            let mut dead_ends = 0;
            for seed in 0..1000 {
                let mut position = DealNumber::Twister(seed).deal(variant);
                for _ in 0..60 {
                    let situation = Situation::new(position, AutoHome::Off);
                    if !situation.hidden.is_empty() && !Outlook::of(&situation).may_turn_up() {
                        assert!(!some_line_turns_up(position), "{position}");
                        dead_ends += 1;
                        break;
                    }
                    if let Some(played) = random.choice(position.legal_moves()) {
                        position.play_unchecked(played);
                    }
                }
            }
            assert!(dead_ends > 300, "{dead_ends}");
        }
    }
}
