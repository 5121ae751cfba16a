"""Everything that the package raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class SpiderError(Exception):
    """The base of every error in this package.

    A wrong argument raises its subclass InvalidValueError, which you can catch as a ValueError.
    A call that raises changes nothing.
    """


class InvalidValueError(SpiderError, ValueError):
    """An argument that makes no sense."""


class NotationError(InvalidValueError):
    """Text cannot be read as a card, move, position, deal code, game or lesson.

    It is also a ValueError. The message names the line or the move.
    """


class IllegalMoveError(InvalidValueError):
    """A move can be read, but the rules forbid it. It is also a ValueError.

    Args:
        message: Why the move is illegal.
        columns: The numbers of any columns that are in the way, such as the gaps before a deal.
    """

    def __init__(self, message: str, columns: tuple[int, ...] = ()) -> None:
        super().__init__(message)
        self.columns = columns


class InvalidPositionError(InvalidValueError):
    """A position can be read, but the deck or the rules rule it out. It is also a ValueError."""


class FileError(SpiderError, OSError):
    """A file cannot be read or written.

    It is also an OSError, and the system's own error is its `__cause__`.
    """


class UnavailableError(SpiderError):
    """This platform or installation cannot do what was asked, such as a batch in a browser."""


def quote(value: object, limit: int = 40) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, int) and value.bit_length() > 4 * limit:
        return "a huge number"
    text = repr(value[: limit + 1] if isinstance(value, str) else value)
    return text if len(text) <= limit else text[:limit] + "…"


@contextmanager
def errors_at(place: str) -> Iterator[None]:
    """Puts the place in front of any complaint about a value."""
    try:
        yield
    except InvalidValueError as error:
        error.args = (f"{place}: {error}",)
        raise


class StorageError(SpiderError):
    """The player's saves cannot be read or written just now. The message says why."""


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


class StoppedError(SpiderError):
    """A call's `stop` was set while the expert was being compiled, or waited for the solver."""
