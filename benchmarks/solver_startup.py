"""How long a fresh process takes to its first answer: with nothing compiled, and afterwards.

python -m benchmarks.solver_startup
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time

from benchmarks.solver import children_seconds
from spider_widget.analysis.compiled.loading import CACHE_VARIABLE

SCRIPTS = {
    "baseline, importing Numba alone": "import numba",
    "first answer ever": "from spider_widget import solve; solve('A7K3Q-4')",
    "first answer of a later process": "from spider_widget import solve; solve('A7K3Q-4')",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", help="the folder for compiled code; by default an empty one")
    chosen = parser.parse_args().cache
    with tempfile.TemporaryDirectory() as empty:
        for name, script in SCRIPTS.items():
            clock, cpu = time.perf_counter(), children_seconds()
            command = [sys.executable, "-c", script]
            subprocess.run(command, env=os.environ | {CACHE_VARIABLE: chosen or empty}, check=True)
            clock, cpu = time.perf_counter() - clock, children_seconds() - cpu
            print(f"{name}: {cpu:.2f} s of CPU time, {clock:.2f} s on the clock")


if __name__ == "__main__":
    main()
