"""Moves and cards in words."""

from yukon._core import Card, Position, Step

SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
_COURT = {1: "A", 11: "J", 12: "Q", 13: "K"}


def rank_label(rank: int) -> str:
    """A rank as it is printed on a card: a Ten is 10."""
    return _COURT.get(rank, str(rank))


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(items: list[Card] | list[str], conjunction: str = "and") -> str:
    """Such as "AS, 2S and 3S"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def describe_step(step: Step, before: Position) -> str:
    """One sentence for a step that was played in `before`."""
    if step.card is None:
        return f"Deal {listed(list(before.stock))} from the stock to columns 1 to 3."
    flip = f", turning up {step.flipped}" if step.flipped else ""
    if isinstance(step.target, int):
        load = f" and {counted(step.count - 1, 'card')} on it" if step.count > 1 else ""
        cards = before.columns[step.target - 1]
        place = f"onto {cards[-1]} in column" if cards else "to empty column"
        return f"Move {step.card}{load} from column {step.source} {place} {step.target}{flip}."
    subject = f"the run of {SUIT_NAMES[step.card.suit]}" if step.count > 1 else str(step.card)
    if step.automatic:
        return f"{subject[0].upper()}{subject[1:]} goes home from column {step.source}{flip}."
    return f"Send {subject} home from column {step.source}{flip}."
