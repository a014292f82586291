"""The engine and the reference are two statements of the same rules."""

import random
from pathlib import Path

import pytest
import yukon
from yukon import _core, reference

from tests.support import SETTINGS, VARIANTS, perft, random_game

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


@pytest.mark.parametrize("auto_home", SETTINGS)
@pytest.mark.parametrize("variant", VARIANTS)
def test_random_games(variant, auto_home):
    chooser = random.Random(0)
    for number in [*range(1, 11), *(chooser.randrange(10**20) for _ in range(10))]:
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
