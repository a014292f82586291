"""A survey's file beside other readers, and at unusual paths."""

import os
import sqlite3
from contextlib import closing
from functools import partial
from urllib.parse import unquote, urlsplit

import pytest
import yukon
from yukon import survey
from yukon.survey._file import uri_of


def test_half_read_records_hold_up_no_run(out, quick, monkeypatch):
    monkeypatch.setattr("yukon.survey._records._PAGE", 4)
    survey.run(range(1, 11), out=out, **quick)
    records = survey.records(out)
    assert next(records).deal == "1"
    assert survey.run(range(1, 13), out=out, **quick).total == 12
    assert [int(record.deal) for record in records] == list(range(2, 13))
    assert len(list(survey.records(out, deals=range(1, 9)))) == 8


def test_a_reader_that_blocks_a_run_is_named(out, quick, monkeypatch):
    survey.run(range(1, 11), out=out, **quick)
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
    with closing(sqlite3.connect(out)) as other:
        rows = other.execute("SELECT * FROM results")
        next(rows)
        with pytest.raises(yukon.FileError, match=r"another program.*reading"):
            survey.run(range(1, 21), out=out, **quick)


@pytest.mark.parametrize("path", [r"\\server\share\a.db", "//server/a.db", r"C:\a b\100%?#é.db"])
def test_an_address_names_no_server_which_sqlite_would_refuse(path):
    address = urlsplit(uri_of(path))
    assert (address.netloc, unquote(address.path)) == ("", path)


def test_a_name_with_the_signs_of_an_address(tmp_path, quick):
    out = tmp_path / "100% #1 é.db"
    assert survey.run(range(1, 3), out=out, **quick).total == 2
    assert list(tmp_path.iterdir()) == [out]


@pytest.mark.skipif(os.name != "posix", reason="it needs a name with a control character")
def test_an_empty_file_s_name_is_escaped(tmp_path):
    path = tmp_path / "a\x1b.db"
    path.touch()
    with pytest.raises(yukon.FileError, match=r"a\\x1b\.db' is empty"):
        yukon.survey.run(range(1, 3), out=path, retry=True)
