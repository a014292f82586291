//! PySolFC's and KPat's deals. A number means the same cards here and there, for ever.

mod number;
mod shuffle;

use arrayvec::ArrayVec;

pub use number::{DealNumber, DealNumberError};

use crate::rules::Dealing;
use crate::{Card, CardSet, Column, Position, Rules, Variant};

impl DealNumber {
    /// The opening position, before any automatic move.
    pub fn deal(self, variant: Variant) -> Position {
        let rules = variant.rules();
        let (pack, order) = match self {
            DealNumber::Microsoft(seed) => (shuffle::microsoft(seed), pysol_order(rules)),
            DealNumber::Twister(seed) => (shuffle::twister(seed), pysol_order(rules)),
            DealNumber::KPat(seed) => (shuffle::microsoft(seed.into()), row_by_row(rules)),
        };
        let mut cards = pack.into_iter().rev();
        let mut columns: [ArrayVec<Card, 52>; Column::COUNT] = Default::default();
        for (column, card) in order.into_iter().zip(&mut cards) {
            columns[column.index()].push(card);
        }
        let stock = cards.collect::<ArrayVec<Card, 3>>().into_inner().ok();
        Position::lay_out(variant, columns, rules.face_down, CardSet::EMPTY, stock)
    }
}

/// The column that each card goes to, in the order of dealing.
type Order = ArrayVec<Column, 52>;

/// Rows from left to right, with `count(column)` cards for each column.
fn rows(count: impl Fn(usize) -> usize + Copy) -> impl Iterator<Item = Column> {
    let height = (0..Column::COUNT).map(count).max().unwrap_or(0);
    let row = move |row| {
        Column::ALL
            .into_iter()
            .filter(move |c| row < count(c.index()))
    };
    (0..height).flat_map(row)
}

fn row_by_row(rules: &Rules) -> Order {
    rows(|column| rules.column_sizes[column]).collect()
}

fn pysol_order(rules: &Rules) -> Order {
    let face_down = rows(|column| rules.face_down[column]);
    let face_up = |column: usize| rules.column_sizes[column] - rules.face_down[column];
    match rules.dealing {
        Dealing::RowByRow => row_by_row(rules),
        Dealing::FaceDownFirst => face_down.chain(rows(face_up)).collect(),
        Dealing::LastCardsLast => {
            let covered = rows(|column| face_up(column) - 1);
            face_down.chain(covered).chain(Column::ALL).collect()
        }
    }
}
