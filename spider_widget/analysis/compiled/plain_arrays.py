"""As much of NumPy as it takes to hand memory to the kernels and read their answers.

NumPy would add several megabytes to the offline page, and seconds to its first search. An array
here is contiguous, takes one index or one plain slice, and does no arithmetic.
"""

import ast
import ctypes
import math
import struct
import weakref
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import GenericAlias, SimpleNamespace
from typing import Any, NamedTuple

Shape = tuple[int, ...]

_PAGE = bytes(1 << 16)
_malloc = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t)(("PyMem_RawMalloc", ctypes.pythonapi))
_free = ctypes.PYFUNCTYPE(None, ctypes.c_void_p)(("PyMem_RawFree", ctypes.pythonapi))


class Type(NamedTuple):
    """A number, by its letter for `struct`; or a record, whose fields lie as they would in C."""

    letter: str
    itemsize: int
    alignment: int
    fields: dict[str, tuple["Type", int, Shape]]  # type, offset and shape


int8, uint8, int16, int32, int64, float16, float32, float64 = _NUMBERS = [
    Type(letter, struct.calcsize(letter), struct.calcsize(letter), {}) for letter in "bBhiqefd"
]
void = Type
_NPY_NAMES = dict(zip(("i1", "u1", "i2", "i4", "i8", "f2", "f4", "f8"), _NUMBERS, strict=True))


def dtype(fields: Type | Sequence[tuple[Any, ...]], align: bool = True) -> Type:
    if isinstance(fields, Type):
        return fields
    placed, size, alignment = {}, 0, 1
    for name, *rest in fields:
        kind, shape = rest if len(rest) == 2 else (rest[0], ())
        if not isinstance(kind, Type):
            kind, shape = kind
        size += -size % kind.alignment
        placed[name] = kind, size, shape
        size += kind.itemsize * math.prod(shape)
        alignment = max(alignment, kind.alignment)
    return Type("", size + -size % alignment, alignment, placed)


class _Memory:
    def __init__(self, size: int) -> None:
        self.address: int = _malloc(size)
        if not self.address:
            raise MemoryError
        weakref.finalize(self, _free, self.address)
        self.bytes = memoryview((ctypes.c_char * size).from_address(self.address)).cast("B")


class NDArray:
    """With the shape `()`, it is one record."""

    def __init__(self, memory: _Memory, offset: int, kind: Type, shape: Shape) -> None:
        self._memory, self._offset, self.dtype, self.shape = memory, offset, kind, shape
        self.size = math.prod(shape)

    def __class_getitem__(cls, item: Any) -> GenericAlias:
        return GenericAlias(cls, item)

    @property
    def ctypes(self) -> SimpleNamespace:
        return SimpleNamespace(data=self._memory.address + self._offset)

    @property
    def strides(self) -> Shape:
        sizes = (math.prod(self.shape[axis + 1 :]) for axis in range(len(self.shape)))
        return tuple(size * self.dtype.itemsize for size in sizes)

    @property
    def data(self) -> memoryview:
        return self._memory.bytes[self._offset : self._offset + self.size * self.dtype.itemsize]

    def __len__(self) -> int:
        return self.shape[0]

    def __iter__(self) -> Iterator[Any]:
        return map(self.__getitem__, range(len(self)))

    def __getitem__(self, key: int | slice | str) -> Any:
        part = self._part(key)
        return part if part.shape or part.dtype.fields else part._numbers()[0]

    def __setitem__(self, key: int | slice | str, value: Any) -> None:
        part = self._part(key)
        if isinstance(value, NDArray) and value.dtype == part.dtype:
            part.data[:] = value.data
        else:
            part._fill(value._numbers() if isinstance(value, NDArray) else _flat(value))

    def tolist(self) -> list[Any]:
        return [row.tolist() for row in self] if self.shape[1:] else list(self._numbers())

    def copy(self) -> "NDArray":
        copied = empty(self.shape, self.dtype)
        copied.data[:] = self.data
        return copied

    def reshape(self, *shape: int) -> "NDArray":
        if math.prod(shape) != self.size:
            raise ValueError(f"{self.shape} cannot become {shape}")
        return NDArray(self._memory, self._offset, self.dtype, shape)

    def ravel(self) -> "NDArray":
        return self.reshape(self.size)

    def view(self, kind: Type) -> "NDArray":
        last = self.shape[-1] * self.dtype.itemsize // kind.itemsize
        return NDArray(self._memory, self._offset, kind, (*self.shape[:-1], last))

    def _part(self, key: int | slice | str) -> "NDArray":
        if isinstance(key, str) and not self.shape:
            kind, offset, shape = self.dtype.fields[key]
        elif isinstance(key, slice) and key.step is None:
            rows = range(len(self))[key]
            kind, shape = self.dtype, (len(rows), *self.shape[1:])
            offset = rows.start * self.strides[0]
        elif isinstance(key, int):
            kind, offset, shape = (
                self.dtype,
                range(len(self))[key] * self.strides[0],
                self.shape[1:],
            )
        else:
            raise TypeError(f"a plain array cannot be indexed by {key!r}")
        return NDArray(self._memory, self._offset + offset, kind, shape)

    def _numbers(self) -> tuple[Any, ...]:
        return struct.unpack(f"{self.size}{self.dtype.letter}", self.data)

    def _fill(self, numbers: Sequence[Any]) -> None:
        struct.pack_into(f"{self.size}{self.dtype.letter}", self.data, 0, *numbers)


def empty(shape: int | Shape, kind: Type) -> NDArray:
    shape = (shape,) if isinstance(shape, int) else shape
    return NDArray(_Memory(math.prod(shape) * kind.itemsize), 0, kind, shape)


def zeros(shape: int | Shape, kind: Type) -> NDArray:
    """A page that is clear already is left alone, so that it takes no memory until it is used."""
    made = empty(shape, kind)
    data = made.data
    for start in range(0, len(data), len(_PAGE)):
        page = data[start : start + len(_PAGE)]
        if not _PAGE.startswith(page):
            page[:] = _PAGE[: len(page)]
    return made


def array(values: Sequence[Any], kind: Type = int64) -> NDArray:
    """From numbers, or rows of them."""
    has_rows = values and isinstance(values[0], Sequence)
    made = empty((len(values), len(values[0])) if has_rows else len(values), kind)
    made._fill(_flat(values))
    return made


def frombuffer(content: bytes | bytearray, kind: Type) -> NDArray:
    made = empty(len(content) // kind.itemsize, kind)
    made.data[:] = content
    return made


@contextmanager
def load(file: Path, allow_pickle: bool = False) -> Iterator[dict[str, Any]]:
    """The arrays of numbers, and single strings, in one of the package's own .npz files."""
    with zipfile.ZipFile(file) as archive:
        yield {Path(name).stem: _from_npy(archive.read(name)) for name in archive.namelist()}


def _from_npy(content: bytes) -> NDArray | str:
    head, _, data = content[10:].partition(b"\n")
    header = ast.literal_eval(head.decode())
    if header["descr"].startswith("<U"):
        return data.decode("utf-32-le")
    return frombuffer(data, _NPY_NAMES[header["descr"][1:]]).reshape(*header["shape"])


def _flat(value: Any) -> Sequence[Any]:
    if not isinstance(value, Sequence):
        return [value]
    has_rows = value and isinstance(value[0], Sequence)
    return [number for row in value for number in row] if has_rows else value
