"""Games and values go in, and the same come out."""

import random
import threading

import pytest
from platformdirs.macos import MacOS
from platformdirs.unix import Unix
from platformdirs.windows import Windows

from spider_widget import Game, SpiderError
from spider_widget.storage.store import Store, home_folder
from tests.storage.support import CODE, WIN, by_hand, recorded, resumed, shape, sql, wander, win


@pytest.mark.parametrize("seed", range(4))
def test_any_history_comes_back_over_several_sittings(store, home, seed):
    generator = random.Random(seed)
    game = recorded(store, Game("A7K3Q-2"))
    for _ in range(3):
        for _ in range(60):
            wander(game, generator)
        assert store.flush()
        assert shape(Store(home).latest_unfinished().to_game()) == shape(game)
        game = resumed(store)
    assert len(store.games()) == 1


@pytest.mark.parametrize("seed", range(10))
def test_a_game_played_elsewhere_is_stored_whole_and_goes_on(store, seed):
    generator, elsewhere = random.Random(seed), Game.from_pysol(7, suits=2)
    for _ in range(80):
        wander(elsewhere, generator)
    game = recorded(store, elsewhere)
    assert shape(game) == shape(elsewhere)
    for _ in range(10):
        wander(game, generator)
    assert shape(resumed(store)) == shape(game)


def test_a_game_from_a_position_comes_back(store):
    game = by_hand(recorded(store, Game(Game(CODE).start)), WIN[:3])
    assert shape(resumed(store)) == shape(game)


def test_the_clock_and_the_assisted_mark_come_back(store):
    game = recorded(store)
    game.play(WIN[:2])
    game.clock.set(75.0)
    game.restart()
    again = resumed(store)
    assert (again.seconds, again.clock.earlier_seconds, again.assisted) == (0, 75.0, True)
    assert not again.clock.running
    again.redo()
    assert 75 <= resumed(store).seconds < 80


def test_each_deal_and_difficulty_keeps_its_unfinished_game(store):
    for code in ("A7K3Q-2", "A7K3Q-4", "BBBBB-2"):
        by_hand(recorded(store, Game(code)), "deal")
    assert store.latest_unfinished().origin.code == "BBBBB-2"
    assert store.latest_unfinished(suits=4).origin.code == "A7K3Q-4"
    assert len(store.latest_unfinished(code="A7K3Q-2").log) == 1
    assert store.latest_unfinished(suits=1) is None


def test_a_won_game_is_not_resumed(store):
    win(store)
    assert store.latest_unfinished() is None
    assert store.latest_unfinished(code=CODE) is None


def test_two_writers_fork_the_game_and_it_counts_once(store, home):
    first = by_hand(recorded(store), WIN[:5])
    other_store = Store(home)
    second = resumed(other_store)
    by_hand(first, WIN[5:8])
    by_hand(second, "deal")
    by_hand(first, WIN[8:])
    assert other_store.flush()
    games = store.games()
    assert {row.moves: shape(store.saved(row.id).to_game()) for row in games} == {
        len(WIN): shape(first),
        6: shape(second),
    }
    assert [(row.counted, row.fork_of) for row in sorted(games)] == [(True, None), (False, 1)]
    second.undo()
    by_hand(second, WIN[5:])
    assert other_store.flush()
    assert store.statistics()[0][:3] == (1, 1, 1)


def test_however_tables_share_a_game_each_one_s_state_is_kept(store, home):
    generator = random.Random(5)
    tables = [by_hand(recorded(store), "deal")]
    for _ in range(150):
        if generator.random() < 0.05:
            tables.append(recorded(store, saved=store.saved(generator.choice(store.games()).id)))
        game = generator.choice(tables)
        wander(game, generator)
        if generator.random() < 0.2:
            assert shape(game) in [shape(store.saved(row.id).to_game()) for row in store.games()]
    assert len(store.games()) > 2
    assert store.statistics()[0].played == 1


def test_opening_a_game_twice_makes_no_fork(store):
    by_hand(recorded(store), WIN[:2])
    resumed(store)
    by_hand(resumed(store), WIN[2:4])
    assert [row.moves for row in store.games()] == [4]


def test_a_move_adds_one_row_and_leaves_one_file_with_a_rollback_journal(store, home):
    game = by_hand(recorded(store), WIN[:20])
    store.flush()
    before = sql(home, "SELECT * FROM actions")
    by_hand(game, WIN[20:21])
    store.flush()
    assert sql(home, "SELECT * FROM actions")[:-1] == before
    assert sql(home, "PRAGMA journal_mode") == [("delete",)]
    assert [path.name for path in home.rglob("*") if path.is_file()] == ["saves.sqlite3"]


def test_without_threads_each_action_is_committed_at_once(home, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("started a thread"))
    by_hand(recorded(Store(home, background=False)), WIN[:3])
    assert sql(home, "SELECT count(*) FROM actions") == [(3,)]


def test_shelves_keep_values_apart(store, home):
    store.settings.set("suits", 4)
    store.lessons.set("suits", {"done": [1, "♠"]})
    store.reset_statistics()
    other = Store(home)
    assert other.settings.all() == {"suits": 4}
    assert other.lessons.get("suits") == {"done": [1, "♠"]}
    assert other.lessons.get("gaps", 0) == 0
    with pytest.raises(SpiderError, match="cannot be saved"):
        store.settings.set("suits", {1, 2})


def test_reading_creates_nothing(store, home):
    assert store.games() == []
    assert store.settings.all() == {}
    assert not home.exists()


@pytest.mark.parametrize(
    ("system", "folder"),
    [
        (Unix, "me/.local/share/spider-widget"),
        (MacOS, "me/Library/Application Support/spider-widget"),
        (Windows, "local/spider-widget"),
    ],
)
def test_each_system_keeps_the_saves_in_its_usual_place(tmp_path, monkeypatch, system, folder):
    for name in ("SPIDER_WIDGET_HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "me"))
    known = {"CSIDL_LOCAL_APPDATA": str(tmp_path / "local"), "CSIDL_APPDATA": "roaming"}
    monkeypatch.setattr("platformdirs.windows.get_win_folder", known.get)
    monkeypatch.setattr("platformdirs.PlatformDirs", system)
    assert home_folder() == tmp_path / folder
