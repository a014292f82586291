//! Taking the needless moves out of a winning line, in any game.

use multiversion::multiversion;

use super::replay::steps_of;
use crate::cards::Card;
use crate::position::{AutoHome, Move, Position, Step};
use crate::rules::Homing;

/// A move that knows the card that it lands on, so that it survives changes to earlier moves.
#[derive(Clone, Copy)]
struct Play {
    played: Move,
    card: Option<Card>,
    /// The card that must end a column: its parent, or the card itself where it goes home.
    needs: Option<Card>,
}

impl Play {
    #[inline]
    fn new(position: &Position, played: Move) -> Play {
        let needs = match played {
            Move::ToColumn(_, column) => position.last(column),
            Move::Home(_) | Move::Deal => played.card(),
        };
        Play {
            played,
            card: played.card(),
            needs,
        }
    }

    /// Whether it puts its card back where the card lies in `position`, and gains nothing.
    fn returns_to(self, position: &Position) -> bool {
        match self.played {
            Move::ToColumn(card, _) => {
                position.beneath(card) == self.needs
                    && position.face_up().contains(card)
                    && position.is_seated(card)
            }
            Move::Home(card) => position.home().contains(card),
            Move::Deal => false,
        }
    }

    /// Makes the move if it is legal.
    #[inline(always)]
    fn make(self, position: &mut Position) -> Option<Step> {
        let played = match self.played {
            Move::ToColumn(card, column) if position.last(column) != self.needs => {
                Move::ToColumn(card, position.column_ending_in(self.needs)?)
            }
            played => played,
        };
        position.play(played).ok()
    }
}

/// The steps of a win that is no longer than the player's `moves`, which win.
pub(super) fn polish(start: &Position, auto_home: AutoHome, moves: &[Move]) -> Vec<Step> {
    let found = Draft::new(start, auto_home, moves);
    let length = found.plays.len();
    let steps =
        |plays: &[Play]| steps(start, auto_home, plays).filter(|steps| steps.len() <= length);
    // A join leaves each card where it was, but auto-home or the stock may then act otherwise.
    // That is rare, so each join is tried to the end of the line only once it has happened.
    let still_wins = |plays: &[Play], join: Join| {
        let mut shorter = plays.to_vec();
        join.apply(&mut shorter);
        steps(&shorter).is_some()
    };
    steps(&found.shortened(|_, _| true))
        .or_else(|| steps(&Draft::new(start, auto_home, moves).shortened(still_wins)))
        .unwrap_or_else(|| steps_of(start, auto_home, moves))
}

/// The same for a more eager setting, `table`; none if that spoils the shortened line.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn polish_for_table(
    start: &Position,
    auto_home: AutoHome,
    moves: &[Move],
    table: AutoHome,
) -> Option<Vec<Step>> {
    let plays = Draft::new(start, auto_home, moves).shortened(|_, _| true);
    // No setting spoils the home moves that end a line, so they need not be tried under it.
    let tried = match auto_home {
        AutoHome::Off => before_last_homes(&plays, |play| play.played),
        _ => plays.len(),
    };
    let (mut steps, mut position) = steps_so_far(start, table, &plays[..tried])?;
    steps.extend((plays[tried..].iter()).filter_map(|play| play.make(&mut position)));
    position.is_won().then_some(steps)
}

/// The `steps` of a win, less each column move without which the rest still wins. This tries the
/// line once for each move, so it suits games whose lines have no hops.
///
/// Cards go home as early as is safe, so some of the steps may be automatic even under `Off`.
pub(super) fn without_needless_moves(
    start: &Position,
    auto_home: AutoHome,
    steps: Vec<Step>,
) -> Vec<Step> {
    let auto_home = auto_home.max(AutoHome::Safe);
    let mut position = *start;
    let mut plays = Vec::with_capacity(steps.len());
    for step in &steps {
        if !matches!(step.played, Move::Home(_)) || !position.stock().is_empty() {
            plays.push(Play::new(&position, step.played));
        }
        position.play_unchecked(step.played);
    }
    // To make whole runs, each card has to move onto its parent.
    let may_go = |play: &Play| match start.variant().rules().homing {
        Homing::CardByCard => true,
        Homing::WholeRun => play.card.is_some() && play.needs.is_none(),
    };
    let mut is_shorter = false;
    while let Some(place) = first_needless(start, auto_home, &plays, may_go) {
        plays.remove(place);
        is_shorter = true;
    }
    if !is_shorter {
        return steps;
    }
    let mut steps = Vec::with_capacity(steps.len());
    play_what_is_legal(*start, auto_home, &plays, |step| steps.push(step));
    steps
}

/// The place of the first of `plays` that `may_go`, and without which they still win.
fn first_needless(
    start: &Position,
    auto_home: AutoHome,
    plays: &[Play],
    may_go: impl Fn(&Play) -> bool,
) -> Option<usize> {
    let mut position = *start;
    (0..plays.len()).find(|&place| {
        let (this, rest) = (&plays[place..=place], &plays[place + 1..]);
        let is_needless =
            may_go(&this[0]) && play_what_is_legal(position, auto_home, rest, drop).is_won();
        position = play_what_is_legal(position, auto_home, this, drop);
        is_needless
    })
}

