"""The solver and the coach in Chromium beside the native ones, and the memory that they take.

python -m benchmarks.browser_search [--positions N]

Each position is given to both in turn, after one that warms them up. Memory is the growth of the
proportional set size of Chromium's processes, over that of the page in play, at its highest.
"""

import argparse
import statistics
import tempfile
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from spider_widget import Game, players, review, solve
from spider_widget.analysis.expert.coaching import advise
from spider_widget.analysis.grading import pick
from spider_widget.engine.provenance import LEVELS
from spider_widget.site.building import pyodide_files, site_files, write_site
from tests.browser import chromium
from tests.browser.legibility import mid_games
from tests.site.search_worker import SearchWorker
from tests.site.serving import FileServer, time_of


def megabytes():
    total = 0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss * ("chrom" in process.name())
    return total / 1e6


def peak_during(work):
    seen, ended = [], threading.Event()

    def watch():
        while not ended.wait(0.2):
            seen.append(megabytes())

    (watcher := threading.Thread(target=watch)).start()
    try:
        work()
    finally:
        ended.set()
        watcher.join()
    return max([*seen, megabytes()])


def compare(name, worker, function, positions):
    pairs = []
    for position in [positions[-1], *positions]:
        began = time.perf_counter()
        function(position)
        native = time.perf_counter() - began
        worker.call(function, position)
        pairs.append((native, worker.seconds))
    natives, browsers = zip(*pairs[1:], strict=True)
    print(
        f"{name}: {sum(browsers) / sum(natives):.2f} × native in all; median "
        f"{statistics.median(browsers):.3f} s against {statistics.median(natives):.3f} s; "
        f"slowest {max(browsers):.2f} s against {max(natives):.2f} s"
    )


def measure(page, count, seconds):
    time_of(page, "compiled")
    time.sleep(seconds / 4)  # for the garbage of the first visit to be collected
    in_play, start = megabytes(), Game.from_pysol(1, 4).position
    worker = SearchWorker(page)
    worker.call(advise, start)
    print(f"the first answer, with the worker's start: {worker.seconds:.1f} s")
    compare("coach", worker, advise, mid_games()[:: 200 // count])
    deals = [Game.from_pysol(number, 4).position for number in range(1, count + 1)]
    compare("four-suit solve", worker, solve, deals)
    for level in LEVELS:
        compare(f"{level} four-suit deal", worker, partial(pick, level, 4), range(count))
    print(f"memory after those: {megabytes() - in_play:.0f} MB more")

    game = Game.from_pysol(900_001)
    game.play(players.play(players.hint, game).moves[: int(5 * seconds) + 1])

    def hardest():
        worker.call(review, game)
        worker.call(solve, start, seconds, shortest=True)

    print(f"at most, in a review and a long solve: {peak_during(hardest) - in_play:.0f} MB more")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=50, choices=range(1, 201), metavar="N")
    parser.add_argument("--seconds", type=float, default=20, help="of the long solve")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder), site_files(pyodide_files()))
        server = FileServer(folder)
        try:
            page = chromium.launch(playwright).new_page()
            page.goto(server.address)
            measure(page, options.positions, options.seconds)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
