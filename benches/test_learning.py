"""The vector environment, beside the same loop through the reference."""

import yukon

from benches import stepping

GAMES, STEPS = 64, 100


def test_environment(benchmark, engine):
    """6,400 random steps, each with its observation and mask."""
    record = stepping.recorded(GAMES, STEPS, "yukon")

    def prepare():
        if engine is yukon:
            return (stepping.in_the_environment(record, "yukon"),), {}
        return (stepping.by_hand(engine, GAMES * STEPS, "yukon"),), {}

    assert benchmark.pedantic(lambda play: play(), setup=prepare, rounds=3) == GAMES * STEPS
