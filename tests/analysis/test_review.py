"""Finding the move that lost a game."""

import json

import pytest
import yukon
from click.testing import CliRunner
from yukon._analysis.review import review
from yukon.cli import main

from tests.formats.samples import played
from tests.support import SETTINGS
from tests.ui.assist.games import TRAP

NODES = 200_000


def trap_after(*moves):
    game = yukon.Game(yukon.Position.parse(TRAP), auto_home="off")
    for move in moves:
        game.play(move)
    return game


def run(game, tmp_path, *options):
    game.save(tmp_path / "game")
    done = CliRunner().invoke(main, ["review", str(tmp_path / "game"), *options])
    assert done.exit_code == 0, done.stderr
    return done.stdout


def test_it_names_the_losing_move_and_one_that_keeps_a_win(tmp_path):
    game = trap_after("KC>3", "TC>F", "KC>4")
    record = json.loads(run(game, tmp_path, "--json"))
    line, better = record.pop("winning_line"), record.pop("better_move")
    assert record == {
        "deal": None,
        "position": str(game.position),
        "variant": "yukon",
        "auto_home": "off",
        "verdict": "unwinnable",
        "moves": ["KC>3", "TC>F", "KC>4"],
        "losing_number": 2,
        "losing_move": "TC>F",
        "last_winnable": 1,
        "first_lost": 2,
        "undecided": [],
    }
    assert better == line[0]
    assert trap_after("KC>3", *line).position.is_won
    text = run(game, tmp_path)
    assert "No win was left after move 2 of 3, TC>F: Send TC home" in text
    assert f"would have been kept by {better}" in text


@pytest.mark.parametrize("setting", SETTINGS)
def test_it_agrees_with_solving_every_position(setting):
    losing_moves = []
    for number in range(2, 10):
        game = played(number, length=20, auto_home=setting)
        results = [yukon.solve(it, auto_home=setting, node_limit=NODES) for it in game.positions]
        verdicts = [result.verdict for result in results]
        assert "unknown" not in verdicts
        found = review(game, node_limit=NODES)
        first_lost = verdicts.index("unwinnable") if "unwinnable" in verdicts else None
        assert (found.verdict, found.turn.first_lost) == (verdicts[-1], first_lost)
        losing_moves.append(found.losing_move)
    assert any(losing_moves)


def test_a_deal_that_could_never_be_won():
    assert str(review(played(10, length=3))).startswith("This deal could never be won, whatever")


def test_a_deal_that_only_auto_home_loses():
    assert "It can be won with auto-home off" in str(review(yukon.Game(1292)))


def test_a_game_that_can_still_be_won_and_one_that_was():
    assert str(review(trap_after("KC>3"))).startswith("This game can still be won")
    line = yukon.solve(yukon.Position.parse(TRAP)).moves
    assert str(review(trap_after(*line))) == f"This game was won, in {len(line)} moves."


def test_an_undecided_position_is_never_blamed(tmp_path):
    game = played(13, length=2)
    record = json.loads(run(game, tmp_path, "--json", "--node-limit", "1"))
    assert (record["verdict"], record["losing_move"]) == ("unknown", None)
    assert record["undecided"] == [0, 1, 2]
    assert "stayed undecided" in run(game, tmp_path, "--node-limit", "1")


def test_a_board_has_no_history():
    done = CliRunner().invoke(main, ["review", "-"], input=TRAP)
    assert done.exit_code == 2
    assert "standard input has no history of moves" in done.stderr
