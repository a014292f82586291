"""No output replaces an input or a stored file, and no mishap gives a traceback."""

import builtins
import errno
import os
import signal
import subprocess
from pathlib import Path

import pytest
import yukon
from click.testing import CliRunner
from yukon.cli import main

from tests.formats.samples import kpat_save, played, pysol_save
from tests.support import YUKON

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs a POSIX shell or signals")
TESTS = Path(__file__).parents[1]
WRITERS = {
    "picture": "deal 13 --svg FILE",
    "library": "library --rebuild --range 13..13 --out FILE",
    "deals": "library --limit 1 --export FILE --format csv",
    "records": "survey --out s.db --export FILE --format csv",
    "plot": "survey --out s.db --plot FILE",
    "proof": "solve 70169 --proof FILE",
    "survey": "survey 1..2 --out FILE",
}


def yukon_(line):
    return CliRunner().invoke(main, line.split(" "))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yukon.survey.run(range(1, 3), out="s.db")


def stored_files():
    game, save = played(13, "yukon", 3), (TESTS / "formats/game-1.yukon").read_text()
    return {
        "game": save.encode(),
        "game in UTF-16": save.encode("utf-16"),
        "statistics": (TESTS / "ui/table/statistics-1.txt").read_bytes(),
        "assist": (TESTS / "ui/assist/format-1.txt").read_bytes(),
        "library": Path(yukon.library.__file__).with_name("deals.json.gz").read_bytes(),
        "proof": (TESTS / "proofs/format-1.txt").read_bytes(),
        "survey": Path("s.db").read_bytes(),
        "PySolFC": pysol_save(game),
        "KPat": kpat_save(game.positions).encode(),
    }


@pytest.mark.parametrize("writer", WRITERS)
def test_a_stored_file_of_another_kind_stays(writer):
    for kind, data in stored_files().items():
        Path("file.svg").write_bytes(data)
        done = yukon_(WRITERS[writer].replace("FILE", "file.svg"))
        if kind == writer:
            assert done.exit_code == 0
        else:
            assert (done.exit_code, Path("file.svg").read_bytes()) == (2, data), kind
            assert "it holds" in done.stderr


def test_a_game_replaces_only_a_game():
    for kind, data in stored_files().items():
        Path("file").write_bytes(data)
        if kind.startswith("game"):
            yukon.Game(14).save("file")
            assert yukon.Game.load("file").deal == "14"
        else:
            with pytest.raises(yukon.FileError, match="it holds"):
                yukon.Game(14).save("file")


def test_the_input_stays_by_whatever_name():
    board = Path("mine.txt")
    board.write_text(str(yukon.deal(13)))
    os.link(board, "link.txt")
    for name in ("mine.txt", "./mine.txt", "link.txt"):
        assert "it is the input" in yukon_(f"deal mine.txt --svg {name}").stderr
    with board.open() as file:
        done = subprocess.run([*YUKON, "deal", "-", "--svg", board], stdin=file)
    assert (done.returncode, board.read_text()) == (2, str(yukon.deal(13)))


@pytest.mark.parametrize(
    "line",
    [
        *(it.replace("FILE", "NAME/x.svg") for it in WRITERS.values()),
        "solve NAME",
        "solve 13 NAME",
        "solve --batch NAME",
        "library --file NAME",
        "library --export NAME",
        "survey --out NAME",
        "survey --out s.db --plot NAME",
    ],
)
def test_a_name_cannot_command_the_terminal(line):
    done = CliRunner().invoke(main, line.replace("NAME", "a\x1b[2Jb").split(), color=True)
    assert "\x1b" not in done.stderr
    assert r"a\x1b[2Jb" in done.stderr


@posix_only
@pytest.mark.parametrize(
    ("line", "status"),
    [("solve 13", 0), ("learn", 0), ("library --json", 2), ("survey --out s.db --export -", 2)],
)
def test_a_closed_standard_output(line, status):
    command = ["sh", "-c", '"$@" >&-', "sh", *YUKON, *line.split()]
    done = subprocess.run(command, input="", capture_output=True, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (status, False)


def test_a_closed_pipe_as_windows_reports_it(monkeypatch):
    def fail(*_, **__):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr("click.echo", fail)
    done = yukon_("solve 13")
    assert (done.exit_code, done.stderr) == (141, "")


def test_a_save_waits_for_a_reader_as_on_windows(monkeypatch):
    refusals, replace = [PermissionError()] * 2, os.replace

    def replace_once_free(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", replace_once_free)
    yukon.Game(14).save("game")
    assert (refusals, yukon.Game.load("game").deal) == ([], "14")


@posix_only
def test_ctrl_c_while_a_plot_loads(monkeypatch):
    real_import = builtins.__import__

    def load_as_an_extension_does(name, *arguments, **options):
        if name.startswith("matplotlib") and os.path.exists("s.db"):
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("initialization failed") from None
        return real_import(name, *arguments, **options)

    monkeypatch.setattr(builtins, "__import__", load_as_an_extension_does)
    done = yukon_("survey --out s.db --plot a.png")
    assert (done.exit_code, os.listdir()) == (130, ["s.db"])
