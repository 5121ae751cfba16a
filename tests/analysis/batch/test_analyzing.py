import subprocess
import sys

import pandas as pd
import pytest

from spider_widget import Game, SpiderError, analyze, solve
from tests.analysis.batch.endings import DEAD_END, ONE_MOVE_TO_WIN


def test_a_row_for_each_code_number_game_and_position():
    under_way = Game("A7K3Q-1")
    under_way.deal()
    deals = [" a7k3q ", 5, under_way, ONE_MOVE_TO_WIN, DEAD_END, Game("A7K3Q-1")]
    table = analyze(iter(deals), jobs=1)
    assert table["verdict"].tolist() == ["won", "won", "won", "won", "lost", "won"]
    names = ["A7K3Q-1", "pysol-5-4", "A7K3Q-1@", "position@", "position@", "A7K3Q-1"]
    assert table["deal"].str.replace("@.*", "@", regex=True).tolist() == names
    assert table["deal"].nunique() == 5
    assert table["difficulty"].notna().tolist() == [True, True, False, False, False, True]
    assert table["level"].isin(["easy", "medium", "hard"]).equals(table["difficulty"].notna())
    assert table.loc[4, ["length", "score"]].isna().all()
    assert not table.attrs["interrupted"]
    for place, game in [(1, Game.from_pysol(5)), (2, under_way)]:
        before = len(game.moves)
        game.play(table["line"][place])
        assert (game.status, game.score) == ("won", table["score"][place])
        assert len(game.moves) - before == table["length"][place]


def test_the_limits_reach_the_solver():
    row = analyze("pysol-7", None, positions=50_000, shortest=True).iloc[0]
    solution = solve("pysol-7", None, positions=50_000, shortest=True)
    assert (row["effort"], row["length"]) == (solution.positions, len(solution.moves))
    assert analyze([7], positions=5)["verdict"].tolist() == ["unknown"]


def test_other_ways_to_list_deals():
    codes = ["A7K3Q-2", "00001-2"]
    for deals in ("A7K3Q,\n00001-2\n", pd.Series(codes), tuple(codes)):
        assert analyze(deals, suits=2, positions=1, jobs=1)["deal"].tolist() == codes


def test_no_deals_give_an_empty_table_with_the_usual_columns():
    assert analyze([]).dtypes.equals(analyze([1]).dtypes)


def test_the_bar_counts_the_deals(capsys):
    analyze([1, 2, 3], jobs=1, progress=True)
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("deals", "options", "message"),
    [
        (100, {}, r"range\(1, 101\)"),
        (["A7K3Q", "A7K"], {}, "deal 2: 'A7K' is not a deal code"),
        ([0], {}, "numbered from 1"),
        ([None], {}, "deal 1: None is not"),
        ([Game("A7K3Q-1")], {"suits": 2}, "suits=2 was given"),
        ([Game("A7K3Q").position.masked()], {}, "unknown cards"),
        (pd.DataFrame({"deals": ["A7K3Q"]}), {}, "one column"),
        (range(1, 10**30), {}, "at most 1,000,000"),
        ([1], {"suits": 3}, "1, 2 or 4 suits"),
        ([1], {"seconds": -1}, "seconds is"),
        ([1], {"jobs": 0}, "jobs is"),
        ([1], {"jobs": "all"}, "jobs is"),
    ],
)
def test_bad_arguments_are_refused_before_anything_is_written(deals, options, message, tmp_path):
    with pytest.raises(SpiderError, match=message):
        analyze(deals, output=tmp_path / "rows.csv", **options)
    assert not (tmp_path / "rows.csv").exists()


def test_the_public_names_import_nothing_heavy():
    script = (
        "import sys; from spider_widget import analyze, players, plots; import spider_widget.cli;"
        "players.play(players.random, 1);"
        "print(*{'numba', 'numpy', 'pandas', 'matplotlib', 'joblib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
