"""Questions about a game. Each may take seconds, and changes nothing, so a thread can ask it."""

from threading import Event
from typing import NamedTuple

import yukon
from yukon._analysis.review import find_turning_point, review
from yukon._base.verdict import Verdict
from yukon._base.words import STUCK, counted, describe_suggestion, name_move
from yukon._core import Card, Move
from yukon._game import Game
from yukon._ui.plan import Plan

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
    line: tuple[Move, ...] = ()
    """Moves that the solver is to play for the player."""


class Adviser:
    """Answers for one game."""

    def __init__(self, time_limit: float | None = None) -> None:
        self._time_limit = time_limit
        self._hint: tuple[Plan, str, tuple[Card, ...]] = Plan(), "", ()
        """The last hint, with its reason and the cards that were unseen then."""
        self._winning_line = Plan()

    def hint(self, game: Game, cancel: Event) -> Answer:
        """Fair advice: it rests on the cards that the player has seen."""
        view = game.view()
        plan, reason, unseen = self._hint
        if unseen != view.unseen or not plan.left_after(game.moves):
            advice = yukon.hint(view, auto_home=game.auto_home)
            if advice is None:
                return Answer(_WON if view.is_won else STUCK)
            plan, reason = Plan(game.moves, advice.moves), advice.reason
            self._hint = plan, reason, view.unseen
        made = len(game.moves) - len(plan.played)
        move = plan.moves[made]
        if len(plan.moves) == 1:
            return Answer(f"Hint: {reason}", move)
        suggestion = describe_suggestion(move, game.position)
        text = f"Hint, step {made + 1} of {len(plan.moves)}: {suggestion}."
        return Answer(text if made else f"{text} {reason}", move)

    def winnable(self, game: Game, cancel: Event) -> Answer:
        if game.position.is_won:
            return Answer(_WON)
        result = yukon.solve(game, time_limit=self._time_limit, cancel=cancel)
        return _verdict(result.verdict)

    def winning_move(self, game: Game, cancel: Event) -> Answer:
        if game.position.is_won:
            return Answer(_WON)
        line = self._winning_line.left_after(game.moves)
        if not line:
            result = yukon.solve(game, time_limit=self._time_limit, cancel=cancel)
            if result.verdict is not Verdict.WINNABLE:
                return _verdict(result.verdict)
            line = result.player_moves
            self._winning_line = Plan(game.moves, line)
        suggestion = describe_suggestion(line[0], game.position)
        length = counted(len(line), "move")
        return Answer(f"{PEEKING} {suggestion}. That line wins in {length}.", line[0])

    def play_on(self, game: Game, cancel: Event) -> Answer:
        answer = self.winning_move(game, cancel)
        if answer.move is None:
            return answer
        line = self._winning_line.left_after(game.moves)
        return Answer(
            f"{PEEKING} the solver plays on, for {counted(len(line), 'move')}.", line=line
        )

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
