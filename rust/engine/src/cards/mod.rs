//! The pack: cards, and sets of them.

mod card;
mod set;

pub use card::{Card, Rank, Suit};
pub(crate) use set::set_operators;
pub use set::{CardSet, Cards};
