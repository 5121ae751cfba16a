"""Stores that earlier versions wrote must open for ever. Never regenerate a sample: add one."""

import shutil
from pathlib import Path

import pytest

from spider_widget import Game, saves
from spider_widget.engine.errors import StorageError
from spider_widget.storage import schema
from spider_widget.storage.database import FILE_NAME
from tests.storage.support import CODE, WIN, WIN_SCORE, by_hand, contents, resumed, sql

SAMPLES = Path(__file__).parent / "samples"


# Made up, so that the runner is tried before any release rests on it.
LATER = [
    ("CREATE TABLE notes (save INTEGER PRIMARY KEY, text TEXT NOT NULL)",),
    ("ALTER TABLE games ADD COLUMN rating REAL", "INSERT INTO notes SELECT id, status FROM saves"),
]


@pytest.mark.parametrize("later", [[], LATER[:1], LATER], ids=len)
def test_version_1(store, home, monkeypatch, later):
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS + later)
    shutil.copytree(SAMPLES / "version-1", home)
    seconds = pytest.approx(125, abs=0.1)
    assert store.statistics()[0] == (1, 3, 2, 1, seconds, seconds, WIN_SCORE, 1, 1)
    assert [(row["id"], row["code"], row["moves"], row["fork_of"]) for row in saves.games()] == [
        (5, CODE, 3, None),
        (6, CODE, 4, 5),
        (4, "pysol-14934-4", 1, None),
        (3, None, 2, None),
        (2, CODE, len(WIN), None),
        (1, CODE, len(WIN), None),
    ]
    assert saves.load(3).position == by_hand(Game(CODE), WIN[:102]).position
    assert saves.load(2).assisted
    # The last move and the last setting were still in the spool.
    assert store.settings.all() == {"suits": 2, "four_colour": True}
    assert store.lessons.all() == {"gaps": {"done": [0, 1]}}
    game = resumed(store)
    assert list(map(str, game.moves)) == [*WIN[:2], "deal"]
    assert (int(game.seconds), game.node.children) == (61, [])
    main, variation = game.node.parent.children
    assert (main, variation.comment, variation.bookmark) == (game.node, "Turn ♠ first", "start")
    by_hand(game, "deal")
    assert len(saves.load(5).moves) == 4
    assert sql(home, "PRAGMA user_version") == [(schema.newest_version(),)]


@pytest.fixture
def old_file(home):
    home.mkdir()
    return Path(shutil.copy(SAMPLES / "version-1" / FILE_NAME, home))


def test_reading_migrates_a_copy_and_writing_migrates_the_store_once(store, old_file, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS + LATER)
    before, notes = old_file.read_bytes(), "SELECT count(*) FROM notes"
    assert store.run(lambda db: db.execute(notes).fetchall(), 0) == [(6,)]
    assert old_file.read_bytes() == before
    for _ in range(2):
        store.reset_statistics()
        assert sql(store.home, notes) == [(6,)]


def test_a_migration_that_fails_changes_nothing(store, old_file, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, *LATER, ("DROP TABLE none",)])
    before = contents(store.home)
    with pytest.raises(StorageError, match="no such table"):
        store.reset_statistics()
    assert contents(store.home) == before


def test_an_older_store_that_is_damaged_is_salvaged_and_then_migrated(store, old_file, monkeypatch):
    monkeypatch.setattr(schema, "MIGRATIONS", schema.MIGRATIONS + LATER)
    old_file.write_bytes(bytes(100) + old_file.read_bytes()[100:])
    store.reset_statistics()
    assert sql(store.home, "SELECT count(*) FROM notes") == [(6,)]


def test_the_tables_change_only_with_the_version(store, home, tmp_path):
    store.reset_statistics()
    sample = shutil.copytree(SAMPLES / f"version-{schema.newest_version()}", tmp_path / "sample")
    tables = "SELECT sql FROM sqlite_master ORDER BY name"
    assert sql(home, tables) == sql(sample, tables)
