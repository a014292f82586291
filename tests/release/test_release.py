"""Programs written for a release keep working, and its pickles keep loading.

The files beside this one were written by the release itself. Never edit them.
"""

import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import pytest
import yukon

from tests.release import surface
from tests.support import wins_in_reference

FACTS = Path(__file__).with_name("5280784.txt")
PICKLE = FACTS.with_suffix(".pickle")


@pytest.fixture(scope="module")
def old():
    return pickle.loads(PICKLE.read_bytes())


def test_every_name_argument_flag_and_key_is_still_there():
    now = {*surface.names(), *surface.flags(), *surface.keys()}
    assert [fact for fact in FACTS.read_text().splitlines() if fact not in now] == []


def test_old_values_equal_new_ones(old):
    new = surface.samples()
    assert {name: type(it) for name, it in old.items()} == {name: type(new[name]) for name in old}
    for name in old.keys() - {"error", "game", "record", "reference result", "report", "result"}:
        assert old[name] == new[name], name
        assert repr(old[name]) == repr(new[name])


def test_an_old_game_goes_on(old, tmp_path):
    game, new = old["game"], surface.samples()["game"]
    game.save(tmp_path / "old")
    new.save(tmp_path / "new")
    assert (tmp_path / "old").read_text() == (tmp_path / "new").read_text()
    assert game.redo()
    assert list(map(str, game.moves)) == ["2S>2", "3D>7", "8C>3"]
    assert pickle.loads(pickle.dumps(game)).positions == game.positions


def test_old_results_keep_their_findings(old):
    result = old["result"]
    for name in dir(result):
        getattr(result, name)
    assert (result.verdict, result.auto_home) == (yukon.Verdict.WINNABLE, "classic")
    assert wins_in_reference(result)
    assert pickle.loads(pickle.dumps(result)).moves == result.moves
    assert (old["record"].deal, old["record"].verdict) == ("13", yukon.Verdict.WINNABLE)
    assert old["report"].total == 2
    assert old["reference result"].stopped_by == "node_limit"


def test_old_pickles_load_before_yukon_is_imported():
    script = "import pickle, sys; pickle.load(sys.stdin.buffer)"
    subprocess.run([sys.executable, "-c", script], input=PICKLE.read_bytes(), check=True)


def test_new_pickles_name_public_paths():
    samples = surface.samples()
    del samples["functions"], samples["reference position"], samples["reference result"]
    texts = {text for _, text, _ in pickletools.genops(pickle.dumps(samples))}
    modules = {text for text in texts if isinstance(text, str) and text.startswith("yukon.")}
    assert modules == {"yukon.library", "yukon.survey"}
