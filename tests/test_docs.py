"""The examples in the README and the docs are true, their links hold, and the notebooks run."""

import doctest
import re
from contextlib import chdir
from pathlib import Path

import ipywidgets
import matplotlib.pyplot as plt
import nbformat
import pytest
from nbclient import NotebookClient

from spider_widget.widget.features.past_games import EXPERT_RATES

ROOT = Path(__file__).parents[1]
MANUAL = [page for page in sorted(ROOT.glob("docs/**/*.md")) if "_build" not in page.parts]
PAGES = [*sorted(ROOT.glob("*.md")), *MANUAL]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))


def examples_of(page):
    # Without the fence, doctest would take it for a part of the last output.
    text = re.sub(r"^```.*$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    return doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)


def name(path):
    return path.relative_to(ROOT).as_posix()


def check_examples(examples, folder):
    plt.switch_backend("agg")
    runner = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE)
    try:
        with chdir(folder):
            failed, tried = runner.run(examples)
    finally:
        ipywidgets.Widget.close_all()
        plt.close("all")
    assert (failed, tried > 0) == (0, True)


@pytest.mark.parametrize("page", [page for page in PAGES if examples_of(page).examples], ids=name)
def test_examples(page, tmp_path):
    check_examples(examples_of(page), tmp_path)


def dead_links(page):
    """As plain Markdown, where Sphinx does not look: outside the manual, and in the notebooks."""
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"{file}#{anchor}"


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES + NOTEBOOKS, ids=name)
def test_links(page):
    assert list(dead_links(page)) == []


def test_a_dead_link_is_noticed(tmp_path):
    (page := tmp_path / "page.md").write_text("# A b\n[](#a-b) [](#c) [](page.md) [](gone.md)")
    assert list(dead_links(page)) == ["#c", "gone.md#"]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
@pytest.mark.slow
def test_notebook(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:  # twelve deals run the same code as two thousand
        cell.source = re.sub(r"range\(1, \d\d+\)", "range(1, 13)", cell.source)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert any("data" in output for output in outputs)


def test_the_statistics_and_the_readme_give_the_benchmarks_figures_for_the_expert():
    measured = (ROOT / "docs/benchmarks.md").read_text(encoding="utf-8")
    rates = re.findall(r"(?m)^\| 1 \| [124] \| [\d,]+ \| ([\d.]+)% \(", measured)
    assert [100 * rate for rate in EXPERT_RATES] == pytest.approx([*map(float, rates)], abs=0.55)
    row = " | ".join(f"{rate:.0%}" for rate in EXPERT_RATES)
    assert f"wins with no undo | {row} |" in (ROOT / "README.md").read_text(encoding="utf-8")
