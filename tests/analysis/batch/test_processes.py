"""Batches in a real script: functions from `__main__`, Ctrl+C, and a Dask cluster."""

import json
import os
import signal
import subprocess
import sys
import time

import pandas as pd
import psutil
import pytest

from spider_widget import analyze, players, solve
from tests.platforms import posix_only

ON_A_CLUSTER = """
import json, os
import joblib, psutil
from distributed import Client, LocalCluster
from spider_widget import analyze, players

def mine(position):
    return players.random(position, seed=SEED)

def whereabouts(position):
    raise LookupError(os.getppid())

if __name__ == "__main__":
    SEED = 5
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1",
        dashboard_address=None, scheduler_kwargs={"dashboard": False},
    )
    with cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
        solved = analyze(range(1, 7), None, positions=100_000)
        solvers = client.run(lambda: "numba" in __import__("sys").modules)
        games = players.compare([mine, whereabouts], range(1, 7))
        family = [psutil.Process(), *psutil.Process().children(recursive=True)]
        print(json.dumps({
            "lines": solved["line"].tolist(),
            "solvers": sum(solvers.values()),
            "mine": games["line"][::2].tolist(),
            "reasons": games["reason"][1::2].tolist(),
            "workers": list(client.run(os.getpid).values()),
            "hosts": list({c.laddr.ip for p in family for c in p.net_connections()}),
        }))
"""

INTERRUPTED = """
import sys, time
from spider_widget import analyze, players

def mine(position):
    if position.suits == 4:
        time.sleep(600)
    return players.random(position)

deals = [f"pysol-{number}-1" for number in range(1, 5)]
if sys.argv[1] == "compare":
    table = players.compare(mine, [*deals, 1, 2], jobs=2, output=sys.argv[2])
else:
    table = analyze(range(1, 20_000), jobs=2, output=sys.argv[2])
print(len(table), table.attrs["interrupted"])
"""


def wait_for_rows(path, count, process):
    deadline = time.monotonic() + 120
    while not (path.exists() and path.read_text().count("\n") > count):
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.02)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.slow
def test_the_same_calls_run_on_a_dask_cluster(tmp_path):
    script = tmp_path / "cluster.py"
    script.write_text(ON_A_CLUSTER)
    here = analyze(range(1, 7), None, positions=100_000, jobs=1)
    report = json.loads(subprocess.check_output([sys.executable, script], timeout=180))
    assert report["lines"] == here["line"].tolist()
    assert report["solvers"] > 0
    mine = players.compare(lambda position: players.random(position, seed=5), range(1, 7), jobs=1)
    assert report["mine"] == mine["line"].tolist()
    assert {int(reason.split()[2]) for reason in report["reasons"]} <= set(report["workers"])
    assert report["hosts"] == ["127.0.0.1"]


@pytest.mark.parametrize("call", ["analyze", "compare"])
@posix_only
@pytest.mark.slow
def test_ctrl_c_keeps_the_finished_rows_and_ends_the_workers(call, tmp_path):
    solve("A7K3Q")
    path = tmp_path / "rows.csv"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell's background job inherits SIGINT as ignored.
    script = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler){INTERRUPTED}"
    command = [sys.executable, "-c", script, call, path]
    with psutil.Popen(command, start_new_session=True, **pipes) as process:
        try:
            wait_for_rows(path, 4, process)
            time.sleep(0.1)
            workers = process.children()
            os.killpg(process.pid, signal.SIGINT)
            out, err = process.communicate(timeout=30)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    rows, interrupted = out.split()
    stored = pd.read_csv(path)
    assert interrupted == "True"
    assert 4 <= int(rows) <= len(stored) <= int(rows) + 1
    assert "Interrupted" in err
    assert "Traceback" not in err
    assert "spoiled" not in path.read_text()
    psutil.wait_procs([worker for worker in workers if not is_gone(worker)], timeout=5)
    assert workers
    assert all(map(is_gone, workers))
