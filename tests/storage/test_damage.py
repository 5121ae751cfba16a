"""Only proven damage replaces a store, and all that can be read is carried over."""

import random
import shutil
import sqlite3
from pathlib import Path

import pytest

from spider_widget import Game
from spider_widget.engine.errors import DamagedGameError, StorageError
from spider_widget.storage import writing
from spider_widget.storage.database import FILE_NAME
from spider_widget.storage.store import Store
from tests.storage.support import WIN, by_hand, contents, recorded, resumed, shape, sql, win

PAGE = 4096
DAMAGE = {
    "text": lambda good: b"This is not a database. " * 100,
    "emptied": lambda good: b"",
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
    assert (store.damage.folder / FILE_NAME).read_bytes() == damaged
    assert shape(resumed(store)) == shape(game)
    assert store.statistics()[0].played == 1


def test_each_damaged_store_gets_a_place_of_its_own(store, home):
    home.mkdir()
    for text in (b"first" * 50, b"second" * 50):
        (home / FILE_NAME).write_bytes(text)
        assert store.games() == []
    assert sorted(path.read_bytes() for path in home.glob("damaged-*/*")) == [
        b"first" * 50,
        b"second" * 50,
    ]


@pytest.mark.parametrize("change", ["DROP TABLE saves", "PRAGMA application_id = 7"])
def test_a_database_that_is_not_ours_is_set_aside(store, home, change):
    win(store)
    store.flush()
    sql(home, change)
    assert len(store.games()) == ("DROP" not in change)
    assert store.statistics()[0].won == 1
    assert sql(store.damage.folder, "SELECT count(*) FROM games") == [(1,)]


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


@pytest.fixture(scope="module")
def eight_wins(tmp_path_factory):
    store = Store(tmp_path_factory.mktemp("eight"), background=False)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store.queue, "flush", lambda timeout: True)  # one commit is quicker
        for game in range(8):
            win(store, 100 + game)
    store.settings.set("suits", 4)
    return store


def with_content(folder, content):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / FILE_NAME).write_bytes(content)
    return Store(folder, background=False)


def read_everything(store):
    """Twice over, as the first reading may be the one that finds the damage."""
    for _ in range(2):
        logs = {}
        for game in store.games():
            try:
                logs[game.id] = store.saved(game.id).log
                store.saved(game.id).to_game()
            except DamagedGameError:
                logs[game.id] = None
        store.statistics(), store.settings.all(), store.latest_unfinished("00001-1")
    return logs


