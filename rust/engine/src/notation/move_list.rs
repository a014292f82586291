//! Reading a list of moves as people type it. docs/formats.md lists the forms.

use super::cards::read_suit;
use super::{MoveError, WrittenMove, quoted, typing};
use crate::{Build, Card, Column, Move};

/// A list of moves that cannot be read. The message names the line and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct MoveListError {
    line: usize,
    cause: String,
}

/// Each move with its line number. Lines of prose above the first move are a title.
///
/// # Errors
///
/// At the first line that is no list of moves, or that could be read in two ways.
pub fn read_moves(text: &str) -> Result<Vec<(usize, WrittenMove)>, MoveListError> {
    let mut moves = Vec::new();
    let mut title = None;
    for (line, text) in typing::lines(&typing::plain(text)) {
        let text = typing::without_comment(text);
        if typing::is_decoration(text) {
            continue;
        }
        match text
            .split([',', ';'])
            .try_for_each(check_two_cards)
            .and_then(|()| read_line(text))
        {
            Ok(found) => moves.extend(found.into_iter().map(|written| (line, written))),
            Err(cause) if moves.is_empty() && is_prose(text) => {
                title.get_or_insert(MoveListError { line, cause });
            }
            Err(cause) => return Err(MoveListError { line, cause }),
        }
    }
    match title {
        Some(error) if moves.is_empty() => Err(error),
        _ => Ok(moves),
    }
}

/// The moves on a line that a player types at the table, where two cards alone are one move.
///
/// # Errors
///
/// Where the line holds anything but moves and a comment.
pub fn read_typed_moves(line: &str) -> Result<Vec<WrittenMove>, MoveError> {
    let line = typing::plain(line);
    let line = typing::without_comment(&line);
    if typing::is_decoration(line) {
        return Ok(Vec::new());
    }
    let moves = read_line(line).map_err(MoveError)?;
    if let [WrittenMove::Tap(card), WrittenMove::Tap(parent)] = moves[..]
        && !line.contains([';', '.', ')', '/', '|'])
    {
        return Ok(vec![WrittenMove::Onto(card, parent)]);
    }
    let mut parts = line.split([',', ';']);
    parts.try_for_each(check_two_cards).map_err(MoveError)?;
    Ok(moves)
}

/// Whether a line has a real word, and nothing that could be a mistyped move.
fn is_prose(line: &str) -> bool {
    let words = || line.split(|sign: char| sign.is_whitespace() || sign.is_ascii_punctuation());
    let is_word = |word: &str| {
        let is_keyword = matches!(Token::of(word), Token::Home) || is_filler(word);
        word.chars().filter(|sign| sign.is_alphabetic()).count() >= 3 && !is_keyword
    };
    let lone_word = line.trim().to_ascii_lowercase();
    let is_like_deal =
        lone_word.len() <= 5 && "deal".matches(|it| lone_word.contains(it)).count() >= 3;
    words().any(is_word) && !words().any(is_like_card) && !line.contains('>') && !is_like_deal
}

/// A card, or a suit after a number that is no rank. Two English words spell cards too.
fn is_like_card(word: &str) -> bool {
    let number = word.strip_suffix(|sign| read_suit(sign).is_some());
    let is_card = word.parse::<Card>().is_ok() && !["as", "ad"].contains(&word);
    is_card || number.is_some_and(|number| number.parse::<u8>().is_ok())
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Card(Card),
    Arrow,
    Home,
    Deal,
    Number(&'a str),
    /// What follows a move's number in a list: `.`, `)` or `:`.
    Stop,
    Other(&'a str),
}

impl Token<'_> {
    fn of(word: &str) -> Token<'_> {
        match word.to_ascii_lowercase().as_str() {
            ">" | "to" | "on" | "onto" | "•" => Token::Arrow,
            "." => Token::Stop,
            "f" | "home" | "foundation" | "foundations" => Token::Home,
            "deal" => Token::Deal,
            _ if word.bytes().all(|sign| sign.is_ascii_digit()) => Token::Number(word),
            _ => word.parse().map_or(Token::Other(word), Token::Card),
        }
    }
}

fn is_filler(word: &str) -> bool {
    word.eq_ignore_ascii_case("column") || word.eq_ignore_ascii_case("col")
}

