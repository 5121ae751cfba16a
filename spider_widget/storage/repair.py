"""Putting a salvaged store in the place of a damaged one, which is kept."""

import os
import shutil
import time
import zlib
from pathlib import Path

from spider_widget.storage.errors import SetAsideError, StorageError
from spider_widget.storage.outside import Stamp, stamp_of
from spider_widget.storage.salvage import salvage


def repair(path: Path, damaged: Stamp, timeout: float) -> StorageError:
    """What came of it. One rename does it, so a failure or a kill leaves the old store in place."""
    content = path.read_bytes()
    salvaged = salvage(content)
    name = f"damaged-{time.strftime('%Y%m%d-%H%M')}-{zlib.crc32(repr(damaged).encode()):08x}"
    folder = path.with_name(name)
    try:
        folder.mkdir()
    except FileExistsError:
        # Of several processes that find the same damage, the one that made the folder mends it.
        deadline = time.monotonic() + timeout
        while stamp_of(path) == damaged and time.monotonic() < deadline:
            time.sleep(0.01)
        replaced = stamp_of(path) != damaged
    else:
        try:
            _write_durably(folder / path.name, content)
            _write_durably(folder / "new", salvaged.content)
            replaced = stamp_of(path) == damaged
            if replaced:
                _replace(path, folder / "new")
        except OSError as error:
            shutil.rmtree(folder, ignore_errors=True)
            return StorageError(
                f"the saved games are damaged, and {path} cannot be replaced: {error.strerror}"
            )
        if not replaced:
            shutil.rmtree(folder, ignore_errors=True)
    if replaced:
        return SetAsideError(folder, salvaged.sentence())
    return StorageError("the saved games are damaged, and another program is using them")


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _replace(path: Path, new: Path) -> None:
    # The journal goes first: left behind, it would be played back into the new store.
    journal = path.with_name(f"{path.name}-journal")
    kept = new.with_name(journal.name)
    if journal.exists():
        journal.rename(kept)
    try:
        new.replace(path)
    except OSError:
        if kept.exists():
            kept.rename(journal)
        raise
