//! Reading a board as people type it. docs/formats.md lists the forms.
//!
//! Lines above the first column that cannot be read are a title. That cannot hide a mistake in the
//! cards, since what remains must be seven columns and exactly one pack.

use std::str::FromStr;

use super::board_error::{BoardError, Lines, at_line};
use super::entry::{Entry, card_share, read_line};
use super::pile::Written;
use super::typing;
use crate::{Column, Layout, Position, Variant};

/// Reads a board with every card known. `variant` must agree with any `Variant:` line.
///
/// # Errors
///
/// As [`read_layout`], and where a card is unknown.
pub fn read_position(text: &str, variant: Option<Variant>) -> Result<Position, BoardError> {
    let (layout, lines) = Draft::read(text)?.lay_out(variant)?;
    Position::try_from(&layout).map_err(|error| lines.explain(error, &layout))
}

/// Reads and checks a board, which may have unknown cards.
///
/// # Errors
///
/// Where the text is not seven columns that hold one pack, or is of another game than `variant`.
pub fn read_layout(text: &str, variant: Option<Variant>) -> Result<Layout, BoardError> {
    let (layout, lines) = Draft::read(text)?.lay_out(variant)?;
    layout
        .check()
        .map_err(|error| lines.explain(error, &layout))?;
    Ok(layout)
}

impl FromStr for Position {
    type Err = BoardError;

    /// As [`read_position`], with the variant that the text gives, or else Yukon.
    fn from_str(text: &str) -> Result<Position, BoardError> {
        read_position(text, None)
    }
}

/// Whether this is what a fresh Scorpion deal gives when its rows are taken for columns. The deal
/// is square, so no count of cards would show the mistake.
pub(super) fn looks_like_rows(layout: &Layout) -> bool {
    layout.variant == Variant::SCORPION
        && layout.face_down == [4, 4, 4, 0, 0, 0, 0]
        && layout
            .columns
            .iter()
            .all(|cards| cards.len() == Column::COUNT)
}

const ONE_A_LINE: &str = "write each column on a line of its own, most buried card first";

struct WrittenColumn {
    line: usize,
    number: Option<Column>,
    cards: Vec<Written>,
}

/// The parts of a board, each with its line.
#[derive(Default)]
struct Draft {
    variant: Option<(usize, Variant)>,
    foundations: Option<(usize, [u8; 4])>,
    stock: Option<(usize, Vec<Written>)>,
    columns: Vec<WrittenColumn>,
    /// A variant other than the default that a title mentions.
    mentioned: Option<(usize, Variant)>,
    /// Why the title line most like a column is none.
    title: Option<(usize, String)>,
}

impl Draft {
    fn read(text: &str) -> Result<Draft, BoardError> {
        let mut draft = Draft::default();
        let mut title_share = 0.0;
        for (number, line) in typing::lines(&typing::plain(text)) {
            let line = typing::without_comment(line);
            if typing::is_decoration(line) {
                continue;
            }
            match read_line(line) {
                Ok(entries) => entries
                    .into_iter()
                    .try_for_each(|it| draft.add(number, it))?,
                Err(fault) if fault.may_be_title && draft.columns.is_empty() => {
                    let mentioned = variant_in(line).map(|variant| (number, variant));
                    draft.mentioned = draft.mentioned.or(mentioned);
                    if card_share(line) >= title_share {
                        (title_share, draft.title) =
                            (card_share(line), Some((number, fault.cause)));
                    }
                }
                Err(fault) if fault.may_be_title && draft.columns.len() == Column::COUNT => {
                    let cause = fault.cause;
                    return Err(at_line(number, format!("{cause} (start a note with #)")));
                }
                Err(fault) => return Err(at_line(number, fault.cause)),
            }
        }
        Ok(draft)
    }

    fn add(&mut self, line: usize, entry: Entry) -> Result<(), BoardError> {
        let (header, earlier) = match entry {
            Entry::Variant(it) => ("Variant", self.variant.replace((line, it)).map(|it| it.0)),
            Entry::Stock(it) => ("Stock", self.stock.replace((line, it)).map(|it| it.0)),
            Entry::Foundations(it) => (
                "Foundations",
                self.foundations.replace((line, it)).map(|it| it.0),
            ),
            Entry::Column(number, cards) => {
                self.columns.push(WrittenColumn {
                    line,
                    number,
                    cards,
                });
                return Ok(());
            }
        };
        earlier.map_or(Ok(()), |earlier| {
            Err(at_line(
                line,
                format!("'{header}:' is already given on line {earlier}"),
            ))
        })
    }

