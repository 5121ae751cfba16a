"""A process that plays at a table, for the tests that need more than one process."""

import os
import random
import sys

from spider_widget import Game
from spider_widget.storage.store import home_folder, player_store
from spider_widget.widget.connection import Connection
from tests.storage.support import CODE, WIN, by_hand, wander

NOBODY = 65534


def until_killed(seed):
    """Prints the number of an action each time that the table confirms it."""
    generator, actions = random.Random(int(seed)), 0
    table = Connection(CODE, publish=lambda _: actions and os.write(1, b"%d\n" % actions)).table
    while True:
        actions += 1
        wander(table.game, generator)


def in_a_crowd(number):
    """Wins the shared game its own way, then wins two more and leaves one."""
    table = Connection().table
    print("ready", flush=True)
    input()
    table.game.comment(f"player {number}")
    by_hand(table.game, WIN[1:])
    for moves in (WIN, WIN[:30], WIN):
        table.show(Game(CODE))
        for move in moves:
            by_hand(table.game, [move])
            if random.random() < 0.05:
                player_store().flush()
    assert player_store().flush(30)


def exiting(seconds):
    """Leaves the table open, with a move and some time not yet stored."""
    game = Connection(CODE).table.game
    by_hand(game, WIN[:1]).clock.set(float(seconds))


def obstructed(obstacle):
    """Prints the table's warning while it cannot save, and again afterwards."""
    import resource  # not on Windows

    connection, home, store = Connection(CODE), home_folder(), player_store()
    table = connection.table
    by_hand(table.game, WIN[:2])
    store.flush()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    is_root = os.geteuid() == 0
    if obstacle == "full":
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    else:
        for folder in (home, home / "pending-1"):
            folder.chmod(0o555)
        if is_root:  # permissions do not bind root
            os.seteuid(NOBODY)
    by_hand(table.game, WIN[2:6])
    store.flush()
    print(connection.state["moves"], connection.state["warning"])
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    if is_root:
        os.seteuid(0)
    for folder in (home, home / "pending-1"):
        folder.chmod(0o700)
    store.flush()
    print(connection.state["moves"], connection.state["warning"])


if __name__ == "__main__":
    globals()[sys.argv[1]](sys.argv[2])
