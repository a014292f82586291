"""Choosing the next deal."""

import secrets
from dataclasses import dataclass
from datetime import date
from functools import cache

import yukon
from yukon._game import Game

_LEAST_20_DIGITS = 10**19


@dataclass(frozen=True)
class Dealer:
    """What the player wants of a new game."""

    variant: str = "yukon"
    auto_home: str = "classic"
    difficulty: str | None = None
    unchecked: bool = False
    """Any shuffle, winnable or not, in place of a deal from the library."""

    def numbered(self, number: int | str) -> Game:
        return Game(number, variant=self.variant, auto_home=self.auto_home)

    def fresh(self) -> Game:
        if self.unchecked:
            return self.numbered(_LEAST_20_DIGITS + secrets.randbelow(9 * _LEAST_20_DIGITS))
        return self.numbered(yukon.library.pick(self.variant, self.difficulty))

    def daily(self) -> Game:
        return self.numbered(yukon.library.pick(self.variant, self.difficulty, date.today()))


def difficulty_of(game: Game) -> str | None:
    """The grade of a game's deal, where the library has it."""
    return _grades(game.start.variant).get(game.deal) if game.deal else None


@cache
def _grades(variant: str) -> dict[str, str]:
    return {entry.deal: entry.difficulty for entry in yukon.library.deals(variant)}
