"""Putting changes into the tables.

A log is known by its digest, not by who wrote it. So an update is appended to the save that ends
where it begins, is skipped if a save has it already, and forks a save that has gone another way.
"""

import sqlite3
from typing import NamedTuple

from spider_widget.storage import statistics
from spider_widget.storage.changes import Change, LogUpdate, Origin, ShelfUpdate, digests

_NEXT_TURN = "(SELECT coalesce(max(turn), 0) + 1 FROM saves)"
_STANDING = "updated, status, moves, score, seconds, set_aside, assisted"


class _Match(NamedTuple):
    """Ordered so that the best match is the greatest."""

    shared: int  # how many actions of the log the save has
    ends_there: bool
    save: int


def write(db: sqlite3.Connection, change: Change) -> bool:
    """False, with nothing written, for an update whose earlier actions are not in the store."""
    if isinstance(change, ShelfUpdate):
        db.execute("REPLACE INTO shelves VALUES (?, ?, ?)", change)
        return True
    chain = digests(change.digest, change.actions)
    match = _best_match(db, change, chain)
    if match is None:
        if change.offset:
            return False
        match = _Match(0, True, _new_save(db, change.origin))
    if match.shared < change.offset + len(change.actions):
        _append(db, change, chain, match)
    elif change.opened:
        db.execute(f"UPDATE saves SET turn = {_NEXT_TURN} WHERE id = ?", (match.save,))
    elif match.ends_there:
        # An idle second table must not turn the clock back.
        seconds = change.standing.seconds
        db.execute("UPDATE saves SET seconds = max(seconds, ?) WHERE id = ?", (seconds, match.save))
        if change.standing.status == "lost":
            db.execute("UPDATE saves SET status = 'lost' WHERE id = ?", (match.save,))
            _count(db, change)
    return True


def count_forks(db: sqlite3.Connection) -> int:
    """Forks are saves less games. Rows are never deleted, so the highest ids are their counts."""
    query = "SELECT (SELECT max(id) FROM saves) - (SELECT max(id) FROM games)"
    return db.execute(query).fetchone()[0] or 0


def _best_match(db: sqlite3.Connection, update: LogUpdate, chain: list[int]) -> _Match | None:
    saves = db.execute(
        "SELECT saves.id, length FROM saves JOIN games ON games.id = game WHERE token = ?",
        (update.origin.token,),
    ).fetchall()
    matches = []
    for save, length in saves:
        stored = db.execute(
            "SELECT number, digest FROM actions WHERE save = ? AND number BETWEEN ? AND ?",
            (save, update.offset, update.offset + len(update.actions)),
        )
        same = [number for number, digest in stored if digest == chain[number - update.offset]]
        if same or not update.offset:
            shared = max(same, default=0)
            matches.append(_Match(shared, shared == length, save))
    return max(matches, default=None)


def _new_save(db: sqlite3.Connection, origin: Origin) -> int:
    db.execute(
        "INSERT OR IGNORE INTO games (token, start, suits, counts) VALUES (?, ?, ?, ?)",
        (origin.token, origin.start, origin.suits, origin.counts),
    )
    added = db.execute(
        f"""INSERT INTO saves (game, code, suits, turn)
        SELECT id, ?, suits, {_NEXT_TURN} FROM games WHERE token = ?""",
        (origin.code, origin.token),
    )
    return added.lastrowid or 0


def _append(db: sqlite3.Connection, update: LogUpdate, chain: list[int], match: _Match) -> None:
    save = match.save
    if not match.ends_there:
        save = _new_save(db, update.origin)
        db.execute(
            """INSERT INTO actions SELECT ?, number, kind, node, text, digest FROM actions
            WHERE save = ? AND number <= ?""",
            (save, match.save, match.shared),
        )
    db.executemany(
        "INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?)",
        (
            (save, update.offset + index, *action, chain[index])
            for index, action in enumerate(update.actions, 1)
            if update.offset + index > match.shared
        ),
    )
    db.execute(
        f"""UPDATE saves SET turn = {_NEXT_TURN}, length = ?, ({_STANDING}) = (?, ?, ?, ?, ?, ?, ?)
        WHERE id = ?""",
        (update.offset + len(update.actions), *update.standing, save),
    )
    _count(db, update)


def _count(db: sqlite3.Connection, update: LogUpdate) -> None:
    origin, standing = update.origin, update.standing
    game, started, place, was_lost, was_won = db.execute(
        "SELECT id, started, place, lost, won FROM games WHERE token = ?", (origin.token,)
    ).fetchone()
    if was_won:
        return
    won, lost = standing.status == "won", standing.status == "lost"
    moved = won or any(action.kind in ("play", "branch", "give-up") for action in update.actions)
    enters = origin.counts and moved and place is None
    if started is None and (moved or not origin.counts):
        db.execute("UPDATE games SET started = ? WHERE id = ?", (standing.updated, game))
    if enters:
        db.execute(
            """UPDATE games SET place =
            (SELECT coalesce(max(place), 0) + 1 FROM games WHERE suits = ?) WHERE id = ?""",
            (origin.suits, game),
        )
    if lost != was_lost:
        db.execute("UPDATE games SET lost = ? WHERE id = ?", (lost, game))
    level = statistics.level_of(db, game) if won else None
    is_news = origin.counts and (enters or won or lost != was_lost)
    before = statistics.totals(db, origin.suits, level) if is_news else None
    if won:
        db.execute(
            """UPDATE games SET won = 1, win_assisted = ?, win_seconds = ?, win_score = ?
            WHERE id = ?""",
            (standing.assisted, standing.seconds, standing.score, game),
        )
    if before:
        statistics.recount(db, origin.suits)
        records = statistics.new_records(before, statistics.totals(db, origin.suits, level))
        db.execute("UPDATE games SET records = ? WHERE id = ?", (" ".join(records), game))
