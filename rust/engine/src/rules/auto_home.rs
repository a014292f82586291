//! Cards that go home by themselves.

use std::fmt;
use std::str::FromStr;

use crate::notation::quoted;
use crate::{Card, Column, Homing, Move, Position, Rank, Step};

/// Which cards go home with no move by the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AutoHome {
    /// As `Safe`, but Twos and finished runs go at once. This can lose a winnable game.
    Classic,
    /// A card goes once every card that could be built on it is home; a finished run goes once
    /// the stock is dealt. This never changes a verdict.
    Safe,
    /// None: the bare rules.
    #[default]
    Off,
}

impl AutoHome {
    /// The most eager first.
    pub const ALL: [AutoHome; 3] = [AutoHome::Classic, AutoHome::Safe, AutoHome::Off];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            AutoHome::Classic => "classic",
            AutoHome::Safe => "safe",
            AutoHome::Off => "off",
        }
    }

    /// Whether `card`, which can go home, does so by itself.
    #[inline]
    pub(crate) fn sends(self, card: Card, position: &Position) -> bool {
        let rules = position.variant().rules();
        let classic = self == AutoHome::Classic;
        match rules.homing {
            Homing::WholeRun => classic || position.stock().is_empty(),
            Homing::CardByCard => {
                rules.build.children(card).is_subset(position.home())
                    || classic && card.rank() == Rank::TWO
            }
        }
    }
}

/// A name that is no auto-home setting's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not an auto-home setting: write classic, safe or off", quoted(.0))]
pub struct UnknownAutoHome(String);

impl FromStr for AutoHome {
    type Err = UnknownAutoHome;

    /// Reads a name in any letter case.
    fn from_str(name: &str) -> Result<AutoHome, UnknownAutoHome> {
        let named = |setting: &AutoHome| setting.name().eq_ignore_ascii_case(name);
        let found = AutoHome::ALL.into_iter().find(named);
        found.ok_or_else(|| UnknownAutoHome(name.to_owned()))
    }
}

impl fmt::Display for AutoHome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Position {
    /// The next move that `auto_home` makes: that of the leftmost column.
    #[inline]
    pub fn automatic_move(&self, auto_home: AutoHome) -> Option<Move> {
        if auto_home == AutoHome::Off || self.ready_for_home().is_empty() {
            return None;
        }
        Column::ALL
            .into_iter()
            .filter_map(|column| self.goes_home_from(column))
            .find(|&card| auto_home.sends(card, self))
            .map(Move::Home)
    }

    /// Makes every automatic move.
    #[inline]
    pub fn settle(&mut self, auto_home: AutoHome) {
        self.settle_with(auto_home, |_| {});
    }

    /// Makes every automatic move, and reports each.
    #[inline]
    pub fn settle_with(&mut self, auto_home: AutoHome, mut report: impl FnMut(Step)) {
        while let Some(played) = self.automatic_move(auto_home) {
            report(Step {
                automatic: true,
                ..self.play_unchecked(played)
            });
        }
    }
}
