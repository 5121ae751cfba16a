"""The examples in the README and the docs are true, their links hold, and the notebooks run."""

import doctest
import re
from pathlib import Path

import ipywidgets
import nbformat
import pytest
from nbclient import NotebookClient

from spider_widget.widget.features.past_games import EXPERT_RATES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def examples_of(page):
    # Without the fence, doctest would take it for a part of the last output.
    text = re.sub(r"^```.*$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)


def name(path):
    return path.name


@pytest.mark.parametrize("page", [page for page in PAGES if examples_of(page).examples], ids=name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    try:
        assert runner.run(examples_of(page)).failed == 0
    finally:
        ipywidgets.Widget.close_all()


@pytest.mark.parametrize("page", PAGES, ids=name)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
@pytest.mark.slow
def test_notebook(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:  # twelve deals run the same code as two thousand
        cell.source = re.sub(r"range\(1, \d\d+\)", "range(1, 13)", cell.source)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("data" in output for output in outputs)


def test_the_statistics_give_the_readmes_figures_for_the_expert():
    row = " | ".join(f"{rate:.0%}" for rate in EXPERT_RATES)
    assert f"wins with no undo | {row} |" in PAGES[0].read_text(encoding="utf-8")
