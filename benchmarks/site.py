"""The offline page: what a first visit downloads, and a return visit beside bare Pyodide.

python -m benchmarks.site [--visits N] [--against DIR]

Bare Pyodide is its npm package as it comes, on an empty page, from the browser's cache on disk.
The two are opened in turns, each in a new tab, and timed from the start of the navigation.
`--against` names another built site, such as an earlier release's, to compare first visits with.
"""

import argparse
import operator
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from spider_widget.site.building import pyodide_files, site_files, write_site
from tests.browser import chromium
from tests.browser.lab import PHONE
from tests.browser.table import TableView
from tests.site.serving import FileServer, time_of

BARE = """<!doctype html><script type="module">
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
performance.mark("playable");
</script>"""


def write_pages(folder):
    pyodide = pyodide_files()
    write_site(folder / "site", site_files(pyodide))
    (folder / "bare").mkdir()
    for name, content in (pyodide | {"index.html": BARE.encode()}).items():
        (folder / "bare" / name).write_bytes(content)


def first_visit(context, server, actions):
    page = context.new_page()
    page.goto(f"{server.address}/site/?p=A7K3Q-2")
    playable = time_of(page, "playable")
    time_of(page, "compiled")
    size = sum(size for _, size in server.sent)
    TableView(page.locator(".spider-widget")).ready().keys(*"du" * (actions // 2))
    page.close()
    return size, playable


def visit(context, address):
    page = context.new_page()
    page.goto(address)
    milliseconds = time_of(page, "playable")
    page.close()
    return milliseconds


def compare_first_visits(browser, server, visits):
    """In turns, each in a profile that has never been there."""
    times = {"site": [], "other": []}
    for turn in range(visits):
        for name in sorted(times, reverse=turn % 2):
            with browser.new_context(viewport=PHONE) as context:
                times[name].append(visit(context, f"{server.address}/{name}/"))
    ours, theirs = (statistics.median(each) for each in times.values())
    ratios = sorted(map(operator.truediv, *times.values()))
    print(
        f"first visits  {ours:.0f} ms: {ours / theirs:.2f} × the other site "
        f"(pairs from {ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=7)
    parser.add_argument("--actions", type=int, default=200, help="saved before the return visits")
    parser.add_argument("--against", type=Path, metavar="DIR")
    options = parser.parse_args()
    visits = options.visits
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        write_pages(folder := Path(name))
        # A private profile would keep nothing as large as Pyodide in its cache.
        context = playwright.chromium.launch_persistent_context(
            folder / "profile",
            executable_path=next(filter(None, map(shutil.which, chromium.NAMES)), None),
            args=chromium.QUIET,
            viewport=PHONE,
        )
        server = FileServer(folder, caching="max-age=3600")
        try:
            size, first = first_visit(context, server, options.actions)
            addresses = [f"{server.address}/{page}/" for page in ("bare", "site")]
            pairs = [[visit(context, address) for address in addresses] for _ in range(visits + 1)]
            if options.against:
                shutil.copytree(options.against, folder / "other")
                compare_first_visits(chromium.launch(playwright), server, visits)
        finally:
            server.stop()
            context.close()
    del pairs[0]  # it filled the cache
    bare, site = (statistics.median(times) for times in zip(*pairs, strict=True))
    ratios = sorted(ours / theirs for theirs, ours in pairs)
    print(f"first visit   {size / 1e6:.2f} MB, {first:.0f} ms: {first / bare:.2f} × bare Pyodide")
    print(f"bare Pyodide  {bare:.0f} ms")
    print(
        f"return visit  {site:.0f} ms: {site / bare:.2f} × bare Pyodide "
        f"(pairs from {ratios[0]:.2f} to {ratios[-1]:.2f})"
    )


if __name__ == "__main__":
    main()
