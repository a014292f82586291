"""`yukon survey`."""

import json

import pytest
from click.testing import CliRunner
from yukon._base import progress
from yukon.cli import main

QUICK = "--out s.db --variant russian --node-limit 30"


@pytest.fixture
def survey(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda arguments: CliRunner().invoke(main, ["survey", *arguments.split()])


def test_both_ends_are_included_and_json_has_the_counts(survey):
    found = json.loads(survey("15..17 --out s.db --variant russian --json").stdout)
    assert (found["winnable"], found["unwinnable"], found["unknown"]) == (1, 2, 0)
    assert (found["total"], found["share"], found["unknown_deals"]) == (3, 1 / 3, [])
    assert found["interval"][0] < 1 / 3 < found["interval"][1]


def test_with_no_range_it_reports_on_the_whole_file(survey):
    survey(f"1..10 {QUICK}")
    survey(f"21..30 {QUICK}")
    assert survey("--out s.db").stdout.startswith("Russian, auto-home off: 20 deals\n")


def test_retry(survey):
    assert json.loads(survey(f"1..50 {QUICK} --json").stdout)["unknown"] > 0
    retried = survey("1..50 --out s.db --variant russian --time-limit 60 --retry --json")
    assert json.loads(retried.stdout)["unknown"] == 0


def test_an_export_to_standard_output_has_it_alone(survey):
    result = survey(f"1..3 {QUICK} --export - --format jsonl")
    assert [json.loads(line)["deal"] for line in result.stdout.splitlines()] == ["1", "2", "3"]
    assert "3 deals" in result.stderr


def test_a_log_gets_the_count_rate_and_time_left(survey, monkeypatch):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    survey(f"1..1000 {QUICK}")
    last = survey(f"1..2000 {QUICK}").stderr.strip().splitlines()[-1]
    assert last.startswith("2,000 of 2,000 deals, ")
    assert last.endswith("/s, 00:00 left")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("1000", "not a range"),
        ("1-1000", "not a range"),
        ("1..", "not a range"),
        ("1...9", "not a range"),
        ("9..1", "ends before it starts"),
        ("0..9", "start at 1"),
        ("1..x", "not a deal number"),
        ("kpat:1..9", "plain deal numbers"),
        ("1..9 --time-limit -1", "time_limit"),
        ("1..9 --export all.xlsx", ".csv or .jsonl"),
        ("1..9 --export nowhere/all.csv", "no folder"),
        ("1..9 --plot plot.bmp", ".png"),
        ("1..9 --format csv", "--export"),
        ("--retry", "give a range"),
        ("", "no survey file"),
    ],
)
def test_bad_input_is_refused_before_any_work(survey, tmp_path, arguments, cause):
    result = survey(f"{arguments} --out s.db")
    assert result.exit_code == 2
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []
