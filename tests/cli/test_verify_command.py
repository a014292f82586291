"""`yukon verify`."""

import json

import pytest
import yukon

from tests.support import ENDGAME, run_yukon


def text(moves):
    return "\n".join(map(str, moves))


@pytest.fixture
def endgame(tmp_path):
    (tmp_path / "board").write_text(ENDGAME)
    return tmp_path / "board"


@pytest.mark.parametrize(
    ("deal", "output"),
    [
        (["13"], []),
        (["13"], ["--json"]),
        (["49", "--variant", "scorpion"], ["--auto-home", "safe"]),
    ],
)
def test_it_reads_what_solve_prints(deal, output):
    done = run_yukon("verify", *deal, "-", stdin=run_yukon("solve", *deal, *output).stdout)
    assert done.returncode == 0
    assert done.stdout.startswith("The game is won")


def test_automatic_moves_may_be_written_or_left_out():
    result = yukon.solve(yukon.deal(13), auto_home="classic")
    every_other = [s.move for i, s in enumerate(result.steps) if not s.automatic or i % 2]
    for moves in (result.moves, result.player_moves, every_other):
        done = run_yukon("verify", 13, "-", "--auto-home", "classic", stdin=text(moves))
        assert done.returncode == 0


def test_it_names_the_setting_under_which_a_failed_line_wins():
    moves = yukon.solve(yukon.deal(13), auto_home="classic").player_moves
    done = run_yukon("verify", 13, "-", stdin=text(moves))
    assert done.returncode == 1
    assert "--auto-home classic" in done.stderr


def test_it_names_the_variant_in_which_a_failed_line_wins():
    moves = yukon.solve(yukon.deal(33, variant="russian")).moves
    done = run_yukon("verify", 33, "-", stdin=text(moves))
    assert done.returncode == 1
    assert "--variant russian" in done.stderr


def test_an_automatic_move_may_be_written_only_once(endgame):
    done = run_yukon("verify", endgame, "-", "--auto-home", "safe", stdin="AS\n2S>F\nAS>F")
    assert done.returncode == 1
    assert done.stdout.startswith("Move 3 (line 3), AS>F, is illegal: AS is already home.")


def test_json_names_the_first_illegal_move(endgame):
    done = run_yukon("verify", endgame, "-", "--json", stdin="# start\nAS>F\n2S>1\n9S>F")
    assert done.returncode == 1
    assert json.loads(done.stdout) == {
        "deal": None,
        "variant": "yukon",
        "auto_home": "off",
        "legal": False,
        "won": False,
        "played": 1,
        "illegal": {"number": 2, "line": 3, "move": "2S>1", "reason": "2S needs a red 3"},
        "position": str(yukon.Position.parse(ENDGAME).play("AS>F")),
    }


def test_legal_moves_that_do_not_win_fail(endgame):
    done = run_yukon("verify", endgame, "-", stdin="AS>F")
    assert done.returncode == 1
    assert done.stdout.startswith("The game is not won, after 1 legal move.")


def test_a_malformed_move_is_bad_input(endgame):
    done = run_yukon("verify", endgame, "-", stdin="AS>F\n2S>9")
    assert done.returncode == 2
    assert "line 2" in done.stderr


def test_standard_input_cannot_be_both_files():
    assert run_yukon("verify", "-", "-", stdin=ENDGAME).returncode == 2
