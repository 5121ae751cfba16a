"""The benchmarks that start a browser, each at a tiny size.

    python run.py test tests/benchmarks/check_in_browser.py

They take minutes, so pytest collects them only by name.
"""

import re

from tests.benchmarks.test_benchmarks import benchmark


def test_table():
    printed = benchmark("table --rounds 2 --frames 5")
    assert "at move 5,000 against move 5" in printed and "importing SpiderWidget" in printed
    assert re.search(r"with the kernel busy: \d of 2", printed)
    assert re.search(r"dragging: .* of 5 late", printed)
    assert printed.count("bytes a move") == printed.count("left behind") == 2


def test_site():
    printed = benchmark("site --visits 1 --actions 2")
    assert float(re.search(r"first visit +([\d.]+) MB", printed)[1]) > 1
    assert "return visit" in printed


def test_browser_search():
    printed = benchmark("browser_search --positions 1 --seconds 0.1")
    assert printed.count("× native") == printed.count("MB more") == 2


def test_layout():
    assert benchmark("layout --positions 1").count("1 of 1 readable") == 6
