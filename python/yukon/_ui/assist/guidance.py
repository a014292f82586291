"""What to do next in a followed game."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import median_low
from typing import Literal

import yukon
from yukon._analysis.review import TurningPoint, find_turning_point
from yukon._base.words import STUCK, counted
from yukon._core import Move, View
from yukon._game.followed import FollowedGame

_SHOWN = 6  # moves of a winning line that are advised at a time, at least
_GUESSES = 12  # arrangements of the unseen cards that are tried for a lost line
_NODES_A_GUESS = 100_000
_BEFORE_THE_BOARD = "If there were earlier moves, undo those and start a new board."

Status = Literal["awaiting", "advice", "winnable", "lost", "won"]


@dataclass(frozen=True)
class Guidance:
    status: Status
    reason: str
    line: tuple[Move, ...] = ()
    """Player moves: the whole win, or one piece of advice."""
    win_chance: float | None = None
    undo: int | None = None
    """How many moves to take back."""

    def next_moves(self, game: FollowedGame) -> tuple[Move, ...]:
        """The start of the line, up to the first card that the player must name.

        It always makes progress, so that even a player who quits after each step cannot circle.
        """
        before = _progress(game.view)
        line = _to_unseen_card(game, self.line)
        for length, move in enumerate(line, 1):
            game = game.play(move)
            if length >= _SHOWN and _progress(game.view) != before:
                return line[:length]
        return line


def _progress(view: View) -> object:
    """Changes with each move that cannot be taken back."""
    return view.face_down, view.foundations, view.stock


def advise(game: FollowedGame, *, time_limit: float | None, seed: int) -> Guidance:
    view = game.view
    if view.awaiting:
        return Guidance("awaiting", f"Which card turned up in column {view.awaiting[0]}?")
    if view.is_won:
        return Guidance("won", "The game is won.", win_chance=1.0)
    if game.is_fully_known and (guidance := _solve_exactly(game, time_limit)):
        return guidance
    advice = _hint(view, game.auto_home, seed)
    if advice is None:
        undo, remedy = _remedy(game, _guess(game))
        return Guidance("lost", f"{STUCK} {remedy}", win_chance=0.0, undo=undo)
    guidance = Guidance("advice", advice.reason, advice.moves, advice.win_chance)
    if game.is_fully_known:
        preface = "Every card is known, but the search reached its limit."
        return replace(guidance, reason=f"{preface} {advice.reason}")
    return _avoid_dead_end(game, guidance) if _is_dead_end(game, seed) else guidance


def _solve_exactly(game: FollowedGame, time_limit: float | None) -> Guidance | None:
    """None where the present position stays undecided."""
    known = game.to_game()
    result = yukon.solve(known.position, auto_home=game.auto_home, time_limit=time_limit)
    if result.verdict is yukon.Verdict.WINNABLE:
        return Guidance("winnable", "Every card is known: this wins.", result.player_moves, 1.0)
    if result.verdict is yukon.Verdict.UNKNOWN and not known.position.is_stuck:
        return None
    turn = find_turning_point(known.positions[:-1], game.auto_home, time_limit=time_limit)
    undo = None
    if turn.last_winnable is not None:
        undo = len(game.moves) - turn.last_winnable
        remedy = f"{_undo_words(game, undo)}: then {turn.line[0]} wins."
        if turn.undecided:
            remedy += " Fewer may do, but the search could not decide those positions."
    elif turn.undecided:
        remedy = "The search could not decide how far to undo: try a larger --time-limit."
    else:
        remedy = f"There was none on the first board either. {_BEFORE_THE_BOARD}"
    reason = f"Every card is known, and no win is left. {remedy}"
    return Guidance("lost", reason, win_chance=0.0, undo=undo)


def _is_dead_end(game: FollowedGame, seed: int) -> bool:
    """Whether following every hint gets stuck before an unseen card turns up."""
    view = game.view
    while advice := _hint(view, game.auto_home, seed):
        for move in advice.moves:
            view = view.play(move, auto_home=game.auto_home)
        if view.awaiting:
            return False
    return True


@lru_cache(maxsize=128)
def _hint(view: View, auto_home: str, seed: int) -> yukon.Advice | None:
    """`_is_dead_end` looks ahead at the very hints that the next steps will ask for."""
    return yukon.hint(view, auto_home=auto_home, seed=seed)


def _avoid_dead_end(game: FollowedGame, hinted: Guidance) -> Guidance:
    """A way to an unseen card that may still win, or else how far to undo.

    So each undo leads to a new card, and never again into the same dead end.
    """
    guesses = _guess(game)
    lines = [turn.line for turn in guesses if turn.last_winnable == len(game.moves)]
    if lines:
        reason = (
            "This leads to an unseen card, on a line that wins with one guess at those cards. "
            f"{len(lines)} of {_GUESSES} guesses can be won."
        )
        return Guidance("advice", reason, min((_to_unseen_card(game, it) for it in lines), key=len))
    undo, remedy = _remedy(game, guesses)
    reason = f"{hinted.reason} This line is probably lost. {remedy}"
    return replace(hinted, reason=reason, win_chance=0.0, undo=undo)


def _to_unseen_card(game: FollowedGame, line: tuple[Move, ...]) -> tuple[Move, ...]:
    for length, move in enumerate(line, 1):
        game = game.play(move)
        if game.view.awaiting:
            return line[:length]
    return line


def _guess(game: FollowedGame) -> list[TurningPoint]:
    """Where the game was lost, for each of some arrangements of the unseen cards."""
    return [
        find_turning_point(game.to_game(seed).positions, game.auto_home, node_limit=_NODES_A_GUESS)
        for seed in range(_GUESSES)
    ]


def _remedy(game: FollowedGame, guesses: list[TurningPoint]) -> tuple[int | None, str]:
    """The fewest moves back to a win in most of the guesses that could ever be won."""
    if not game.moves:
        return None, _BEFORE_THE_BOARD
    last_chances = [turn.last_winnable for turn in guesses if turn.last_winnable is not None]
    if not last_chances:
        return None, f"No guess at the unseen cards wins from the first board. {_BEFORE_THE_BOARD}"
    back_to = median_low(last_chances)
    undo = len(game.moves) - back_to
    wins = sum(chance >= back_to for chance in last_chances)
    odds = f"from there {wins} of {_GUESSES} guesses at the unseen cards can be won"
    return undo, f"{_undo_words(game, undo)}: {odds}."


def _undo_words(game: FollowedGame, undo: int) -> str:
    number = len(game.moves) - undo + 1
    return f"Undo {counted(undo, 'move')}, to before move {number} ({game.moves[number - 1]})"
