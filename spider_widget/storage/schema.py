"""The tables, and the migrations that lead to them.

A released migration is never edited. To change the tables, add one, and a frozen sample.
"""

import sqlite3

APPLICATION_ID = 0x53504452  # "SPDR"

_VERSION_1 = (
    # What the statistics count. `place` orders the games that have counted since the last reset.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY,
        token TEXT NOT NULL UNIQUE,
        start TEXT NOT NULL,
        suits INTEGER NOT NULL,
        counts INTEGER NOT NULL,
        started REAL,
        place INTEGER,
        lost INTEGER NOT NULL DEFAULT 0,
        won INTEGER NOT NULL DEFAULT 0,
        win_assisted INTEGER,
        win_seconds REAL,
        win_score INTEGER,
        records TEXT NOT NULL DEFAULT ''
    )""",
    "CREATE INDEX games_in_order ON games (suits, place)",
    # A game has one save, and one more each time that two tables take it different ways.
    # `turn` rises whenever a save is played or opened. `set_aside` holds `Clock.earlier_seconds`.
    """CREATE TABLE saves (
        id INTEGER PRIMARY KEY,
        game INTEGER NOT NULL REFERENCES games,
        code TEXT,
        suits INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        length INTEGER NOT NULL DEFAULT 0,
        updated REAL NOT NULL DEFAULT 0,
        status TEXT NOT NULL DEFAULT 'playing',
        moves INTEGER NOT NULL DEFAULT 0,
        score INTEGER NOT NULL DEFAULT 0,
        seconds REAL NOT NULL DEFAULT 0,
        set_aside REAL NOT NULL DEFAULT 0,
        assisted INTEGER NOT NULL DEFAULT 0
    )""",
    "CREATE INDEX saves_by_game ON saves (game)",
    "CREATE INDEX saves_by_turn ON saves (turn)",
    "CREATE INDEX saves_by_suits ON saves (suits, turn)",
    "CREATE INDEX saves_by_code ON saves (code, turn)",
    # Append only. `digest` is that of the whole log up to and including this action.
    """CREATE TABLE actions (
        save INTEGER NOT NULL REFERENCES saves,
        number INTEGER NOT NULL,
        kind TEXT NOT NULL,
        node INTEGER NOT NULL,
        text TEXT NOT NULL,
        digest INTEGER NOT NULL,
        PRIMARY KEY (save, number)
    ) WITHOUT ROWID""",
    # Worked out again from `games` whenever that changes, so that reading costs nothing.
    """CREATE TABLE totals (
        suits INTEGER PRIMARY KEY,
        played INTEGER NOT NULL,
        won INTEGER NOT NULL,
        assisted INTEGER NOT NULL,
        best_seconds REAL,
        average_seconds REAL,
        best_score INTEGER,
        current_streak INTEGER NOT NULL,
        longest_streak INTEGER NOT NULL
    )""",
    """CREATE TABLE shelves (
        shelf TEXT NOT NULL,
        key TEXT NOT NULL,
        json TEXT NOT NULL,
        PRIMARY KEY (shelf, key)
    ) WITHOUT ROWID""",
)


# The statements that lead from version n to n + 1. A new store runs them all.
MIGRATIONS: list[tuple[str, ...]] = [_VERSION_1]


def newest_version() -> int:
    return len(MIGRATIONS)


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def is_ours(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)


def migrate(db: sqlite3.Connection, to: int) -> None:
    """Within the caller's transaction, so that a step that fails leaves the store as it was."""
    for statements in MIGRATIONS[version_of(db) : to]:
        for statement in statements:
            db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {to}")


def empty_store(version: int) -> sqlite3.Connection:
    """In memory."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    migrate(db, version)
    return db