/// The position after those of `plays` that are legal in their turn. It reports each step.
#[inline]
fn play_what_is_legal(
    mut position: Position,
    auto_home: AutoHome,
    plays: &[Play],
    mut report: impl FnMut(Step),
) -> Position {
    position.settle_with(auto_home, &mut report);
    for play in plays {
        if let Some(step) = play.make(&mut position) {
            report(step);
            position.settle_with(auto_home, &mut report);
        }
    }
    position
}

/// A winning line, automatic moves included.
struct Draft {
    plays: Vec<Play>,
    /// The position before each play, as far as the home moves that end the line.
    positions: Vec<Position>,
}

/// Two successive moves of one card, by their places in the line, and what becomes of them.
#[derive(Clone, Copy)]
enum Join {
    /// The card waits for its second move.
    Wait(usize),
    /// The card makes its second move at once.
    Hurry(usize, usize),
    /// The card only comes back, so it stays put.
    Stay(usize, usize),
}

impl Join {
    fn apply(self, plays: &mut Vec<Play>) {
        match self {
            Join::Wait(first) => drop(plays.remove(first)),
            Join::Hurry(first, second) => plays[first] = plays.remove(second),
            Join::Stay(first, second) => {
                plays.remove(second);
                plays.remove(first);
            }
        }
    }
}

/// For each card, the place of the first play that moves it, and of the first that needs it, in
/// the rest of a line. The entry 0 of `moves` is for dealing the stock.
struct Later {
    moves: [u32; Card::TABLE],
    needs: [u32; Card::TABLE],
}

#[inline]
fn entry(card: Option<Card>) -> usize {
    card.map_or(0, Card::index)
}

impl Later {
    const NEVER: u32 = u32::MAX;

    /// For the plays from `first` on.
    fn from(first: usize, plays: &[Play]) -> Later {
        let mut later = Later {
            moves: [Later::NEVER; _],
            needs: [Later::NEVER; _],
        };
        (first..plays.len())
            .rev()
            .for_each(|place| later.add(place, plays[place]));
        later
    }

    #[inline]
    fn add(&mut self, place: usize, play: Play) {
        self.moves[entry(play.card)] = place as u32;
        self.needs[entry(play.needs)] = place as u32;
    }
}

/// The number of plays before the home moves that end a line.
fn before_last_homes<T>(line: &[T], played: impl Fn(&T) -> Move) -> usize {
    let last = line
        .iter()
        .rposition(|play| !matches!(played(play), Move::Home(_)));
    last.map_or(0, |place| place + 1)
}

impl Draft {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn new(start: &Position, auto_home: AutoHome, moves: &[Move]) -> Draft {
        let mut plays = Vec::with_capacity(moves.len() + 52);
        let mut positions = Vec::with_capacity(plays.capacity());
        let mut position = *start;
        let (moves, last_homes) = moves.split_at(before_last_homes(moves, |&played| played));
        let mut moves = moves.iter().copied();
        while let Some(played) = position.automatic_move(auto_home).or_else(|| moves.next()) {
            plays.push(Play::new(&position, played));
            positions.push(position);
            position.play_unchecked(played);
        }
        if auto_home == AutoHome::Off {
            plays.extend(
                last_homes
                    .iter()
                    .map(|&played| Play::new(&position, played)),
            );
        } else {
            for step in steps_of(&position, auto_home, last_homes) {
                plays.push(Play::new(&position, step.played));
            }
        }
        Draft { plays, positions }
    }

