"""What the library tests share."""

import gzip
from pathlib import Path

import pytest


@pytest.fixture
def sample(tmp_path):
    """A small library in format 1."""
    path = tmp_path / "sample.json.gz"
    path.write_bytes(gzip.compress(Path(__file__).with_name("format-1.json").read_bytes()))
    return path
