//! A real position on which actions are carried out, with the hops that they need.

use super::action::Action;
use super::facts::Facts;
use super::pattern::Pattern;
use super::start::{Start, parents};
use crate::{Build, Card, CardSet, Column, Move, Position};

#[derive(Clone, Copy)]
pub struct Table {
    pub position: Position,
    pub facts: Facts,
    pub open: CardSet,
}

impl Table {
    pub fn new(position: &Position, start: &Start) -> Table {
        Table {
            position: *position,
            facts: start.facts,
            open: start.open,
        }
    }

    /// The facts that `action` would add.
    #[inline]
    pub fn effect(&self, action: Action) -> Facts {
        match action {
            Action::Land(card, Some(parent)) if self.facts.seated().contains(card.twin()) => {
                Facts::left(card) | Facts::pairing(card, parent)
            }
            Action::Land(card, _) => Facts::left(card),
            Action::Home(card) => (Facts::left(card) | Facts::home(card)) - self.facts,
            Action::Pin(ace, two) => Facts::pin(ace, two),
        }
    }

    /// The parents of `card`, with one that needs no hop first; none for a King.
    #[inline]
    pub fn landings(&self, card: Card) -> Option<[Card; 2]> {
        let [first, second] = parents(card)?;
        let elsewhere = |column| !self.position.members(column).contains(card);
        let ready = self
            .position
            .column_ending_in(Some(first))
            .is_some_and(elsewhere);
        Some(if ready {
            [first, second]
        } else {
            [second, first]
        })
    }

    /// Carries out an action for which a slot is free, and adds its moves to `plays`.
    ///
    /// Where no hops can make way for it, this fails with a pattern that matches now and rules the
    /// action out. Some hops may have been made by then.
    #[inline]
    pub fn perform(
        &mut self,
        action: Action,
        start: &Start,
        plays: &mut Vec<Move>,
    ) -> Result<(), Pattern> {
        match action {
            Action::Home(card) => {
                self.uncover(card, start, plays)?;
                self.play(Move::Home(card), plays);
            }
            Action::Land(card, Some(parent)) => {
                self.uncover(parent, start, plays)?;
                self.land(card, parent, start, plays)?;
            }
            Action::Land(king, None) => {
                let empty = self.position.column_ending_in(None);
                let empty = empty.expect("a King's slot is an empty column");
                self.play(Move::ToColumn(king, empty), plays);
            }
            Action::Pin(ace, two) if self.child_on(two.twin()) == Some(ace) => {
                let seated = Pattern::seated(ace);
                if let Some(tied) = self.tie(ace, two.twin(), start) {
                    return Err(tied.and(seated));
                }
                self.land(ace, two, start, plays)
                    .map_err(|tied| tied.and(seated))?;
            }
            Action::Pin(..) => {}
        }
        let effect = self.effect(action);
        self.facts |= effect;
        self.open |= start.opened_by(effect.left);
        Ok(())
    }

    #[inline]
    fn play(&mut self, next: Move, plays: &mut Vec<Move>) {
        debug_assert_eq!(self.position.check(next), Ok(()));
        plays.push(next);
        self.position.play_unchecked(next);
    }

    /// The seated child that lies on `parent`, if any.
    #[inline]
    fn child_on(&self, parent: Card) -> Option<Card> {
        let children = Build::ALTERNATING.children(parent) & self.facts.seated();
        children
            .into_iter()
            .find(|&child| self.position.beneath(child) == Some(parent))
    }

    /// Lets a child that lies on `parent` hop to the parent's twin, which is free.
    #[inline]
    fn uncover(
        &mut self,
        parent: Card,
        start: &Start,
        plays: &mut Vec<Move>,
    ) -> Result<(), Pattern> {
        let Some(child) = self.child_on(parent) else {
            return Ok(());
        };
        let hop = self.land(child, parent.twin(), start, plays);
        hop.map_err(|tied| tied.and(Pattern::seated(child)))
    }

    /// Moves `card` onto `parent`, the last card of a column.
    #[inline]
    fn land(
        &mut self,
        card: Card,
        parent: Card,
        start: &Start,
        plays: &mut Vec<Move>,
    ) -> Result<(), Pattern> {
        let column = self.position.column_ending_in(Some(parent));
        let mut column = column.expect("a free slot is a last card");
        if self.position.members(column).contains(card) {
            column = self.split_group(card, column, start, plays)?;
        }
        self.play(Move::ToColumn(card, column), plays);
        Ok(())
    }

    /// Lets some card on `base` hop out of `column`, taking the column's last card along, and
    /// gives the column that it went to. Fails with why every one of them stays on `base`.
    fn split_group(
        &mut self,
        base: Card,
        column: Column,
        start: &Start,
        plays: &mut Vec<Move>,
    ) -> Result<Column, Pattern> {
        let group = self.position.group(base, column);
        let on_base = group - CardSet::of(base);
        let mut tied = Pattern {
            done: Facts::of_left(on_base & self.facts.left),
            pending: Facts::of_left(on_base - self.facts.left),
        };
        for card in on_base & self.facts.left {
            let parent = self.position.beneath(card).expect("it lies on the base");
            if group.contains(parent.twin()) {
                continue;
            }
            let Some(tie) = self.tie(card, parent, start) else {
                let free = self.position.column_ending_in(Some(parent.twin()));
                let free = free.expect("an open card with no child on it is a last card");
                self.play(Move::ToColumn(card, free), plays);
                return Ok(free);
            };
            tied = tied.and(tie);
        }
        Err(tied)
    }

    /// Why `child`, which is seated on `parent`, cannot be on the parent's twin instead.
    fn tie(&self, child: Card, parent: Card, start: &Start) -> Option<Pattern> {
        if let Some(unavailable) = start.unavailable(parent.twin(), self.facts) {
            return Some(unavailable);
        }
        let holds = |tie: &Pattern| tie.matches(self.facts);
        if CardSet::ACES.contains(child) && holds(&Pattern::pinned(child, parent)) {
            return Some(Pattern::pinned(child, parent));
        }
        Some(Pattern::paired(child, parent)).filter(holds)
    }
}
