//! Rules, deals and solver for Yukon, Russian Solitaire and Scorpion.
//!
//! ```
//! use yukon_engine::{DealNumber, Variant};
//!
//! let mut position = "1".parse::<DealNumber>()?.deal(Variant::Yukon);
//! let first = position.legal_moves()[0];
//! position.play(first)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod auto_home;
mod card;
mod card_set;
mod column;
mod deal;
mod key;
mod layout;
mod legality;
mod movegen;
mod moves;
pub mod notation;
mod pile;
pub mod player;
mod position;
pub mod solver;
mod stuck;
mod variant;
mod view;

pub use auto_home::AutoHome;
pub use card::{Card, Rank, Suit};
pub use card_set::CardSet;
pub use column::Column;
pub use deal::{DealNumber, DealNumberError};
pub use key::Key;
pub use layout::{Layout, LayoutError, Place};
pub use legality::IllegalMove;
pub use moves::{Move, MoveList, Step};
pub use position::Position;
pub use variant::{Build, Homing, Rules, Variant};
pub use view::{View, ViewError};
