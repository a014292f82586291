"""The game on the full screen."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from itertools import accumulate
from threading import Event
from typing import ClassVar

from rich.text import Text
from textual.binding import BindingType
from textual.message import Message

from yukon._core import Card, Move, Position
from yukon._errors import YukonError
from yukon._game import Game
from yukon._table import narration, statistics
from yukon._table.counsel import PEEKING, Answer
from yukon._table.dealer import Dealer
from yukon._table.screen import dialogs, keys
from yukon._table.screen.base import Key, TableApp
from yukon._table.screen.board import Board
from yukon._table.screen.hand import Hand, group_of
from yukon._table.screen.layout import Place, Spot
from yukon._table.table import Table
from yukon._words import listed

_FIRST_WORDS = "Click a card to move it, or use the arrows and Enter."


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
        self._recent: frozenset[Card] = frozenset()
        self._click_moved = False

    def on_mount(self) -> None:
        self.set_interval(0.25, self._show_progress)
        self._changed(f"{narration.opening(self.table.game)} {_FIRST_WORDS}")
        if self._instead:
            question = f"You left a game unfinished:\n{narration.summary(self.table.game)}."
            self.push_screen(dialogs.Resume("Welcome back", question, ""), self._resume_answered)
        if self._warnings:
            text = self.look.printable("\n".join(self._warnings))
            self.push_screen(dialogs.Notice("Saved games", text))

    def on_unmount(self) -> None:
        self._stop_thinking()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Under a dialog the game takes no keys."""
        return action in ("quit", "interrupt") or not self.screen.is_modal

    # Showing

    def _say(
        self, news: str, offers: Sequence[Key] = (), by_way_of: Sequence[Position] = ()
    ) -> None:
        table = self.table
        marks = replace(self.hand.marks(), recent=self._recent)
        if table.game.position.is_won:
            marks = replace(marks, cursor=None, banner=self._victory())
            offers = (keys.NEW, keys.LEAVING[-1])
        self.board.show(table.game.position, marks, by_way_of)

        lines = [Text(self.look.spell(news))] if news else []
        if table.is_stuck:
            offers = (keys.UNDO, keys.BACK, keys.REVIEW, keys.NEW)
            lines.append(Text.assemble((narration.STUCK, "bold"), "  ", self.keys_text(offers)))
        elif offers:
            lines.append(self.keys_text(offers))
        lines += [Text(self.look.printable(trouble), "bold") for trouble in table.troubles]
        self.message.update(Text("\n").join(lines))
        self.message.set_class(table.is_stuck or bool(table.troubles), "-alert")

    def _victory(self) -> str:
        suits = "  ".join(map(self.look.suit, "CDSH"))
        figures = statistics.report([self.table.game.start.variant])
        return f"{suits}\n\n{self.table.ending}\n\n{self.look.printable(figures)}"

    def _changed(self, news: str, by_way_of: Sequence[Position] = ()) -> None:
        """Shows the game after its position has changed."""
        game = self.table.game
        self._stop_thinking()
        self.hand.follow(game.position)
        self._recent = _just_moved(game)
        self.heading.update(f"{narration.title(game)}, auto-home {game.auto_home}")
        moving = Key(self.look.pick("←↑↓→", "Arrows") + " Enter", "Move")
        first_row = (moving, *keys.PLAYING, *[keys.DEAL] * bool(game.position.stock), *keys.LEAVING)
        self.key_help.update(Text("\n").join(map(self.keys_text, (first_row, keys.SECOND_ROW))))
        self._show_progress()
        self._say(news, by_way_of=by_way_of)

    def _show_progress(self) -> None:
        text = f"Moves {len(self.table.game.moves)}  {narration.clock(self.table.seconds)}"
        if text != self.progress.content:
            self.progress.update(text)

    # Moving cards

    def _play(self, move: Move | Card | str) -> None:
        before = self.table.game.position
        try:
            news = self.table.play(move)
        except YukonError as error:
            self.hand.let_go()
            self._say(f"{str(error)[0].upper()}{str(error)[1:]}.")
            return
        moves = [step.move for step in self.table.game.last_steps]
        self._changed(news, list(accumulate(moves, Position.play, initial=before))[1:-1])

    def _take(self, spot: Spot | None, *, tapping: bool) -> None:
        """Picks up the card at `spot`. A tap moves it at once, unless it has a choice of column."""
        card = self.hand.card_at(spot)
        self.hand.let_go()
        if card is None:
            is_face_down = spot is not None and spot.depth is not None
            self._say("That card is face down. It turns up once it is uncovered." * is_face_down)
            return
        self.hand.pick_up(card)
        options = self.hand.options
        if not options or (tapping and (len(options) == 1 or options[0].target == "F")):
            self._play(card)
            return
        places = ["f (home)" if move.target == "F" else str(move.target) for move in options]
        self._say(
            f"Where does {card} go? Click a lit place, or press {listed(sorted(places), 'or')}.",
            [Key("Enter", "Put it down", "tap"), Key("Esc", "Let go", "let_go")],
        )

    def _put_down(self, place: Place) -> None:
        self._play("deal" if place == "stock" else f"{self.hand.held}>{place}")

    def on_board_clicked(self, click: Board.Clicked) -> None:
        # After a move, the second half of a double click would fall on some other card.
        if click.is_second and self._click_moved:
            return
        hand, spot, before = self.hand, click.spot, self.table.game.position
        hand.shows_cursor = False
        if spot == Spot("stock") and before.stock:
            self._play("deal")
        elif hand.held and hand.card_at(spot) == hand.held and not click.is_right_button:
            self._play(hand.options[0])
        elif spot and self._is_putting_down(spot) and not click.is_right_button:
            self._put_down(spot.place)
        else:
            self._take(spot, tapping=not click.is_right_button)
        self._click_moved = self.table.game.position != before

    def _is_putting_down(self, spot: Spot) -> bool:
        """Whether a click there places the held card. The player may ignore a hint."""
        hand = self.hand
        if hand.held is None or spot.place == "stock":
            return False
        if hand.is_suggestion:
            return spot in (hand.cursor, Spot(hand.cursor.place))
        return not self._is_source(spot.place)

    def _is_source(self, place: Place) -> bool:
        return (
            isinstance(place, int) and self.hand.held in self.table.game.position.columns[place - 1]
        )

    def on_board_dragged(self, drag: Board.Dragged) -> None:
        self.hand.shows_cursor = False
        self._take(drag.spot, tapping=False)

    def on_board_dropped(self, drop: Board.Dropped) -> None:
        if self.hand.held is None:
            return
        if drop.spot and self._is_putting_down(drop.spot):
            self._put_down(drop.spot.place)
        else:
            self.action_let_go()

    def action_tap(self, tapping: bool = True) -> None:
        if self.hand.options:
            self._play(self.hand.options[0])
        elif self._wake_cursor():
            self._take(self.hand.cursor, tapping=tapping)

    def action_pick_up(self) -> None:
        self.action_tap(tapping=False)

    def action_send_home(self) -> None:
        if card := self.hand.held or (self._wake_cursor() and self.hand.card_at(self.hand.cursor)):
            self._play(f"{card}>F")

    def action_column(self, column: int) -> None:
        if self.hand.held and not self._is_source(column):
            self._put_down(column)
        else:
            self.hand.let_go()
            self._steer(self.hand.go_to, column)

    def action_across(self, step: int) -> None:
        self._steer(self.hand.step_across, step)

    def action_along(self, step: int) -> None:
        self._steer(self.hand.step_along, step)

    def action_movable(self, step: int) -> None:
        self._steer(self.hand.step_to_movable, step)

    def action_let_go(self) -> None:
        self._stop_thinking()
        self.hand.let_go()
        self._say("")

    def action_deal(self) -> None:
        self._play("deal")

    def _steer(self, move_cursor: Callable[[int], None], amount: int) -> None:
        was_holding = bool(self.hand.options)
        self.hand.shows_cursor = True
        move_cursor(amount)
        if was_holding and not self.hand.options:
            self._say("")
        elif not self.table.game.position.is_won:
            marks = replace(self.hand.marks(), recent=self._recent)
            self.board.show(self.table.game.position, marks)

    def _wake_cursor(self) -> bool:
        """Whether the cursor was in sight. A key never acts on a card that is not pointed at."""
        was_shown = self.hand.shows_cursor
        self._steer(self.hand.step_along, 0)
        return was_shown

    # The game as a whole

    def action_undo(self) -> None:
        self._changed(self.table.undo())

    def action_redo(self) -> None:
        self._changed(self.table.redo())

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
        self.push_screen(dialogs.Notice("Statistics", self.look.printable(statistics.report())))

    def action_help(self) -> None:
        variant = self.table.game.start.variant
        text = f"{narration.rules(variant)}\n\n{keys.HELP}"
        self.push_screen(dialogs.Notice(f"How to play {variant.title()}", text))

    # Questions, which a thread answers while the game goes on

    def action_ask(self, name: str) -> None:
        self._stop_thinking()
        question: Callable[[Game, Event], Answer] = getattr(self.table.counsel, name)
        game, cancel = copy(self.table.game), Event()
        self._question = cancel
        self.hand.let_go()
        self._say(
            "Thinking..." if name == "hint" else f"{PEEKING} thinking...",
            [Key("Esc", "Stop", "let_go")],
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
        elif answer.move:
            self.hand.suggest(answer.move)
            self._say(f"{answer.text} Enter plays it.")
        elif answer.text == narration.STUCK:
            self._say("")
        else:
            self._say(answer.text, (keys.BACK, keys.REVIEW, keys.NEW) if answer.is_lost else ())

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
