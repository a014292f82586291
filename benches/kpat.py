"""KPat's solver, run as a peer. Debian's package `kpat` has it."""

import os
import re
import shutil
import subprocess

PROGRAM = shutil.which("kpat") or shutil.which("kpat", path="/usr/games")

_YUKON = "10"
_VERDICTS = {"won": "winnable", "lost": "unwinnable", "unknown": "unknown"}


def solve(deal: str) -> tuple[str, float]:
    """KPat's verdict on `kpat:N`, and the seconds that it reports, which leave out its start-up.

    It reports whole milliseconds, so its 0 is taken as a half.
    Each deal has a process of its own, because KPat's search keeps state from deal to deal.
    """
    assert PROGRAM
    command = [PROGRAM, "--solve", _YUKON, "--start", deal.removeprefix("kpat:")]
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    answer = re.search(r"(won|lost|unknown) \((\d+) ms\)", done.stdout)
    assert answer, done.stdout
    return _VERDICTS[answer[1]], max(int(answer[2]), 0.5) / 1000
