"""Stores that earlier versions wrote must open for ever. Never regenerate a sample: add one."""

import shutil
from pathlib import Path

import pytest

from spider_widget import Game, saves
from spider_widget.storage import schema
from tests.storage.support import CODE, WIN, WIN_SCORE, by_hand, resumed, sql

SAMPLES = Path(__file__).parent / "samples"


def test_version_1(store, home):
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


def test_the_tables_change_only_with_the_version(store, home, tmp_path):
    store.reset_statistics()
    sample = shutil.copytree(SAMPLES / f"version-{schema.VERSION}", tmp_path / "sample")
    tables = "SELECT sql FROM sqlite_master ORDER BY name"
    assert sql(home, tables) == sql(sample, tables)
