"""The full screen as a real process, on a pseudo-terminal."""

import os
import select
import signal
import subprocess

import pytest

from tests.support import YUKON

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")

LEAVES_FULL_SCREEN, STOPS_MOUSE = b"\x1b[?1049l", b"\x1b[?1000l"


def ended_by(ending):
    """The exit status of a game that gets the signal `ending` once it is drawn, and its output."""
    screen, terminal = os.openpty()
    environment = os.environ | {"TERM": "xterm", "LC_ALL": "C"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    game = subprocess.Popen([*YUKON, "play", "13"], env=environment, **streams)
    output = b""
    try:
        for awaited in (b"Winnable?", b"Saved as"):
            while awaited not in output:
                assert select.select([screen], [], [], 30)[0], output[-500:]
                output += os.read(screen, 65536)
            if awaited == b"Winnable?":
                game.send_signal(ending)
        return game.wait(30), output
    finally:
        game.kill()
        game.wait()
        os.close(screen)
        os.close(terminal)


@pytest.mark.parametrize(("ending", "status"), [(signal.SIGTERM, 143), (signal.SIGINT, 130)])
def test_a_signal_restores_the_terminal_and_the_c_locale_gets_ascii(ending, status):
    returned, output = ended_by(ending)
    assert returned == status
    assert LEAVES_FULL_SCREEN in output
    assert STOPS_MOUSE in output
    assert output.isascii()
