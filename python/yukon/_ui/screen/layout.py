"""Where each card goes on a screen of some size.

A column that is too tall first loses the body of its last card, then shows its face-down cards
as one row, and then goes on in a second lane beside the first. So no card is ever out of sight.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from textual.geometry import Region, Size

from yukon._core import Position

Place = int | Literal["F", "stock"]

_CARD_ROWS = 3
_LEAST_WIDTH, _MOST_WIDTH = 5, 11
_LEAST_ROWS = 4
_ROOMY_HEIGHT = 24
"""From this height on, the foundations and the stock are whole cards, not single rows."""


class Spot(NamedTuple):
    """What lies under a point.

    `depth` is None for a part of a column that has no card. At "F" it counts the foundations.
    """

    place: Place
    depth: int | None = None


class Piece(NamedTuple):
    """The part of a card that shows. One row may stand for several face-down `cards`."""

    column: int
    depth: int
    region: Region
    cards: int = 1


class Lane(NamedTuple):
    column: int
    region: Region
    """With the row of the column's number at its top."""
    continued: bool


@dataclass(frozen=True)
class Layout:
    pieces: list[Piece]
    lanes: list[Lane]
    stock: Region
    foundations: list[Region]

    def spot_at(self, x: int, y: int) -> Spot | None:
        if self.stock.contains(x, y):
            return Spot("stock")
        for index, foundation in enumerate(self.foundations):
            if foundation.contains(x, y):
                return Spot("F", index)
        if Region.from_union(self.foundations).contains(x, y):
            return Spot("F")
        for piece in self.pieces:
            if piece.region.contains(x, y):
                return Spot(piece.column, piece.depth)
        return next((Spot(lane.column) for lane in self.lanes if lane.region.contains(x, y)), None)


def lay_out(position: Position, size: Size) -> Layout | None:
    """None where the screen is too small to show every card."""
    top_rows = _CARD_ROWS if size.height >= _ROOMY_HEIGHT else 1
    lanes_top = top_rows + (top_rows > 1)
    rows = size.height - lanes_top - 1
    if rows < _LEAST_ROWS:
        return None
    stacks = [
        _split(len(cards), face_down, rows)
        for cards, face_down in zip(position.columns, position.face_down, strict=True)
    ]
    lane_count = sum(map(len, stacks))
    width, gap = _widths(lane_count, size.width)
    if width < _LEAST_WIDTH:
        return None

    pitch = width + gap
    left = (size.width - lane_count * pitch + gap) // 2
    pieces, lanes = [], list[Lane]()
    for column, stack in enumerate(stacks, start=1):
        for lane, entries in enumerate(stack):
            x = left + len(lanes) * pitch
            lanes.append(Lane(column, Region(x, lanes_top, width, rows + 1), continued=lane > 0))
            for row, (depth, count) in enumerate(entries):
                height = min(_CARD_ROWS, rows - row) if row == len(entries) - 1 else 1
                region = Region(x, lanes_top + 1 + row, width, height)
                pieces.append(Piece(column, depth, region, count))
    above = [Region(lane.region.x, 0, width, top_rows) for lane in lanes]
    return Layout(pieces, lanes, stock=above[0], foundations=above[-4:])


def _split(length: int, face_down: int, rows: int) -> list[list[tuple[int, int]]]:
    """A column's lanes, as a (depth, number of cards) for each row."""
    entries = [(depth, 1) for depth in range(length)]
    if length > rows and face_down:
        entries[:face_down] = [(0, face_down)]
    return [entries[start : start + rows] for start in range(0, len(entries), rows)] or [[]]


def _widths(lane_count: int, screen_width: int) -> tuple[int, int]:
    """The width of a card, and of the gap between two lanes."""
    pitch = (screen_width + 1) // lane_count
    gap = 2 if pitch > _LEAST_WIDTH + 4 else 1
    return min(pitch - gap, _MOST_WIDTH), gap
