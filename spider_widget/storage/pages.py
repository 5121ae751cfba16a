"""The rows on an SQLite file's pages, read without the tree that leads to them.

The layout is that of "Database File Format" in SQLite's documentation.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress

PAGE_BYTES = 4096

# By a page's first byte: the length of its header, and the most of a row that it holds.
_LEAF_WITH_IDS, _LEAF, _INNER = 13, 10, 2
_PAGES = {_LEAF_WITH_IDS: (8, 4061), _LEAF: (8, 1002), _INNER: (12, 1002)}
_LEAST_ON_PAGE = 489
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8)


def rows_on_pages(image: bytes) -> Iterator[list[object]]:
    """Of every table and index, in no order. A row's id stands first, where it has one."""
    for start in range(PAGE_BYTES, len(image), PAGE_BYTES):
        page = image[start : start + PAGE_BYTES]
        if page[0] in _PAGES:
            header, count = _PAGES[page[0]][0], int.from_bytes(page[3:5])
            for at in range(header, min(header + 2 * count, PAGE_BYTES), 2):
                with suppress(IndexError, ValueError, struct.error):
                    yield _row(image, page, int.from_bytes(page[at : at + 2]))


def _row(image: bytes, page: bytes, at: int) -> list[object]:
    size, at = _number(page, at + 4 * (page[0] == _INNER))
    id, at = _number(page, at) if page[0] == _LEAF_WITH_IDS else (None, at)
    most, kept = _PAGES[page[0]][1], size
    if size > most:
        kept = _LEAST_ON_PAGE + (size - _LEAST_ON_PAGE) % (PAGE_BYTES - 4)
        kept = kept if kept <= most else _LEAST_ON_PAGE
    content, link = bytearray(page[at : at + kept]), page[at + kept : at + kept + 4]
    while len(content) < size <= len(image) and 0 < int.from_bytes(link) <= len(image) / PAGE_BYTES:
        end = int.from_bytes(link) * PAGE_BYTES
        link = image[end - PAGE_BYTES : end - PAGE_BYTES + 4]
        content += image[end - PAGE_BYTES + 4 : end]
    values = _values(bytes(content[:size]))
    return values if id is None else [id, *values[1:]]


def _values(record: bytes) -> list[object]:
    end, at = _number(record, 0)
    values, start = list[object](), end
    while at < end:
        kind, at = _number(record, at)
        size = _INTEGER_BYTES[kind] if kind < 7 else 8 if kind == 7 else max(0, (kind - 12) // 2)
        data, start = record[start : start + size], start + size
        if kind >= 12:
            values.append(data.decode())
        elif kind == 7:
            values.append(struct.unpack(">d", data)[0])
        else:
            values.append({0: None, 8: 0, 9: 1}.get(kind, int.from_bytes(data, signed=True)))
    if start != len(record):
        raise ValueError("the row is not as long as it says")
    return values


def _number(data: bytes, at: int) -> tuple[int, int]:
    """Seven bits to a byte, for as long as the eighth is set; and where the next thing begins."""
    number = 0
    for end in range(at, at + 8):
        number = number << 7 | data[end] & 127
        if data[end] < 128:
            break
    return number, end + 1
