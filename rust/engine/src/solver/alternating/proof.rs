//! From the traps of a lost search to a proof in places.

use super::facts::Facts;
use super::pattern::Pattern;
use super::start::{Start, parents};
use crate::solver::{Places, Proof, Trap};
use crate::{Card, CardSet};

/// `traps` are in the order of learning, and the last holds the start.
pub fn proof(start: &Start, traps: &[Pattern]) -> Proof {
    let whole =
        |trap: &Pattern| trap.and(Pattern::done(start.facts | Facts::of_left(trap.done.home)));
    let traps: Vec<Pattern> = traps.iter().map(whole).collect();
    let mut is_needed = vec![false; traps.len()];
    is_needed[traps.len() - 1] = true;
    for (number, trap) in traps.iter().enumerate().rev() {
        if !is_needed[number] {
            continue;
        }
        let reach = Facts::ACTIONS - trap.pending;
        let open = start.open | start.opened_by(reach.left);
        for action in start.actions(reach, open, trap.done).each() {
            let effect = action | Facts::of_left(action.home);
            let catches = |&earlier: &usize| {
                let Pattern { done, pending } = traps[earlier];
                done.intersects(effect - trap.done)
                    && !pending.intersects(reach | effect)
                    && (done - trap.done - effect - pairings(action.left)).is_empty()
            };
            let catchers: Vec<usize> = (0..number).filter(catches).collect();
            let is_enough =
                |earlier: &&usize| (traps[**earlier].done - trap.done - effect).is_empty();
            match catchers
                .iter()
                .filter(is_enough)
                .min_by_key(|&&earlier| !is_needed[earlier])
            {
                Some(&earlier) => is_needed[earlier] = true,
                None => catchers
                    .iter()
                    .for_each(|&earlier| is_needed[earlier] = true),
            }
        }
    }
    let needed = traps.iter().zip(is_needed).filter(|pair| pair.1);
    Proof {
        traps: needed.map(|(trap, _)| in_places(trap)).collect(),
        classic: false,
    }
}

/// The pairings that the first moves of `cards` may make.
fn pairings(cards: CardSet) -> Facts {
    let add = |all, (card, parent)| all | Facts::pairing(card, parent);
    seats(cards).fold(Facts::NONE, add)
}

/// Each of `cards` with each of its parents.
fn seats(cards: CardSet) -> impl Iterator<Item = (Card, Card)> {
    let of = |card| {
        parents(card)
            .into_iter()
            .flatten()
            .map(move |parent| (card, parent))
    };
    cards.into_iter().flat_map(of)
}

fn in_places(pattern: &Pattern) -> Trap {
    let Pattern { done, pending } = *pattern;
    let mut trap = Trap::ANYWHERE;
    for (cards, places) in [
        (done.left, !Places::DEALT),
        (done.home, Places::HOME),
        (pending.left, Places::DEALT),
        (pending.home, !Places::HOME),
    ] {
        cards
            .into_iter()
            .for_each(|card| trap.restrict(card, places));
    }
    for (child, parent) in seats(pending.home.twins()) {
        if done.intersects(Facts::pairing(child, parent)) {
            trap.restrict(child, Places::on(CardSet::of(parent)) | Places::HOME);
            trap.restrict(child.twin(), !Places::DEALT);
        }
    }
    trap
}
