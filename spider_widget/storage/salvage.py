"""Making a new store of all that can be read in a damaged one. Games keep their ids."""

import os
import sqlite3
from contextlib import closing
from typing import NamedTuple

from spider_widget.advice.wording import in_digits
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import SpiderError
from spider_widget.engine.history import Action
from spider_widget.storage import schema, statistics
from spider_widget.storage.changes import Origin, digests
from spider_widget.storage.remains import Remains
from spider_widget.storage.soundness import Record


class Salvaged(NamedTuple):
    content: bytes  # of the new file
    whole: int  # saves
    cut_short: int
    lost: int

    def sentence(self) -> str:
        if not (self.whole or self.cut_short):
            return "No game could be read from the damaged file."
        if not (self.cut_short or self.lost):
            return f"{in_digits(self.whole, 'game')} could be carried over whole."
        parts = [f"{in_digits(self.whole, 'game')} could be carried over whole"]
        parts += [f"{self.cut_short} without the later moves"] * bool(self.cut_short)
        parts += [f"{self.lost} not at all"] * bool(self.lost)
        return f"{', '.join(parts[:-1])} and {parts[-1]}."


def salvage(content: bytes) -> Salvaged:
    """The new store has the old one's version, and is migrated like any other."""
    with closing(Remains(content)) as old, closing(schema.empty_store(old.version)) as new:
        games, saves = old.by_id("games"), old.by_id("saves")
        for save in saves.values():
            game = games.get(save.get("game", 0), {})
            if "game" in save and old.is_whole("saves", save) and "start" not in game:
                games[save["game"]] = _game_from(save, game)
        games = {number: game for number, game in games.items() if game.get("start")}
        _insert(new, "games", list(games.values()))
        kept = [
            _carry_over(old, new, save, games[save["game"]])
            for save in saves.values()
            if save.get("game") in games
        ]
        for table in old.tables.keys() - {"games", "saves", "actions", "totals"}:
            _insert(new, table, old.from_both_ends(table))
        for suits in SUIT_COUNTS:
            statistics.recount(new, suits)
        whole, cut_short = kept.count(True), kept.count(False)
        return Salvaged(new.serialize(), whole, cut_short, len(saves) - whole - cut_short)


def _game_from(save: Record, indexed: Record) -> Record:
    """In place of a lost row. A game from a position has lost its cards with it."""
    game = {
        "id": save["game"],
        "token": os.urandom(12).hex(),
        "start": save["code"],
        "suits": save["suits"],
        "counts": indexed.get("place") is not None,
        "started": save["updated"] if save["length"] else None,
        "lost": save["status"] == "lost",
    }
    if save["status"] == "won":
        game |= {"won": 1, "win_assisted": save["assisted"]}
        game |= {"win_seconds": save["seconds"], "win_score": save["score"]}
    return game | indexed


def _carry_over(old: Remains, new: sqlite3.Connection, save: Record, game: Record) -> bool | None:
    """Whether the save is whole; None if it is lost."""
    rows = old.rows("actions", "WHERE save = ? ORDER BY number", save["id"])
    log = [Action(row["kind"], row["node"], row["text"]) for row in rows]
    chain = digests(0, log)
    expected = ((save["id"], number, chain[number]) for number in range(1, len(chain)))
    good = 0
    for row, right in zip(rows, expected, strict=True):
        if (row["save"], row["number"], row["digest"]) != right:
            break
        good += 1
    is_whole: bool = good == save.get("length", len(rows))
    if not (is_whole and old.is_whole("saves", save)):
        try:
            save = _standing_after(log[:good], save, game)
        except SpiderError:
            return None
    _insert(new, "saves", [save])
    _insert(new, "actions", rows[:good])
    return is_whole


def _standing_after(log: list[Action], save: Record, game: Record) -> Record:
    code = save.get("code", None if "\n" in game["start"] else game["start"])
    played = Origin("", code, game["start"], game["suits"], False).new_game()
    played.apply(log)
    guessed = {"turn": 0, "updated": game["started"] or 0, "seconds": game.get("win_seconds") or 0}
    standing = {"status": str(played.status), "moves": played.node.depth, "score": played.score}
    standing |= {"code": code, "suits": played.suits, "assisted": played.assisted}
    return guessed | save | standing | {"length": len(log)}


def _insert(db: sqlite3.Connection, table: str, records: list[Record]) -> None:
    for record in records:
        marks = ", ".join("?" * len(record))
        query = f"INSERT OR IGNORE INTO {table} ({', '.join(record)}) VALUES ({marks})"
        db.execute(query, list(record.values()))
