"""A survey that checks its losses."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yukon
from yukon import survey

from tests.support import run_yukon


def test_each_loss_is_checked_and_recorded(out):
    report = survey.run(range(1, 101), out=out, check=True)
    assert report.checked == report.unwinnable > 0
    assert f"Losses checked by their proofs: {report.checked} of {report.checked}" in str(report)
    assert all(it.checked == (it.verdict == "unwinnable") for it in survey.records(out))
    assert survey.report(out, deals=range(1, 51)).checked < report.checked


def test_losses_that_were_stored_earlier_are_checked_and_left_as_they_were(out):
    assert survey.run(range(1, 61), out=out).checked == 0
    before = [(it.deal, it.seconds) for it in survey.records(out)]
    done = run_yukon("survey", "1..80", "--out", out, "--check")
    assert "Losses checked" in done.stdout
    assert survey.report(out).checked == survey.report(out).unwinnable
    assert [(it.deal, it.seconds) for it in survey.records(out)][:60] == before


def test_a_file_of_the_first_release_can_be_checked(out):
    with closing(sqlite3.connect(out)) as database:
        database.executescript(Path(__file__).with_name("format-1.sql").read_text())
    assert survey.report(out).checked == 0
    report = survey.run(range(15, 18), out=out, variant="russian", node_limit=5_000, check=True)
    assert (report.total, report.unwinnable, report.checked) == (3, 1, 1)


def test_a_loss_whose_proof_meets_a_limit_waits_for_a_retry(out):
    options = {"out": out, "variant": "russian", "check": True}
    report = survey.run(range(1, 41), node_limit=2, **options)
    assert report.checked < report.unwinnable
    report = survey.run(range(1, 41), node_limit=100_000, retry=True, **options)
    assert report.checked == report.unwinnable


def test_a_stored_loss_that_can_be_won_stops_the_survey(out):
    survey.run(range(13, 14), out=out)
    with closing(sqlite3.connect(out)) as database, database:
        database.execute("UPDATE results SET verdict = 'unwinnable'")
    with pytest.raises(yukon.ProofError, match="deal 13 is stored as lost"):
        survey.run(range(13, 14), out=out, check=True)


def test_a_proof_that_fails_stops_the_survey(out, monkeypatch):
    real = yukon._analysis.proof.check_traps
    monkeypatch.setattr(
        "yukon.survey._work.check_traps", lambda position, traps, *rest: real(position, [], *rest)
    )
    with pytest.raises(yukon.ProofError, match="deal 70169 was called lost, but no trap"):
        survey.run(range(70169, 70170), out=out, check=True)
    assert survey.report(out).total == 0
