import pytest


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file whose name says nothing of its kind, and gives its path."""

    def save(content, name="game"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save
