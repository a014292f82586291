"""The table of rules as users see it, and stored files that hold a game that is not in it."""

import gzip
import json
import pickle
import sqlite3
from contextlib import closing

import pytest
import yukon
from click.testing import CliRunner
from yukon.cli import main

from tests.support import EVERY_VARIANT
from tests.ui.table.games import TAKE_BACK


def run(*arguments, typing=""):
    return CliRunner().invoke(main, list(map(str, arguments)), typing, catch_exceptions=False)


def test_the_rules_are_a_value():
    rules = yukon.rules("Alaska+take-back+any-card")
    assert (rules.name, rules.build, rules.home) == (
        "alaska+any-card+take-back",
        "same-suit",
        "cards",
    )
    assert (rules.both_ways, rules.any_card, rules.take_back) == (True, True, True)
    assert {pickle.loads(pickle.dumps(rules)), eval(repr(rules), vars(yukon))} == {rules}
    with pytest.raises(AttributeError):
        rules.any_card = False


def test_each_game_has_words_of_its_own():
    words = {str(yukon.rules(game)) for game in yukon.variants()}
    assert len(words) == 15
    assert all(each in run("rules").stdout for each in words)


def test_the_command_says_one_variant():
    assert "may come back" in run("rules", "roslyn+take-back").stdout
    assert json.loads(run("rules", "wasp", "--json").stdout)["stock_size"] == 3
    refused = run("rules", "wasp+take-back")
    assert (refused.exit_code, "whole runs" in refused.stderr) == (2, True)


@pytest.mark.parametrize("variant", EVERY_VARIANT)
def test_a_game_is_saved_and_drawn(variant, tmp_path):
    game = yukon.Game(7, variant=variant)
    while len(game.moves) < 10 and (moves := game.legal_moves()):
        assert f"with the move {moves[-1]}".replace(">", "&gt;") in game.position.to_svg(moves[-1])
        game.play(moves[-1])
    game.save(tmp_path / "game")
    assert yukon.Game.load(tmp_path / "game").positions == game.positions


def test_a_card_taken_back_is_drawn_from_its_foundation():
    position = yukon.Position.parse(TAKE_BACK)
    assert position.to_svg("TC>2") != position.to_svg("TS>2").replace("TS&gt;", "TC&gt;")


def newer_save(path, name):
    yukon.Game(13).save(path)
    path.write_text(path.read_text().replace("Variant: yukon", f"Variant: {name}"))
    return "solve", path


def newer_assist_file(path, name):
    path.write_text(str(yukon.deal(13).view()))
    run("assist", path, typing="as 5\n")
    path.write_text(path.read_text().replace("Variant: yukon", f"Variant: {name}"))
    return "assist", path


def newer_survey(path, name):
    yukon.survey.run(range(1, 3), out=path, progress=False)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE settings SET variant = ?", [name])
    return "survey", "1..5", "--out", path


def newer_library(path, name):
    shelves = {name: {"range": "1..2", "deals": [["1", "easy", 0.9]]}}
    content = {"format": "yukon-library", "version": 1, "variants": shelves}
    path.write_bytes(gzip.compress(json.dumps(content).encode()))
    return "library", "--file", path


def newer_own_library(path, name):
    shelves = {name: {"deals": [["shuffle-1", "easy", 0.9]], "boards": ["AS / 2S"]}}
    content = {"format": "yukon-library", "version": 2, "variants": shelves}
    path.write_bytes(gzip.compress(json.dumps(content).encode()))
    return "library", "--file", path


def newer_proof(path, name):
    yukon.solve(70169, proof=True).proof.save(path)
    path.write_text(path.read_text().replace("Variant: yukon", f"Variant: {name}"))
    return "verify", 70169, path


NEWER = (newer_save, newer_assist_file, newer_survey, newer_library, newer_own_library, newer_proof)


@pytest.mark.parametrize("name", ["klondike", "yukon+cells"])
@pytest.mark.parametrize("make", NEWER)
def test_an_unknown_game_is_from_a_newer_version(make, name, tmp_path):
    command = make(tmp_path / "file", name)
    before = (tmp_path / "file").read_bytes()
    done = run(*command)
    assert done.exit_code == 2
    assert f"newer yukon (this one has no game '{name}')" in done.stderr
    assert (tmp_path / "file").read_bytes() == before
