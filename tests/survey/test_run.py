"""What a survey stores, and what it refuses."""

import math
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yukon
from yukon import survey


@pytest.mark.parametrize(
    ("variant", "auto_home"), [("yukon", "classic"), ("russian", "off"), ("scorpion", "safe")]
)
def test_each_record_is_what_solve_finds(out, findings, variant, auto_home):
    options = {"auto_home": auto_home, "node_limit": 500}
    report = survey.run(range(1, 201), out=out, variant=variant, **options)
    results = [yukon.solve(yukon.deal(n, variant=variant), **options) for n in range(1, 201)]
    assert findings(out) == [
        (str(number), r.verdict, r.nodes, len(r.moves) or None, r.stopped_by)
        for number, r in enumerate(results, 1)
    ]
    verdicts = [result.verdict for result in results]
    counts = report.winnable, report.unwinnable, report.unknown
    assert counts == tuple(map(verdicts.count, ["winnable", "unwinnable", "unknown"]))
    assert (report.variant, report.auto_home) == (variant, auto_home)
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize("middle", [1_000, 2**63, 10**20, 10**38 - 5])
def test_long_numbers_are_kept_whole_and_in_order(out, quick, middle):
    deals = range(middle - 5, middle + 5)
    assert survey.run(deals, out=out, **quick).total == 10
    assert [record.deal for record in survey.records(out)] == list(map(str, deals))


def test_only_missing_deals_are_solved(out, quick, findings, tmp_path):
    for part in range(5, 6), range(90, 8_300), range(8_400, 8_500):
        assert survey.run(part, out=out, **quick).total == len(part)
    before = set(survey.records(out))
    survey.run(range(1, 9_001), out=out, **quick)
    assert before < set(survey.records(out))  # with their times: none was solved again
    survey.run(range(1, 9_001), out=tmp_path / "whole.db", **quick)
    assert findings(out) == findings(tmp_path / "whole.db")


def test_retry_solves_just_the_undecided_deals_of_its_range(out, quick):
    survey.run(range(1, 301), out=out, **quick)
    before = list(survey.records(out))
    report = survey.run(range(101, 401), out=out, variant="russian", node_limit=10**8, retry=True)
    assert (report.total, report.unknown) == (200, 0)
    changed = [old for old, new in zip(before, survey.records(out), strict=True) if old != new]
    assert changed == [old for old in before[100:] if old.verdict == "unknown"] != []


def test_retry_skips_deals_that_have_had_as_large_a_budget(out):
    options = {"out": out, "variant": "russian"}
    survey.run(range(1, 301), node_limit=1, **options)
    assert survey.run(range(1, 301), node_limit=10, retry=True, **options).unknown
    before = list(survey.records(out))
    for node_limit in 10, 5:
        survey.run(range(1, 301), node_limit=node_limit, retry=True, **options)
    survey.run(range(1, 301), node_limit=1, **options)
    assert list(survey.records(out)) == before


def test_retry_needs_a_survey(out):
    with pytest.raises(yukon.FileError, match="no survey file"):
        survey.run(range(1, 3), out=out, retry=True)
    assert not out.exists()


@pytest.mark.parametrize(
    "other",
    [
        {"variant": "yukon"},
        {"auto_home": "classic"},
        {"node_limit": 31},
        {"time_limit": 1},
        {"memory_limit": math.inf},
        {"variant": "scorpion", "retry": True},
    ],
)
def test_other_settings_are_refused(out, quick, other):
    survey.run(range(1, 11), out=out, **quick)
    before = out.read_bytes()
    with pytest.raises(yukon.OptionError, match="other settings"):
        survey.run(range(1, 21), out=out, **quick | other)
    assert out.read_bytes() == before


def test_the_same_settings_may_be_spelled_differently(out):
    survey.run(range(1, 3), out=out, variant="russian")
    same = {"variant": "Russian", "auto_home": "OFF", "time_limit": 10, "memory_limit": 256e6}
    assert survey.run(range(1, 4), out=out, **same).total == 3


def make_text(path):
    path.write_text("my notes\n")


def make_database(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE results (name)")


def make_newer(path):
    survey.run(range(1, 2), out=path, node_limit=1)
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")


def make_truncated(path):
    survey.run(range(1, 2_000), out=path, node_limit=1)
    path.write_bytes(path.read_bytes()[:20_000])


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (make_text, "not a survey file"),
        (make_database, "other database"),
        (make_newer, "newer yukon"),
        (make_truncated, "damaged"),
    ],
)
def test_a_file_that_is_not_a_sound_survey_is_refused_and_left_alone(out, make, cause):
    make(out)
    before = out.read_bytes()
    with pytest.raises(yukon.FileError, match=cause):
        survey.run(range(1, 3), out=out, node_limit=1)
    with pytest.raises(yukon.FileError, match=cause):
        survey.report(out)
    assert out.read_bytes() == before
    assert list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize(
    "bad",
    [
        *[{"deals": d} for d in (range(0, 5), range(5, 5), range(1, 9, 2), range(1, 10**39), [1])],
        *[{"out": path} for path in ("", None, ".", "no/such/folder.db")],
        {"variant": "klondike"},
        {"auto_home": "on"},
        {"time_limit": math.nan},
        {"threads": 0},
        {"scheduler": ""},
    ],
    ids=str,
)
def test_bad_arguments_make_no_file(out, bad):
    with pytest.raises(yukon.YukonError):
        survey.run(**{"deals": range(1, 3), "out": out} | bad)
    assert list(out.parent.iterdir()) == []


def test_any_file_name_will_do(tmp_path, quick):
    path = tmp_path / "50% of 'déals' #1.db"
    survey.run(range(1, 3), out=str(path), **quick)
    assert list(tmp_path.iterdir()) == [path]


def test_format_1_stays_readable_and_resumable(out):
    with closing(sqlite3.connect(out)) as database:
        database.executescript(Path(__file__).with_name("format-1.sql").read_text())
    report = survey.report(out)
    assert (report.winnable, report.unwinnable, report.unknown_deals) == (1, 1, ("17",))
    assert survey.run(range(15, 20), out=out, variant="russian", node_limit=5_000).total == 5
