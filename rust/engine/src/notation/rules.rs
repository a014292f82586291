//! A game's rules in words.

use std::fmt;

use crate::{Build, Homing, Rules};

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.homing {
            Homing::CardByCard => "Send every card home, each suit from Ace up to King. ",
            Homing::WholeRun => {
                "Build each suit down from King to Ace: the finished run goes home. "
            }
        })?;
        if self.stock_size > 0 {
            f.write_str("You may deal the three spare cards once, at any time. ")?;
        }
        let parent = match self.build {
            Build::OppositeColour => "a card one rank higher, of the other colour",
            Build::SameSuit => "the next higher card of its own suit",
        };
        write!(
            f,
            "Any face-up card moves, with all that lies on it, onto {parent}. "
        )?;
        f.write_str("Only a King goes to an empty column.")
    }
}
