"""Hints and grades on a few deals. `python -m benches.advice` measures thousands."""

import yukon

from benches import samples
from benches.compare.timing import follow_hints


def test_follow_hints(benchmark):
    """Deals 1-10: hints beat the greedy player, within 1 s a game and 100 ms for 99% of hints."""
    deals = samples.numbered(10)
    games = benchmark.pedantic(
        lambda: [follow_hints(deal, "yukon", "classic") for deal in deals], rounds=1
    )
    wins = sum(game.won for game in games)
    greedy = yukon.evaluate("greedy", deals, auto_home="classic").wins
    benchmark.extra_info.update(wins=wins, greedy_wins=greedy)
    assert wins > greedy
    hints = sorted(seconds for game in games for seconds in game.seconds)
    assert sum(hints) / len(games) <= 1
    assert hints[len(hints) * 99 // 100] <= 0.1


def test_grade(benchmark):
    assert benchmark(yukon.grade, yukon.deal(13)) == yukon.Grade("hard", 0.305)
