//! What differs between games and tables.

mod auto_home;
mod build;
mod games;
mod variant;

pub use auto_home::{AutoHome, UnknownAutoHome};
pub use build::{Build, Suits};
pub(crate) use games::Dealing;
pub use games::{Homing, Rules};
pub use variant::{HouseRule, UnknownVariant, Variant};
