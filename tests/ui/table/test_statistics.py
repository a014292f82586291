"""Games played, wins and streaks; and the clock."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yukon
from yukon._ui.table import statistics
from yukon._ui.table.statistics import Tally, tally

from tests.ui.table.games import nearly_won, table_of

SAMPLE = Path(__file__).parent / "statistics-1.txt"


def test_the_version_1_sample_opens_whole(yukon_home):
    shutil.copy(SAMPLE, yukon_home / "statistics.txt")
    assert tally("yukon") == Tally(played=5, won=3, streak=1, best_streak=2)
    assert tally("russian") == Tally(0, 0, 0, 0)
    assert tally("scorpion") == Tally(1, 0, 0, 0)
    statistics.record("next", "yukon", "won")
    assert (yukon_home / "statistics.txt").read_text() == SAMPLE.read_text() + "next yukon won\n"


def test_a_game_counts_from_its_first_move_and_giving_up_ends_a_streak():
    table = table_of(nearly_won())
    table.redo()
    table.switch_to(yukon.Game(39))
    table.switch_to(yukon.Game(13))
    assert tally("yukon") == Tally(1, 1, 1, 1)
    table.play("AS>5")
    assert tally("yukon") == Tally(2, 1, 1, 1)
    table.switch_to(yukon.Game(13, variant="russian"))
    assert tally("yukon") == Tally(2, 1, 0, 1)
    assert tally("russian").played == 0


def test_a_win_counts_once_and_stays():
    table = table_of(nearly_won())
    for action in (table.redo, table.undo, table.redo, table.undo):
        action()
    table.switch_to(yukon.Game(39))
    assert tally("yukon") == Tally(1, 1, 1, 1)


def test_opening_a_won_game_is_no_win():
    game = nearly_won()
    game.redo()
    table_of(game).close()
    assert tally("yukon").played == 0


def test_writers_at_once_lose_no_game():
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda n: statistics.record(f"game {n}", "yukon", "won"), range(12)))
    assert tally("yukon") == Tally(12, 12, 12, 12)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1 is damaged"),
        (b"\0\0\0\0", "not text"),
        (b"Yukon statistics, version 1\na yukon won\nb yuk", "line 3 is damaged"),
        (b"Yukon statistics, version 2\n", "newer yukon"),
    ],
)
def test_an_unreadable_file_is_reported_and_never_overwritten(content, message, yukon_home):
    (yukon_home / "statistics.txt").write_bytes(content)
    table = table_of(yukon.Game(13))
    table.play("AS>5")
    assert message in table.troubles[0]
    assert message in statistics.report()
    assert table.close().startswith("Saved as")
    assert (yukon_home / "statistics.txt").read_bytes() == content


def test_the_clock_runs_only_at_the_table_and_stops_at_a_win():
    now = 1000
    table = table_of(nearly_won(), now=lambda: now)
    now += 60
    game = yukon.Game.load(table.close().removeprefix("Saved as "))
    now += 9999
    table = table_of(game, now=lambda: now)
    now += 3605
    table.redo()
    now += 50
    assert table.ending.endswith(" and 1:01:05!")
