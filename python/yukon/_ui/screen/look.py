"""Characters and colours. Nothing is told by colour alone."""

import re
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from rich.style import Style

from yukon._analysis.chart import in_ascii
from yukon._base.words import SUIT_SYMBOLS, rank_label
from yukon._core import Card, rules

FELT = "#0b5d2e"
_BLACK_INK, _EDGE = "#000000", "#8a8a8a"
_TWO_INKS = {"C": _BLACK_INK, "D": "#d70000", "H": "#d70000", "S": _BLACK_INK}
_FOUR_INKS = {**_TWO_INKS, "C": "#005f00", "D": "#0000d7"}
_HOLLOW_SYMBOLS = {**SUIT_SYMBOLS, "D": "♢", "H": "♡"}
_CARD_NAME = re.compile(r"\b[2-9TJQKA][CDHS]\b")


class Light(Enum):
    """How a card stands out. The value is the colour of its face."""

    NONE = "#ffffff"
    RECENT = "#ffffd7"
    CURSOR = "#afd7ff"
    HELD = "#ffd75f"
    TARGET = "#87ffaf"


class Frame(NamedTuple):
    """The left, middle and right characters of each kind of row."""

    top: str
    side: str
    bottom: str


_FRAMES = {Light.HELD: Frame("╔═╗", "║ ║", "╚═╝"), Light.TARGET: Frame("┏╍┓", "╏ ╏", "┗╍┛")}
_ASCII_FRAMES = {Light.HELD: Frame("#=#", "# #", "#=#"), Light.TARGET: Frame("***", "* *", "***")}


@dataclass(frozen=True)
class Look:
    ascii_only: bool
    colour: bool

    def pick(self, unicode: str, fallback: str) -> str:
        return fallback if self.ascii_only else unicode

    def frame(self, light: Light) -> Frame:
        if self.ascii_only:
            return _ASCII_FRAMES.get(light, Frame(".-.", "| |", "'-'"))
        return _FRAMES.get(light, Frame("╭─╮", "│ │", "╰─╯"))

    def suit(self, suit: str) -> str:
        return self.pick((SUIT_SYMBOLS if self.colour else _HOLLOW_SYMBOLS)[suit], suit)

    def label(self, card: Card) -> str:
        return rank_label(card.rank) + self.suit(card.suit)

    def spell(self, text: str) -> str:
        """`text` with its cards named as they are on the board."""
        text = _CARD_NAME.sub(lambda name: self.label(Card(name[0])), text)
        return self.printable(text)

    def printable(self, text: str) -> str:
        text = "".join(char if char.isprintable() or char == "\n" else "?" for char in text)
        return self.pick(text, in_ascii(text).encode("ascii", "replace").decode())

    def style(self, ink: str, paper: str = FELT, *, bold: bool = False) -> Style:
        return Style(color=ink, bgcolor=paper, bold=bold) if self.colour else Style(bold=bold)

    def ink(self, card: Card, light: Light, variant: str) -> Style:
        """Where cards build by suit, each suit has a colour of its own."""
        inks = _FOUR_INKS if rules(variant).build in ("same-suit", "other-suit") else _TWO_INKS
        return self.style(inks[card.suit], light.value, bold=True)

    def edge(self, light: Light) -> Style:
        return self.style(_BLACK_INK if light in _FRAMES else _EDGE, light.value)

    @property
    def felt(self) -> Style:
        return self.style("#afd7af")

    @property
    def back(self) -> Style:
        return self.style("#afd7ff", "#005faf")
