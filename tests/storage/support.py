"""A deal that can be won, and ways to play into a store."""

import sqlite3
from contextlib import closing, contextmanager

from spider_widget import Game
from spider_widget.engine.provenance import Fact
from spider_widget.storage.database import FILE_NAME
from spider_widget.storage.live_games import Recorder

CODE = "00006-1"
_WIN = """ib1 fi1 ca1 ha1 hc1 hb1 fb1 gf1 ge1 gb1 deal dg2 dh1 ea1 ef2 gd3 fd3 bc1 db7 jb1 eb1 jd1
jb1 gj1 ig1 deal ia1 ce1 fh1 deal de1 ih1 ib2 fc1 fc2 jd1 bi3 be1 ib4 jd1 jg2 gb3 deal ba11 dc1 ec1
ce3 gc1 fc1 fa1 fg1 bf1 hi1 deal fe2 ae1 ce7 cj2 cf2 ce1 be1 bf1 bc1 bc1 cb3 cb1 ib1 db1 bd6 de7
dc2 dc2 dg1 cd5 ef2 eg1 eb1 gd3 if2 ij1 ih1 dh9 jh2 jc3 jd1 ai1 ca3 ag5 ah2 af3 fh9 ae1 aj1 ac1 ag1
af1 ef2 jf2 bf1 dg1 ih1 hf3 hc3 fc9 gf9 gh2 fh10"""
WIN = _WIN.split()
WIN_SCORE = 500 - len(WIN) + 800


def recorded(store, game=None, saved=None):
    """The game, with every action on it going to the store."""
    recorder = Recorder.resume(store, saved) if saved else Recorder.begin(store, game or Game(CODE))
    recorder.start()
    recorder.record_opening()
    return recorder.game


def resumed(store):
    return recorded(store, saved=store.latest_unfinished())


def by_hand(game, moves):
    for move in moves.split() if isinstance(moves, str) else moves:
        game.play_by_hand(game.position.parse_move(move))
    return game


def win(store, seconds=100.0, assisted=False):
    game = recorded(store)
    if assisted:
        game.record(Fact.ASSISTED)
    by_hand(game, WIN[:-1])
    game.clock.set(seconds)
    return by_hand(game, WIN[-1:])


def wander(game, random):
    """One action of any kind."""
    moves, node = game.position.legal_moves(), random.choice(list(game.history.nodes.values()))
    choice = random.random()
    if choice < 0.6 and moves:
        game.play_by_hand(random.choice(moves), variation=choice < 0.2)
    elif choice < 0.75 and game.node.parent:
        game.undo()
    elif choice < 0.82:
        game.go_to(node)
    elif choice < 0.86:
        game.promote(node)
    elif choice < 0.89 and node.parent:
        game.delete(node)
    elif choice < 0.92:
        game.bookmark(f"mark {choice:.3f}")
    else:
        game.comment(f"'); DROP TABLE actions; -- ♠ <b>\n{choice}")


def shape(game):
    """All of a game but its clock and the numbers of its nodes."""
    nodes = list(game.history.root.walk())
    place = {node: index for index, node in enumerate(nodes)}
    tree = [(n.depth, n.move, n.comment, n.bookmark, place.get(n.redo)) for n in nodes]
    return game.code, game.start, tree, place[game.node], game.assisted


def sql(home, statement, *values):
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


@contextmanager
def locked(home):
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        yield


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
