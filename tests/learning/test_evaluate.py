"""The yardstick, and the example that uses it."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
import yukon

DEALS = range(1, 201)


def test_the_counts_are_those_of_the_games_and_of_the_solver():
    found = yukon.evaluate("greedy", DEALS)
    winnable = [yukon.solve(deal).is_winnable for deal in DEALS]
    assert (found.total, found.winnable, found.unknown) == (200, sum(winnable), 0)
    assert all(can for can, won in zip(winnable, found.won, strict=True) if won)
    assert found.interval[0] < found.share == found.wins / 200 < found.interval[1]
    assert f"Won {found.wins} of 200" in str(found)
    assert 0 < yukon.evaluate("random", DEALS).wins < found.wins


def test_a_function_gets_views_and_may_answer_in_text():
    line = iter(yukon.solve(13, auto_home="classic").player_moves)
    seen = []

    def player(view):
        seen.append(view)
        return str(next(line))

    assert yukon.evaluate(player, [13], auto_home="classic").won == (True,)
    assert seen[0] == yukon.Game(13).view()


def test_hints_are_a_player():
    position = yukon.deal(13)
    for move in yukon.solve(position).moves[:35]:
        position = position.play(move)
    found = yukon.evaluate("hints", [position], auto_home="safe")
    assert found.won == (True,)
    assert found == yukon.evaluate(lambda view: yukon.hint(view), [position])


@pytest.mark.parametrize("variant", [*yukon.variants(), "yukon+any-card+take-back"])
def test_a_player_who_goes_round_in_circles_is_stopped(variant):
    found = yukon.evaluate(lambda v: v.legal_moves()[0], range(1, 6), variant=variant, node_limit=9)
    assert found.total == 5


@pytest.mark.parametrize("answer", [None, yukon.Advice((), 0.0, "No move.")])
def test_giving_up_loses_and_a_limit_leaves_the_solver_undecided(answer):
    found = yukon.evaluate(lambda view: answer, [13], node_limit=0)
    assert (found.wins, found.winnable, found.unknown) == (0, 0, 1)


@pytest.mark.parametrize(
    ("player", "deals", "cause"),
    [
        (lambda view: "KS>F", [13], r"in deals\[0\], KS is not face up"),
        (lambda view: 3, [13], "expected a move"),
        ("clever", [13], "random, greedy or hints"),
        ("greedy", [], "no deals"),
        ("greedy", 13, "a list or a range"),
    ],
)
def test_bad_input_is_refused(player, deals, cause):
    with pytest.raises(yukon.YukonError, match=cause):
        yukon.evaluate(player, deals)


def test_the_example_learns_to_beat_random_play():
    example = Path(__file__).parents[2] / "examples" / "train_agent.py"
    command = [sys.executable, example, "--steps", "800", "--deals", "100"]
    wins = dict(re.findall(r"(\w+): +Won (\d+)", subprocess.check_output(command, text=True)))
    assert int(wins["trained"]) > int(wins["random"]) + 5
