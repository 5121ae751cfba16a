"""Newer, locked and missing stores, and what goes wrong in the spool."""

import os
import shutil
import time
from pathlib import Path

import pytest

from spider_widget.engine.errors import NewerStoreError, StorageError
from spider_widget.storage.store import Store
from tests.storage.support import WIN, by_hand, contents, locked, recorded, resumed, shape, sql, win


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


def test_a_spool_file_that_cannot_be_deleted_is_stored_only_once(home, monkeypatch):
    first = Store(home, background=False)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", lambda path: (path / "held").stat())
        first.settings.set("suits", 1)
        by_hand(recorded(first), WIN[:2])
    assert len(list(home.glob("pending-1/*"))) == 4
    first.settings.set("suits", 4)
    newer = by_hand(recorded(first), WIN[:1])
    store = Store(home)
    assert store.settings.get("suits") == 4
    assert shape(store.latest_unfinished().to_game()) == shape(newer)
    assert not list(home.glob("pending-1/*"))


def test_receipts_do_not_pile_up(home, monkeypatch):
    Store(home, background=False).settings.set("suits", 1)
    later = time.time_ns() + 2 * 24 * 3600 * 10**9
    monkeypatch.setattr(time, "time_ns", lambda: later)
    Store(home, background=False).settings.set("suits", 2)
    assert sql(home, "SELECT count(*) FROM shelves WHERE shelf = 'receipts'") == [(1,)]
