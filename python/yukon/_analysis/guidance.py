"""What to do next in a game whose moves can be taken back, from the cards that were seen."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import median_low
from threading import Event
from typing import Literal

from yukon._analysis.hint import Advice, advice_for
from yukon._analysis.solve import solve
from yukon._analysis.turning_point import TurningPoint, find_turning_point
from yukon._base.verdict import Verdict
from yukon._base.words import STUCK, counted
from yukon._core import Move, View
from yukon._game.followed import FollowedGame

_SHOWN = 6  # moves of a solution that are advised at a time, at least
_GUESSES = 12  # arrangements of the unseen cards that are tried for a lost game
_NODES_A_GUESS = 100_000

Status = Literal["awaiting", "advice", "winnable", "lost", "won"]


@dataclass(frozen=True)
class Setback:
    """A game that is lost, or probably so, and what can be done about it."""

    words: str
    undo: int | None = None
    """How many moves to take back."""
    from_the_start: bool = False
    """Whether no undo seems to help."""


@dataclass(frozen=True)
class Guidance:
    status: Status
    reason: str
    line: tuple[Move, ...] = ()
    """Player moves: the whole win, or one piece of advice."""
    win_chance: float | None = None
    setback: Setback | None = None
    is_guess: bool = False
    """Whether it comes from guesses at the unseen cards, and not from a hint."""

    @property
    def undo(self) -> int | None:
        return self.setback.undo if self.setback else None

    def next_moves(self, game: FollowedGame) -> tuple[Move, ...]:
        """The start of the solution, up to the first card that the player must name.

        It always makes progress, so that even a player who quits after each step cannot circle.
        """
        before = game.view
        line = _to_unseen_card(game, self.line)
        for length, move in enumerate(line, 1):
            game = game.play(move)
            if length >= _SHOWN and _has_progressed(before, game.view):
                return line[:length]
        return line


def _has_progressed(before: View, after: View) -> bool:
    """Whether a card has turned up, or one has gone home that was not there."""
    is_higher = any(height > before.foundations[suit] for suit, height in after.foundations.items())
    return is_higher or (after.face_down, after.stock) != (before.face_down, before.stock)


def advise(
    game: FollowedGame, *, time_limit: float | None, seed: int = 0, cancel: Event | None = None
) -> Guidance:
    view = game.view
    if view.awaiting:
        return Guidance("awaiting", f"Which card turned up in column {view.awaiting[0]}?")
    if view.is_won:
        return Guidance("won", "The game is won.", win_chance=1.0)
    if game.is_fully_known and (guidance := _solve_exactly(game, time_limit, cancel)):
        return guidance
    advice = _hint(view, game.auto_home, seed)
    if not advice.moves and view.is_stuck:
        return Guidance("lost", STUCK, (), 0.0, _setback(game, _guess(game, cancel)))
    guidance = Guidance("advice", advice.reason, advice.moves, advice.win_chance)
    if game.is_fully_known and advice.moves:
        preface = "Every card is known, but the search reached its limit."
        return replace(guidance, reason=f"{preface} {advice.reason}")
    if is_dead_end(view, game.auto_home, seed, cancel):
        if advice._is_dead_end:  # The setback says how far to undo, which the hint's reason cannot.
            guidance = replace(guidance, reason="")
        return _avoid_dead_end(game, guidance, cancel)
    return guidance


def choices(game: FollowedGame, first: Guidance, seed: int = 0) -> list[Guidance]:
    """The guidance that `advise` gave, and then each other distinct choice, the best first."""
    if game.view.awaiting:
        return [first]
    advice, advised = _hint(game.view, game.auto_home, seed), None
    if not first.undo:
        advised = next(
            (it for it in advice.options if first.line[: len(it.moves)] == it.moves), None
        )
    others = (option for option in advice.options if option is not advised)
    return [first, *(Guidance("advice", it.reason, it.moves, it.win_chance) for it in others)]


def _solve_exactly(
    game: FollowedGame, time_limit: float | None, cancel: Event | None
) -> Guidance | None:
    """None where the present position stays undecided."""
    known = game.to_game()
    result = solve(known, time_limit=time_limit, cancel=cancel)
    if result.verdict is Verdict.WINNABLE:
        moves = result._for_showing().player_moves
        return Guidance("winnable", "Every card is known: this wins.", moves, 1.0)
    if result.verdict is Verdict.UNKNOWN and not known.position.is_stuck:
        return None
    earlier = known.positions[:-1]
    turn = find_turning_point(earlier, game.auto_home, time_limit=time_limit, cancel=cancel)
    if turn.last_winnable is not None:
        undo = len(game.moves) - turn.last_winnable
        words = f"{_undo_words(game, undo)}: then {turn.line[0]} wins."
        if turn.undecided:
            words += " Fewer may do, but the search could not decide those positions."
        setback = Setback(words, undo)
    elif turn.undecided:
        setback = Setback("The search could not decide how far to undo: try a longer time limit.")
    else:
        setback = Setback("There was none at the start either.", from_the_start=True)
    return Guidance("lost", "Every card is known, and no win is left.", (), 0.0, setback)


def is_dead_end(view: View, auto_home: str, seed: int = 0, cancel: Event | None = None) -> bool:
    """Whether following every hint gets stuck before an unseen card turns up."""
    while (advice := _hint(view, auto_home, seed)).moves:
        for move in advice.moves:
            view = view.play(move, auto_home=auto_home)
        if view.awaiting or view.is_won or (cancel and cancel.is_set()):
            return False
    return True


@lru_cache(maxsize=128)
def _hint(view: View, auto_home: str, seed: int) -> Advice:
    """`is_dead_end` looks ahead at the very hints that the next steps will ask for."""
    return advice_for(view, auto_home, seed)


def _avoid_dead_end(game: FollowedGame, hinted: Guidance, cancel: Event | None) -> Guidance:
    """A way to an unseen card that may still win, or else how far to undo.

    So each undo leads to a new card, and never again into the same dead end.
    """
    guesses = _guess(game, cancel)
    lines = [turn.line for turn in guesses if turn.last_winnable == len(game.moves)]
    if lines:
        reason = (
            "This leads to an unseen card, on a way that wins with one guess at those cards. "
            f"{len(lines)} of {_GUESSES} guesses can be won."
        )
        shortest = min((_to_unseen_card(game, it) for it in lines), key=len)
        return Guidance("advice", reason, shortest, is_guess=True)
    setback = _setback(game, guesses)
    is_proved = hinted.win_chance == 0
    verdict = "This game is lost." if is_proved else "This game is probably lost."
    setback = replace(setback, words=f"{verdict} {setback.words}".strip())
    return replace(
        hinted, win_chance=0.0 if is_proved else None, setback=setback, is_guess=not is_proved
    )


def _to_unseen_card(game: FollowedGame, line: tuple[Move, ...]) -> tuple[Move, ...]:
    for length, move in enumerate(line, 1):
        game = game.play(move)
        if game.view.awaiting:
            return line[:length]
    return line


def _guess(game: FollowedGame, cancel: Event | None) -> list[TurningPoint]:
    """Where the game was lost, for each of some arrangements of the unseen cards."""
    guesses = (game.to_game(seed).positions for seed in range(_GUESSES))
    return [
        find_turning_point(positions, game.auto_home, node_limit=_NODES_A_GUESS, cancel=cancel)
        for positions in guesses
    ]


def _setback(game: FollowedGame, guesses: list[TurningPoint]) -> Setback:
    """The fewest moves back to a win in most of the guesses that could ever be won."""
    last_chances = [turn.last_winnable for turn in guesses if turn.last_winnable is not None]
    if not last_chances:
        words = "Going back is unlikely to help: no guess at the unseen cards wins from the start."
        return Setback(words if game.moves else "", from_the_start=True)
    back_to = median_low(last_chances)
    undo = len(game.moves) - back_to
    wins = sum(chance >= back_to for chance in last_chances)
    odds = f"from there {wins} of {_GUESSES} guesses at the unseen cards can be won"
    return Setback(f"{_undo_words(game, undo)}: {odds}.", undo)


def _undo_words(game: FollowedGame, undo: int) -> str:
    number = len(game.moves) - undo + 1
    return f"Undo {counted(undo, 'move')}, to before move {number} ({game.moves[number - 1]})"
