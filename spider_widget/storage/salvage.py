"""Making a new store of all that can be read in a damaged one. Games keep their ids."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from spider_widget.advice.wording import in_digits
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.errors import SpiderError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action, recording
from spider_widget.engine.provenance import Fact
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
        logs: dict[int, dict[int, Record]] = {}
        for row in old.rows("actions"):
            logs.setdefault(row["save"], {})[row["number"]] = row
        kept = [
            _carry_over(old, new, save, games[save["game"]], logs.get(save["id"], {}))
            for save in saves.values()
            if save.get("game") in games
        ]
        for table in old.tables.keys() - {"games", "saves", "actions", "totals"}:
            _insert(new, table, old.rows(table))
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


def _carry_over(
    old: Remains, new: sqlite3.Connection, save: Record, game: Record, rows: dict[int, Record]
) -> bool | None:
    """Whether the save is whole; None if it is lost."""
    log = _true_log(rows, game)
    is_whole: bool = len(log) == save.get("length", max(rows, default=0))
    if not (is_whole and old.is_whole("saves", save)):
        try:
            save = _standing_after(log, save, game)
        except SpiderError:
            return None
    _insert(new, "saves", [save])
    numbered = enumerate(zip(log, digests(0, log)[1:], strict=True), 1)
    stored = ((save["id"], number, *action, digest) for number, (action, digest) in numbered)
    new.executemany("INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?)", stored)
    return is_whole


def _true_log(rows: dict[int, Record], game: Record) -> list[Action]:
    """As far as the digests agree. An inner page holds a few rows of its own, which go with it.

    Such an action is found again by trying each that was possible against the next row's digest.
    """
    log, digest = list[Action](), 0
    while row := rows.get(len(log) + 1) or rows.get(len(log) + 2):
        action = Action(row["kind"], row["node"], row["text"])
        is_next = row["number"] == len(log) + 1
        options = [[action]] if is_next else ([lost, action] for lost in _possible(log, game))
        if not (found := next((o for o in options if digests(digest, o)[-1] == row["digest"]), [])):
            break
        log += found
        digest = row["digest"]
    return log


def _possible(log: list[Action], game: Record) -> Iterator[Action]:
    """What may have come next, but for a note."""
    with suppress(SpiderError):
        played = _played(log, game)
        for move in played.position.legal_moves():
            yield from (Action(kind, played.node.id, str(move)) for kind in ("play", "branch"))
        for id in played.history.nodes:
            yield from (Action(kind, id) for kind in ("goto", "promote", "first", "delete"))
        yield from map(Action, ("no-undo", "give-up", "allow-undo"))
        yield from map(recording, Fact)


def _played(log: list[Action], game: Record) -> Game:
    code = None if "\n" in game["start"] else game["start"]
    played = Origin("", code, game["start"], game["suits"], False).new_game()
    played.apply(log)
    return played


def _standing_after(log: list[Action], save: Record, game: Record) -> Record:
    played = _played(log, game)
    guessed = {"turn": 0, "updated": game["started"] or 0, "seconds": game.get("win_seconds") or 0}
    standing = {"status": str(played.status), "moves": played.node.depth, "score": played.score}
    standing |= {"code": played.code, "suits": played.suits, "assisted": played.assisted}
    return guessed | save | standing | {"length": len(log)}


def _insert(db: sqlite3.Connection, table: str, records: list[Record]) -> None:
    for record in records:
        marks = ", ".join("?" * len(record))
        query = f"INSERT OR IGNORE INTO {table} ({', '.join(record)}) VALUES ({marks})"
        db.execute(query, list(record.values()))