def test_any_one_zeroed_page_costs_no_statistics_and_only_the_moves_on_it(eight_wins, home):
    good, whole = (eight_wins.home / FILE_NAME).read_bytes(), read_everything(eight_wins)
    roots = dict(sql(eight_wins.home, "SELECT rootpage, name FROM sqlite_master"))
    repaired = []
    for start in range(0, len(good), PAGE):
        damaged = good[:start] + bytes(PAGE) + good[start + PAGE :]
        store, root = with_content(home, damaged), roots.get(start // PAGE + 1)
        logs = read_everything(store)
        assert store.statistics() == eight_wins.statistics()
        assert store.settings.all() == ({} if root == "shelves" else {"suits": 4})
        assert logs.keys() == whole.keys()
        assert all(log == whole[save][: len(log)] for save, log in logs.items())
        short = sum(log != whole[save] for save, log in logs.items())
        assert short <= (0 if root or not start else 3)
        if store.damage:
            assert (store.damage.folder / FILE_NAME).read_bytes() == damaged
            assert short in (0, 8) or f"and {short} without the later moves" in str(store.damage)
            repaired.append(root)
    assert {"games", "saves", "actions", "totals", None} <= set(repaired)


def test_the_rows_below_a_lost_inner_page_are_recovered(home, tmp_path):
    store, generator = Store(tmp_path / "good", background=False), random.Random(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(store.queue, "flush", lambda timeout: True)
        for number in range(1, 61):
            game = recorded(store, Game.from_pysol(number))
            for _ in range(15):
                moves = game.position.legal_moves()
                game.play_by_hand(generator.choice(moves)) if moves else game.restart()
                if generator.random() < 0.4:
                    game.undo()
        for number in range(40):
            store.reviews.set(str(number), "é" * 150 * number)  # some run on over several pages
    whole, shelf = read_everything(store), store.reviews.all()
    good = (store.home / FILE_NAME).read_bytes()
    roots = dict(sql(store.home, "SELECT name, rootpage FROM sqlite_master"))
    for table in ("actions", "shelves"):
        start = (roots[table] - 1) * PAGE
        assert good[start] in (2, 5), "it is not an inner page"
        damaged = with_content(home, good[:start] + bytes(PAGE) + good[start + PAGE :])
        logs = read_everything(damaged)
        # Only the next action's digest can vouch for one that lay on the page itself.
        short = [id for id, log in whole.items() if logs[id] != log]
        assert len(short) <= (table == "actions")
        assert all(logs[id] == whole[id][:-1] for id in short)
        assert ("1 without the later moves" in str(damaged.damage)) == bool(short)
        found = damaged.reviews.all()
        on_the_page = int.from_bytes(good[start + 3 : start + 5]) * (table == "shelves")
        assert found.items() <= shelf.items() and len(found) == len(shelf) - on_the_page
        assert damaged.damage


@pytest.mark.parametrize("seed", range(40))
def test_random_damage_never_stops_the_saving(eight_wins, home, seed):
    generator, content = random.Random(seed), bytearray((eight_wins.home / FILE_NAME).read_bytes())
    for _ in range(generator.choice([1, 3, 30])):
        start, length = generator.randrange(100, len(content)), generator.choice([1, 8, 500])
        content[start : start + length] = generator.randbytes(length)
    store = with_content(home, content[: generator.choice([None, None, 30_000])])
    read_everything(store)
    game = by_hand(recorded(store), WIN[:3])
    assert store.flush()
    assert shape(resumed(store)) == shape(game)


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE saves SET seconds = 'soon'",
        "UPDATE saves SET updated = 1e300",
        "UPDATE totals SET played = x'00'",
        "UPDATE shelves SET json = '{'",
    ],
)
def test_an_impossible_value_is_proof(eight_wins, home, change):
    store = with_content(home, (eight_wins.home / FILE_NAME).read_bytes())
    sql(home, change)
    assert read_everything(store) == read_everything(eight_wins)
    assert "8 games could be carried over whole" in str(store.damage)


def raising(error):
    def slip(*arguments):
        raise error

    return slip


SLIPS = [
    raising(TypeError("a slip")),
    raising(ValueError("a slip")),
    raising(OverflowError("a slip")),
    lambda db, *_: db.execute("SELECT nothing_such FROM games"),
    lambda db, *_: db.execute("SELECT * FROM nothing_such"),
    lambda db, *_: db.execute("INSERT INTO games SELECT * FROM games"),
]


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_in_the_program_is_no_damage(home, monkeypatch, slip):
    store = Store(home, background=False)
    game = by_hand(recorded(store), WIN[:2])
    before = (home / FILE_NAME).read_bytes()
    with pytest.raises(StorageError, match="a fault of its own"):
        store.run(slip, 0, write=True)
    with monkeypatch.context() as patch:
        patch.setattr(writing, "write", slip)
        by_hand(game, WIN[2:4])
        assert "a fault of its own" in str(store.problem)
    assert (store.damage, (home / FILE_NAME).read_bytes()) == (None, before)
    assert shape(resumed(store)) == shape(game)


def test_a_store_whose_first_commit_failed_is_not_called_damaged(home, monkeypatch):
    store = Store(home, background=False)
    with monkeypatch.context() as patch:
        patch.setattr(writing, "write", raising(sqlite3.OperationalError("disk trouble")))
        game = by_hand(recorded(store), WIN[:2])
    assert (home / FILE_NAME).stat().st_size == 0
    assert shape(resumed(store)) == shape(game)
    assert store.damage is None


def test_a_damaged_store_that_is_held_is_not_said_to_be_set_aside(home, monkeypatch):
    store = with_content(home, b"damaged" * 50)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", raising(PermissionError(13, "used by another process")))
        game = by_hand(recorded(store), WIN[:2])
        assert "cannot be replaced: used by another process" in str(store.problem)
        assert (store.damage, list(home.glob("damaged-*"))) == (None, [])
    assert shape(resumed(store)) == shape(game)
    assert (store.damage.folder / FILE_NAME).read_bytes() == b"damaged" * 50
