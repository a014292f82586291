"""`yukon deal`."""

import json
from xml.etree import ElementTree

import pytest
import yukon

from tests.support import ENDGAME, run_yukon


def test_it_prints_a_board_that_it_reads_back():
    board = run_yukon("deal", "kpat:172", "--variant", "scorpion").stdout
    assert yukon.Position.parse(board) == yukon.deal("kpat:172", variant="scorpion")
    assert run_yukon("deal", "-", stdin=board).stdout == board


def test_json():
    assert json.loads(run_yukon("deal", "-", "--json", stdin=ENDGAME).stdout) == {
        "deal": None,
        "variant": "yukon",
        "position": ENDGAME,
        "columns": [ENDGAME.splitlines()[2].split(), ["3S", "2S"], ["AS"], [], [], [], []],
        "face_down": [0, 1, 0, 0, 0, 0, 0],
        "foundations": {"C": 13, "D": 13, "H": 13, "S": 0},
        "stock": [],
    }


def test_a_board_with_unknown_cards_is_shown_as_read(tmp_path):
    board = str(yukon.deal(13).view(remembered=["4H"]))
    done = run_yukon("deal", "-", "--json", "--svg", tmp_path / "a.svg", stdin=board.lower())
    record = json.loads(done.stdout)
    assert (record["position"], record["columns"][3][:4]) == (board, [None, None, "4H", "AC"])
    assert (tmp_path / "a.svg").read_text() == yukon.deal(13).to_svg()


def test_a_long_deal_number_is_text_in_json():
    number = "12345678901234567890"
    assert json.loads(run_yukon("deal", number, "--json").stdout)["deal"] == number


def test_svg_with_a_marked_move(tmp_path):
    done = run_yukon("deal", "-", "--svg", tmp_path / "a.svg", "--move", "KS-4", stdin=ENDGAME)
    assert done.returncode == 0
    assert "KS>4" in "".join(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--move", "AS"], "--svg"),
        (["--svg", "-", "--json"], "standard output"),
        (["--svg", "-", "--move", "KS>F"], "KS"),
        (["--svg", "no-such-folder/a.svg"], "no-such-folder"),
    ],
)
def test_bad_options_are_refused(options, cause):
    done = run_yukon("deal", 13, *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
