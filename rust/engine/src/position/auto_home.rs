//! Cards that go home by themselves.

use std::fmt;
use std::str::FromStr;

use crate::cards::{Card, CardSet, Rank};
use crate::position::{Move, Position, Step};
use crate::quote::quoted;
use crate::rules::{Build, Homing, Rules};

/// Which cards go home with no move by the player. A greater setting is more *eager*: it sends
/// home all that a lesser one does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum AutoHome {
    /// None: the bare rules.
    #[default]
    Off,
    /// A card or a finished run goes once the stock is dealt and no card can need it. This never
    /// changes a verdict, since a solution stays legal with that card's later moves left out.
    Safe,
    /// As `Safe`, but Twos and finished runs go at once, which can lose a winnable game. It is the
    /// same as `Safe` unless the rules say [`has_classic`](crate::Rules::has_classic).
    Classic,
    /// KPat's automatic drop. As `Classic`, but a card also goes once the other colour is home up
    /// to two ranks below it, and its twin's suit up to three. In any game but Yukon it is
    /// the same as `Classic`.
    Kpat,
}

impl AutoHome {
    /// The most eager first.
    pub const ALL: [AutoHome; 4] = [
        AutoHome::Kpat,
        AutoHome::Classic,
        AutoHome::Safe,
        AutoHome::Off,
    ];

    /// In the order in which a player is offered them.
    pub const USUAL_FIRST: [AutoHome; 4] = [
        AutoHome::Classic,
        AutoHome::Safe,
        AutoHome::Off,
        AutoHome::Kpat,
    ];

    /// Its name, in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            AutoHome::Kpat => "kpat",
            AutoHome::Classic => "classic",
            AutoHome::Safe => "safe",
            AutoHome::Off => "off",
        }
    }

    /// The plainest setting that acts as this one does under `rules`.
    #[inline]
    pub fn under(self, rules: &Rules) -> AutoHome {
        match self {
            AutoHome::Classic | AutoHome::Kpat if !rules.has_classic => AutoHome::Safe,
            AutoHome::Kpat if rules.build != Build::ALTERNATING => AutoHome::Classic,
            setting => setting,
        }
    }

    /// Some of the cards that [`AutoHome::sends`] would refuse, found all at once. Under most rules
    /// a card stays while one that fits on it is out.
    #[inline]
    fn surely_keeps(self, position: &Position) -> CardSet {
        let rules = position.variant().rules();
        let has_other_grounds = self == AutoHome::Kpat
            || rules.homing == Homing::WholeRun
            || rules.take_back
            || rules.build.both_ways;
        if has_other_grounds {
            return CardSet::EMPTY;
        }
        rules.build.parents_of(CardSet::ALL - position.home()) - CardSet::of_rank(Rank::TWO)
    }

    /// Whether `card`, which can go home, does so by itself, however the `unseen` cards are shuffled.
    #[inline]
    fn sends(self, card: Card, position: &Position, unseen: CardSet) -> bool {
        let rules = position.variant().rules();
        let is_eager = rules.homing == Homing::WholeRun || card.rank() == Rank::TWO;
        let setting = self.under(rules);
        if setting >= AutoHome::Classic && is_eager {
            return true;
        }
        if setting == AutoHome::Kpat && dropped_by_kpat(position.home()).contains(card) {
            return true;
        }
        let may_have_come_back = rules.take_back && position.is_seated(card);
        if position.is_needless(card) && !may_have_come_back {
            return true;
        }
        if rules.homing == Homing::WholeRun {
            return unseen.is_empty() && position.is_in_runs();
        }
        // In other games the rule above is enough to finish a sorted table.
        (rules.take_back || rules.build.both_ways)
            && position.is_sorted()
            && unseen.into_iter().all(|it| position.beneath(it).is_none())
    }
}

