"""Move generation and play, native beside the reference."""

import yukon
from yukon import _core

from tests.support import perft, random_game

BOARDS = [str(position) for n in range(1, 11) for position in random_game(n, "yukon", length=10)]


def test_perft(benchmark, engine):
    """Deal 13 to depth 6. Both engines count the last level's moves without playing them."""
    count = _core.perft if engine is yukon else perft
    assert benchmark(count, engine.deal(13), 6) == 116_995


def test_legal_moves(benchmark, engine):
    """One call from Python on each of 100 positions."""
    positions = [engine.Position.parse(board) for board in BOARDS]
    found = benchmark(lambda: [position.legal_moves() for position in positions])
    assert (len(found), sum(map(len, found))) == (100, 642)


def test_play(benchmark, engine):
    """One call from Python, which checks its move, on each of 100 positions."""
    positions = [engine.Position.parse(board) for board in BOARDS]
    pairs = [(position, position.legal_moves()[0]) for position in positions]
    played = benchmark(lambda: [position.play(move) for position, move in pairs])
    expected = [yukon.Position.parse(board).children()[0][1] for board in BOARDS]
    assert list(map(str, played)) == list(map(str, expected))
