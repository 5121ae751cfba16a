"""Storing each spooled change once.

A spool file can outlive its commit: the process is killed, or a virus scanner holds the file.
Moves come to no harm from that. But a setting, or which game was opened last, would go back to
an older value, so these leave a receipt with the number of their file.
"""

import sqlite3
import time
from pathlib import Path

from spider_widget.storage import writing
from spider_widget.storage.changes import Change, Value
from spider_widget.storage.spool import STALE_SECONDS

_SHELF = "receipts"


def write_once(db: sqlite3.Connection, change: Change, file: Path) -> bool:
    """As `writing.write`."""
    if not (isinstance(change, Value) or change.opened):
        return writing.write(db, change)
    writer, _, number = file.name.rpartition("-")
    key = f"{writer} {change.shelf} {change.key}" if isinstance(change, Value) else writer
    query = "SELECT json FROM shelves WHERE shelf = ? AND key = ?"
    receipt = db.execute(query, (_SHELF, key)).fetchone()
    if receipt and receipt[0].strip('"') >= number:
        return isinstance(change, Value) or writing.write(db, change._replace(opened=False))
    if not receipt:
        _forget_old(db, file.parent)
    return writing.write(db, change) and writing.write(db, Value(_SHELF, key, f'"{number}"'))


def _forget_old(db: sqlite3.Connection, spool: Path) -> None:
    """A writer's name begins with the time when it started."""
    long_ago = str(time.time_ns() - STALE_SECONDS * 10**9)
    oldest = min([long_ago, *(file.name.partition("-")[0] for file in spool.glob("*-*-*"))])
    db.execute("DELETE FROM shelves WHERE shelf = ? AND key < ?", (_SHELF, oldest))
