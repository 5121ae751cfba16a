"""The figures for each suit count, derived from the stored games. Each level is counted apart."""

import sqlite3
from typing import Any, NamedTuple

from spider_widget.advice.wording import format_time
from spider_widget.storage.schema import sound

# SQL conditions on a row of `saves`: the game began with no undo; it was then given up.
NO_UNDO = "EXISTS (SELECT 1 FROM actions WHERE save = saves.id AND number = 1 AND kind = 'no-undo')"
GIVEN_UP = "EXISTS (SELECT 1 FROM actions WHERE save = saves.id AND kind = 'give-up')"
# SQL for a save's level, or NULL. A level is recorded early, so only the log's start is read.
LEVEL_WITHIN = 16
LEVEL = f"""(SELECT substr(text, length('picked ') + 1) FROM actions WHERE save = saves.id
    AND number <= {LEVEL_WITHIN} AND kind = 'fact' AND text LIKE 'picked %')"""


class Totals(NamedTuple):
    """Assisted wins are among `won`, and have no part in the times, the score or the streaks."""

    suits: int
    played: int = 0
    won: int = 0
    assisted: int = 0
    best_seconds: float | None = None
    average_seconds: float | None = None
    best_score: int | None = None
    current_streak: int = 0
    longest_streak: int = 0

    def figures(self) -> dict[str, float | None]:
        """The fields, with the win rate in its place among them."""
        rate = self.won / self.played if self.played else None
        first = {"suits": self.suits, "played": self.played, "won": self.won, "win_rate": rate}
        return first | self._asdict()


def totals(db: sqlite3.Connection, suits: int, level: str | None = None) -> Totals:
    if level:
        return _counted(suits, _games(db, suits, level))
    row = db.execute(
        f"SELECT {', '.join(Totals._fields)} FROM totals WHERE suits = ?", (suits,)
    ).fetchone()
    return sound(Totals(*row)) if row else Totals(suits)


def totals_with_no_undo(db: sqlite3.Connection, suits: int, level: str | None = None) -> Totals:
    """A game that was given up is lost, whatever happened in it afterwards."""
    games = db.execute(
        f"""SELECT won AND NOT max({GIVEN_UP}), lost OR max({GIVEN_UP}),
            win_assisted, win_seconds, win_score
        FROM games JOIN saves ON game = games.id
        WHERE games.suits = ? AND place IS NOT NULL AND {NO_UNDO} AND {LEVEL} IS ?
        GROUP BY games.id ORDER BY place""",
        (suits, level),
    ).fetchall()
    return _counted(suits, games)


def level_of(db: sqlite3.Connection, game: int) -> str | None:
    row = db.execute(f"SELECT {LEVEL} FROM saves WHERE game = ?", (game,)).fetchone()
    return row[0] if row else None


def played(db: sqlite3.Connection) -> int:
    """Of every suit count and level."""
    return int(db.execute("SELECT count(place) FROM games").fetchone()[0])


def recount(db: sqlite3.Connection, suits: int) -> None:
    counted = _counted(suits, _games(db, suits, None))
    db.execute(f"REPLACE INTO totals VALUES ({', '.join('?' * len(counted))})", counted)


def _games(db: sqlite3.Connection, suits: int, level: str | None) -> list[Any]:
    return db.execute(
        f"""SELECT won, lost, win_assisted, win_seconds, win_score FROM games
        WHERE suits = ? AND place IS NOT NULL
            AND (SELECT {LEVEL} FROM saves WHERE game = games.id) IS ?
        ORDER BY place""",
        (suits, level),
    ).fetchall()


def _counted(suits: int, games: list[tuple[int, int, int, float, int]]) -> Totals:
    times, scores = [], []
    assisted_wins = streak = longest = 0
    for place, (won, lost, assisted, seconds, score) in enumerate(games, 1):
        if won and assisted:
            assisted_wins += 1
        elif won:
            times.append(seconds)
            scores.append(score)
            streak += 1
            longest = max(longest, streak)
        elif lost or place < len(games):  # the newest game may still be won
            streak = 0
    return Totals(
        suits,
        played=len(games),
        won=len(times) + assisted_wins,
        assisted=assisted_wins,
        best_seconds=min(times, default=None),
        average_seconds=sum(times) / len(times) if times else None,
        best_score=max(scores, default=None),
        current_streak=streak,
        longest_streak=longest,
    )


def new_records(before: Totals, after: Totals) -> list[str]:
    """Which fields a win has improved. One win alone is no streak."""
    records = [
        field
        for field in ("best_seconds", "best_score")
        if getattr(before, field) != getattr(after, field)
    ]
    if after.longest_streak > max(before.longest_streak, 1):
        records.append("longest_streak")
    return records


def reset(db: sqlite3.Connection, suits: int) -> None:
    """The games stay. One that is not yet won counts again from its next move."""
    db.execute("UPDATE games SET place = NULL, records = '' WHERE suits = ?", (suits,))
    recount(db, suits)


def cell_text(name: str, value: Any) -> str:
    """A figure as people read it."""
    if value is None:
        return "–"
    if name.endswith("seconds"):
        return format_time(value)
    return f"{value:.0%}" if name == "win_rate" else str(value)
