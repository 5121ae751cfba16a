"""What can go wrong with the store."""

from pathlib import Path

from spider_widget.engine.errors import SpiderError


class StorageError(SpiderError):
    """The store cannot be read or written just now. The message says why."""


class NewerStoreError(StorageError):
    """The store has a format that this version does not know."""


class SetAsideError(StorageError):
    """The store was damaged, and is kept in `folder`. Trying again uses what was salvaged."""

    def __init__(self, folder: Path, salvaged: str) -> None:
        super().__init__(
            f"Your saved games were damaged. {salvaged} The original is set aside in {folder}."
        )
        self.folder = folder


class DamagedGameError(StorageError):
    """One game cannot be read back, although the store can."""
