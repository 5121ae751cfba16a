import shutil
from pathlib import Path

import pandas as pd
import pytest

from spider_widget import SpiderError, analyze, players
from spider_widget.analysis.batch import analyzing, resuming, rows_file

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture(params=["deals.csv", "deals.jsonl"])
def path(request, tmp_path):
    """Games 1 to 3, as format 1 stored them."""
    return Path(shutil.copy(SAMPLES / request.param, tmp_path))


@pytest.fixture
def solved(monkeypatch):
    names, row = [], analyzing._row
    monkeypatch.setattr(
        analyzing, "_row", lambda start, **limits: names.append(start.name) or row(start, **limits)
    )
    return names


def test_only_the_missing_rows_are_done(path, solved):
    before = path.read_bytes()
    table = analyze([4, 3, 1], output=path, jobs=1)
    assert solved == ["pysol-4-4"]
    assert table["deal"].tolist() == ["pysol-4-4", "pysol-3-4", "pysol-1-4"]
    assert path.read_bytes().startswith(before)
    assert analyze([4, 3, 1], output=path, jobs=1).equals(table)
    assert solved == ["pysol-4-4"]
    stored = pd.read_csv(path) if path.suffix == ".csv" else pd.read_json(path, lines=True)
    assert stored["length"][[3, 2, 0]].tolist() == table["length"].tolist()


@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_rows_without_a_win_come_back_the_same(tmp_path, suffix):
    options = {"positions": 5, "output": tmp_path / f"rows{suffix}"}
    assert analyze([1], **options).equals(analyze([1], **options))


def test_stored_games_are_read(tmp_path):
    path = shutil.copy(SAMPLES / "games.csv", tmp_path)
    table = players.compare({"random": lambda _: None}, [1, 2], output=path)
    assert table["decisions"].min() > 1


def test_a_file_cut_anywhere_in_a_row_loses_only_that_row(path):
    whole = path.read_bytes()
    layout = rows_file.Layout(analyzing.COLUMNS, ("deal",), "seconds=10")
    last = whole.rindex(b"\n", 0, -1) + 1
    for size in [*range(last, len(whole) - 30, 23), *range(len(whole) - 30, len(whole) - 1)]:
        path.write_bytes(whole[:size])
        rows = []
        with resuming.resumed(path, layout, rows.append):
            assert (len(rows), path.read_bytes()) == (2, whole[:last])


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: b"\n" + data.replace(b"\n", b"\n\n"),
        lambda data: data.rstrip(),
    ],
)
def test_a_file_that_an_editor_has_saved(path, solved, resave):
    path.write_bytes(resave(path.read_bytes()))
    for _ in range(2):
        assert len(analyze(range(1, 5), output=path, jobs=1)) == 4
    assert solved == ["pysol-4-4"]


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda text: text, {"seconds": 2}, "made with 'seconds=10', .* has 'seconds=2'"),
        (lambda text: text.replace("1\n", "2\n").replace("1}", "2}"), {}, "another version"),
        (lambda text: text.replace("verdict", "result"), {}, "line 1: .* columns"),
        (lambda text: text.replace("pysol-2-4", "\n"), {}, r"line \d: .* is not a row"),
        (lambda _: "my notes", {}, "line 1"),
        (lambda _: "[" * 100_000, {}, "line 1"),
        (lambda _: "x" * 500_000, {}, "longer than any row"),
    ],
)
def test_any_other_file_is_refused_and_left_alone(path, change, options, message):
    text = change(path.read_text())
    path.write_text(text)
    with pytest.raises(SpiderError, match=message):
        analyze([9], output=path, **options)
    assert path.read_text() == text


@pytest.mark.parametrize(
    ("name", "message"), [("rows.xlsx", r"\.csv or \.jsonl"), ("no/rows.csv", "cannot write")]
)
def test_an_output_that_cannot_be(tmp_path, name, message):
    with pytest.raises(SpiderError, match=message):
        analyze([1], output=tmp_path / name)
