"""Many threads on shared objects. On a free-threaded Python they truly run at once."""

import pickle
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import yukon
from yukon import _core

THREADS = 8


def together(work):
    """What `work` gives on each thread, all starting at one moment."""
    start = Barrier(THREADS, timeout=120)

    def run(_):
        start.wait()
        return work()

    with ThreadPoolExecutor(THREADS) as pool:
        return list(pool.map(run, range(THREADS)))


def output_of(script):
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="this Python has a GIL")
def test_importing_yukon_leaves_the_gil_off():
    assert output_of("import sys, yukon; yukon.hint(13); print(sys._is_gil_enabled())") == ["False"]


FIRST_USES = """
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier
import yukon

uses = 2 * [
    lambda: yukon.solve(13).moves,
    lambda: yukon.hint(13),
    lambda: yukon.hint(1, variant="alaska"),
    lambda: yukon.Game(13).position,
    lambda: yukon.library.deals()[0],
    lambda: str(yukon.reference.deal(13)),
    lambda: yukon.solve(10, proof=True).proof.reason,
    lambda: yukon.formats.load,
    lambda: yukon.survey.run,
]
start = Barrier(len(uses))
with ThreadPoolExecutor(len(uses)) as pool:
    found = list(pool.map(lambda use: (start.wait(), use())[1], uses))
print(found == [use() for use in uses])
"""


def test_threads_may_race_to_load_each_module_and_table():
    assert output_of(FIRST_USES) == ["True"]


@pytest.mark.parametrize("package", ["formats", "reference", "_game"])
def test_a_package_that_others_reach_into_loads_none_of_its_modules(package):
    # It would take their locks after its own, and other threads take them before it.
    loaded = output_of(f"import sys, yukon.{package}; print(*sys.modules)")
    assert f"yukon.{package}" in loaded
    assert [name for name in loaded if name.startswith(f"yukon.{package}.")] == []


@pytest.mark.parametrize("variant", ["yukon", "russian", "scorpion", "alaska"])
def test_positions_and_views_are_shared(variant):
    positions = [yukon.deal(number, variant=variant) for number in range(1, 21)]
    view = positions[0].view()

    def work():
        children = [position.children() for position in positions]
        results = [yukon.solve(position, node_limit=5_000) for position in positions]
        many = yukon.solve_many(positions, threads=2, node_limit=5_000)
        answers = [(result.verdict, result.nodes, result.moves) for result in (*results, *many)]
        return children, answers, yukon.hint(view), pickle.loads(pickle.dumps(positions))

    assert together(work) == [work()] * THREADS


def test_a_result_that_makes_its_line_and_proof_when_asked_is_shared():
    def solved():
        return list(yukon.solve_many(range(1, 31), proof=True))

    def read(results):
        return [(it.moves, it.steps, it.proof, it.proof and it.proof.reason) for it in results]

    shared = solved()
    assert together(lambda: read(shared)) == [read(solved())] * THREADS


def test_an_object_that_changes_takes_one_thread_at_a_time():
    """Each move is made whole or refused, so the game ends as if one thread had played it."""
    line, start = yukon.solve(13).moves, yukon.deal(13)
    for _ in range(50):
        episode = _core.Episode(start, "off")

        def play_first_move(episode=episode):
            try:
                episode.play(line[0])
            except (yukon.IllegalMoveError, RuntimeError):  # it is made, or is being made
                return 0
            return 1

        assert sum(together(play_first_move)) == 1
        assert episode.position == start.play(line[0])
