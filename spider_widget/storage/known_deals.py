"""What the player has seen of a deal outside the game that they are playing on it."""

import hashlib
import json
import sqlite3

from spider_widget.engine.game import Game
from spider_widget.engine.history import recording
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import LEVELS, Fact
from spider_widget.storage.changes import Origin, ShelfUpdate
from spider_widget.storage.statistics import LEVEL
from spider_widget.storage.store import COMMIT_TIMEOUT, Store

_SHELF = "known deals"  # each with the token of the saved game that gave it away, or ""
_MOVES = ("play", "branch")


def give_away(store: Store, start: Position, token: str) -> None:
    store.deals_given_away += 1
    store.queue.add(ShelfUpdate(_SHELF, _key(start), json.dumps(token)))


def facts_from_elsewhere(store: Store, game: Game, origin: Origin) -> set[Fact]:
    """Reads both the store and the changes still queued, so that it need not wait for a commit."""
    keys, waiting = (_key(game.start), _key(game.position)), store.queue.changes
    facts = store.peek(lambda db: _stored(db, origin, keys), COMMIT_TIMEOUT)
    for change in waiting:
        if isinstance(change, ShelfUpdate):
            is_about_it = change.shelf == _SHELF and change.key in keys
            if is_about_it and json.loads(change.json) != origin.token:
                facts.add(Fact.KNOWN)
        elif change.origin.start == origin.start and change.origin.token != origin.token:
            facts |= {fact for fact in LEVELS.values() if recording(fact) in change.actions}
            if any(action.kind in _MOVES for action in change.actions):
                facts.add(Fact.REPLAYED)
    return facts


def _stored(db: sqlite3.Connection, origin: Origin, keys: tuple[str, str]) -> set[Fact]:
    query = "SELECT 1 FROM shelves WHERE shelf = ? AND key IN (?, ?) AND json != ?"
    noted = db.execute(query, (_SHELF, *keys, json.dumps(origin.token))).fetchone()
    others = db.execute(
        f"""SELECT {LEVEL}, assisted, counts, EXISTS
            (SELECT 1 FROM actions WHERE save = saves.id AND kind IN {_MOVES})
        FROM saves JOIN games ON games.id = game
        WHERE {"code" if origin.code else "code IS NULL AND start"} = ? AND token != ?""",
        (origin.start, origin.token),
    ).fetchall()
    # Games from the first releases left no note on the shelf, so their own rows are read too.
    is_known = noted or any(
        assisted or (origin.code and has_moves and not counts)
        for _, assisted, counts, has_moves in others
    )
    is_replayed = any(has_moves for *_, has_moves in others)
    levels = {LEVELS[level] for level, *_ in others if level in LEVELS}
    return {*[Fact.KNOWN] * bool(is_known), *[Fact.REPLAYED] * is_replayed, *levels}


def _key(position: Position) -> str:
    """The row that is dealt last names a deal in any position of it, such as a copied one."""
    row = position.stock[-1] if position.stock else ()
    text = f"{position.suits} {' '.join(map(str, row))}" if row and all(row) else position.to_text()
    return hashlib.sha256(text.encode()).hexdigest()[:16]
