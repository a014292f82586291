"""From a layout to rows of styled text."""

from dataclasses import dataclass

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip

from yukon._core import Card, Position, rules
from yukon._ui.screen.layout import Lane, Layout, Piece, Place, Spot
from yukon._ui.screen.look import Light, Look


@dataclass(frozen=True)
class Marks:
    """What to point out on the board."""

    held: frozenset[Card] = frozenset()
    targets: frozenset[Place] = frozenset()
    recent: frozenset[Card] = frozenset()
    cursor: Spot | None = None
    suit: str | None = None
    """The foundation that "F" means as a target."""
    banner: str = ""
    """Lines for the middle of an empty board."""


class Painter:
    def __init__(self, position: Position, marks: Marks, look: Look, size: Size) -> None:
        self._position, self._marks, self._look, self._size = position, marks, look, size
        self._columns = position.columns
        self._cells = [[(" ", look.felt)] * size.width for _ in range(size.height)]

    def paint(self, layout: Layout | None) -> list[Strip]:
        if layout is None:
            self._centre("Enlarge this window\nto see the cards.")
        else:
            self._top_row(layout)
            for lane in layout.lanes if not self._marks.banner else ():
                self._lane(lane)
            for piece in layout.pieces:
                self._piece(piece)
            self._centre(self._marks.banner)
        return [Strip(Segment.simplify(Segment(*cell) for cell in row)) for row in self._cells]

    def _write(self, x: int, y: int, text: str, style: Style) -> None:
        if 0 <= y < self._size.height:
            for column, char in enumerate(text, start=x):
                if 0 <= column < self._size.width:
                    self._cells[y][column] = (char, style)

    def _centre(self, text: str) -> None:
        lines = text.splitlines()
        for y, line in enumerate(lines, start=(self._size.height - len(lines)) // 2):
            style = self._look.style("#ffd75f", bold=True)
            self._write((self._size.width - len(line)) // 2, y, line, style)

    def _top_row(self, layout: Layout) -> None:
        marks = self._marks
        if self._position.stock:
            self._back(layout.stock, "Deal")
            if marks.cursor == Spot("stock"):
                self._cursor(layout.stock)
        heights = self._position.foundations.items()
        for index, (suit, height) in enumerate(heights):
            region = layout.foundations[index]
            is_target = "F" in marks.targets and suit == marks.suit
            if height:
                card = Card(height, suit)
                self._face(region, card, Light.TARGET if is_target else self._light(card))
            else:
                self._hollow(region, self._look.suit(suit), is_target)
            if marks.cursor == Spot("F", index):
                self._cursor(region)
        first = layout.foundations[0]
        self._write(first.x - len("Home "), first.height // 2, "Home", self._look.felt)

    def _lane(self, lane: Lane) -> None:
        look, (x, y, width, _) = self._look, lane.region
        is_target = lane.column in self._marks.targets
        heading = f"{lane.column} cont." if lane.continued else str(lane.column)
        if len(heading) > width:
            heading = f"{lane.column}+"
        elif is_target and not lane.continued:
            heading = f"{look.pick('▼', 'v')} {heading} {look.pick('▼', 'v')}"
        style = look.style(Light.TARGET.value, bold=True) if is_target else look.felt
        self._write(x, y, heading.center(width), style)
        if not self._columns[lane.column - 1]:
            region = Region(x, y + 1, width, 3)
            self._hollow(region, "" if rules(self._position.variant).any_card else "K", is_target)
            if self._marks.cursor == Spot(lane.column):
                self._cursor(region)

    def _piece(self, piece: Piece) -> None:
        cards = self._columns[piece.column - 1]
        if piece.depth < self._position.face_down[piece.column - 1]:
            self._back(piece.region, f"x{piece.cards}" if piece.cards > 1 else "")
            return
        card = cards[piece.depth]
        has_cursor = self._marks.cursor == Spot(piece.column, piece.depth)
        light = self._light(card)
        if card == cards[-1] and piece.column in self._marks.targets:
            light = Light.TARGET
        elif has_cursor and light is not Light.HELD:
            light = Light.CURSOR
        self._face(piece.region, card, light, has_body=card == cards[-1])
        if has_cursor:
            self._cursor(piece.region)

    def _light(self, card: Card) -> Light:
        if card in self._marks.held:
            return Light.HELD
        return Light.RECENT if card in self._marks.recent else Light.NONE

    def _frame(self, region: Region, light: Light, style: Style, *, has_body: bool = True) -> None:
        frame = self._look.frame(light)
        rows = [frame.top, *[frame.side] * (region.height - 2), frame.bottom]
        for row, chars in enumerate(rows[: region.height if has_body else 1]):
            self._write(
                region.x, region.y + row, chars[0] + chars[1] * (region.width - 2) + chars[2], style
            )

    def _face(self, region: Region, card: Card, light: Light, *, has_body: bool = True) -> None:
        look = self._look
        self._frame(region, light, look.edge(light), has_body=has_body)
        label, ink = look.label(card), look.ink(card, light, self._position.variant)
        if region.width >= len(" 10H ") + 2:
            label = f" {label} "
        # Without colour, red cards carry their names on the right and black ones on the left.
        on_right = card.is_red and not look.colour
        self._write(
            region.right - 1 - len(label) if on_right else region.x + 1, region.y, label, ink
        )
        if has_body and region.height > 2:
            self._write(region.x + region.width // 2, region.y + 1, look.suit(card.suit), ink)

    def _back(self, region: Region, note: str) -> None:
        look = self._look
        self._frame(region, Light.NONE, look.back)
        # In colour, blue tells a back; its bare top edge then makes a pile easy to count.
        for y in range(region.y + look.colour, max(region.bottom - 1, region.y + 1)):
            self._write(region.x + 1, y, look.pick("░", "/") * (region.width - 2), look.back)
        if note:
            note = f" {note} " if len(note) + 4 <= region.width else note
            x = region.x + (region.width - len(note)) // 2
            self._write(x, region.y + region.height // 2, note, look.back + Style(bold=True))

    def _hollow(self, region: Region, sign: str, is_target: bool) -> None:
        """A place with no card."""
        light = Light.TARGET if is_target else Light.NONE
        style = self._look.edge(light) if is_target else self._look.felt
        self._frame(region, light, style)
        if sign:
            x, y = region.x + region.width // 2 - 1, region.y + region.height // 2
            self._write(x, y, f" {sign} ", style)

    def _cursor(self, region: Region) -> None:
        look = self._look
        style = look.style("#ffffff", "#0000d7", bold=True)
        self._write(region.x, region.y, look.pick("►", ">"), style)
        self._write(region.right - 1, region.y, look.pick("◄", "<"), style)
        if not look.colour:
            row = self._cells[region.y]
            for x in range(region.x, region.right):
                row[x] = (row[x][0], Style(reverse=True, bold=True))
