"""The public module."""

import subprocess
import sys

import pandas as pd
import pytest

from spider_widget import Game, SpiderError, saves
from spider_widget.saves import Rows
from tests.storage.support import CODE, WIN, WIN_SCORE, by_hand, recorded, shape, win


def test_the_rows_make_data_frames(store):
    win(store, 90)
    by_hand(recorded(store, Game("A7K3Q-2")), "deal")
    statistics = pd.DataFrame(saves.statistics()).set_index("suits")
    assert statistics.played.tolist() == [1, 1, 0]
    assert statistics.win_rate.fillna(-1).tolist() == [1, 0, -1]
    games = pd.DataFrame(saves.games())
    assert games[["code", "status", "score"]].to_numpy().tolist() == [
        ["A7K3Q-2", "playing", 499],
        [CODE, "won", WIN_SCORE],
    ]
    assert games.last_played.dt.year.min() >= 2025
    assert saves.load(games.id.iloc[1]).status == "won"
    assert [row["code"] for row in saves.games(suits=2)] == ["A7K3Q-2"]


def test_rows_show_as_tables(store):
    assert repr(saves.games()) == "No games."
    win(store, 90)
    assert "<td>100%</td><td>0</td><td>1:30</td>" in saves.statistics()._repr_html_()
    assert "1 1 1 100% 0 1:30" in " ".join(repr(saves.statistics()).split())
    html = Rows({"code": "<script>"} for _ in range(100))._repr_html_()
    assert html.count("&lt;script&gt;") == 30
    assert "70 more" in html


def test_a_loaded_game_is_a_copy_and_a_resumed_one_is_saved(store):
    game = by_hand(recorded(store), WIN[:3])
    by_hand(recorded(store, Game("A7K3Q-2")), "deal")
    saves.load(1).deal()
    assert shape(saves.load(1)) == shape(game)
    widget = saves.resume(1)
    widget.game.undo()
    widget.close()
    assert len(saves.load(1).moves) == 2


def test_reset(store):
    win(store)
    saves.reset_statistics(suits=2)
    assert saves.statistics()[0]["won"] == 1
    saves.reset_statistics()
    assert saves.statistics()[0]["won"] == 0


@pytest.mark.parametrize("id", [7, 0, -1, 10**30, "1", 1.0, True, None])
def test_a_wrong_id_is_refused(store, id):
    by_hand(recorded(store), "deal")
    with pytest.raises(SpiderError, match="id"):
        saves.load(id)


@pytest.mark.parametrize("call", [saves.games, saves.reset_statistics])
def test_a_wrong_suit_count_is_refused(call):
    with pytest.raises(SpiderError, match="1, 2 or 4"):
        call(0)


def test_damage_is_reported_by_a_warning(home):
    home.mkdir()
    (saves.folder() / "saves.sqlite3").write_text("not a database")
    with pytest.warns(UserWarning, match="damaged. No game could be read .* set aside in"):
        assert saves.games() == []


def test_it_needs_neither_pandas_nor_the_widget():
    script = """
import sys
from spider_widget import saves
saves.statistics()._repr_html_()
assert not {"pandas", "numpy", "anywidget"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
