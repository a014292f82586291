//! Reading one line of a board: its headers and columns.

use super::foundations::read_foundations;
use super::pile::{self, Written, read_pile};
use super::{quoted, typing};
use crate::{Card, Column, Variant};

pub enum Entry {
    Variant(Variant),
    Foundations([u8; 4]),
    Stock(Vec<Written>),
    /// With its number, where that was written.
    Column(Option<Column>, Vec<Written>),
}

/// Why a line cannot be read.
pub struct Fault {
    pub cause: String,
    /// Whether the line may be prose, where nothing shows that it was meant as part of a board.
    pub may_be_title: bool,
}

/// The entries of a line. Several may share it, split by `/` or `|`.
pub fn read_line(line: &str) -> Result<Vec<Entry>, Fault> {
    let is_edge = |sign| typing::is_gap(sign) || matches!(sign, '/' | '|');
    let mut entries = Vec::new();
    for part in line.trim_matches(is_edge).split(['/', '|']) {
        let (label, value) = part.split_once(':').unwrap_or(("", part));
        let label = label.trim_matches(typing::is_gap).to_ascii_lowercase();
        let header = read_header(&label, value).map(|header| (header, false));
        let (entry, may_be_title) = header.unwrap_or_else(|| (read_column(part).map(Some), true));
        entries.extend(entry.map_err(|cause| Fault {
            cause,
            may_be_title: may_be_title && card_share(line) <= 0.5,
        })?);
    }
    Ok(entries)
}

/// The share of the words after any label that are cards.
pub fn card_share(line: &str) -> f32 {
    let value = line.split_once(':').map_or(line, |(_, value)| value);
    let words = typing::words(value).map(|word| word.trim_matches(['<', '>']));
    let (mut cards, mut all) = (0, 0);
    for word in words {
        cards += u32::from(pile::is_unknown(word) || word.parse::<Card>().is_ok());
        all += 1;
    }
    cards as f32 / all.max(1) as f32
}

/// `None` where `label` is no header; no entry where the header says nothing.
fn read_header(label: &str, value: &str) -> Option<Result<Option<Entry>, String>> {
    let entry = match label {
        "variant" => read_variant(value).map(Entry::Variant),
        "foundations" | "foundation" | "founds" => read_foundations(value).map(Entry::Foundations),
        "stock" | "talon" => read_pile(value).map(Entry::Stock),
        "freecells" | "fc" if typing::words(value).all(pile::is_empty) => return Some(Ok(None)),
        "freecells" | "fc" => Err("Yukon, Russian and Scorpion have no free cells".to_owned()),
        "auto-home" | "auto_home" | "auto home" | "autohome" => {
            Err("auto-home is no part of a board: give it as an option".to_owned())
        }
        _ => return None,
    };
    Some(entry.map(Some))
}

fn read_variant(value: &str) -> Result<Variant, String> {
    let mut words = typing::words(value).filter(|word| !word.eq_ignore_ascii_case("solitaire"));
    match (
        words.next().and_then(|word| word.parse().ok()),
        words.next(),
    ) {
        (Some(variant), None) => Ok(variant),
        _ => Err(format!(
            "{} is not a variant: write yukon, russian or scorpion",
            quoted(value.trim_matches(typing::is_gap))
        )),
    }
}

fn read_column(part: &str) -> Result<Entry, String> {
    let part = part.trim_matches(typing::is_gap);
    if part.is_empty() {
        return Err("a column is blank: write - for an empty one".to_owned());
    }
    let (number, cards) = match part.split_once(':') {
        Some((label, cards)) => (read_label(label)?, cards),
        None => split_list_mark(part),
    };
    Ok(Entry::Column(number, read_pile(cards)?))
}

/// The column that `1`, `Column 1`, `Col. 1`, `C1` or `Pile 1` names. A label may be blank.
fn read_label(label: &str) -> Result<Option<Column>, String> {
    let label = label.trim_matches(typing::is_gap);
    if label.is_empty() {
        return Ok(None);
    }
    let name = label.trim_end_matches(|sign: char| sign.is_ascii_digit());
    let number = label[name.len()..].parse();
    let name = name.trim_matches(|sign| typing::is_gap(sign) || sign == '.');
    let is_column = ["", "column", "col", "c", "pile"].contains(&&*name.to_ascii_lowercase());
    match number.map(Column::from_number) {
        Ok(Some(column)) if is_column => Ok(Some(column)),
        Ok(None) if is_column => Err(format!(
            "{} is not a column: they are numbered 1 to 7",
            quoted(label)
        )),
        _ => Err(format!(
            "{} is not a label: write Variant, Foundations, Stock or a column's number",
            quoted(label)
        )),
    }
}

/// Takes a list's `1.`, `1)`, `1` or bullet from the front of a column's cards.
fn split_list_mark(part: &str) -> (Option<Column>, &str) {
    let Some((mark, cards)) = part.split_once(typing::is_gap) else {
        return (None, part);
    };
    let number = mark.strip_suffix(['.', ')']).unwrap_or(mark);
    match number.parse().ok().and_then(Column::from_number) {
        Some(column) => (Some(column), cards),
        None if matches!(mark, "-" | "•") => (None, cards),
        None => (None, part),
    }
}
