"""Surveys through a real scheduler and worker processes, all on loopback."""

import pickle
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import yukon
from yukon import survey
from yukon.survey._work import checked_settings, seconds_of, solve_task
from yukon.survey._writer import Writer

distributed = pytest.importorskip("distributed")

# Without a nanny, nothing restarts a killed worker.
WORKER = "--host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard --dashboard-address 127.0.0.1:0"


@pytest.fixture
def cluster():
    with distributed.LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        yield cluster


@pytest.fixture
def start_workers(cluster, tmp_path):
    with ExitStack() as stack:

        def start(count):
            address = cluster.scheduler_address
            command = [
                sys.executable,
                "-m",
                "distributed.cli.dask_worker",
                address,
                *WORKER.split(),
            ]
            workers = []
            for _ in range(count):
                workers.append(stack.enter_context(subprocess.Popen(command, cwd=tmp_path)))
                stack.callback(workers[-1].kill)
            with distributed.Client(address, set_as_default=False) as client:
                client.wait_for_workers(count, timeout=120)
            return workers

        yield start


def wait_until(condition, running):
    while not condition():
        assert not running.done(), running.result()
        time.sleep(0.02)


def test_a_cluster_that_loses_a_worker_finds_what_this_machine_finds(
    cluster, start_workers, out, quick, findings, stored, tmp_path, monkeypatch
):
    workers, deals, local = start_workers(2), range(32_000, 52_000), tmp_path / "local.db"
    address, store = cluster.scheduler_address, Writer.store

    def store_and_kill_midway(writer, rows):
        store(writer, rows)
        if 2_000 < stored(out) < len(deals):
            workers[0].kill()
            workers[0].wait()

    with monkeypatch.context() as patch:
        patch.setattr(Writer, "store", store_and_kill_midway)
        assert survey.run(deals, out=out, scheduler=address, **quick).total == len(deals)
    assert [worker.poll() is None for worker in workers] == [False, True]
    survey.run(deals, out=local, **quick)
    assert findings(out) == findings(local)

    larger = {"variant": "russian", "node_limit": 200, "retry": True}
    with distributed.Client(address, set_as_default=False) as client:
        survey.run(deals[:500], out=out, scheduler=client, **larger)
        assert client.status == "running"
    survey.run(deals[:500], out=local, **larger)
    assert findings(out) == findings(local)


def test_workers_check_the_losses(cluster, start_workers, out):
    start_workers(1)
    report = survey.run(range(1, 101), out=out, scheduler=cluster.scheduler_address, check=True)
    assert report.checked == report.unwinnable > 0


def test_a_worker_of_another_version_is_refused(cluster, start_workers, out):
    start_workers(1)
    with distributed.Client(cluster.scheduler_address, set_as_default=False) as client:
        client.run(exec, "import yukon; yukon._core.VERSION = '0.0.1'", {})
        with pytest.raises(yukon.OptionError, match=r"127\.0\.0\.1.* has yukon 0\.0\.1"):
            survey.run(range(1, 9), out=out, scheduler=client)
    assert not out.exists()


def test_a_worker_that_joins_late_checks_its_own_version():
    with pytest.raises(yukon.OptionError, match=r"needs 0\.0\.1"):
        solve_task("0.0.1", [range(1, 2)], checked_settings("yukon", "off", None, 1, None))


def test_a_lost_scheduler_is_an_error_not_a_hang(cluster, out, caplog, monkeypatch):
    monkeypatch.setattr("yukon.survey._cluster._CONNECT_SECONDS", 3)
    with ThreadPoolExecutor() as background:
        address = cluster.scheduler_address
        running = background.submit(survey.run, range(1, 9), out=out, scheduler=address)
        wait_until(lambda: "Waiting for a worker" in caplog.text, running)
        cluster.close()
        with pytest.raises(yukon.YukonError, match="the cluster failed"):
            running.result(120)


def test_no_bytecode_is_sent_since_a_worker_may_run_another_python(
    cluster, start_workers, out, quick, monkeypatch
):
    start_workers(1)
    with distributed.Client(cluster.scheduler_address, set_as_default=False) as client:
        sent = []
        for name in ("run", "submit"):

            def spy(*arguments, send=getattr(client, name), **options):  # noqa: B008
                sent.append(arguments)
                return send(*arguments, **options)

            monkeypatch.setattr(client, name, spy)
        survey.run(range(1, 9), out=out, scheduler=client, **quick)
    # Plain pickle can only name a function, where Dask would go on to send its code.
    assert len(pickle.loads(pickle.dumps(sent))) > 1


def test_an_adaptive_cluster_is_asked_to_start_and_to_grow(
    cluster, start_workers, out, monkeypatch
):
    class GrownError(Exception):
        pass

    def wanted():
        return cluster.sync(cluster.scheduler_comm.adaptive_target)

    def stop_once_grown(writer, solved):
        # Before tasks have their full size, Dask's first guess at their time could be the cause.
        if sum(map(seconds_of, solved.rows)) > 0.1 and wanted() > 1:
            raise GrownError
        assert time.monotonic() < deadline

    deadline = time.monotonic() + 120
    monkeypatch.setattr(Writer, "store", stop_once_grown)
    options = {"out": out, "scheduler": cluster.scheduler_address, "auto_home": "classic"}
    with ThreadPoolExecutor() as background:
        running = background.submit(survey.run, range(1, 10**6), node_limit=10**4, **options)
        wait_until(wanted, running)
        start_workers(1)
        with pytest.raises(GrownError):
            running.result()


def test_a_client_that_cannot_be_used_is_refused(cluster, out):
    with distributed.Client(cluster.scheduler_address, set_as_default=False) as client:
        pass
    with pytest.raises(yukon.OptionError, match="Client is closed"):
        survey.run(range(1, 9), out=out, scheduler=client)
    with pytest.raises(yukon.OptionError, match="TLS needs certificates"):
        survey.run(range(1, 9), out=out, scheduler=cluster.scheduler_address.replace("tcp", "tls"))
    assert not out.exists()
