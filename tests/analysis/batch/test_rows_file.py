import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from spider_widget import SpiderError, analyze, players
from spider_widget.analysis.batch import analyzing, rows_file
from spider_widget.analysis.batch.summaries import win_rates

SAMPLES = Path(__file__).with_name("samples")


@pytest.fixture(params=["deals.csv", "deals.jsonl"])
def path(request, tmp_path):
    """Games 1 to 3, as format 1 stored them."""
    return Path(shutil.copy(SAMPLES / request.param, tmp_path))


@pytest.fixture
def solved(monkeypatch):
    names, solve = [], analyzing._solved
    monkeypatch.setattr(
        analyzing, "_solved", lambda start, limits: names.append(start.name) or solve(start, limits)
    )
    return names


def test_rows_of_format_1_are_graded_afresh_and_their_file_is_left_as_it_was(path, solved):
    before, fresh = path.read_bytes(), analyze([1, 2, 3], jobs=1)
    solved.clear()
    table = analyze([1, 2, 3], output=path, jobs=1)
    assert table[["difficulty", "level"]].equals(fresh[["difficulty", "level"]])
    assert table["difficulty"].tolist() != [26.7, 95.4, 42.7]
    assert analyze([1], output=path, grade=False)["difficulty"].isna().all()
    assert (solved, path.read_bytes()) == ([], before)


def test_rows_of_format_2_are_taken_as_they_are(tmp_path, solved, monkeypatch):
    monkeypatch.setattr(analyzing, "difficulty", None)
    path = shutil.copy(SAMPLES / "deals-2.csv", tmp_path)
    table = analyze([1, 2, 3], output=path, jobs=1)
    assert table["difficulty"].tolist() == pd.read_csv(path)["difficulty"].tolist()
    assert solved == []


def test_rows_without_a_grade_get_one_when_it_is_asked_for(tmp_path, solved):
    path = tmp_path / "deals.csv"
    assert analyze([1], output=path, grade=False)["level"].tolist() == [""]
    assert analyze([1], output=path)["level"].tolist() == analyze([1])["level"].tolist() != [""]
    assert (len(solved), len(pd.read_csv(path))) == (2, 1)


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
    before = Path(path).read_bytes()
    table = players.compare(players.random, [1, 2], output=path)
    assert table["decisions"].min() > 1 and Path(path).read_bytes() == before


def test_the_games_of_a_player_that_has_changed_are_not_taken_for_its_own(tmp_path):
    path = Path(shutil.copy(SAMPLES / "games.csv", tmp_path))
    before = path.read_bytes()
    with pytest.raises(SpiderError, match=r"'random' no longer plays pysol-.-4 as it did"):
        players.compare({"random": lambda _: None}, [1, 2, 3], output=path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("kept", [0, 20])
def test_a_won_row_without_its_whole_line_is_refused(tmp_path, kept):
    path, options = tmp_path / "rows.csv", {"suits": 1, "positions": 50_000, "jobs": 1}
    (line,) = analyze([1], output=path, **options)["line"]
    path.write_text(path.read_text().replace(line, " ".join(line.split()[:kept])))
    with pytest.raises(SpiderError, match=f"line 2: its line has {kept} moves, but its length"):
        analyze([1], output=path, **options)


def test_a_file_cut_anywhere_in_a_row_loses_only_that_row(path):
    whole = path.read_bytes()
    layout = rows_file.RowLayout(analyzing.COLUMNS, ("deal",), "seconds=10")
    last = whole.rindex(b"\n", 0, -1) + 1
    for size in [*range(last, len(whole) - 30, 23), *range(len(whole) - 30, len(whole) - 1)]:
        path.write_bytes(whole[:size])
        rows = []
        with rows_file.resumed(path, layout, rows.append):
            assert (len(rows), path.read_bytes()) == (2, whole[:last])


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
        lambda data: b"\n" + data.replace(b"\n", b"\n\n"),
        lambda data: data.rstrip(),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: data.replace(b"\n", b"\r").rstrip(),
        lambda data: data.replace(b"won", b"WON"),
    ],
)
def test_a_file_that_an_editor_has_saved(path, solved, resave):
    path.write_bytes(resave(path.read_bytes()))
    for _ in range(2):
        assert list(analyze(range(1, 5), output=path, jobs=1)["verdict"]) == ["won"] * 4
    assert solved == ["pysol-4-4"]


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda text: text, {"seconds": 2}, "made with 'seconds=10', .* has 'seconds=2'"),
        (lambda text: text.replace("1\n", "3\n").replace("1}", "3}"), {}, "another version"),
        (lambda text: text.replace("verdict", "result"), {}, "line 1: .* lack verdict .*'result'"),
        (lambda text: text.replace("won", "yes"), {}, "its verdict is 'yes'"),
        (lambda text: text + "more on Monday", {}, "'more on Monday' is not a row"),
        (lambda text: text + "pysol-4-4", {}, "is not a row"),
        (lambda text: text + "pysol-4-4,4,won,ask Kim", {}, "is not a row"),
        (lambda text: text + '{"deal": "pysol-4-4", "note": "later"}', {}, r"line \d"),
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


@pytest.mark.parametrize(
    ("resave", "difference"),
    [
        (lambda rows, to: rows.to_csv(to), "an extra first column.*index=False"),
        (lambda rows, to: rows.to_csv(to, index=False, sep=";", decimal=","), "by semicolons"),
        (lambda rows, to: rows.to_csv(to, index=False, sep="\t"), "by tabs"),
        (lambda rows, to: rows.to_csv(to, index=False, encoding="utf-16"), "not UTF-8"),
        (lambda rows, to: rows.iloc[:, ::-1].to_csv(to, index=False), "not in the order deal,"),
        (lambda rows, to: rows.iloc[:, :-2].to_csv(to, index=False), "lack settings and version"),
        (lambda rows, to: rows.assign(note="").to_csv(to, index=False), "include 'note'"),
    ],
)
def test_the_difference_that_pandas_or_a_spreadsheet_made_is_named(tmp_path, resave, difference):
    resave(pd.read_csv(SAMPLES / "deals.csv"), path := tmp_path / "rows.csv")
    before = path.read_bytes()
    with pytest.raises(SpiderError, match=difference):
        analyze([1], output=path)
    assert path.read_bytes() == before


def test_a_second_run_on_a_file_is_refused_while_the_first_lasts(path):
    before, layout = (
        path.read_bytes(),
        rows_file.RowLayout(analyzing.COLUMNS, ("deal",), "seconds=10"),
    )
    command = [sys.executable, "-m", "spider_widget", "analyze", "pysol-9", "-o", path.name]
    with rows_file.resumed(path, layout, lambda _: None):
        other = subprocess.run(command, cwd=path.parent, capture_output=True, text=True)
        with pytest.raises(SpiderError, match="another batch is writing"):
            analyze([9], output=path)
    assert "another batch is writing" in other.stderr
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    assert len(analyze([9], output=path)) == 1


def test_summaries_read_a_verdict_in_any_case_and_refuse_other_words():
    rows = pd.DataFrame({"suits": 1, "verdict": ["WON", " Won", "Unknown", "lost"]})
    assert win_rates(rows).loc[1, ["wins", "unknown"]].tolist() == [2, 1]
    with pytest.raises(SpiderError, match="'verdict' holds 'yes'"):
        win_rates(rows.replace("WON", "yes"))
