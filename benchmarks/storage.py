"""What saving costs. Each figure is a ratio of medians whose samples are taken in turns.

python -m benchmarks.storage [action | opening | loading]
"""

import argparse
import gc
import os
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.measuring import CODE, SHUTTLE, medians, report
from spider_widget import Game, SpiderWidget, saves
from spider_widget.engine.deals import Deal
from spider_widget.engine.history import Action
from spider_widget.storage import statistics as figures
from spider_widget.storage import writing
from spider_widget.storage.changes import LogUpdate, Origin, Standing
from spider_widget.storage.live_games import Recorder
from spider_widget.storage.store import HOME_VARIABLE, Store, player_store
from spider_widget.widget.connection import Connection

ACTIONS_PER_GAME = 150


def play_to(game, length):
    if not game.node.depth:
        game.deal()
    for _ in range(game.node.depth, length):
        game.play_by_hand(SHUTTLE[(game.node.depth - 1) % 2])


@contextmanager
def at_home(folder):
    os.environ[HOME_VARIABLE] = str(folder)
    yield player_store()


def action(folder, options):
    moves = options.moves

    def storing(length, background):
        store = Store(folder / f"{length}-{background}", background)
        recorder = Recorder.begin(store, Game(CODE))
        log = []
        recorder.game.subscribe(log.extend)
        play_to(recorder.game, length - 1)
        recorder.record(log)

        def store_one():
            store.flush()
            log.clear()
            play_to(recorder.game, length)
            _ = recorder.game.status  # the table needs this anyway
            began = time.perf_counter()
            recorder.record(log)
            took = time.perf_counter() - began
            log.clear()
            recorder.game.undo()
            recorder.record(log)
            store.flush()
            return took

        return store_one

    for what, background in (("before it is confirmed", True), ("with its durable commit", False)):
        calls = {"early": storing(5, background), "late": storing(moves, background)}
        early, late = medians(options.rounds or 100, **calls)
        report(f"storing move {moves:,} against move 5, {what}", early, late)

    def moving(table):
        def move():
            time.sleep(0.02)
            began = time.perf_counter()
            play_to(table.game, table.game.node.depth + 1)
            return time.perf_counter() - began

        return move

    with at_home(folder / "table") as store:
        view, saved = Connection(Game(CODE)).table, Connection(CODE).table
        tables = medians(options.rounds or 200, view=moving(view), saved=moving(saved))
        store.close()
    report("a move on a table that saves against one that does not", *tables)


def fill(store, games):
    """Finished games of a usual length, two in three won. Only the last is ever loaded."""
    log = tuple(Action("play", node, "ab1") for node in range(ACTIONS_PER_GAME))

    def write_all(db):
        for number, suits in zip(range(games - 1), cycle((1, 2, 4, 2))):
            code = str(Deal(number, suits))
            standing = Standing(time.time(), "won" if number % 3 else "lost", 150, 1150, 600, 0, 0)
            # Counted once, below: counting after each would make filling the store quadratic.
            origin = Origin(os.urandom(12).hex(), code, code, suits, counts=False)
            writing.write(db, LogUpdate(origin, 0, 0, log, standing, opened=False))
        db.execute("UPDATE games SET counts = 1, place = id")
        for suits in (1, 2, 4):
            figures.recount(db, suits)

    store.run(write_all, timeout=1, write=True)
    play_to(Connection(CODE).table.game, 50)
    assert sum(level.played for level in store.statistics()) == games


def opening(folder, options):
    for games in (10, options.games):
        with at_home(folder / str(games)) as store:
            fill(store, games)

    def timing(games, call):
        def timed():
            with at_home(folder / str(games)) as store:
                began = time.perf_counter()
                call(store)
                took = time.perf_counter() - began
                store.flush()
            return took

        return timed

    def open_widget(_):
        widget = SpiderWidget()
        assert saves.statistics()
        assert len(widget.game.moves) == 50
        widget.close()

    for what, call in {
        "the widget and its statistics": open_widget,
        "the widget alone": lambda _: SpiderWidget().close(),
        "the statistics alone": Store.statistics,
        "a page of past games": lambda store: store.games(limit=7),
    }.items():
        few, many = medians(
            options.rounds or 40, few=timing(10, call), many=timing(options.games, call)
        )
        report(f"{what}, with {options.games:,} games against 10", few, many)


def loading(folder, options):
    store, lengths = Store(folder), (options.moves // 10, options.moves, options.moves * 10)
    for length in lengths:
        play_to(game := Game(CODE), length)
        Recorder.begin(store, game)
    store.flush()

    def load(save):
        gc.collect()  # or this load would pay for clearing away the last
        began = time.process_time()
        store.saved(save).to_game()
        return time.process_time() - began

    loads = {str(save): partial(load, save) for save in (1, 2, 3)}
    times = medians(options.rounds or 5, **loads)
    each = [took / length for took, length in zip(times, lengths, strict=True)]
    for length, took in zip(lengths[1:], each[1:], strict=True):
        report(
            f"loading, CPU time for each move, {length:,} moves against {lengths[0]}", each[0], took
        )


def main():
    parts = {part.__name__: part for part in (action, opening, loading)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    parser.add_argument("--folder", help="on the disk to measure; by default the temporary one")
    parser.add_argument("--moves", type=int, default=5000, help="of a long game")
    parser.add_argument("--games", type=int, default=10_000, help="in a full store")
    parser.add_argument("--rounds", type=int, help="samples for each median")
    options = parser.parse_args()
    for name in [options.part] if options.part else parts:
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
