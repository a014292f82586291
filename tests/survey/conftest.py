"""What the survey tests share."""

import pytest
import yukon


@pytest.fixture
def out(tmp_path):
    return tmp_path / "survey.db"


@pytest.fixture
def quick():
    """Options under which deals take microseconds, repeatably, with all three verdicts."""
    return {"variant": "russian", "node_limit": 30}


@pytest.fixture
def findings():
    """Reads what a survey file holds, but for the times."""

    def read(path):
        records = yukon.survey.records(path)
        return [(r.deal, r.verdict, r.nodes, r.length, r.stopped_by) for r in records]

    return read


@pytest.fixture
def stored():
    """Counts the deals of a survey that may be running, or not yet begun."""

    def count(path):
        try:
            return yukon.survey.report(path).total
        except yukon.FileError:
            return 0

    return count
