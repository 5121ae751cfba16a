"""In how many real four-suit mid-games every run's highest and lowest card can be read."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.table import opened_lab
from spider_widget.site.building import pyodide_files, site_files, write_site
from tests.browser.legibility import SIZES, load, mid_games, unreadable
from tests.browser.table import TableView
from tests.site.serving import FileServer


def measure(host, table, positions):
    for width, height in SIZES:
        table.resize(width, height)
        readable = 0
        for position in positions:
            load(table, position)
            readable += not unreadable(table, position)
        print(f"{host}, {width}×{height}: {readable} of {len(positions)} readable", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=200)
    positions = mid_games()[: parser.parse_args().positions]
    with opened_lab() as lab, tempfile.TemporaryDirectory() as folder:
        lab.reset(lab.folder / "home")
        measure("JupyterLab", lab.show("SpiderWidget(Game())"), positions)
        write_site(Path(folder) / "site", site_files(pyodide_files()))
        server = FileServer(Path(folder))
        try:
            lab.page.goto(f"{server.address}/site/")
            measure(
                "offline page", TableView(lab.page.locator(".spider-widget")).ready(), positions
            )
        finally:
            server.stop()


if __name__ == "__main__":
    main()
