"""The stepper on the full screen."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from yukon._ui.screen.base import Key, TableApp
from yukon._ui.screen.board import Board
from yukon._ui.screen.hand import group_of
from yukon._ui.screen.painter import Marks
from yukon._ui.table.pages import Page

_LEAP = 10


class StepperApp(TableApp):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,down,space,enter,n", "step(1)"),
        Binding("left,up,backspace,b,p", "step(-1)"),
        Binding("pagedown", "leap(1)"),
        Binding("pageup", "leap(-1)"),
        Binding("home", "first"),
        Binding("end", "last"),
        Binding("q,Q,escape", "quit"),
    ]

    def __init__(
        self,
        pages: list[Page],
        start: int = 0,
        *,
        ascii_only: bool = False,
        is_lesson: bool = False,
    ) -> None:
        super().__init__(pages[start].position, ascii_only=ascii_only)
        self._pages, self._index, self._is_lesson = pages, start, is_lesson

    def on_mount(self) -> None:
        leap = "lesson" if self._is_lesson else f"{_LEAP} steps"
        keys = [
            Key(self.look.pick("→", "Right"), "Next", "step(1)"),
            Key(self.look.pick("←", "Left"), "Back", "step(-1)"),
            Key("PgDn/PgUp", f"By {leap}", "leap(1)"),
            Key("Home", "First", "first"),
            Key("End", "Last", "last"),
            Key("q", "Quit", "quit"),
        ]
        self.show_keys([keys], [*keys[:2], keys[-1]])
        self.message.set_class(self._is_lesson, "-prose")
        self._turn_to(self._index)

    def on_board_clicked(self, click: Board.Clicked) -> None:
        self.action_step(-1 if click.is_right_button else 1)

    def action_step(self, step: int) -> None:
        self._turn_to(self._index + step)

    def action_leap(self, step: int) -> None:
        if not self._is_lesson:
            self._turn_to(self._index + step * _LEAP)
            return
        starts = [index for index, page in enumerate(self._pages) if page.number == 1]
        ahead = [index for index in starts[::step] if (index - self._index) * step > 0]
        self._turn_to(ahead[0] if ahead else self._index)

    def action_first(self) -> None:
        self._turn_to(0)

    def action_last(self) -> None:
        self._turn_to(len(self._pages) - 1)

    def _turn_to(self, index: int) -> None:
        self._index = min(max(index, 0), len(self._pages) - 1)
        page = self._pages[self._index]
        self.heading.update(page.title)
        self.progress.update(page.counter)
        self.message.update(self.look.spell(page.text))
        self.board.show(page.position, _marks(page))


def _marks(page: Page) -> Marks:
    lit = set(page.look_at)
    step = page.step
    if step and step.card:
        lit |= {step.card, *group_of(step.card, page.position)}
    elif step:
        lit |= {cards[-1] for cards in page.position.columns[: step.count]}
    recent = frozenset([step.flipped] if step and step.flipped else [])
    banner = "Every card is home." if page.position.is_won else ""
    return Marks(held=frozenset(lit), recent=recent, banner=banner)