    /// The line with each join that is legal and `allowed`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn shortened(mut self, allowed: impl Fn(&[Play], Join) -> bool) -> Vec<Play> {
        loop {
            let length = self.plays.len();
            self.join_backwards(&allowed);
            // Only a line that wandered much gains from another pass.
            if length - self.plays.len() <= length / 8 {
                return self.plays;
            }
            let mut position = self.positions[0];
            self.positions.clear();
            for play in &self.plays[..before_last_homes(&self.plays, |play| play.played)] {
                self.positions.push(position);
                if play.make(&mut position).is_none() {
                    return self.plays;
                }
            }
        }
    }

    /// A move that goes frees the moves that made way for it, so this works from the end.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn join_backwards(&mut self, allowed: impl Fn(&[Play], Join) -> bool) {
        let mut place = self.positions.len();
        let mut later = Later::from(place, &self.plays);
        while place > 0 {
            place -= 1;
            match self
                .join(place, &later)
                .filter(|&join| allowed(&self.plays, join))
            {
                Some(join) => {
                    join.apply(&mut self.plays);
                    // A card that hurries may hurry again.
                    place += usize::from(matches!(join, Join::Hurry(..)));
                    later = Later::from(place, &self.plays);
                }
                None => later.add(place, self.plays[place]),
            }
        }
    }

    /// How the play at `first` can join its card's next move. Once both are past, every card lies
    /// as it did before.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn join(&self, first: usize, later: &Later) -> Option<Join> {
        let (position, card) = (&self.positions[first], self.plays[first].card?);
        let then = later.moves[card.index()];
        // No join reaches across the dealing of the stock.
        if then >= later.moves[entry(None)] {
            return None;
        }
        let second = then as usize;
        let (between, next) = (&self.plays[first + 1..second], &self.plays[second..=second]);
        // The card can wait unless a move needs what it uncovers, or moves what it turns up.
        let is_wanted = |beneath: Card| {
            let is_moved =
                !position.face_up().contains(beneath) & (later.moves[beneath.index()] < then);
            is_moved | (later.needs[beneath.index()] < then)
        };
        if !position.beneath(card).is_some_and(is_wanted) {
            let stays = next[0].returns_to(position);
            if are_legal(*position, [between, if stays { &[] } else { next }]) {
                return Some(if stays {
                    Join::Stay(first, second)
                } else {
                    Join::Wait(first)
                });
            }
        }
        // It can go at once unless a move needs the place where it ends up.
        let is_ready = position.column_ending_in(next[0].needs).is_some()
            & (later.needs[entry(next[0].needs)] >= then);
        (is_ready && are_legal(*position, [next, between])).then_some(Join::Hurry(first, second))
    }
}

/// Whether the plays of both `parts` can be made in turn.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn are_legal(mut position: Position, parts: [&[Play]; 2]) -> bool {
    for part in parts {
        for play in part {
            if play.make(&mut position).is_none() {
                return false;
            }
        }
    }
    true
}

/// The steps of `plays` while `auto_home` acts, by the ordinary rules; none unless they win.
fn steps(start: &Position, auto_home: AutoHome, plays: &[Play]) -> Option<Vec<Step>> {
    let (steps, position) = steps_so_far(start, auto_home, plays)?;
    position.is_won().then_some(steps)
}

/// The same, with the position that they lead to; none if one is illegal.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn steps_so_far(
    start: &Position,
    auto_home: AutoHome,
    plays: &[Play],
) -> Option<(Vec<Step>, Position)> {
    let mut position = *start;
    let mut steps = Vec::with_capacity(plays.len() + 52);
    position.settle_with(auto_home, |step| steps.push(step));
    for play in plays {
        match play.make(&mut position) {
            Some(step) => steps.push(step),
            None if position.home().contains(play.card?) => continue,
            None => return None,
        }
        position.settle_with(auto_home, |step| steps.push(step));
        if position.is_won() {
            break;
        }
    }
    Some((steps, position))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::CardSet;
    use crate::position::Layout;
    use crate::rules::{Column, Variant};
    use crate::solver::{Limits, plain};

    /// A few cards at random, for which plain search finds a line that wanders.
    fn endgame(variant: Variant, rng: &mut fastrand::Rng) -> Position {
        let foundations = match variant.rules().homing {
            Homing::CardByCard => [10, 11, 10, 10],
            Homing::WholeRun => [13, 13, 13, 0],
        };
        let mut layout = Layout {
            variant,
            foundations,
            ..Layout::default()
        };
        let mut pack: Vec<Card> = (CardSet::ALL - layout.home()).into_iter().collect();
        rng.shuffle(&mut pack);
        let stock = variant.stock_size();
        layout.stock = pack.drain(..stock).map(Some).collect();
        for card in pack {
            layout.columns[rng.usize(..Column::COUNT)].push(Some(card));
        }
        Position::try_from(&layout).unwrap()
    }

    #[test]
    fn polishing_shortens_the_lines_of_every_game_and_they_still_win() {
        let mut rng = fastrand::Rng::with_seed(1);
        let limits = Limits {
            nodes: Some(300),
            ..Limits::default()
        };
        let (mut before, mut after) = (0, 0);
        for variant in Variant::all() {
            for auto_home in [AutoHome::ALL; 10].concat() {
                let mut start = endgame(variant, &mut rng);
                start.settle(auto_home);
                let mut never = || false;
                let mut budget = crate::solver::Budget::new(&limits, &mut never);
                let Ok(Some(moves)) = plain::search(&start, auto_home, &mut budget) else {
                    continue;
                };
                let steps = polish(&start, auto_home, &moves);
                let chosen = steps.iter().filter(|step| !step.automatic);
                let chosen: Vec<Move> = chosen.map(|step| step.played).collect();
                assert_eq!(steps_of(&start, auto_home, &chosen), steps, "\n{start}");
                let found = steps_of(&start, auto_home, &moves).len();
                assert!(steps.len() <= found, "\n{start}");
                (before, after) = (before + found, after + steps.len());
            }
        }
        assert!(3 * after < 2 * before, "{before} steps became {after}");
    }
}
