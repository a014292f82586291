//! Reading the foundations, and guessing them where they were left out.

use super::cards::{read_rank, read_suit};
use super::{pile, quoted, typing};
use crate::{Card, CardSet, Homing, Layout, Rank, Suit};

/// Heights by suit, from `C-6 D-A H-0` or from the top cards, `6C AD`.
pub fn read_foundations(text: &str) -> Result<[u8; 4], String> {
    let mut heights = [None; 4];
    if pile::is_empty(text) {
        return Ok([0; 4]);
    }
    let spaced = text.replace(['-', ':', '='], " ");
    let mut words = typing::words(&spaced);
    while let Some(word) = words.next() {
        let (suit, height) = read_foundation(word, &mut words).ok_or_else(|| {
            let line = quoted(text.trim());
            format!("{line} are not foundations: write each suit's top card like C-6 D-A H-0 S-T")
        })?;
        if heights[suit as usize].replace(height).is_some() {
            let letter = suit.letter();
            return Err(format!(
                "the foundations have the suit {letter} twice: write only its top card"
            ));
        }
    }
    Ok(heights.map(|height| height.unwrap_or(0)))
}

fn read_foundation<'a>(
    word: &'a str,
    rest: &mut impl Iterator<Item = &'a str>,
) -> Option<(Suit, u8)> {
    if let Ok(top) = word.parse::<Card>() {
        return Some((top.suit(), top.rank().number()));
    }
    let mut signs = word.chars();
    let suit = read_suit(signs.next()?)?;
    let top = match signs.as_str() {
        "" => rest.next()?,
        attached => attached,
    };
    let height = read_rank(top).map(Rank::number).or(top.parse().ok())?;
    (height <= Rank::KING.number()).then_some((suit, height))
}

/// The `Foundations:` line for these heights.
pub fn write_foundations(heights: [u8; 4]) -> String {
    let tops = Suit::ALPHABETICAL.map(|suit| {
        let top = Rank::new(heights[suit as usize]);
        format!("{}-{}", suit.letter(), top.map_or('0', Rank::letter))
    });
    format!("Foundations: {}", tops.join(" "))
}

/// Advice for a board with more cards `missing` than `unknown`, if the rest could all be home.
pub fn suggest_foundations(layout: &Layout, missing: CardSet, unknown: usize) -> Option<String> {
    let surplus = missing.len().checked_sub(unknown)?;
    let could_be_home = missing | layout.home();
    let heights = Suit::ALL.map(|suit| {
        let cards = CardSet::of_suit(suit).into_iter();
        let height = cards
            .take_while(|&card| could_be_home.contains(card))
            .count() as u8;
        let in_parts = layout.variant.rules().homing == Homing::CardByCard;
        if in_parts || height == Rank::KING.number() {
            height
        } else {
            0
        }
    });
    let room = usize::from(heights.iter().sum::<u8>()).checked_sub(layout.home().len())?;
    // With room to spare, some of those cards are among the unknown ones, and nothing says which.
    match room.checked_sub(surplus)? {
        0 => Some(format!(
            "if they are home, write '{}'",
            write_foundations(heights)
        )),
        _ => Some("if cards are home, list them in a line like 'Foundations: C-2 H-A'".to_owned()),
    }
}
