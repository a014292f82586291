"""The report, the exports and the plot."""

import csv
import json
from dataclasses import asdict
from xml.etree import ElementTree

import pytest
import yukon
from yukon import survey


def report_of(winnable, unwinnable, unknown=0):
    return survey.Report(
        variant="yukon",
        auto_home="off",
        winnable=winnable,
        unwinnable=unwinnable,
        unknown=unknown,
        unknown_deals=tuple(map(str, range(1, unknown + 1))),
        seconds=0.0,
    )


@pytest.mark.parametrize(("hits", "trials"), [(81, 263), (1, 29), (890_000, 1_000_000)])
def test_each_end_of_the_interval_is_where_the_score_test_just_rejects(hits, trials):
    ends = report_of(hits, trials - hits).interval
    scores = [(hits - trials * p) / (trials * p * (1 - p)) ** 0.5 for p in ends]
    assert scores == pytest.approx([1.96, -1.96], abs=1e-4)


def test_the_interval_holds_at_the_extremes():
    assert report_of(0, 20).interval == (0, pytest.approx(0.1611, abs=1e-4))
    assert report_of(20, 0).interval == (pytest.approx(0.8389, abs=1e-4), 1)
    assert (report_of(0, 0).interval, report_of(0, 0).share) == ((0, 1), None)


def test_the_interval_counts_undecided_deals_both_ways():
    low, high = report_of(60, 10, unknown=30).interval
    assert (low, high) == (report_of(60, 40).interval[0], report_of(90, 10).interval[1])


def test_the_report_in_words():
    assert str(report_of(900, 78, unknown=22)).splitlines() == [
        "Yukon, auto-home off: 1,000 deals",
        "Winnable      900   90.000%",
        "Unwinnable     78    7.800%",
        "Unknown        22    2.200%",
        "Winnable share, 95% interval: 87.98% to 93.71%, counting undecided deals both ways",
        f"Undecided: {', '.join(map(str, range(1, 21)))} and 2 more",
    ]


@pytest.fixture
def surveyed(out, quick):
    survey.run(range(1, 121), out=out, **quick)
    return out


def test_records_and_reports_can_be_narrowed(surveyed):
    everything = list(survey.records(surveyed))
    expected = [record for record in everything[8:100] if record.verdict == "unknown"]
    assert list(survey.records(surveyed, deals=range(9, 101), verdict="unknown")) == expected != []
    report = survey.report(surveyed, deals=range(9, 101))
    assert report.unknown_deals == tuple(record.deal for record in expected)
    assert report.seconds == pytest.approx(sum(record.seconds for record in everything[8:100]))


def test_exports_hold_every_record(surveyed, tmp_path):
    expected = [asdict(record) for record in survey.records(surveyed)]
    survey.export(surveyed, out=tmp_path / "all.jsonl")
    survey.export(surveyed, out=tmp_path / "all.txt", format="csv")
    assert list(map(json.loads, (tmp_path / "all.jsonl").read_text().splitlines())) == expected
    assert list(csv.DictReader((tmp_path / "all.txt").read_text().splitlines())) == [
        {key: "" if value is None else str(value) for key, value in record.items()}
        for record in expected
    ]


def test_an_export_never_replaces_its_survey(surveyed):
    with pytest.raises(yukon.FileError, match="results come from"):
        survey.export(surveyed, out=surveyed, format="csv")
    assert survey.report(surveyed).total == 120


def test_an_export_keeps_the_permissions_of_the_file_that_it_replaces(surveyed, tmp_path):
    old = tmp_path / "old.csv"
    old.touch(0o600)
    mode = old.stat().st_mode
    survey.export(surveyed, out=old)
    assert (old.stat().st_mode, old.read_text().count("\n")) == (mode, 121)


def test_a_failed_export_leaves_the_old_file(out, tmp_path):
    old = tmp_path / "old.csv"
    old.write_text("kept")
    with pytest.raises(yukon.FileError, match="no survey file"):
        survey.export(out, out=old)
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], "kept")


def test_the_plot_shows_each_survey_with_its_interval(surveyed, tmp_path):
    pytest.importorskip("matplotlib")
    undecided = tmp_path / "undecided.db"
    survey.run(range(1, 3), out=undecided, node_limit=0)
    survey.plot(surveyed, undecided, out=tmp_path / "plot.svg")
    words = " ".join(ElementTree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert "Russian, auto-home off, 120 deals" in words
    assert "Yukon, auto-home off, 2 deals" in words
    assert "{:.2%} to {:.2%}".format(*survey.report(surveyed).interval) in words
