"""Games played, wins and streaks; and the clock."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest
import yukon
from yukon._ui.table import statistics
from yukon._ui.table.dealer import Dealer
from yukon._ui.table.statistics import Entry, Tally, tally
from yukon._ui.table.store import Slot
from yukon._ui.table.table import Table

from tests.ui.table.games import nearly_won, table_of

SAMPLE = Path(__file__).parent / "statistics-1.txt"


def test_the_version_1_sample_opens_whole(yukon_home):
    shutil.copy(SAMPLE, yukon_home / "statistics.txt")
    assert tally("yukon") == Tally(played=5, won=3, streak=1, best_streak=2)
    assert tally("russian") == Tally(0, 0, 0, 0)
    assert tally("scorpion") == Tally(1, 0, 0, 0)
    statistics.record("next", Entry("yukon", "won"))
    kept = SAMPLE.read_text().replace("version 1", "version 2")
    assert (yukon_home / "statistics.txt").read_text() == kept + "next yukon won\n"


def test_the_version_2_sample_opens_whole(yukon_home, monkeypatch):
    sample = SAMPLE.with_name("statistics-2.txt")
    shutil.copy(sample, yukon_home / "statistics.txt")
    for today, streak in [(1, 1), (2, 2), (3, 2), (4, 0)]:
        monkeypatch.setattr(statistics, "date", on_day(date(2026, 3, today)))
        assert tally("yukon") == Tally(4, 3, 1, 2, 275, 71, streak)
    statistics.record("next", Entry("wasp", "lost"))
    assert (yukon_home / "statistics.txt").read_text() == sample.read_text() + "next wasp lost\n"


def on_day(day):
    return SimpleNamespace(today=lambda: day, fromisoformat=date.fromisoformat)


def test_a_daily_win_counts_though_the_game_was_resumed():
    table = Table(Dealer().daily(), Dealer())
    first, *rest = yukon.solve(table.game).player_moves
    table.play(first)
    path = table.close().removeprefix("Saved as ")
    table = Table(yukon.Game.load(path), Dealer(), Slot.at(path), now=lambda: 0)
    table.play_line(rest)
    assert tally("yukon") == Tally(1, 1, 1, 1, 0, len(rest) + 1, 1)
    assert f"best time 0:00, fewest moves {len(rest) + 1}, daily streak 1 day" in (
        statistics.report("yukon")
    )


def test_a_newer_versions_game_is_named_and_kept(yukon_home):
    (yukon_home / "statistics.txt").write_text("Yukon statistics, version 1\na klondike won\n")
    statistics.record("b", Entry("yukon", "lost"))
    assert "klondike (from a newer yukon): played 1, won 1" in statistics.report("yukon")


def test_a_game_counts_from_its_first_move_and_giving_up_ends_a_streak():
    table = table_of(nearly_won())
    table.redo()
    table.switch_to(yukon.Game(39))
    table.switch_to(yukon.Game(13))
    assert tally("yukon")[:4] == (1, 1, 1, 1)
    table.play("AS>5")
    assert tally("yukon")[:4] == (2, 1, 1, 1)
    table.switch_to(yukon.Game(13, variant="russian"))
    assert tally("yukon")[:4] == (2, 1, 0, 1)
    assert tally("russian").played == 0


def test_a_win_counts_once_and_stays():
    table = table_of(nearly_won())
    for action in (table.redo, table.undo, table.redo, table.undo):
        action()
    table.switch_to(yukon.Game(39))
    assert tally("yukon")[:4] == (1, 1, 1, 1)


def test_opening_a_won_game_is_no_win():
    game = nearly_won()
    game.redo()
    table_of(game).close()
    assert tally("yukon").played == 0


def test_writers_at_once_lose_no_game():
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda n: statistics.record(f"game {n}", Entry("yukon", "won")), range(12)))
    assert tally("yukon") == Tally(12, 12, 12, 12)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "line 1 is damaged"),
        (b"\0\0\0\0", "not text"),
        (b"Yukon statistics, version 1\na yukon won\nb yuk", "line 3 is damaged"),
        (b"Yukon statistics, version 3\n", "newer yukon"),
    ],
)
def test_an_unreadable_file_is_reported_and_never_overwritten(content, message, yukon_home):
    (yukon_home / "statistics.txt").write_bytes(content)
    table = table_of(yukon.Game(13))
    table.play("AS>5")
    assert message in table.troubles[0]
    assert message in statistics.report("yukon")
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
