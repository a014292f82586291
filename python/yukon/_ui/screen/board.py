"""The widget that shows the cards, and reports what the mouse does to them."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from yukon._core import Position
from yukon._ui.screen.layout import Layout, Spot, lay_out
from yukon._ui.screen.look import Look
from yukon._ui.screen.painter import Marks, Painter

_SECONDS_A_FRAME = 0.06
_RIGHT_BUTTON = 3


class Board(Widget):
    ALLOW_SELECT = False

    @dataclass
    class Clicked(Message):
        spot: Spot | None
        is_right_button: bool
        is_second: bool
        """Whether it completes a double click."""

    @dataclass
    class Dragged(Message):
        """The pointer has left the column in which it was pressed."""

        spot: Spot

    @dataclass
    class Dropped(Message):
        spot: Spot | None

    def __init__(self, position: Position, look: Look) -> None:
        super().__init__()
        self._look = look
        self._position, self._marks = position, Marks()
        self._on_the_way: list[Position] = []
        self._timer: Timer | None = None
        self._rows: list[Strip] = []
        self._pressed: Spot | None = None
        self._dragging = False

    @property
    def arrangement(self) -> Layout | None:
        return lay_out(self._position, self.size)

    def show(self, position: Position, marks: Marks, by_way_of: Sequence[Position] = ()) -> None:
        """Shows `position`, after a glimpse of each position that led to it."""
        self._position, self._marks = position, marks
        self._on_the_way = list(by_way_of) if self.app.animation_level != "none" else []
        self._next_frame()

    def _next_frame(self) -> None:
        if self._timer:
            self._timer.stop()
        position, marks = self._position, self._marks
        if self._on_the_way:
            position, marks = self._on_the_way.pop(0), Marks()
            self._timer = self.set_timer(_SECONDS_A_FRAME, self._next_frame)
        painter = Painter(position, marks, self._look, self.size)
        self._rows = painter.paint(lay_out(position, self.size))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self._rows[y] if y < len(self._rows) else Strip.blank(self.size.width)

    def on_resize(self) -> None:
        self._next_frame()

    def _spot_under(self, event: events.MouseEvent) -> Spot | None:
        layout = self.arrangement
        return layout.spot_at(event.x, event.y) if layout else None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._pressed, self._dragging = self._spot_under(event), False
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._notice_drag(event)

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.release_mouse()
        self._notice_drag(event)
        self._pressed = None
        if self._dragging:
            self.post_message(self.Dropped(self._spot_under(event)))

    def on_click(self, event: events.Click) -> None:
        if not self._dragging:
            spot = self._spot_under(event)
            self.post_message(self.Clicked(spot, event.button == _RIGHT_BUTTON, event.chain == 2))

    def _notice_drag(self, event: events.MouseEvent) -> None:
        if self._pressed is None or self._pressed.depth is None or self._dragging:
            return
        spot = self._spot_under(event)
        if spot and spot.place != self._pressed.place:
            self._dragging = True
            self.post_message(self.Dragged(self._pressed))
