"""Building a library."""

import gzip
import json

import pytest
import yukon
from yukon import library


@pytest.fixture
def out(tmp_path):
    return tmp_path / "library.json.gz"


def test_it_holds_just_the_winnable_deals_each_with_its_grade(out):
    library.build(range(1, 201), out=out, variant="russian")
    positions = {str(n): yukon.deal(n, variant="russian") for n in range(1, 201)}
    won = [n for n, position in positions.items() if yukon.solve(position).verdict == "winnable"]
    entries = library.deals("russian", file=out)
    assert [entry.deal for entry in entries] == won != []
    for entry in entries:
        grade = yukon.grade(positions[entry.deal])
        assert (entry.difficulty, entry.win_rate) == (grade.difficulty, grade.win_rate)


def test_a_deal_that_only_classic_auto_home_loses_stays_out(out, caplog):
    library.build(range(1292, 1293), out=out)
    assert yukon.solve(yukon.deal(1292)).verdict == "winnable"
    assert (library.deals(file=out), caplog.text) == ([], "")


def test_undecided_deals_stay_out_and_are_named(out, caplog):
    library.build(range(10**20, 10**20 + 2), out=out, node_limit=0)
    names = [str(10**20), str(10**20 + 1)]
    assert library.deals(file=out) == []
    assert json.loads(gzip.decompress(out.read_bytes()))["variants"]["yukon"]["undecided"] == names
    assert ", ".join(names) in caplog.text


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
        {"variant": "alaska"},
        {"time_limit": -1},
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
