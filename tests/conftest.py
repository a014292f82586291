"""Fixtures and settings for every test."""

import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

OUTSIDE_DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

settings.register_profile(
    "quick",
    max_examples=100,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), max_examples=10_000, derandomize=False
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session", autouse=True)
def hearing_ctrl_c():
    """A shell's background job ignores Ctrl-C, and so would the commands that the tests start."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def shared_data():
    """The folder of cases recorded from other programs. Skips the test where it is absent."""
    if not OUTSIDE_DATA.is_dir():
        pytest.skip("the cases recorded from other programs are not here")
    return OUTSIDE_DATA


@pytest.fixture(autouse=True)
def yukon_home(tmp_path_factory, monkeypatch):
    """An empty user-data folder, so that no test touches the real saved games."""
    home = tmp_path_factory.mktemp("yukon-home")
    monkeypatch.setenv("YUKON_HOME", str(home))
    return home
