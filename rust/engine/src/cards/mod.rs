//! The pack: cards, and sets of them.

mod card;
mod set;

pub use card::{Card, Rank, Suit};
pub use set::{CardSet, Cards};