    fn lay_out(self, asked: Option<Variant>) -> Result<(Layout, Lines), BoardError> {
        self.check_count()?;
        let mut layout = Layout {
            variant: self.choose_variant(asked)?,
            ..Layout::default()
        };
        let mut lines = Lines::default();
        if let Some((line, heights)) = self.foundations {
            (lines.foundations, layout.foundations) = (line, heights);
        }
        if let Some((line, cards)) = &self.stock {
            (lines.stock, layout.stock) = (*line, cards.iter().map(|it| it.card()).collect());
        }
        for (column, written) in self.numbered()? {
            let index = column.index();
            let dealt_to = layout.stock.is_empty() && index < layout.variant.rules().stock_size();
            layout.face_down[index] = written.count_face_down(column, dealt_to)?;
            layout.columns[index] = written.cards.iter().map(|it| it.card()).collect();
            lines.columns[index] = written.line;
        }
        if looks_like_rows(&layout) && self.columns.iter().all(|it| it.number.is_none()) {
            let cause = format!("these look like the rows of a Scorpion deal: {ONE_A_LINE}");
            return Err(at_line(self.columns[0].line, cause));
        }
        Ok((layout, lines))
    }

    fn check_count(&self) -> Result<(), BoardError> {
        let count = self.columns.len();
        let wrong = format!("a board has 7 columns, but this has {count}");
        let headed = self.variant.is_some() || self.foundations.is_some() || self.stock.is_some();
        Err(match (count, &self.title) {
            (Column::COUNT, _) => return Ok(()),
            (0, None) if !headed => BoardError("there is no board: the text is empty".to_owned()),
            (0, None) => BoardError(wrong),
            (0..Column::COUNT, Some((line, cause))) => {
                BoardError(format!("{wrong} (line {line} is none, because {cause})"))
            }
            (0..Column::COUNT, None) => at_line(
                self.columns[count - 1].line,
                format!("{wrong}: write each on a line of its own, with - for an empty one"),
            ),
            _ => at_line(
                self.columns[Column::COUNT].line,
                format!("{wrong}: {ONE_A_LINE}"),
            ),
        })
    }

    fn choose_variant(&self, asked: Option<Variant>) -> Result<Variant, BoardError> {
        match (self.variant, asked, self.mentioned) {
            (Some((line, own)), Some(asked), _) if own != asked => Err(at_line(
                line,
                format!("the board's variant is {own}, but {asked} was asked for"),
            )),
            (Some((_, variant)), _, _) | (None, Some(variant), _) => Ok(variant),
            (None, None, Some((line, variant))) => Err(at_line(
                line,
                format!(
                    "the title mentions {variant}: if that is the game, add the line 'Variant: {variant}', else 'Variant: yukon'"
                ),
            )),
            (None, None, None) => Ok(Variant::default()),
        }
    }

    /// Numbered columns may come in any order, but only where all have a number.
    fn numbered(&self) -> Result<Vec<(Column, &WrittenColumn)>, BoardError> {
        let all_numbered = self.columns.iter().all(|it| it.number.is_some());
        let mut numbered: Vec<(Column, &WrittenColumn)> = Vec::new();
        for (in_order, written) in Column::ALL.into_iter().zip(&self.columns) {
            let column = written.number.unwrap_or(in_order);
            if column != in_order && !all_numbered {
                let cause = format!("column {column} is in place {in_order}: number all or none");
                return Err(at_line(written.line, cause));
            }
            if let Some((_, earlier)) = numbered.iter().find(|(other, _)| *other == column) {
                let cause = format!("column {column} is already given on line {}", earlier.line);
                return Err(at_line(written.line, cause));
            }
            numbered.push((column, written));
        }
        Ok(numbered)
    }
}

impl WrittenColumn {
    /// A column that the stock was `dealt_to` may end in a face-up card that is yet to be named.
    fn count_face_down(&self, column: Column, dealt_to: bool) -> Result<usize, BoardError> {
        let count = self.cards.iter().take_while(|it| !it.is_face_up()).count();
        let face_up = match &self.cards[count..] {
            [named @ .., Written::Unknown] if dealt_to => named,
            cards => cards,
        };
        let Some(&[below, above]) = face_up.windows(2).find(|pair| !pair[1].is_face_up()) else {
            return Ok(count);
        };
        let name = |it: Written| it.card().map_or("XX".to_owned(), |card| card.to_string());
        let (below, above) = (name(below), name(above));
        let cause =
            format!("face-down {above} lies on face-up {below} in column {column}: {ONE_A_LINE}");
        Err(at_line(self.line, cause))
    }
}

fn variant_in(title: &str) -> Option<Variant> {
    let words = title.split(|sign: char| !sign.is_alphabetic());
    words
        .filter_map(|word| word.parse::<Variant>().ok())
        .find(|&variant| variant != Variant::default())
}
