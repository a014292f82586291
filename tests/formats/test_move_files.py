"""Lists of moves as people type them."""

import pytest
import yukon
from yukon.formats import read_moves

from tests.support import ENDGAME, run_yukon

MOVES = ["TH>3", "AS>F", "deal", "7D"]


@pytest.mark.parametrize(
    "text",
    [
        "TH>3\nAS>F\ndeal\n7D\n",
        "th>3 as>f DEAL 7d",
        "10h-3, as-f, deal, 7d",
        "10♥\ufe0f → 3; A♠ → F; deal; 7♦",
        "TH -> 3\tAS => F\tdeal\t7D",
        "TH 3\nAS F\ndeal\n7D",
        "TH to column 3\nAS home\ndeal\n7D.",
        "1. TH>3\n2) AS>F\n3: deal\n4 7D",
        "1. TH>3 2. AS>F 3. deal 4. 7D",
        "Move 1: TH>3\nMove 2: AS>F\nMove 3: deal\nMove 4: 7D",
        "Moves: TH>3 AS>F deal 7D",
        "Moves:\n- TH>3\n- AS>F\n- deal\n- 7D",
        "\ufeffDeal 13, as I played it\r\n-----\r\n\r\nTH>3 # 9S?\r\nAS>F\r\n// so\r\ndeal\r\n7D",
        '"TH>3","AS>F","deal","7D"',
        '["TH>3", "as-f", "deal", "7D"]',
        '{"position": "7H>1", "moves": ["TH>3", "AS>F", "deal", "7D"]}',
    ],
)
def test_each_form_gives_the_same_moves(text):
    assert [move for _, move in read_moves(text)] == MOVES


@pytest.mark.parametrize(
    "text", ["# a\nTH>3 AS>F\n\ndeal", '{"moves":\n["TH>3","AS>F",\n\n"deal"]}']
)
def test_each_move_keeps_its_line(text):
    assert read_moves(text) == [(2, "TH>3"), (2, "AS>F"), (4, "deal")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AS>F\n7H>8", "line 2: '8' is not a place"),
        ("7H 8S", "line 1: .*one move or two taps"),
        ("1 7H 2 9D 3 AS", "line 1: .*may be a column or count the moves"),
        ("7H>", "line 1: '7H>' is not a move"),
        ("AS>F\nthen I gave up", "line 2: 'then' is not a card or a move"),
        # A mistyped first move is no title.
        ("1H>3\nAS>F", "line 1: '1H'"),
        ("1H 3\nAS>F", "line 1: '1H'"),
        ("dael\nAS>F", "line 1: 'dael'"),
        ("7H onto the eight\nAS>F", "line 1: 'the' is not a place"),
        ("Move 1H to column 3\nAS>F", "line 1: '1H'"),
        ("Only a title", "line 1"),
        (" \n", "empty"),
        ('{"verdict": "unknown"}', 'under "moves"'),
        ('[\n"7H>9"]', "line 2: '9'"),
        ('{"moves": []}\n{"moves": []}', "line 2: expected one JSON record"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep JSON"),
    ],
)
def test_a_refusal_names_the_line_and_the_cause(text, message):
    with pytest.raises(yukon.MoveError, match=message):
        read_moves(text)


def test_verify_reads_solve_s_output_as_powershell_redirects_it(saved):
    board = saved(ENDGAME, "board")
    output = run_yukon("solve", board).stdout.replace("\n", "\r\n").encode("utf-16")
    done = run_yukon("verify", board, saved(output))
    assert (done.returncode, done.stdout) == (0, "The game is won, after 13 legal moves.\n")
