"""The player's hand: where the cursor is, and what has been picked up."""

from yukon._core import Card, Move, Position, rules
from yukon._ui.screen.layout import Place, Spot
from yukon._ui.screen.painter import Marks

_COLUMNS = 7
_HOME = 0
"""In place of a column's number. The row is then the index of a foundation."""
_SUITS = "CDHS"
_UNDER_CLUBS = 4
"""The column beneath the first foundation."""


def group_of(card: Card, position: Position) -> tuple[Card, ...]:
    """The card and all that lies on it; nothing where it is in no column."""
    return next((cards[cards.index(card) :] for cards in position.columns if card in cards), ())


class Hand:
    def __init__(self, position: Position) -> None:
        self.position = position
        self._column, self._row = 1, 0
        """The row that the cursor keeps to, as far as each column allows."""
        self.shows_cursor = False
        self.held: Card | None = None
        self.options: list[Move] = []
        """The moves on offer for what is held. The first is the one aimed at."""
        self.is_suggestion = False

    @property
    def takes_back(self) -> bool:
        return rules(self.position.variant).take_back

    @property
    def source(self) -> Place | None:
        """Where the held card lies."""
        return (self._locate(self.held)[0] or "F") if self.held else None

    def follow(self, position: Position) -> None:
        self.position = position
        self.let_go()
        if self._column == _HOME and not self.card_at(self.cursor):
            self._leave_home()

    def let_go(self) -> None:
        self.held, self.options, self.is_suggestion = None, [], False

    def pick_up(self, card: Card) -> None:
        self.point_at(card)
        self.held, self.options, self.is_suggestion = card, self.moves_of(card), False

    def suggest(self, move: Move) -> None:
        if move.card:
            self.point_at(move.card)
        self.held, self.options, self.is_suggestion = move.card, [move], True

    def moves_of(self, card: Card) -> list[Move]:
        """In the order that a tap prefers: home, then the columns to the right, going round."""
        source = self._locate(card)[0]

        def distance(move: Move) -> int:
            return (move.target - source - 1) % _COLUMNS if isinstance(move.target, int) else -1

        moves = [move for move in self.position.legal_moves() if move.card == card]
        return sorted(moves, key=distance)

    def card_at(self, spot: Spot | None) -> Card | None:
        """The card there that may be taken hold of, if any."""
        if spot is None or spot.depth is None or spot.place == "stock":
            return None
        if spot.place == "F":
            suit = _SUITS[spot.depth]
            height = self.position.foundations[suit]
            return Card(height, suit) if height and self.takes_back else None
        cards = self.position.columns[spot.place - 1]
        is_face_up = self.position.face_down[spot.place - 1] <= spot.depth < len(cards)
        return cards[spot.depth] if is_face_up else None

    @property
    def cursor(self) -> Spot:
        if self.held and self.options and self.options[0].target == "F":
            return Spot("F", _SUITS.index(self.held.suit))
        if self.options:
            return self.end_of(self.options[0].target or "stock")
        if self._column == _HOME:
            return Spot("F", self._row)
        length = len(self.position.columns[self._column - 1])
        depth = min(max(self._row, self.position.face_down[self._column - 1]), length - 1)
        return Spot(self._column, depth if length else None)

    def end_of(self, place: Place) -> Spot:
        length = len(self.position.columns[place - 1]) if isinstance(place, int) else 0
        return Spot(place, length - 1 if length else None)

    def point_at(self, card: Card) -> None:
        self._column, self._row = self._locate(card)

    def go_to(self, column: int) -> None:
        self.let_go()
        self.shows_cursor = True
        self._column, self._row = column, self.end_of(column).depth or 0

    def step_across(self, step: int) -> None:
        """To the next column, or with a card in hand to the next place that takes it."""
        self.shows_cursor = True
        if self.options and not self.is_suggestion:
            self.options = self.options[step:] + self.options[:step]
            return
        self.let_go()
        if self._column == _HOME:
            self._row = (self._row + step) % len(_SUITS)
        else:
            self._column = (self._column - 1 + step) % _COLUMNS + 1

    def step_along(self, step: int) -> None:
        """Up or down a column and, where cards may come back, from its top to the foundations."""
        self.let_go()
        was_shown, self.shows_cursor = self.shows_cursor, True
        if self._column == _HOME:
            if step > 0:
                self._leave_home()
            return
        before = self.cursor
        self._row = (before.depth or 0) + step
        self._row = self.cursor.depth or 0
        if step < 0 and was_shown and self.cursor == before and self.takes_back:
            self._column, self._row = _HOME, max(self._column - _UNDER_CLUBS, 0)

    def _leave_home(self) -> None:
        self._column, self._row = _UNDER_CLUBS + self._row, 0

    def step_to_movable(self, step: int) -> None:
        """To the next card that has a move, going round."""
        self.let_go()
        was_shown, self.shows_cursor = self.shows_cursor, True
        cards = {move.card for move in self.position.legal_moves()}
        spots = sorted((self._locate(card) for card in cards if card), reverse=step < 0)
        here = (self._column, self.cursor.depth or 0)
        if here in spots and not was_shown:
            return
        ahead = [spot for spot in spots if (spot > here if step > 0 else spot < here)]
        self._column, self._row = (ahead or spots or [here])[0]

    def marks(self) -> Marks:
        return Marks(
            held=frozenset([self.held, *group_of(self.held, self.position)] if self.held else ()),
            targets=frozenset(move.target for move in self.options if move.target),
            cursor=self.cursor if self.shows_cursor or self.options else None,
            suit=self.held.suit if self.held else None,
        )

    def _locate(self, card: Card) -> tuple[int, int]:
        columns = enumerate(self.position.columns, start=1)
        found = ((column, cards.index(card)) for column, cards in columns if card in cards)
        return next(found, (_HOME, _SUITS.index(card.suit)))