/// The cards that KPat drops as soon as it can, once those of `home` are home. For each, the other
/// colour is home up to one rank below it; or up to two, with its twin's suit up to three.
#[inline]
pub(crate) fn dropped_by_kpat(home: CardSet) -> CardSet {
    let out = CardSet::ALL - home;
    let has_a_child_out = out.parent_pairs();
    let is_far_ahead =
        has_a_child_out.next_in_suit() | out.twins().next_in_suit().next_in_suit().next_in_suit();
    (CardSet::ALL - (has_a_child_out & is_far_ahead)) | CardSet::of_rank(Rank::TWO)
}

/// A name that is no auto-home setting's.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not an auto-home setting: write classic, kpat, safe or off", quoted(.0))]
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
    /// Whether `card`, which can go home, may go for good with no change to the verdict.
    #[inline]
    pub(crate) fn is_needless(&self, card: Card) -> bool {
        let dependants = self.variant().rules().dependants(card);
        self.stock().is_empty() && dependants.is_subset(self.home())
    }

    /// Whether every card is face up and lies on a higher one, so that sending cards home wins.
    pub(crate) fn is_sorted(&self) -> bool {
        let descends = |card: Card| {
            self.beneath(card)
                .is_none_or(|under| under.rank() > card.rank())
        };
        self.face_up() | self.home() == CardSet::ALL && self.face_up().into_iter().all(descends)
    }

    /// The next move that `auto_home` makes: that of the leftmost column.
    ///
    /// ```
    /// # use yukon_engine::{AutoHome, DealNumber, Variant};
    /// let mut position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// position.play("2S>2".parse()?)?;
    /// assert_eq!(position.automatic_move(AutoHome::Safe), Some("AS>F".parse()?));
    /// assert_eq!(position.automatic_move(AutoHome::Off), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn automatic_move(&self, auto_home: AutoHome) -> Option<Move> {
        self.automatic_move_of_seen(auto_home, CardSet::EMPTY)
    }

    /// The next automatic move that is sure, where the cards of `unseen` only stand in for blanks.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn automatic_move_of_seen(
        &self,
        auto_home: AutoHome,
        unseen: CardSet,
    ) -> Option<Move> {
        if auto_home == AutoHome::Off {
            return None;
        }
        let sent = (self.ready_for_home() - unseen - auto_home.surely_keeps(self))
            .into_iter()
            .filter_map(|last| {
                let column = self.column_of(last)?;
                let card = self.goes_home_from(column)?;
                auto_home
                    .sends(card, self, unseen)
                    .then_some((column, card))
            });
        sent.min().map(|(_, card)| Move::Home(card))
    }

    /// Makes every automatic move.
    ///
    /// ```
    /// # use yukon_engine::{AutoHome, DealNumber, Variant};
    /// let mut position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// position.play("2S>2".parse()?)?;
    /// position.settle(AutoHome::Safe);
    /// assert_eq!(position.home().to_string(), "AC AS");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn settle(&mut self, auto_home: AutoHome) {
        self.settle_with(auto_home, |_| {});
    }

    /// Makes every automatic move, and reports each.
    ///
    /// ```
    /// # use yukon_engine::{AutoHome, DealNumber, Variant};
    /// let mut position = DealNumber::pysol(13)?.deal(Variant::YUKON);
    /// position.play("2S>2".parse()?)?;
    /// let mut moves = Vec::new();
    /// position.settle_with(AutoHome::Safe, |step| moves.push(step.played.to_string()));
    /// assert_eq!(moves, ["AS>F", "AC>F"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn settle_with(&mut self, auto_home: AutoHome, report: impl FnMut(Step)) {
        if auto_home != AutoHome::Off {
            self.make_automatic_moves(auto_home, report);
        }
    }

    #[inline]
    fn make_automatic_moves(&mut self, auto_home: AutoHome, mut report: impl FnMut(Step)) {
        while let Some(played) = self.automatic_move(auto_home) {
            report(Step {
                automatic: true,
                ..self.play_unchecked(played)
            });
        }
    }
}
