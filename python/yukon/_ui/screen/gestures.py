"""What a click, a drag or a key means, given what is in the hand.

Each function returns the move to try, which the rules may yet refuse, or None where it has only
picked a card up, let it go or moved the cursor.
"""

from yukon._base.errors import MoveError
from yukon._core import Card, Move
from yukon._ui.screen.hand import Hand
from yukon._ui.screen.layout import Spot

Attempt = Move | Card | None


def click(hand: Hand, spot: Spot | None) -> Attempt:
    hand.shows_cursor = False
    if spot == Spot("stock") and hand.position.stock:
        return Move("deal")
    if hand.held and hand.card_at(spot) == hand.held:
        return hand.options[0]
    return _put_down(hand, spot) or _take(hand, spot, tapping=True)


def grab(hand: Hand, spot: Spot | None) -> Attempt:
    """A right click, or the start of a drag."""
    hand.shows_cursor = False
    return _take(hand, spot, tapping=False)


def drop(hand: Hand, spot: Spot | None) -> Attempt:
    attempt = _put_down(hand, spot)
    hand.let_go()
    return attempt


def press(hand: Hand, *, tapping: bool) -> Attempt:
    """Enter, which taps, or Space, which picks up. Either puts down what is held."""
    if hand.options:
        return hand.options[0]
    return _take(hand, hand.cursor, tapping=tapping) if _wake_cursor(hand) else None


def send_home(hand: Hand) -> Attempt:
    card = hand.held or (hand.card_at(hand.cursor) if _wake_cursor(hand) else None)
    return Move(f"{card}>F") if card else None


def choose_column(hand: Hand, column: int) -> Attempt:
    if hand.held and column != hand.source:
        return Move(f"{hand.held}>{column}")
    hand.go_to(column)
    return None


def _wake_cursor(hand: Hand) -> bool:
    """Whether the cursor was in sight. A key never acts on a card that is not pointed at."""
    was_shown, hand.shows_cursor = hand.shows_cursor, True
    return was_shown


def _take(hand: Hand, spot: Spot | None, *, tapping: bool) -> Attempt:
    """Picks up the card at `spot`. A tap moves it at once, unless it has a choice of column."""
    hand.let_go()
    card = hand.card_at(spot)
    if card is None:
        if spot and spot.place == "F":
            no_return = "" if hand.takes_back else ", and never comes back"
            raise MoveError(f"a card goes home when you click it{no_return}")
        if spot and spot.depth is not None:
            raise MoveError("that card is face down: it turns up once it is uncovered")
        return None
    hand.pick_up(card)
    options = hand.options
    has_no_choice = len(options) == 1 or any(move.target == "F" for move in options)
    return card if not options or (tapping and has_no_choice) else None


def _put_down(hand: Hand, spot: Spot | None) -> Move | None:
    if hand.held is None or spot is None or spot.place in ("stock", hand.source):
        return None
    # A hint binds nobody: a click on any card but its target is a tap of that card.
    is_home_too = spot.place == hand.cursor.place == "F"
    if (
        hand.is_suggestion
        and not is_home_too
        and spot not in (hand.cursor, Spot(hand.cursor.place))
    ):
        return None
    return Move(f"{hand.held}>{spot.place}")
