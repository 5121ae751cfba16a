"""Reading a file within the size limit, and writing one atomically."""

import os
import stat
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from spider_widget.engine.errors import FileError, InvalidValueError, naming, quote
from spider_widget.formats.text import BYTES_PER_CHARACTER, MAX_CHARACTERS

FilePath = str | os.PathLike[str]
T = TypeVar("T")


def load_file(path: FilePath, read: Callable[[bytes], T]) -> T:
    """What `read` makes of the file. An error names the file."""
    data = read_file(path)
    with naming(_path(path).name):
        return read(data)


def read_file(path: FilePath, most: int = BYTES_PER_CHARACTER * (MAX_CHARACTERS + 1)) -> bytes:
    """By default no more than it takes for `clean_lines` to see that a file is too large."""
    source = _path(path)
    try:
        with source.open("rb") as file:
            return file.read(most)
    except OSError as error:
        raise FileError(f"cannot read {source}: {error.strerror or error}") from error


def write_file(path: FilePath, text: str) -> None:
    """All or nothing: the old file stays until the new one is whole on the disk."""
    named = _path(path)
    target = Path(os.path.realpath(named))
    draft = target.parent / f".spider-{os.urandom(8).hex()}.tmp"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError("it is not a file that can be written")
        with draft.open("xb") as file:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise FileError(f"cannot save {named}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _path(path: FilePath) -> Path:
    try:
        name = os.fsdecode(path)
        if b"\0" not in os.fsencode(name):
            return Path(os.path.expanduser(name))  # noqa: PTH111 (this one never raises)
    except (TypeError, UnicodeError):
        pass
    raise InvalidValueError(f"{quote(path)} is not the name of a file")
