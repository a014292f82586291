//! What differs between games and tables.

mod auto_home;
mod variant;

pub use auto_home::{AutoHome, UnknownAutoHome};
pub use variant::{Build, Homing, Rules, UnknownVariant, Variant};
