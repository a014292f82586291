"""The library that comes with yukon."""

import math

import pytest
import yukon
from yukon import library

from tests.support import VARIANTS, wins_in_reference

pytestmark = pytest.mark.parametrize("variant", VARIANTS)


def test_every_deal_is_solved_and_its_line_replays(variant):
    entries = library.deals(variant)
    positions = (entry.position for entry in entries)
    results = yukon.solve_many(positions, auto_home="classic", time_limit=math.inf)
    for index, (entry, result) in enumerate(zip(entries, results, strict=True)):
        position = entry.position
        for move in result.moves:
            position = position.play(move)
        assert position.is_won, entry
        if index % 100 == 0:
            game = yukon.Game(entry.deal, variant=variant, auto_home="classic")
            for move in result.player_moves:
                game.play(move)
            assert game.position.is_won, entry
            assert wins_in_reference(result), entry
