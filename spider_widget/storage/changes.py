"""Changes on their way to the database, and the spool files that hold them meanwhile.

Storing a change twice does no harm, so any process may store it.
"""

import hashlib
import itertools
import json
import os
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.position import Position


class Origin(NamedTuple):
    """What all saves of one game share."""

    token: str  # random; tells two games on the same deal apart
    code: str | None
    start: str  # the code, or the text of the position
    suits: int
    counts: bool  # in the statistics

    def new_game(self) -> Game:
        return Game(self.code or Position.from_text(self.start))


class Standing(NamedTuple):
    """Where a game stands after its last action."""

    updated: float
    status: str
    moves: int
    score: int
    seconds: float
    earlier_seconds: float
    assisted: bool


class LogUpdate(NamedTuple):
    """Actions that follow the first `offset` of a log, whose digest is `digest`."""

    origin: Origin
    offset: int
    digest: int
    actions: tuple[Action, ...]
    standing: Standing
    opened: bool  # the game was put on a table, which makes it the one to come back to

    @property
    def takes_turn(self) -> bool:
        """Whether the game is now the last played. The clock alone does not make it so."""
        return self.opened or bool(self.actions)


class ShelfUpdate(NamedTuple):
    """An entry for one of the key-value shelves."""

    shelf: str
    key: str
    json: str


Change = LogUpdate | ShelfUpdate


def digests(first: int, actions: Iterable[Action]) -> list[int]:
    """`first`, then the digest of the log after each further action. An empty log's is 0."""
    chain = [first]
    for kind, node, text in actions:
        hashed = hashlib.blake2b(f"{chain[-1]} {kind} {node} {text}".encode(), digest_size=8)
        chain.append(int.from_bytes(hashed.digest(), "big", signed=True))
    return chain


def to_json(change: Change) -> str:
    """For a spool file. The tags and the order of the fields are part of the stored format."""
    return json.dumps(["step" if isinstance(change, LogUpdate) else "value", *change])


def from_json(text: bytes) -> Change:
    kind, *fields = json.loads(text)
    if kind == "value":
        return ShelfUpdate(*fields)
    origin, offset, digest, actions, standing, opened = fields
    actions = tuple(Action(*action) for action in actions)
    return LogUpdate(Origin(*origin), offset, digest, actions, Standing(*standing), opened)


# A small file for each change on its way into the database.
#
# A durable commit waits for the disk several times, and for any lock, so a move cannot wait for it.
# Handing a file to the operating system takes microseconds, and outlives a killed process.

_FOLDER = "pending-1"  # numbered by the files' format, which does not follow the tables'
STALE_SECONDS = 24 * 3600


class Spool:
    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / _FOLDER
        self._writer = f"{time.time_ns()}-{os.urandom(4).hex()}"
        self._numbers = itertools.count()

    def next_file(self) -> Path:
        return self._folder / f"{self._writer}-{next(self._numbers):09}"

    def write(self, path: Path, change: Change) -> None:
        """If that fails, the change waits in memory alone."""
        body = to_json(change).encode()
        try:
            if not self._folder.exists():
                self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._folder.mkdir(exist_ok=True)
            path.write_bytes(_checksum(body) + body)
        except OSError:
            remove_file(path)

    def of_others(self) -> dict[Path, Change]:
        """What other processes, alive or dead, have not stored yet; each one's in order."""
        paths = [self._folder / name for name in self.names_of_others()]
        return {path: change for path in paths if (change := _read(path))}

    def names_of_others(self) -> list[str]:
        with suppress(OSError):
            names = os.listdir(self._folder)  # noqa: PTH208 (it runs before every move)
            return sorted(name for name in names if not name.startswith(self._writer))
        return []


def remove_file(path: Path) -> None:
    with suppress(OSError):
        path.unlink()


def remove_if_stale(path: Path) -> None:
    """An unusable file gets a day: it may be half written, or depend on one that is."""
    with suppress(OSError):
        if time.time() - path.stat().st_mtime > STALE_SECONDS:
            path.unlink()


def _checksum(body: bytes) -> bytes:
    return b"%08x " % zlib.crc32(body)


def _read(path: Path) -> Change | None:
    with suppress(OSError):
        content = path.read_bytes()
        body = content.partition(b" ")[2]
        if body and content == _checksum(body) + body:
            return from_json(body)
    remove_if_stale(path)
    return None
