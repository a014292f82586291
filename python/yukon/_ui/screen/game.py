"""The game on the full screen."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import accumulate
from threading import Event
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.message import Message

from yukon._base.errors import YukonError
from yukon._base.words import STUCK, listed, title_of
from yukon._core import Card, Move, Position, rules
from yukon._game import Game
from yukon._ui.screen import dialogs, gestures, keys
from yukon._ui.screen.base import Key, TableApp
from yukon._ui.screen.board import Board
from yukon._ui.screen.hand import Hand, group_of
from yukon._ui.screen.painter import Marks
from yukon._ui.table import narration, statistics
from yukon._ui.table.adviser import PEEKING
from yukon._ui.table.answer import Answer
from yukon._ui.table.dealer import Dealer
from yukon._ui.table.table import Table

_FIRST_WORDS = "Click a card to move it, or use the arrows and Enter. Press ? for the rules."
_SECONDS_A_SOLVERS_MOVE = 0.4
_NO_ANSWER = Answer("")


class Answered(Message):
    def __init__(self, answer: Answer, cancel: Event) -> None:
        super().__init__()
        self.answer, self.cancel = answer, cancel


class GameApp(TableApp):
    BINDINGS: ClassVar[list[BindingType]] = keys.BINDINGS

    def __init__(
        self,
        table: Table,
        *,
        ascii_only: bool = False,
        instead: Game | None = None,
        warnings: Sequence[str] = (),
    ) -> None:
        """With a game to deal `instead`, the player is asked whether to resume the table's."""
        super().__init__(table.game.position, ascii_only=ascii_only)
        self.table = table
        self.hand = Hand(table.game.position)
        self._instead, self._warnings = instead, list(warnings)
        self._question: Event | None = None
        """Setting it stops the search that is running, and discards its answer."""
        self._click_moved = False
        self._shown = _NO_ANSWER
        """The answer that the message holds, while it does."""

    def on_mount(self) -> None:
        self.set_interval(0.25, self._show_progress)
        game = self.table.game
        went_home = "" if game.moves else narration.went_home(game.last_steps)
        self._changed(f"{_FIRST_WORDS}\n{went_home}".strip())
        if self._instead:
            self.push_screen(dialogs.Resume(game, self._instead), self._resume_answered)
        if self._warnings:
            text = self.look.printable("\n".join(self._warnings))
            self.push_screen(dialogs.Notice("Saved games", text))

    def on_app_blur(self) -> None:
        self.table.stop_clock()

    def on_app_focus(self) -> None:
        self.table.start_clock()

    def on_unmount(self) -> None:
        self._stop_thinking()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Under a dialog the game takes no keys."""
        return action in ("quit", "interrupt") or not self.screen.is_modal

    # Showing

    def _show_board(self, by_way_of: Sequence[Position] = ()) -> None:
        game = self.table.game
        marks = replace(self.hand.marks(), recent=_just_moved(game))
        marks = replace(marks, held=marks.held.union(self._shown.blamed))
        self.board.show(
            game.position,
            Marks(banner=self._victory()) if game.position.is_won else marks,
            by_way_of,
        )

    def _say(
        self,
        news: str,
        offers: Sequence[Key] = (),
        by_way_of: Sequence[Position] = (),
        answer: Answer = _NO_ANSWER,
    ) -> None:
        table, self._shown = self.table, answer
        self._show_board(by_way_of)
        if table.game.position.is_won:
            offers = (keys.NEW, keys.QUIT)
        lines = [Text(self.look.spell(news))] if news else []
        if table.is_stuck:
            offers = offers if answer.is_lost else keys.WHEN_STUCK
            lines.append(Text.assemble((STUCK, "bold"), "  ", self.keys_text(offers)))
        elif offers or table.can_finish:
            lines.append(self.keys_text(offers or [keys.FINISH]))
        lines += [Text(self.look.printable(trouble), "bold") for trouble in table.troubles]
        self.message.update(Text("\n").join(lines))
        self.message.set_class(table.is_stuck or bool(table.troubles), "-alert")

    def _victory(self) -> str:
        suits = "  ".join(map(self.look.suit, "CDSH"))
        figures = statistics.report(self.table.game.start.variant, alone=True)
        return f"{suits}\n\n{self.table.ending}\n\n{self.look.printable(figures)}"

    def _changed(self, news: str, by_way_of: Sequence[Position] = ()) -> None:
        """Shows the game after its position has changed."""
        game = self.table.game
        self._stop_thinking()
        self.hand.follow(game.position)
        self.heading.update(narration.heading(game))
        moving = Key(self.look.pick("←↑↓→", "Arrows") + " Enter", "Move")
        first_row = (moving, *keys.PLAYING, *[keys.DEAL] * bool(game.position.stock), *keys.LEAVING)
        self.show_keys([first_row, keys.SECOND_ROW], keys.FEWEST)
        self._show_progress()
        self._say(news, by_way_of=by_way_of)

    def _show_progress(self) -> None:
        text = f"Moves {len(self.table.game.moves)}  {narration.clock(self.table.seconds)}"
        if text != self.progress.content:
            self.progress.update(text)

    # Moving cards

    def _attempt(self, gesture: Callable[[Hand], gestures.Attempt]) -> None:
        hand, before = self.hand, self.table.game.position
        in_hand = hand.options
        try:
            move = gesture(hand)
            news = self.table.play(move) if move else None
        except YukonError as error:
            hand.let_go()
            self._refuse(error)
            return
        if news:
            moves = [step.move for step in self.table.game.last_steps]
            self._changed(news, list(accumulate(moves, Position.play, initial=before))[1:-1])
        elif hand.options:
            places = sorted(str(move.target).replace("F", "f for home") for move in hand.options)
            prompt = (
                f"Where does {hand.held} go? Click a lit place, or press {listed(places, 'or')}."
            )
            self._say(prompt, keys.HOLDING)
        elif in_hand:
            self._say("")
        else:
            self._show_board()

    def _refuse(self, error: YukonError) -> None:
        self._say(narration.as_sentence(error))

    def on_board_clicked(self, click: Board.Clicked) -> None:
        # After a move, the second half of a double click would fall on some other card.
        if click.is_second and self._click_moved:
            return
        before = self.table.game.position
        gesture = gestures.grab if click.is_right_button else gestures.click
        self._attempt(lambda hand: gesture(hand, click.spot))
        self._click_moved = self.table.game.position != before

    def on_board_dragged(self, drag: Board.Dragged) -> None:
        self._attempt(lambda hand: gestures.grab(hand, drag.spot))

    def on_board_dropped(self, drop: Board.Dropped) -> None:
        self._attempt(lambda hand: gestures.drop(hand, drop.spot))

    def action_press(self, tapping: bool) -> None:
        if self._shown.undo and not self.hand.shows_cursor:
            self._changed(self.table.undo(self._shown.undo))
        else:
            self._attempt(lambda hand: gestures.press(hand, tapping=tapping))

    def action_send_home(self) -> None:
        self._attempt(gestures.send_home)

    def action_column(self, column: int) -> None:
        self._attempt(lambda hand: gestures.choose_column(hand, column))

    def action_across(self, step: int) -> None:
        self._attempt(lambda hand: hand.step_across(step))

    def action_along(self, step: int) -> None:
        self._attempt(lambda hand: hand.step_along(step))

    def action_movable(self, step: int) -> None:
        self._attempt(lambda hand: hand.step_to_movable(step))

    def action_deal(self) -> None:
        self._attempt(lambda hand: Move("deal"))

    def action_let_go(self) -> None:
        self._stop_thinking()
        self.hand.let_go()
        self._say("")

    # The game as a whole

    def action_undo(self) -> None:
        self._changed(self.table.undo())

    def action_redo(self) -> None:
        self._changed(self.table.redo())

    def action_finish(self) -> None:
        made = len(self.table.game.moves)
        try:
            news = self.table.finish()
        except YukonError as error:
            self._refuse(error)
        else:
            self._changed(news, self.table.game.positions[made + 1 : -1])

    def action_restart(self) -> None:
        self._changed(self.table.restart())

    def action_new_deal(self) -> None:
        game = self.table.game
        at_stake = game.moves and not game.position.is_won
        note = "A new deal gives up this game." if at_stake else "Choose a setting to change it."
        self.push_screen(dialogs.NewDeal(self.table.dealer, note), self._deal_chosen)

    def _deal_chosen(self, choice: tuple[Dealer, Game] | None) -> None:
        if choice:
            self.table.dealer, game = choice
            self._changed(self.table.switch_to(game))

    def _resume_answered(self, wants_new_deal: bool | None) -> None:
        if wants_new_deal and self._instead:
            self._changed(self.table.switch_to(self._instead))

    def action_statistics(self) -> None:
        figures = statistics.report(self.table.game.start.variant)
        self.push_screen(dialogs.Notice("Statistics", self.look.printable(figures)))

    def action_help(self) -> None:
        variant = self.table.game.start.variant
        text = f"{rules(variant)}\n\n{keys.HELP}"
        footing = "New to the game? Run: yukon learn. Arrows scroll, Esc closes"
        self.push_screen(dialogs.Notice(f"How to play {title_of(variant)}", text, footing))

    # Questions, which a thread answers while the game goes on

    def action_ask(self, name: str) -> None:
        self._stop_thinking()
        question: Callable[[Game, Event], Answer] = getattr(self.table.adviser, name)
        game, cancel = copy(self.table.game), Event()
        self._question = cancel
        self.hand.let_go()
        # An Enter that comes before the answer must not move the card under the cursor.
        self.hand.shows_cursor = False
        self._say(
            "Thinking..." if name == "hint" else f"{PEEKING} thinking...",
            [keys.STOP],
        )
        self.run_worker(
            lambda: self.post_message(Answered(question(game, cancel), cancel)), thread=True
        )

    def on_answered(self, answered: Answered) -> None:
        if answered.cancel.is_set():
            return
        answer = answered.answer
        if answer.rewind_to is not None:
            self.table.rewind(answer.rewind_to)
            self._changed(answer.text)
        elif answer.line:
            self._play_on(answer.line, answered.cancel)
        elif answer.move:
            self.hand.suggest(answer.move)
            self._say(f"{answer.text} Enter makes the move.")
        elif answer.chart is not None:
            self._say("")
            page = self.look.spell(f"{answer.text}\n\n{answer.chart}".strip())
            self.push_screen(dialogs.Notice("Review", page, "Arrows scroll, Esc closes"))
        elif answer.undo:
            self.hand.shows_cursor = False
            self._say(f"{answer.text} Enter goes back.", answer=answer)
        elif answer.text == STUCK:
            self._say("")
        else:
            offers = [keys.WHY] * bool(answer.in_full)
            if answer.is_lost:
                offers += [keys.BACK, keys.REVIEW, keys.NEW] if answer.can_go_back else [keys.NEW]
            self._say(answer.text, offers, answer=answer)

    def action_why(self) -> None:
        if self._shown.in_full:
            self.push_screen(dialogs.Notice("Why", self.look.spell(self._shown.in_full)))

    def _play_on(self, line: Sequence[Move], stop: Event) -> None:
        """A move at a time, until the player does anything."""
        if stop.is_set() or self.screen.is_modal or self.hand.held:
            return
        news = self.table.play(line[0], by_solver=True)
        self._changed(news)
        if line[1:]:
            self._say(news, [keys.STOP._replace(label="Stop the solver")])
            self._question = Event()
            self.set_timer(
                _SECONDS_A_SOLVERS_MOVE, partial(self._play_on, line[1:], self._question)
            )

    def _stop_thinking(self) -> None:
        if self._question:
            self._question.set()


def _just_moved(game: Game) -> frozenset[Card]:
    """The cards that the last move shifted, turned up or sent home."""
    cards: set[Card | None] = set()
    for step in game.last_steps:
        cards |= {step.card, step.flipped}
        cards.update(group_of(step.card, game.position) if step.card else game.start.stock)
    return frozenset(card for card in cards if card)
