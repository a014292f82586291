//! For those who train agents: positions, cards and moves as numbers, episodes, and labels.
//!
//! `docs/learning.md` gives the numbers and the layout of a row. Users store them, so neither
//! may change.

mod environment;
mod episode;
mod labels;
mod numbers;
mod row;

pub use environment::{Environment, Settings, Snapshot, Transition};
pub use episode::{Ending, Episode};
pub use labels::move_verdicts;
pub use numbers::{MOVE_COUNT, card_of, move_number, move_of};
pub use row::{ROW_LENGTH, Row, RowError, decode, encode};