/// What may start a line, as in `Move 1: 7H>3` or `Moves: 7H>3 AS>F`.
fn is_label(word: &str) -> bool {
    ["move", "moves", "play", "tap"].contains(&&*word.to_ascii_lowercase())
}

fn read_line(line: &str) -> Result<Vec<WrittenMove>, String> {
    let spaced = line
        .replace("->", ">")
        .replace("=>", ">")
        .replace(['>', '-'], " > ")
        .replace(['.', ')', ':'], " . ")
        .replace(['/', '|'], " ");
    let words = typing::words(&spaced).filter(|word| !is_filler(word));
    let words = words.skip_while(|word| is_label(word));
    let tokens: Vec<Token> = words.map(Token::of).collect();
    let is_numbered = matches!(tokens[..], [Token::Number(_), ..]);
    let mut rest = match &tokens[..] {
        [Token::Number(_), Token::Stop, rest @ ..] => rest,
        [Token::Number(_) | Token::Arrow | Token::Stop, rest @ ..] => rest,
        all => all,
    };
    let mut moves = Vec::new();
    loop {
        let (written, after) = read_move(rest, is_numbered).map_err(|cause| {
            let line = quoted(line.trim());
            cause.unwrap_or_else(|| format!("{line} is not a move: {FORMS}"))
        })?;
        moves.push(written);
        rest = match after {
            [] | [Token::Stop] => return Ok(moves),
            [Token::Number(_), Token::Stop, rest @ ..] => rest,
            rest => rest,
        };
    }
}

const FORMS: &str = "write it like 7H>3, AS>F or deal, and start a note with #";

/// The first move, and what follows it. The error has a cause where there is a particular one.
fn read_move<'a>(
    tokens: &'a [Token<'a>],
    is_numbered: bool,
) -> Result<(WrittenMove, &'a [Token<'a>]), Option<String>> {
    use Token::{Arrow, Home, Number, Other, Stop};
    let (card, rest) = match tokens {
        [Token::Deal, rest @ ..] => return Ok((WrittenMove::Full(Move::Deal), rest)),
        [Token::Card(card), rest @ ..] => (*card, rest),
        [Other(word), ..] => {
            return Err(Some(format!(
                "{} is not a card or a move: {FORMS}",
                quoted(word)
            )));
        }
        _ => return Err(None),
    };
    let no_target = |word: &str| {
        let word = quoted(word);
        Some(format!(
            "{word} is not a place to move to: write a column from 1 to 7, or F"
        ))
    };
    match rest {
        [Number(_), Stop, _, ..] if is_numbered => Ok((WrittenMove::Tap(card), rest)),
        [Number(number), next, ..] if is_numbered && !matches!(next, Stop) => Err(Some(format!(
            "the number {} after {card} may be a column or count the moves: join a column with >",
            quoted(number)
        ))),
        [Arrow, Home, rest @ ..] | [Home, rest @ ..] => {
            Ok((WrittenMove::Full(Move::Home(card)), rest))
        }
        [Arrow, Number(number), rest @ ..] | [Number(number), rest @ ..] => {
            let column = number.parse().ok().and_then(Column::from_number);
            let played = Move::ToColumn(card, column.ok_or_else(|| no_target(number))?);
            Ok((WrittenMove::Full(played), rest))
        }
        [Arrow, Token::Card(parent), rest @ ..] => Ok((WrittenMove::Onto(card, *parent), rest)),
        [Arrow, Other(word), ..] => Err(no_target(word)),
        _ => Ok((WrittenMove::Tap(card), rest)),
    }
}

/// Refuses `7H 8S`, which is one move at the table and two taps in a list.
fn check_two_cards(part: &str) -> Result<(), String> {
    let is_number = |word: &&str| {
        word.trim_end_matches(['.', ')', ':'])
            .parse::<u32>()
            .is_ok()
    };
    let words = typing::words(part).skip_while(is_number).take(3);
    let cards: Vec<Option<Card>> = words.map(|word| word.parse().ok()).collect();
    match cards[..] {
        [Some(card), Some(other)]
            if (Build::ALTERNATING.parents(card) | Build::SAME_SUIT.parents(card))
                .contains(other) =>
        {
            Err(format!(
                "'{card} {other}' may be one move or two taps: \
                 write a column, like {card}>3, or put a comma between them"
            ))
        }
        _ => Ok(()),
    }
}
