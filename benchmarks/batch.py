"""Batches: the speed-up from more cores, and memory against size.

python -m benchmarks.batch speedup | memory
"""

import argparse
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil

from spider_widget import analyze, players

MEGABYTE = 1e6


def speedup(options):
    """The same work on one core and on `--jobs`. Workers start once, and are timed apart."""
    deals = range(1, (options.deals or 700) + 1)
    calls = {
        "analyze": partial(analyze, seconds=None, positions=100_000, progress=False),
        "compare": partial(players.compare, hint_until_last_deal, suits=1, progress=False),
    }
    for name, call in calls.items():
        call(deals[:2], jobs=1)
        starting = timed(call, deals[:40], options.jobs)
        alone, together = timed(call, deals, 1), timed(call, deals, options.jobs)
        print(
            f"{name}: {len(deals)} deals take {alone:.1f} s on one core and {together:.1f} s on "
            f"{options.jobs}: {alone / together:.2f}x (a first, small batch took {starting:.1f} s)"
        )


def timed(call, deals, jobs):
    began = time.perf_counter()
    call(deals, jobs=jobs)
    return time.perf_counter() - began


def memory(options):
    """Peak resident memory of the caller and of its largest worker, in fresh processes."""
    usual = options.deals or 1000
    calls = {
        "analyze": "analyze(deals, positions=100_000, suits=2, jobs=2, output=sys.argv[1])",
        "compare": "players.compare(players.random, deals, jobs=2, output=sys.argv[1])",
    }
    for name, call in calls.items():
        totals = []
        for count in (usual, 10 * usual):
            script = "import sys; from spider_widget import analyze, players; "
            caller, worker = peaks(f"{script}deals = range(1, {count + 1}); {call}")
            totals.append(caller + 2 * worker)
            print(f"{name}, {count:,} deals: caller {caller:.0f} MB, worker {worker:.0f} MB")
        print(f"{name}: ten times the deals take {totals[1] / totals[0]:.2f}x the memory")


def peaks(script):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-c", script, str(Path(folder, "rows.csv"))]
        process = psutil.Popen(command)
        caller = worker = 0
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                caller = max(caller, process.memory_info().rss)
                worker = max([worker, *(child.memory_info().rss for child in process.children())])
            time.sleep(0.1)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return caller / MEGABYTE, worker / MEGABYTE


def hint_until_last_deal(position):
    return players.hint(position) if position.stock else None


def main():
    parts = {"speedup": speedup, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--deals", type=int)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    parts[options.part](options)


if __name__ == "__main__":
    main()
