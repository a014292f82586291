"""What to do next in a followed game."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal

import yukon
from yukon._assist.followed import FollowedGame
from yukon._core import Move, View
from yukon._turning_point import find_turning_point
from yukon._words import counted

_SHOWN = 6  # moves of a winning line that are advised at a time, at least
_GUESSES = 12  # arrangements of the unseen cards that are tried for a lost line
_NODES_A_GUESS = 100_000

Status = Literal["awaiting", "advice", "winnable", "lost", "won"]


@dataclass(frozen=True)
class Counsel:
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
        for length, move in enumerate(self.line, 1):
            game = game.play(move)
            if game.view.awaiting or (length >= _SHOWN and _progress(game.view) != before):
                return self.line[:length]
        return self.line

    def after(self, move: Move) -> Counsel | None:
        """The rest of this counsel, if `move` follows it. Planning anew could go in circles."""
        if len(self.line) < 2 or move != self.line[0]:
            return None
        return replace(self, line=self.line[1:])


def _progress(view: View) -> object:
    """Changes with each move that cannot be taken back."""
    return view.face_down, view.foundations, view.stock


def advise(game: FollowedGame, *, time_limit: float | None, seed: int) -> Counsel:
    view = game.view
    if view.awaiting:
        return Counsel("awaiting", f"Which card turned up in column {view.awaiting[0]}?")
    if view.is_won:
        return Counsel("won", "The game is won.", win_chance=1.0)
    preface = ""
    if game.is_fully_known:
        if counsel := _solve_exactly(game, time_limit):
            return counsel
        preface = "Every card is known, but the search reached its time limit. "
    advice = yukon.hint(view, auto_home=game.auto_home, seed=seed)
    if advice is None:
        undo, remedy = _guess_undo(game)
        return Counsel("lost", f"No useful move is left. {remedy}", win_chance=0.0, undo=undo)
    counsel = Counsel("advice", preface + advice.reason, tuple(advice.moves), advice.win_chance)
    if advice.win_chance == 0 and not preface:
        undo, remedy = _guess_undo(game)
        if undo:
            reason = f"{advice.reason} This line is probably lost. {remedy}"
            return replace(counsel, reason=reason, undo=undo)
    return counsel


def _solve_exactly(game: FollowedGame, time_limit: float | None) -> Counsel | None:
    """None where the present position stays undecided."""
    known = game.to_game()
    result = yukon.solve(known.position, auto_home=game.auto_home, time_limit=time_limit)
    if result.verdict is yukon.Verdict.WINNABLE:
        return Counsel("winnable", "Every card is known: this wins.", result.player_moves, 1.0)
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
        remedy = "It was lost already in the board that assist began with."
    reason = f"Every card is known, and no win is left. {remedy}"
    return Counsel("lost", reason, win_chance=0.0, undo=undo)


def _guess_undo(game: FollowedGame) -> tuple[int | None, str]:
    """The fewest moves back to a win in most of the arrangements that could ever be won."""
    if not game.moves:
        return None, "If you can undo there, do so, and begin again with that board."
    last_chances = []
    for guess in range(_GUESSES):
        positions = game.to_game(guess).positions
        turn = find_turning_point(positions, game.auto_home, node_limit=_NODES_A_GUESS)
        if turn.last_winnable is not None:
            last_chances.append(turn.last_winnable)
    if not last_chances:
        return None, "Undoing is unlikely to help: no arrangement that was tried could be won."
    back_to = sorted(last_chances)[(len(last_chances) - 1) // 2]
    undo = len(game.moves) - back_to
    if undo == 0:
        return None, ""
    wins = sum(chance >= back_to for chance in last_chances)
    return undo, (
        f"{_undo_words(game, undo)}, and play something else: from there {wins} of {_GUESSES} "
        "guesses at the unseen cards can be won."
    )


def _undo_words(game: FollowedGame, undo: int) -> str:
    number = len(game.moves) - undo + 1
    return f"Undo {counted(undo, 'move')}, to before move {number} ({game.moves[number - 1]})"
