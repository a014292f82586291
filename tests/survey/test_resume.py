"""A survey in a process of its own, ended in each of the ways that it must survive."""

import signal
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
import yukon
from yukon import survey

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these use POSIX signals")

ENDLESS = f"1..{10**30}"


def command(deals, out):
    options = ["--out", str(out), "--variant", "russian", "--node-limit", "30", "--threads", "1"]
    return [sys.executable, "-m", "yukon", "survey", deals, *options]


@pytest.fixture
def running(stored):
    @contextmanager
    def start(out):
        def heed_ctrl_c():  # a shell starts background jobs with it ignored
            signal.signal(signal.SIGINT, signal.SIG_DFL)

        arguments = command(ENDLESS, out)
        with subprocess.Popen(arguments, stderr=subprocess.PIPE, preexec_fn=heed_ctrl_c) as process:
            try:
                while not stored(out):
                    assert process.poll() is None, process.stderr.read()
                    time.sleep(0.02)
                yield process
            finally:
                process.kill()

    return start


@pytest.fixture
def check_resumes(out, quick, findings, tmp_path):
    def check():
        deals = range(1, int(findings(out)[-1][0]) + 2_000)
        assert survey.run(deals, out=out, **quick).total == len(deals)
        assert list(tmp_path.iterdir()) == [out]
        survey.run(deals, out=tmp_path / "unbroken.db", **quick)
        assert findings(out) == findings(tmp_path / "unbroken.db")

    return check


@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_it_resumes_after_a_signal(out, running, check_resumes, name, status):
    with running(out) as process:
        process.send_signal(getattr(signal, name))
        assert process.wait(30) == status
        assert b"Traceback" not in process.stderr.read()
    check_resumes()


def test_it_resumes_after_a_full_disk(out, check_resumes):
    import resource

    def shrink_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))

    arguments = command(ENDLESS, out)
    ended = subprocess.run(arguments, capture_output=True, preexec_fn=shrink_disk, timeout=60)
    assert ended.returncode == 2
    assert b"If the disk is full" in ended.stderr
    check_resumes()


def test_a_second_writer_is_refused_by_any_name(out, quick, running, tmp_path):
    alias = tmp_path / "alias.db"
    alias.symlink_to(out)
    with running(out) as process:
        for name in out, alias, out:
            with pytest.raises(yukon.FileError, match="another survey is writing"):
                survey.run(range(1, 10), out=name, **quick)
        assert process.poll() is None
