"""The move that escapes a bad proof, in words. No verdict of the check depends on it."""

from itertools import takewhile

from yukon.reference._board import write_board
from yukon.reference._cards import COLUMN_COUNT, DEAL, SUITS, Move, read_card
from yukon.reference._proof.places import CARDS, COLUMN, DEALT, HOME, STOCK_COLUMNS, Start


def describe_escape(start: Start, before: dict[str, str], after: dict[str, str]) -> str:
    columns = _columns(start, before)
    stock = [card for card in start.stock if before[card] == DEALT]

    def is_face_down(card: str) -> bool:
        return card in start.cover and before[start.cover[card]] == DEALT

    board = write_board(
        start.rules.name,
        {suit: sum(before[card] == HOME for card in CARDS if card[1] == suit) for suit in SUITS},
        list(map(read_card, stock)),
        [list(map(read_card, column)) for column in columns],
        [len(list(takewhile(is_face_down, column))) for column in columns],
    )
    # Of a whole run, the King comes last.
    card = [card for card in CARDS if before[card] != after[card]][-1]
    if stock and after[stock[0]] != DEALT:
        move = DEAL
    elif after[card] == HOME:
        move = Move(read_card(card), "F")
    else:
        ends = [
            column[-1] if column else STOCK_COLUMNS[index] if index < len(stock) else COLUMN
            for index, column in enumerate(columns)
        ]
        move = Move(read_card(card), ends.index(after[card]) + 1)
    return f"it holds this position, from which {move} leads into no trap\n\n{board}"


def _columns(start: Start, places: dict[str, str]) -> list[list[str]]:
    """The columns of a position. Where its places allow, each is where it was at the start."""
    beneath = {card: start.beneath(card, place) for card, place in places.items()}
    above = {under: card for card, under in beneath.items()}
    is_undealt = any(places[card] == DEALT for card in start.stock)
    bottoms = [above.get(column, "") for column in start.stock_columns]
    bottoms += [""] * (COLUMN_COUNT - len(bottoms))
    at_bottom = [card for card in CARDS if beneath[card] == COLUMN]
    free = range(len(start.stock) if is_undealt else 0, COLUMN_COUNT)
    for index in free:
        if not bottoms[index] and start.bottoms[index] in at_bottom:
            bottoms[index] = at_bottom.pop(at_bottom.index(start.bottoms[index]))
    for index in free:
        if not bottoms[index] and at_bottom:
            bottoms[index] = at_bottom.pop()

    columns: list[list[str]] = [[] for _ in bottoms]
    for column, next_card in zip(columns, bottoms, strict=True):
        while next_card:
            column.append(next_card)
            next_card = above.get(next_card, "")
    return columns
