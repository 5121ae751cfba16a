"""The tables. Any change here needs a new VERSION, a migration and a new frozen sample."""

VERSION = 1
APPLICATION_ID = 0x53504452  # "SPDR"

TABLES = (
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
