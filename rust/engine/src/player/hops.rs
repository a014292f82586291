//! The positions that differ only by *hops*, the moves that can be taken back.
//!
//! Advice is worked out for one chosen member of such a set, and then reached by the fewest hops.
//! So it is the same from every member, and each hop that it gives leads nearer to its last move.

use hashbrown::HashSet;

use super::situation::Situation;
use crate::{AutoHome, Layout, Move, Position};

/// A move that cannot be taken back, from some member.
pub struct Exit {
    member: usize,
    pub from: Position,
    pub played: Move,
}

pub struct Hops {
    /// Nearest first, each with the member and the hop that lead to it.
    members: Vec<(Position, Option<(usize, Move)>)>,
    /// Nearest first.
    pub exits: Vec<Exit>,
    auto_home: AutoHome,
}

impl Exit {
    /// The situation after this move and its automatic moves.
    pub fn situation(&self, auto_home: AutoHome) -> Situation {
        Situation::new(self.from, auto_home).after_move(self.played)
    }
}

impl Hops {
    /// A hop that lets a card go home under `auto_home` cannot be taken back, so it is an exit.
    pub fn from(start: &Position, auto_home: AutoHome) -> Hops {
        let (mut members, mut exits) = (vec![(*start, None)], Vec::new());
        let mut seen: HashSet<_> = HashSet::from([*start]);
        let mut member = 0;
        while let Some(&(from, _)) = members.get(member) {
            for played in from.legal_moves() {
                let next = from.after_unchecked(played);
                if !from.is_hop(played) || next.automatic_move(auto_home).is_some() {
                    exits.push(Exit {
                        member,
                        from,
                        played,
                    });
                } else if from.hop_matters(played) && seen.insert(next) {
                    members.push((next, Some((member, played))));
                }
            }
            member += 1;
        }
        Hops {
            members,
            exits,
            auto_home,
        }
    }

    /// The same member, whichever the start was.
    pub fn chosen_member(&self) -> Position {
        let members = self.members.iter().map(|(position, _)| *position);
        let chosen = members.min_by_key(|position| Layout::from(position));
        chosen.expect("the start is a member")
    }

    /// The fewest moves that do what `exit` does, give or take hops afterwards.
    pub fn way_to(&self, exit: &Exit) -> Vec<Move> {
        let outcome = |exit: &Exit| exit.from.after_unchecked(exit.played);
        let goal = Hops::from(&outcome(exit), AutoHome::Off).members;
        let goal: HashSet<_> = goal.iter().map(|(position, _)| position.key()).collect();
        let progress = exit.situation(self.auto_home).progress();
        let same = |other: &&Exit| {
            other.played.card() == exit.played.card()
                && goal.contains(&outcome(other).key())
                && other.situation(self.auto_home).progress() == progress
        };
        let nearest = self.exits.iter().find(same).expect("an exit of this set");
        let mut moves = vec![nearest.played];
        let mut member = nearest.member;
        while let Some((earlier, hop)) = self.members[member].1 {
            moves.push(hop);
            member = earlier;
        }
        moves.reverse();
        moves
    }

    /// The first move of `line`, played from `start`, that cannot be taken back.
    pub fn first_exit(&self, start: &Position, line: &[Move]) -> Option<&Exit> {
        let mut position = *start;
        for &played in line {
            let is_it = |exit: &&Exit| {
                exit.played.card() == played.card()
                    && exit.from.key() == position.key()
                    && exit.from.after_unchecked(exit.played).key()
                        == position.after_unchecked(played).key()
            };
            if let Some(exit) = self.exits.iter().find(is_it) {
                return Some(exit);
            }
            position.play_unchecked(played);
        }
        None
    }
}

impl Position {
    pub(super) fn is_hop(&self, played: Move) -> bool {
        matches!(played, Move::ToColumn(card, _) if self.is_seated(card))
    }

    /// Which empty column a King stands in matters only while a stock is to be dealt.
    fn hop_matters(&self, hop: Move) -> bool {
        !hop.card().is_some_and(|card| card.is_king()) || !self.stock().is_empty()
    }
}
