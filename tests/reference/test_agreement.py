"""The engine and the reference are two statements of the same rules."""

import pickle
import random
from itertools import product
from pathlib import Path

import pytest
import yukon
from yukon import _core, reference
from yukon.reference._cards import read_move
from yukon.reference._rules import GAMES
from yukon.reference._solve import _replay

from tests.support import EVERY_VARIANT, SETTINGS, VARIANTS, perft, random_game

PERFT_FILE = Path(__file__).parents[2] / "rust" / "engine" / "tests" / "perft.txt"
PERFT_CASES = [
    line.split("; ") for line in PERFT_FILE.read_text().splitlines() if not line.startswith("#")
]


def facts(position):
    return {
        "text": str(position),
        "columns": [[(c.rank, c.suit, c.is_red) for c in column] for column in position.columns],
        "face_down": position.face_down,
        "foundations": position.foundations,
        "stock": [str(card) for card in position.stock],
        "variant": position.variant,
        "is_won": position.is_won,
        "moves": [(str(move), str(move.card), move.target) for move in position.legal_moves()],
    }


def tapped(position, card):
    try:
        return str(position.play(str(card)))
    except yukon.IllegalMoveError:
        return None


@pytest.mark.parametrize("engine", [yukon, reference], ids=["native", "reference"])
@pytest.mark.parametrize(("variant", "board", "counts"), PERFT_CASES)
def test_perft(engine, variant, board, counts):
    if "/" in board:
        position = engine.Position.parse(board.replace(" / ", "\n"), variant=variant)
    else:
        position = engine.deal(board, variant=variant)
    for depth, count in enumerate(map(int, counts.split()), 1):
        if count < 10_000:
            assert perft(position, depth) == count


def test_both_tables_have_the_same_games():
    assert tuple(GAMES) == yukon.variants()
    assert reference.deal(1, variant="alaska+take-back+any-card").variant == (
        "alaska+any-card+take-back"
    )


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_random_games(variant):
    chooser = random.Random(variant)
    numbers = [*range(1, 4), "kpat:7", *(chooser.randrange(10**20) for _ in range(2))]
    for number, auto_home in zip(numbers, SETTINGS * 2, strict=True):
        native, plain = yukon.deal(number, variant=variant), reference.deal(number, variant=variant)
        for _ in range(60):
            assert facts(native) == facts(plain)
            if not (moves := native.legal_moves()):
                break
            move = str(chooser.choice(moves))
            card = chooser.choice([card for column in native.columns for card in column])
            assert tapped(native, card) == tapped(plain, card)
            native = native.play(move, auto_home=auto_home)
            plain = plain.play(move, auto_home=auto_home)


@pytest.mark.parametrize("auto_home", SETTINGS)
@pytest.mark.parametrize(("variant", "number"), [("yukon", 13), ("russian", 33), ("scorpion", 49)])
def test_children_along_a_won_game(variant, number, auto_home):
    """Random games seldom get far, so this covers the endings."""
    native = yukon.deal(number, variant=variant)
    for move in yukon.solve(native).moves:
        plain = reference.Position.parse(str(native))
        ours, theirs = (
            [(str(played), str(child)) for played, child in position.children(auto_home=auto_home)]
            for position in (native, plain)
        )
        assert ours == theirs
        native = native.play(move)
    assert native.is_won


def random_ending(variant, chooser):
    """A few cards left, often in order, where every clause of auto-home comes into play."""
    rules = yukon.rules(variant)
    if rules.home == "runs":
        heights = dict(zip("CDHS", chooser.sample([0, 0, 13, 13], 4), strict=True))
    else:
        least = chooser.randrange(12)
        heights = {suit: chooser.randint(least, least + 2) for suit in "CDHS"}
    cards = [yukon.Card(rank, suit) for suit in "CDHS" for rank in range(13, heights[suit], -1)]
    has_stock = rules.stock_size and len(cards) > 3 and chooser.random() < 0.4
    stock = (
        [cards.pop(chooser.randrange(3)) for _ in range(3)] if has_stock and len(cards) > 5 else []
    )
    columns = [[] for _ in range(7)]
    if rules.home == "runs":
        for card in cards:
            columns["CDHS".index(card.suit) if chooser.random() < 0.97 else 6].append(card)
    else:
        for card in sorted(cards, key=lambda card: -card.rank + chooser.gauss(0, 0.4)):
            chooser.choice(columns).append(card)
    face_down = [chooser.randrange(len(cards) // 2 + 1) for cards in columns]
    return yukon.Position.from_columns(
        columns, face_down=face_down, variant=variant, foundations=heights, stock=stock
    )


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_children_of_random_endings(variant):
    chooser = random.Random(variant)
    for _ in range(12):
        native = random_ending(variant, chooser)
        plain = reference.Position.parse(str(native))
        assert facts(native) == facts(plain)
        for move, auto_home in product(map(str, native.legal_moves()[::3]), ("safe", "classic")):
            ours, theirs = (it.play(move, auto_home=auto_home) for it in (native, plain))
            assert str(ours) == str(theirs), (native, move, auto_home)


def test_a_card_taken_back_comes_from_the_foundation():
    board = "Variant: yukon+take-back\nFoundations: C-K D-K H-Q S-Q\nKS\nKH" + "\n-" * 5
    [ours] = yukon.Game(yukon.Position.parse(board), auto_home="off").play("KC>3")
    theirs = next(_replay(reference.Position.parse(board), [read_move("KC>3")], "off"))
    for step in (ours, pickle.loads(pickle.dumps(ours)), theirs):
        assert (step.source, step.target, step.count, step.flipped) == ("F", 3, 1, None)


@pytest.mark.parametrize("variant", VARIANTS)
def test_stuck_and_keys(variant):
    answers, keys = set(), set()
    for number in range(1, 26):
        for native in random_game(number, variant, length=40):
            plain = reference.Position.parse(str(native))
            assert native.is_stuck == plain.is_stuck
            answers.add(native.is_stuck)
            keys.add((native.key, plain.key))
    assert answers == {True, False}
    assert len(keys) == len({ours for ours, _ in keys}) == len({theirs for _, theirs in keys})


@pytest.mark.parametrize("auto_home", SETTINGS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_both_plain_searches_take_the_same_steps(variant, auto_home):
    def outcome(result):
        fields = ("move", "card", "source", "target", "count", "flipped", "automatic")
        steps = [[str(getattr(step, name)) for name in fields] for step in result.steps]
        return result.verdict, result.nodes, result.stopped_by, steps

    winnable = {"yukon": 13, "russian": 33, "scorpion": 49}[variant]
    positions = [yukon.deal(winnable, variant=variant)]
    for move in yukon.solve(positions[0]).moves:
        positions.append(positions[-1].play(move))
    positions = positions[::10] + [yukon.deal(number, variant=variant) for number in range(1, 9)]
    verdicts = set()
    for position in positions:
        ours = _core.solve_plainly(position, _core.Options(auto_home, None, 400, None, False))
        plain = reference.Position.parse(str(position))
        theirs = reference.solve(plain, auto_home=auto_home, node_limit=400)
        assert outcome(ours) == outcome(theirs)
        verdicts.add(theirs.verdict)
    assert {"winnable", "unknown"} <= verdicts
