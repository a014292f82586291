//! From one dead end to a few facts that are to blame for it.

use super::bar::Bar;
use super::closure::{Closure, Reach};
use super::facts::Facts;
use super::start::Start;

/// Lets off each fact of `held` without which `dead_end` still has no way to a win. Those that
/// come first in `order` are let off first. `bars` is left with the bars that still stand.
///
/// A `hasty` explanation takes half the time, and now and then keeps a fact that it need not.
#[inline(always)]
pub fn explain(
    start: &Start,
    dead_end: Reach,
    held: Facts,
    order: &[Facts],
    hasty: bool,
    bars: &mut Vec<Bar>,
) -> Closure {
    let mut closure = Closure::new(dead_end, held, bars);
    let mut winning = Facts::NONE;
    let free_pins = closure.ways_out(start, bars);
    closure = closure
        .close(free_pins, winning, start, bars)
        .expect("a dead end has no way out");
    let mut in_the_way = in_the_way(start, &closure);
    for &facts in order {
        // Each of the others could go by itself and change nothing.
        let mut untried = facts & closure.held;
        while untried.intersects(in_the_way) {
            let fact = (untried & in_the_way).first();
            untried = untried - fact;
            let mut trial = Closure {
                held: closure.held - fact,
                ..closure
            };
            let freed = trial.ways_out(start, bars);
            let Some(wider) = trial.close(freed, winning, start, bars) else {
                // A later trial that comes to this action would very likely win too, and keeping
                // a fact is always safe.
                if hasty && freed.is_at_most_one() {
                    winning |= freed;
                }
                continue;
            };
            closure = wider;
            in_the_way = self::in_the_way(start, &closure);
        }
        closure.held = closure.held - untried;
    }
    // Only `classic` bars a pin, and it bars nearly everything while a card is due. Left out, the
    // actions that are no way out would be tried in every combination.
    if closure.standing.barred.intersects(Facts::PINS) {
        closure = widen(start, closure, bars);
    }
    bars.retain(|bar| {
        bar.pattern
            .matches_between(closure.held, closure.reach.facts)
    });
    closure
}

/// Adds each barred action that leads to no win.
#[cold]
fn widen(start: &Start, mut closure: Closure, bars: &[Bar]) -> Closure {
    let mut winning = Facts::NONE;
    while let Some(action) = (closure.with_slot(start) - winning).each().next() {
        match closure.close(action, winning, start, bars) {
            Some(wider) => closure = wider,
            None => winning |= action,
        }
    }
    closure
}

/// The facts that may be holding some action back.
#[inline(always)]
fn in_the_way(start: &Start, closure: &Closure) -> Facts {
    let Reach { facts, open } = closure.reach;
    let waiting = start.actions(facts, open, Facts::NONE);
    Start::slot_takers(waiting, facts) | closure.standing.pattern.done
}
