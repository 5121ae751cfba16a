"""SQLite has no checksums, so damage inside a row shows only as a value of the wrong kind."""

import math
from typing import TypeVar, get_origin

Row = TypeVar("Row", bound=tuple[object, ...])


def sound(row: Row) -> Row:
    """The named tuple, if its values fit their types. A transaction takes a misfit as damage."""
    for value, kind in zip(row, type(row).__annotations__.values(), strict=True):
        fits = isinstance(value, list if get_origin(kind) is list else kind)
        if not fits or (isinstance(value, float) and not math.isfinite(value)):
            raise TypeError(f"{value!r} in {type(row).__name__} is no {kind}")
    return row
