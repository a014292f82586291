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
        ("7H onto the eight\nAS>F", "line 1: 'eight' is not a place"),
        ("Move 1H to column 3\nAS>F", "line 1: '1H'"),
        ("from C3 to C9\nAS>F", "line 1: '9' is not a place to move to"),
        ("C0->C2", "line 1: '0' is not a place to move from"),
        ("F1->C2", "line 1: a move from home must name its card"),
        ("H7>3", "line 1: .*suit is written first"),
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


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("C3:7H->C2", "C3:7H>2"),
        ("12. 7♥ from C3 moved to C2", "C3:7H>2"),
        ("Move 7H from column 3 to column 2.", "C3:7H>2"),
        ("4 7H from pile 3 to pile 2", "C3:7H>2"),
        ("7H: 3 -> 2", "C3:7H>2"),
        ("7H (C3) --> C2", "C3:7H>2"),
        ("1,7H,C3,C2", "C3:7H>2"),
        ("C3->C2 (7H)", "C3:7H>2"),
        ("C3->C2", "C3>2"),
        ("3>2", "C3>2"),
        ("1 - Col. 3 to Col. 2", "C3>2"),
        ("C3->F4", "C3>F"),
        ("AS from 3 to the foundation", "C3:AS>F"),
        ("AS to foundation 2", "AS>F"),
        ("7H from foundation to C2", "7H>2"),
        ("7H onto 8S", "7H>8S"),
        ("Deal the stock", "deal"),
    ],
)
def test_moves_that_name_their_columns(text, move):
    assert read_moves(text) == read_moves(move) == [(1, move)]


@pytest.mark.parametrize("variant", ["yukon", "scorpion"])
@pytest.mark.parametrize("auto_home", ["off", "classic"])
def test_a_line_written_by_columns_wins(variant, auto_home, saved):
    def written(step):
        if step.card is None:
            return "deal"
        target = "F1" if step.target == "F" else f"C{step.target}"
        needs_card = step.automatic or (step.count > 1 and step.target != "F")
        return f"C{step.source}{f':{step.card}' * needs_card}->{target}"

    results = yukon.solve_many(range(1, 100), variant=variant, auto_home=auto_home)
    line = next(result for result in results if result.is_winnable)
    paths = saved(str(line.position), "board"), saved("\n".join(map(written, line.steps)))
    assert run_yukon("verify", *paths, "--auto-home", auto_home).returncode == 0


@pytest.mark.parametrize(
    ("move", "cause"), [("C3:2S->C2", "2S is not in column 3"), ("C2:8D>1", "8D is not face up")]
)
def test_a_move_s_source_is_checked(move, cause):
    with pytest.raises(yukon.IllegalMoveError, match=cause):
        yukon.deal(13).play(move)
