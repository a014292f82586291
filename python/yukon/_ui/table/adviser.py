"""Questions about a game. Each may take seconds, and changes nothing, so a thread can ask it."""

from collections.abc import Sequence
from copy import copy
from threading import Event
from typing import NamedTuple

import yukon
from yukon._analysis.review import find_turning_point, review
from yukon._base.verdict import Verdict
from yukon._base.words import STUCK, counted, describe_suggestion, name_move
from yukon._core import Move, View
from yukon._game import Game

PEEKING = "Looking at the hidden cards:"
_WON = "The game is won."
_VERDICTS = {
    Verdict.WINNABLE: "this game can still be won.",
    Verdict.UNWINNABLE: "this game cannot be won from here.",
    Verdict.UNKNOWN: "the search ran out of time, so it is not known whether this can be won.",
}


class Answer(NamedTuple):
    text: str
    move: Move | None = None
    """A move to point out."""
    rewind_to: int | None = None
    """How many of the game's moves to keep, where it is to be taken back."""
    is_lost: bool = False


class _Plan(NamedTuple):
    """Some advice, and how far it has been followed."""

    moves: Sequence[Move]
    reason: str = ""
    made: int = 0

    @property
    def next_move(self) -> Move:
        return self.moves[self.made]


class Adviser:
    """Answers for one game.

    Advice of several moves is played out to its end. Asked afresh half-way, the adviser or the
    solver could prefer the way back, and a player who followed it would go in circles.
    """

    def __init__(self, time_limit: float | None = None) -> None:
        self._time_limit = time_limit
        self._hints: dict[View, _Plan] = {}
        self._winning_line: dict[View, _Plan] = {}

    def hint(self, game: Game, cancel: Event) -> Answer:
        """Fair advice: it rests on the cards that the player has seen."""
        view = game.view()
        plan = self._hints.get(view)
        if plan is None:
            advice = yukon.hint(view, auto_home=game.auto_home)
            if advice is None:
                return Answer(_WON if view.is_won else STUCK)
            plan = _Plan(advice.moves, advice.reason)
            self._hints = _along(game, plan)
        if len(plan.moves) == 1:
            return Answer(f"Hint: {plan.reason}", plan.next_move)
        suggestion = describe_suggestion(plan.next_move, game.position)
        text = f"Hint, step {plan.made + 1} of {len(plan.moves)}: {suggestion}."
        return Answer(text if plan.made else f"{text} {plan.reason}", plan.next_move)

    def winnable(self, game: Game, cancel: Event) -> Answer:
        if game.position.is_won:
            return Answer(_WON)
        result = yukon.solve(game, time_limit=self._time_limit, cancel=cancel)
        return _verdict(result.verdict)

    def winning_move(self, game: Game, cancel: Event) -> Answer:
        if game.position.is_won:
            return Answer(_WON)
        plan = self._winning_line.get(game.view())
        if plan is None:
            result = yukon.solve(game, time_limit=self._time_limit, cancel=cancel)
            if result.verdict is not Verdict.WINNABLE:
                return _verdict(result.verdict)
            plan = _Plan(result.player_moves)
            self._winning_line = _along(game, plan)
        suggestion = describe_suggestion(plan.next_move, game.position)
        length = counted(len(plan.moves) - plan.made, "move")
        return Answer(f"{PEEKING} {suggestion}. That line wins in {length}.", plan.next_move)

    def last_winnable(self, game: Game, cancel: Event) -> Answer:
        if game.position.is_won:
            return Answer(_WON)
        turn = find_turning_point(
            game.positions, game.auto_home, time_limit=self._time_limit, cancel=cancel
        )
        if turn.last_winnable is None:
            if turn.first_lost == 0:
                return Answer(f"{PEEKING} this deal could never be won.")
            return Answer(f"{PEEKING} the search ran out of time before it found such a position.")
        taken_back = game.moves[turn.last_winnable :]
        if not taken_back:
            return Answer(f"{PEEKING} this game can still be won, so nothing is taken back.")
        suspect = name_move(taken_back[0], game.positions[turn.last_winnable])
        fault = (
            f"The search could not tell whether {suspect} loses"
            if turn.undecided
            else f"The mistake was {suspect}"
        )
        went = f"took back {counted(len(taken_back), 'move')}, to a position that can be won"
        return Answer(f"{PEEKING} {went}. {fault}.", rewind_to=turn.last_winnable)

    def review(self, game: Game, cancel: Event) -> Answer:
        found = review(game, time_limit=self._time_limit, cancel=cancel)
        if number := found.losing_move:
            before = found.positions[number - 1]
            text = (
                f"no win was left after move {number}, {name_move(found.moves[number - 1], before)}"
                f". You could have kept one by {name_move(found.turn.line[0], before)}."
            )
        else:
            findings = " ".join(str(found).split())
            text = findings[0].lower() + findings[1:]
        return Answer(f"{PEEKING} {text}")


def _verdict(verdict: Verdict) -> Answer:
    return Answer(f"{PEEKING} {_VERDICTS[verdict]}", is_lost=verdict is Verdict.UNWINNABLE)


def _along(game: Game, plan: _Plan) -> dict[View, _Plan]:
    """`plan` as it stands at each point of it. Of two visits the later counts: no loop."""
    game, stages = copy(game), {}
    for index, move in enumerate(plan.moves):
        stages[game.view()] = plan._replace(made=index)
        game.play(move)
    return stages
