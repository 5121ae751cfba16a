"""Damaged, newer, locked and missing stores."""

import os
import shutil
import time

import pytest

from spider_widget.storage.database import FILE_NAME
from spider_widget.storage.errors import DamagedGameError, NewerStoreError, StorageError
from spider_widget.storage.store import Store
from tests.storage.support import WIN, by_hand, locked, recorded, resumed, shape, sql, win


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


DAMAGE = {
    "text": lambda good: b"This is not a database. " * 100,
    "one byte": lambda good: b"x",
    "cut short": lambda good: good[: len(good) // 2 + 7],
    "header lost": lambda good: bytes(100) + good[100:],
    "tables lost": lambda good: good[:4096] + b"\xff" * (len(good) - 4096),
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_store_is_set_aside_and_the_game_in_play_is_saved_whole(store, home, damage):
    game = by_hand(recorded(store), WIN[:5])
    store.flush()
    damaged = damage((home / FILE_NAME).read_bytes())
    (home / FILE_NAME).write_bytes(damaged)
    by_hand(game, WIN[5:7])
    assert store.flush()
    assert (store.set_aside / FILE_NAME).read_bytes() == damaged
    assert shape(resumed(store)) == shape(game)
    assert store.statistics()[0].played == 1


def test_each_damaged_store_gets_a_place_of_its_own(store, home):
    home.mkdir()
    for text in (b"first" * 50, b"second" * 50):
        (home / FILE_NAME).write_bytes(text)
        assert store.games() == []
    assert sorted(contents(home).values()) == [b"first" * 50, b"second" * 50]


@pytest.mark.parametrize("change", ["DROP TABLE saves", "PRAGMA application_id = 7"])
def test_a_database_that_is_not_ours_is_set_aside(store, home, change):
    win(store)
    store.flush()
    sql(home, change)
    assert store.games() == []
    assert sql(store.set_aside, "SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE actions SET text = 'deal' WHERE number = 3",
        "DELETE FROM actions WHERE number = 3",
        "UPDATE saves SET code = 'nonsense'",
    ],
)
def test_a_damaged_game_is_refused_and_left_in_place(store, home, change):
    by_hand(recorded(store), WIN[:3])
    store.flush()
    sql(home, change)
    before = contents(home)
    with pytest.raises(DamagedGameError, match="saved game 1 is damaged"):
        store.saved(1).to_game()
    assert contents(home) == before


def test_a_newer_store_is_left_untouched(store, home):
    win(store)
    store.flush()
    sql(home, "PRAGMA user_version = 2")
    before, other = contents(home), Store(home)
    with pytest.raises(NewerStoreError, match="newer version"):
        other.latest_unfinished()
    by_hand(recorded(other), WIN[:3])
    other.settings.set("suits", 4)
    with pytest.raises(NewerStoreError):
        other.reset_statistics()
    other.close()
    assert isinstance(other.problem, NewerStoreError)
    assert contents(home) == before


def test_moves_made_under_a_lock_are_stored_once_it_is_gone(store, home):
    game = by_hand(recorded(store), WIN[:2])
    store.flush()
    with locked(home):
        by_hand(game, WIN[2:9])
        store.settings.set("suits", 2)
        assert not store.flush(0)
        assert "locked" in str(store.problem)
        with pytest.raises(StorageError, match="locked"):
            store.statistics(0)
        assert store.settings.get("suits") == 2
    deadline = time.monotonic() + 20
    while store.problem and time.monotonic() < deadline:
        time.sleep(0.02)
    assert sql(home, "SELECT moves FROM saves") == [(9,)]


def test_what_a_dead_process_could_not_store_is_stored_by_the_next(home):
    dead = Store(home, background=False)
    game = by_hand(recorded(dead), WIN[:2])
    with locked(home):
        by_hand(game, WIN[2:])
    successor = Store(home)
    assert shape(successor.saved(1).to_game()) == shape(game)
    successor.reset_statistics()
    assert dead.flush()  # the same changes again
    assert (len(successor.games()), successor.statistics()[0].played) == (1, 0)


def test_a_torn_spool_file_loses_the_moves_from_there_on_and_spoils_none(home):
    game = by_hand(recorded(Store(home, background=False)), WIN[:2])
    with locked(home):
        by_hand(game, WIN[2:6])
    files = sorted(home.glob("pending-1/*"))
    files[2].write_bytes(files[2].read_bytes()[:-9])
    assert list(map(str, Store(home).saved(1).to_game().moves)) == WIN[:4]
    for file in files[2:]:
        os.utime(file, (0, 0))
    assert Store(home).flush()
    assert not list(home.glob("pending-1/*"))


def test_a_folder_removed_during_play_is_made_again(store, home):
    game = by_hand(recorded(store), WIN[:4])
    store.flush()
    shutil.rmtree(home)
    by_hand(game, WIN[4:6])
    assert shape(resumed(store)) == shape(game)
