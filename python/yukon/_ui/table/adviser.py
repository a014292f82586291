"""Questions about a game. Each may take seconds, and changes nothing, so a thread can ask it."""

from threading import Event
from typing import NamedTuple

import yukon
from yukon._analysis.guidance import Guidance, advise
from yukon._analysis.review import review
from yukon._analysis.turning_point import find_turning_point
from yukon._base.verdict import Verdict
from yukon._base.words import STUCK, counted, describe_chance, describe_suggestion, name_move
from yukon._core import Card, Move
from yukon._game import Game
from yukon._game.followed import FollowedGame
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
    undo: int | None = None
    """How many moves the player is advised to take back."""
    is_lost: bool = False
    line: tuple[Move, ...] = ()
    """Moves that the solver is to play for the player."""


class _Hint(NamedTuple):
    guidance: Guidance
    plan: Plan
    unseen: tuple[Card, ...]
    """As it was when the hint was given."""


class Adviser:
    """Answers for one game."""

    def __init__(self, time_limit: float | None = None) -> None:
        self._time_limit = time_limit
        self._hint: _Hint | None = None
        self._winning_line = Plan()

    def hint(self, game: Game, cancel: Event) -> Answer:
        """Fair advice, as `assist` gives it: it rests on the cards that the player has seen."""
        if game.position.is_won:
            return Answer(_WON)
        unseen, hint = game.view().unseen, self._hint
        if not (hint and hint.unseen == unseen and hint.plan.left_after(game.moves)):
            guidance = advise(FollowedGame.of(game), time_limit=self._time_limit, cancel=cancel)
            line = () if guidance.undo else guidance.line
            hint = _Hint(guidance, Plan(game.moves, line), unseen)
        if not cancel.is_set():
            self._hint = hint
        return _in_words(hint, game)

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
            line = result._for_showing().player_moves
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


def _in_words(hint: _Hint, game: Game) -> Answer:
    guidance, plan = hint.guidance, hint.plan
    setback = guidance.setback.words if guidance.setback else ""
    if not plan.moves:
        # The table itself says that a game is stuck, and a move that is not to be made is no news.
        is_news = not guidance.line and guidance.reason != STUCK
        text = f"{guidance.reason * is_news} {setback}".strip()
        return Answer(f"Hint: {text}" if text else STUCK, undo=guidance.undo)
    made = len(game.moves) - len(plan.played)
    move, heading, sentences = plan.moves[made], "Hint", []
    if guidance.win_chance and guidance.status == "advice":
        heading += f", {describe_chance(guidance.win_chance)} to win"
    if len(plan.moves) > 1:
        heading += f", step {made + 1} of {len(plan.moves)}"
    if len(plan.moves) > 1 or guidance.status == "winnable" or guidance.win_chance is None:
        sentences.append(f"{describe_suggestion(move, game.position)}.")
    if not made:
        sentences += [guidance.reason, setback]
    return Answer(f"{heading}: {' '.join(sentences)}".strip(), move)


def _verdict(verdict: Verdict) -> Answer:
    return Answer(f"{PEEKING} {_VERDICTS[verdict]}", is_lost=verdict is Verdict.UNWINNABLE)
