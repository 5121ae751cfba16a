"""Real processes on one store: killed, crowded, and kept from writing."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

from spider_widget import Game
from spider_widget.storage.store import Store
from tests.platforms import posix_only
from tests.storage.support import CODE, WIN, by_hand, recorded, shape, sql, wander


def player(*arguments):
    return subprocess.Popen(
        [sys.executable, "-m", "tests.storage.player", *map(str, arguments)],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def test_sigkill_at_any_moment_loses_no_confirmed_action(home):
    before = Game(CODE)
    for seed in range(6):
        with player("until_killed", seed) as process:
            assert process.stdout.readline() == "1\n"
            time.sleep(random.Random(seed).uniform(0, 0.15))
            process.kill()
            confirmed = max(map(int, process.stdout), default=1)
        generator = random.Random(seed)
        for _ in range(confirmed):
            wander(before, generator)
        store = Store(home)
        after = store.latest_unfinished().to_game()
        if shape(after) != shape(before):  # one more may have been stored, but not confirmed
            wander(before, generator)
        assert shape(after) == shape(before)
        assert sql(home, "PRAGMA integrity_check") == [("ok",)]
    assert (len(store.games()), store.statistics()[0].played) == (1, 1)


def test_a_process_that_exits_leaves_its_moves_and_clock_in_the_database(home):
    with player("exiting", 42) as process:
        assert process.wait(60) == 0
    assert sql(home, "SELECT moves, seconds FROM saves") == [(1, 42)]


def test_four_processes_give_exact_totals(store, home):
    by_hand(recorded(store), WIN[:1])
    store.flush()
    processes = [player("in_a_crowd", number) for number in range(4)]
    try:
        assert [process.stdout.readline() for process in processes] == ["ready\n"] * 4
        for process in processes:
            print(file=process.stdin, flush=True)
        for process in processes:
            process.communicate(timeout=60)
    finally:
        for process in processes:
            process.kill()
    assert [process.returncode for process in processes] == [0] * 4
    assert store.statistics()[0][:3] == (1, 1 + 4 * 3, 1 + 4 * 2)
    games = [store.saved(row.id).to_game() for row in store.games()]
    assert sorted(len(game.moves) for game in games) == [30] * 4 + [len(WIN)] * 12
    comments = sorted(filter(None, (game.history.nodes[1].comment for game in games)))
    assert comments == [f"player {number}" for number in range(4)]
    assert sql(home, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize(
    ("obstacle", "cause"), [("full", "the disk is full"), ("read-only", "cannot be written to")]
)
@posix_only
def test_play_goes_on_without_a_disk_and_saving_catches_up(obstacle, cause, monkeypatch):
    # Not under tmp_path, which is closed to the other user that root has to become.
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("SPIDER_WIDGET_HOME", folder)
        with player("obstructed", obstacle) as process:
            during, after = process.communicate(timeout=60)[0].splitlines()
        assert during.startswith("6 Not saving: ")
        assert cause in during
        assert after == "6 "
        assert sql(Path(folder), "SELECT moves FROM saves") == [(6,)]
