//! Reasons to refuse an action.

use super::facts::Facts;
use super::pattern::Pattern;
use super::traps::TrapNumber;

/// Wherever `pattern` matches, and the leads of `traps` hold, each of `actions` is illegal or loses.
#[derive(Clone, Copy)]
pub struct Bar {
    /// A card in `left` stands for its first move, and one in `home` for its home move. It is
    /// empty while the bar rules out just one way of taking an action.
    pub actions: Facts,
    pub pattern: Pattern,
    /// The done facts that the rules ask for. The rest come from `traps`.
    pub by_rule: Facts,
    /// The traps that it keeps the game out of: at most one for each parent.
    pub traps: [Option<TrapNumber>; 2],
}

impl From<Pattern> for Bar {
    #[inline]
    fn from(pattern: Pattern) -> Bar {
        Bar {
            actions: Facts::NONE,
            pattern,
            by_rule: pattern.done,
            traps: [None; 2],
        }
    }
}

impl Bar {
    /// The bar that matches where both do. Each has at most one trap.
    #[inline]
    pub fn and(self, other: Bar) -> Bar {
        Bar {
            actions: Facts::NONE,
            pattern: self.pattern.and(other.pattern),
            by_rule: self.by_rule | other.by_rule,
            traps: match self.traps {
                [None, _] => other.traps,
                [first, _] => [first, other.traps[0]],
            },
        }
    }

    /// The same, for `actions` too.
    #[inline]
    pub fn against(self, actions: Facts) -> Bar {
        Bar {
            actions: self.actions | actions,
            ..self
        }
    }
}

/// What the bars that match come to, so that they need a new look only when one of them falls.
#[derive(Clone, Copy)]
pub struct Standing {
    pub barred: Facts,
    /// All of their patterns at once.
    pub pattern: Pattern,
}

impl Standing {
    pub const NONE: Standing = Standing {
        barred: Facts::NONE,
        pattern: Pattern::ANY,
    };

    /// Those of `bars` that match wherever `held` has happened, and nothing outside `reached`.
    #[inline(always)]
    pub fn among(bars: &[Bar], held: Facts, reached: Facts) -> Standing {
        let standing = bars
            .iter()
            .filter(|bar| bar.pattern.matches_between(held, reached));
        standing.fold(Standing::NONE, Standing::with)
    }

    #[inline(always)]
    pub fn with(self, bar: &Bar) -> Standing {
        Standing {
            barred: self.barred | bar.actions,
            pattern: self.pattern.and(bar.pattern),
        }
    }
}
