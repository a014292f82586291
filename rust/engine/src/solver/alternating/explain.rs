//! From one dead end to a trap that covers as many positions as it can.

use super::closure::Reach;
use super::facts::Facts;
use super::pattern::{Bar, Pattern};
use super::start::Start;
use crate::CardSet;

/// A trap that matches `dead_end`, where `held` and `bars` leave no action.
///
/// `effects` are those of the turns that led there. The latest are let off first, so that the trap
/// closes as early as it can.
pub fn explain(
    start: &Start,
    dead_end: Reach,
    held: Facts,
    effects: &[Facts],
    bars: &[Bar],
) -> Pattern {
    let mut held = start.facts | (held & suspects(dead_end.facts, bars));
    let reach = dead_end.close(start, held, bars);
    let mut reach = reach.expect("a dead end has no way out");
    for fact in effects.iter().rev().flat_map(|effect| effect.each()) {
        if held.intersects(fact)
            && let Some(wider) = reach.close(start, held - fact, bars)
        {
            (reach, held) = (wider, held - fact);
        }
    }
    // Left in, a pin that is no way out would be tried with every set of other pins.
    for pin in (Facts::PINS - reach.facts).each() {
        reach = reach
            .with(pin, start)
            .close(start, held, bars)
            .unwrap_or(reach);
    }
    Pattern {
        // A card that is home has left.
        done: held - start.facts - Facts::of_left(held.home),
        pending: Facts::ACTIONS - reach.facts,
    }
}

/// The facts that could be to blame: those that take a slot that is still wanted, or make a bar.
fn suspects(facts: Facts, bars: &[Bar]) -> Facts {
    let wanted = (CardSet::ALL - facts.home).parent_pairs();
    let slot_takers = Facts::of_left(facts.seated()) | Facts::of_home(facts.home & wanted);
    bars.iter()
        .fold(slot_takers, |suspects, bar| suspects | bar.pattern.done)
}
