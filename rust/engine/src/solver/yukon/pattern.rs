//! Descriptions of many positions at once.

use super::facts::Facts;
use crate::Card;

/// Matches every position in which all of `done` has happened and none of `pending`.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub done: Facts,
    pub pending: Facts,
}

impl Pattern {
    pub const ANY: Pattern = Pattern::done(Facts::NONE);

    pub const fn done(done: Facts) -> Pattern {
        Pattern {
            done,
            pending: Facts::NONE,
        }
    }

    pub const fn pending(pending: Facts) -> Pattern {
        Pattern {
            done: Facts::NONE,
            pending,
        }
    }

    /// `card` lies on a parent.
    pub const fn seated(card: Card) -> Pattern {
        Pattern {
            done: Facts::left(card),
            pending: Facts::home(card),
        }
    }

    /// `child` cannot hop off `parent`, since its twin lies on the other parent.
    pub const fn paired(child: Card, parent: Card) -> Pattern {
        Pattern {
            done: Facts::pairing(child, parent),
            pending: Facts::home(child.twin()),
        }
    }

    #[inline]
    pub fn and(self, other: Pattern) -> Pattern {
        Pattern {
            done: self.done | other.done,
            pending: self.pending | other.pending,
        }
    }

    #[inline]
    pub fn matches(&self, facts: Facts) -> bool {
        ((self.done - facts) | (self.pending & facts)).is_empty()
    }
}

/// Wherever `pattern` matches, each of `actions` is illegal or loses.
#[derive(Clone, Copy)]
pub struct Bar {
    /// A card in `left` stands for its first move, and one in `home` for its home move.
    pub actions: Facts,
    pub pattern: Pattern,
}
