//! Cards, moves and boards as text.

mod board;
mod board_error;
mod cards;
mod entry;
mod foundations;
mod move_list;
mod moves;
mod pile;
mod typing;
mod write;

pub use board::{read_layout, read_position};
pub use board_error::BoardError;
pub use cards::CardError;
pub use move_list::{MoveListError, read_moves};
pub use moves::{MoveError, WrittenMove};

/// A user's text for a message: in quotes, shortened, and with control characters escaped.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    let rest = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{rest}'", start.escape_debug())
}
