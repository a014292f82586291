"""`yukon assist` with no file."""

import json

import pytest
import yukon
from click.testing import CliRunner
from yukon.cli import main

from tests.ui.assist.games import HIDDEN_TRAP

TRAP_COLUMNS = ["kd jc 10h", "KH, QC, JH, TC", "-", "-", "-", "kc", "2 9h"]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assist(lines, *options):
    typing = "".join(f"{line}\n" for line in lines)
    return CliRunner().invoke(main, ["assist", "--json", *options], typing, catch_exceptions=False)


def view_of(done):
    return yukon.View.parse(json.loads(done.stdout.splitlines()[0])["view"])


@pytest.mark.parametrize(
    ("variant", "home"), [("yukon", []), ("wasp", []), ("chinese-discipline", ["-"])]
)
def test_a_fresh_deal_is_asked_for_and_saved(variant, home, tmp_path):
    view = yukon.deal(13, variant=variant).view()
    columns = [" ".join(str(card or "xx") for card in column) for column in view.columns]
    done = assist([*columns, *home], "--variant", variant)
    assert view_of(done) == view
    (path,) = tmp_path.iterdir()
    assert done.stderr.endswith(f"To go on, run: yukon assist {path.name}\n")
    assert view_of(assist([], path.name)) == view


def test_a_game_under_way_needs_its_foundations():
    assert view_of(assist([*TRAP_COLUMNS, "9c qd 7h ks"])) == yukon.View.parse(HIDDEN_TRAP)


def test_slips_are_refused_at_once_or_corrected_later():
    done = assist(["kd 1c", "kd jc", "kd", *TRAP_COLUMNS[1:], "9c qd 7h ks", "th", "1: kd jc th"])
    for complaint in ("is not a card", "KD is already in column 1", "That is no board", "a colon"):
        assert complaint in done.stderr
    assert view_of(done) == yukon.View.parse(HIDDEN_TRAP)


def test_a_fault_names_no_line_and_help_says_what_to_type():
    homes = ["9c qd qh ks", "home: 9c qd 6h ks", "home: 9c qd 7h ks"]
    done = assist(["help", *TRAP_COLUMNS, *homes])
    assert done.stderr.count("That is no board") == 2
    assert "line" not in done.stderr
    assert done.stderr.count("Type each column") == 2
    assert view_of(done) == yukon.View.parse(HIDDEN_TRAP)


def test_an_unfinished_board_is_given_back(tmp_path):
    done = assist(TRAP_COLUMNS[:2])
    assert (done.exit_code, "2: KH QC JH TC" in done.stderr) == (2, True)
    assert not list(tmp_path.iterdir())
