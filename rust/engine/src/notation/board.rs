//! Reading a board.

use super::quoted;
use crate::{Card, Layout, Position, Rank, Suit, Variant};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BoardError(String);

/// Reads a board with every card known. `variant` is for a board without a `Variant:` line.
pub fn read_position(text: &str, variant: Option<Variant>) -> Result<Position, BoardError> {
    Position::try_from(&read_layout(text, variant)?).map_err(|error| BoardError(error.to_string()))
}

/// Reads and checks a board, which may have unknown cards.
pub fn read_layout(text: &str, variant: Option<Variant>) -> Result<Layout, BoardError> {
    let mut layout = Layout {
        variant: variant.unwrap_or_default(),
        ..Layout::default()
    };
    let mut columns = Vec::new();
    for (index, line) in text.lines().enumerate() {
        for part in line
            .split(['/', '|'])
            .filter(|part| !part.trim().is_empty())
        {
            read_part(part, &mut layout, &mut columns)
                .map_err(|cause| BoardError(format!("line {}: {cause}", index + 1)))?;
        }
    }
    if columns.len() != layout.columns.len() {
        return Err(BoardError(format!(
            "a board has 7 columns, not {}",
            columns.len()
        )));
    }
    for (index, (cards, face_down)) in columns.into_iter().enumerate() {
        (layout.columns[index], layout.face_down[index]) = (cards, face_down);
    }
    layout
        .check()
        .map_err(|error| BoardError(error.to_string()))?;
    Ok(layout)
}

type Pile = (Vec<Option<Card>>, usize);

fn read_part(part: &str, layout: &mut Layout, columns: &mut Vec<Pile>) -> Result<(), String> {
    let (label, value) = part.split_once(':').unwrap_or(("", part));
    match label.trim().to_ascii_lowercase().as_str() {
        "" => columns.push(read_pile(value)?),
        "stock" => layout.stock = read_pile(value)?.0,
        "variant" => {
            layout.variant = Variant::from_name(value.trim())
                .ok_or_else(|| format!("{} is not a variant", quoted(value.trim())))?;
        }
        "foundations" => {
            for word in value.split_whitespace() {
                let (suit, height) = read_foundation(word)
                    .ok_or_else(|| format!("{} is not a foundation", quoted(word)))?;
                layout.foundations[suit as usize] = height;
            }
        }
        _ => return Err(format!("{} is not a label", quoted(label))),
    }
    Ok(())
}

fn read_foundation(word: &str) -> Option<(Suit, u8)> {
    match word.chars().collect::<Vec<_>>()[..] {
        [suit, '-', '0'] => Some((Suit::from_letter(suit)?, 0)),
        [suit, '-', top] => Some((Suit::from_letter(suit)?, Rank::from_letter(top)?.number())),
        _ => None,
    }
}

fn read_pile(text: &str) -> Result<Pile, String> {
    let (mut cards, mut face_down) = (Vec::new(), 0);
    for word in text.split_whitespace().filter(|&word| word != "-") {
        let hidden = word
            .strip_prefix('<')
            .and_then(|word| word.strip_suffix('>'));
        if hidden.is_some() || word == "XX" {
            if face_down < cards.len() {
                return Err(format!("{} is face down on a face-up card", quoted(word)));
            }
            face_down += 1;
        }
        let card = (word != "XX").then(|| hidden.unwrap_or(word).parse::<Card>());
        cards.push(card.transpose().map_err(|error| error.to_string())?);
    }
    Ok((cards, face_down))
}
