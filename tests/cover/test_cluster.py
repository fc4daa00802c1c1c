"""Real worker processes, on loopback."""

import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.cover.models import endless, queens
from wordlace import GaveUp, InputError
from wordlace.cover import write_dlx
from wordlace.cover.pools import connect


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition):
    """Wait for something that is sure to come. The limit only stops a broken test hanging."""
    limit = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < limit
        time.sleep(0.02)


@pytest.fixture
def short_tasks(monkeypatch):
    """A small search then has enough tasks and reports to be interrupted halfway."""
    monkeypatch.setattr("wordlace.cover.search.REMOTE_TASK_SECONDS", 0.02)
    monkeypatch.setattr("wordlace.cover.search.REPORT_SECONDS", 0)


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two one-thread workers, as a user would start them."""
    address = f"tcp://127.0.0.1:{free_port()}"
    local = ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    worker = ["worker", address, "--host", "127.0.0.1", "--nthreads", "1", "--no-nanny", *local]
    with ExitStack() as stack:
        for arguments in (["scheduler", "--host", address, *local], worker, worker):
            command = [sys.executable, "-m", "dask", *arguments]
            process = subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
        import distributed

        client = stack.enter_context(distributed.Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield client


def test_a_dask_cluster(cluster, short_tasks, cli, tmp_path):
    """One test, as a cluster is slow to start."""
    assert list(queens(9).solutions(executor=cluster)) == list(queens(9).solutions())
    write_dlx(queens(9), tmp_path / "p.dlx")
    command = ["cover", "p.dlx", "--count", "--cluster", cluster.scheduler.address]
    assert cli(*command)[:2] == (0, "352\n")

    assert queens(14).count(executor=cluster) == 365596
    logs = cluster.run(
        lambda dask_worker: [list(x["keys"]) for x in dask_worker.transfer_incoming_log]
    )
    fetched = [[key for keys in log for key in keys] for log in logs.values()]
    assert any(fetched)
    assert all(len(keys) == len(set(keys)) for keys in fetched), "a worker fetched a problem twice"

    def interrupt(progress):
        if progress.nodes > 1_000_000 and not progress.finished:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        endless().solve(executor=cluster, progress=interrupt)
    until(lambda: not any(cluster.processing().values()))

    pids = cluster.run(os.getpid)
    victim, survivor = pids
    killed = []

    def kill(progress):
        if progress.fraction > 0.2 and not killed and cluster.processing()[victim]:
            os.kill(pids[victim], signal.SIGKILL)
            killed.append(progress.solutions)

    assert queens(15).count(executor=cluster, progress=kill) == 2279184
    assert 0 < killed[0] < 2279184
    assert list(cluster.nthreads()) == [survivor]

    cluster.run(exec, "import wordlace; wordlace.__version__ = '0.0.1'")
    status, out, err = cli(*command)
    assert (status, out) == (2, "")
    assert f"{survivor} has wordlace 0.0.1" in err


def test_a_local_cluster(tmp_path):
    write_dlx(queens(9), tmp_path / "p.dlx")
    command = [sys.executable, "-m", "wordlace", "cover", "p.dlx", "--count", "--cluster", "local"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "352\n", "")


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}"])
def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch, address):
    monkeypatch.setattr("wordlace.cover.pools.CONNECT_SECONDS", 0.2)
    with pytest.raises(InputError, match="No Dask scheduler"), connect(address.format(free_port())):
        pass


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"wordlace\[cluster\]"), connect("local"):
        pass


def test_a_process_pool_counts_and_its_loss_is_no_answer(short_tasks, tmp_path):
    def kill(progress):
        if progress.fraction > 0.1 and not progress.finished:
            for process in pool._processes.values():
                process.kill()

    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert queens(13).count(executor=pool) == 73712
        with pytest.raises(GaveUp, match="workers were lost"):
            queens(15).count(executor=pool, progress=kill, checkpoint=tmp_path / "c.json")
    assert queens(15).count(checkpoint=tmp_path / "c.json") == 2279184


def test_the_problem_travels_once(forced):
    sent = []

    class Watched(ThreadPoolExecutor):
        def submit(self, function, version, key, problem, task):
            sent.append(problem is not None)
            return super().submit(function, version, key, problem, task)

    forced("executor")
    with Watched(1) as executor:
        assert queens(8).count(executor=executor) == 92
    assert len(sent) > 20
    assert sum(sent) == 1


def test_any_executors_worker_refuses_another_version():
    class Outdated(ThreadPoolExecutor):
        def submit(self, function, version, *arguments):
            return super().submit(function, "9.9", *arguments)

    with Outdated(1) as executor, pytest.raises(InputError, match=r"not 9\.9"):
        queens(4).count(executor=executor)
