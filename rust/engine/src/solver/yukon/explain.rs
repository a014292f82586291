//! From one dead end to a trap that covers as many positions as it can.

use super::closure::Reach;
use super::facts::Facts;
use super::pattern::{Bar, Pattern};
use super::start::Start;
use crate::CardSet;

/// A trap that matches `dead_end`, a position in which `bars` rule out every action with a slot.
///
/// `effects` are those of the actions that led there, latest first.
pub fn explain(
    start: &Start,
    dead_end: Reach,
    effects: impl Iterator<Item = Facts>,
    bars: &[Bar],
) -> Pattern {
    let mut held = start.facts | suspects(dead_end.facts, bars);
    let reach = dead_end.close(start, held, bars);
    let mut reach = reach.expect("a dead end has no way out");
    for fact in effects.flat_map(Facts::each) {
        if held.intersects(fact)
            && let Some(wider) = reach.close(start, held - fact, bars)
        {
            (reach, held) = (wider, held - fact);
        }
    }
    Pattern {
        done: held - start.facts,
        pending: Facts::ACTIONS - reach.facts,
    }
}

/// The facts that could be to blame: those that take a slot that is still wanted, or make a bar.
fn suspects(facts: Facts, bars: &[Bar]) -> Facts {
    let wanted = (CardSet::ALL - facts.home).other_colour().next_in_suit();
    let slot_takers = Facts::of_left(facts.seated()) | Facts::of_home(facts.home & wanted);
    bars.iter()
        .fold(slot_takers, |suspects, bar| suspects | bar.pattern.done)
}
