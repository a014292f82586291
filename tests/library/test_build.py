"""Building a library."""

import pytest
import yukon
from yukon import library


@pytest.fixture
def out(tmp_path):
    return tmp_path / "library.json.gz"


def test_it_holds_just_the_deals_that_the_player_wins_each_with_its_grade(out):
    library.build(range(1, 201), out=out, variant="russian")
    grades = {str(n): yukon.grade(yukon.deal(n, variant="russian")) for n in range(1, 201)}
    won = [(n, grade.difficulty, grade.win_rate) for n, grade in grades.items() if grade.win_rate]
    entries = library.deals("russian", file=out)
    assert [(entry.deal, entry.difficulty, entry.win_rate) for entry in entries] == won != []


def test_a_deal_that_only_classic_auto_home_loses_stays_out(out):
    library.build(range(1292, 1293), out=out)
    assert yukon.solve(yukon.deal(1292)).verdict == "winnable"
    assert library.deals(file=out) == []


def test_a_deal_that_the_solver_does_not_win_stops_the_build(out, monkeypatch):
    boast = yukon.Grade(yukon.Difficulty.EASY, 1.0)
    monkeypatch.setattr("yukon.library._build.grade", lambda _: boast)
    with pytest.raises(yukon.DealError, match="deal 15, but the solver calls it unwinnable"):
        library.build(range(15, 18), out=out, variant="russian")
    assert not out.exists()


def test_long_numbers_are_kept_whole(out):
    library.build(range(10**20, 10**20 + 5), out=out)
    assert {int(entry.deal) // 5 for entry in library.deals(file=out)} == {10**20 // 5}


def test_the_file_is_the_same_on_any_number_of_threads(out, tmp_path):
    other = tmp_path / "other.json.gz"
    library.build(range(1, 101), out=out, variant="russian", threads=1)
    library.build(range(1, 101), out=other, variant="russian", threads=5)
    assert out.read_bytes() == other.read_bytes()


@pytest.mark.parametrize(
    "bad",
    [
        {"deals": range(0, 5)},
        {"deals": "1..5"},
        {"variant": "klondike"},
        {"threads": 0},
        {"out": "no/such/folder.json.gz"},
    ],
    ids=str,
)
def test_bad_arguments_leave_the_old_file(out, bad):
    out.write_text("kept")
    with pytest.raises(yukon.YukonError):
        library.build(**{"deals": range(1, 3), "out": out} | bad)
    assert out.read_text() == "kept"
