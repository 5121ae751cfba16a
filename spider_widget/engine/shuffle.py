"""The generator behind deal codes and samples. It must never change: see docs/deals.md."""

import operator
import os
from typing import Any

from spider_widget.engine.errors import InvalidValueError, quote

_RANGE = 1 << 64


class Generator:
    """SplitMix64, so that a seed gives the same cards on every Python and platform."""

    def __init__(self, state: int) -> None:
        self._state = state % _RANGE

    @staticmethod
    def from_seed(seed: int | str | None) -> "Generator":
        """From a whole number, from text, or with None from the system's randomness."""
        if seed is None:
            return Generator(int.from_bytes(os.urandom(8)))
        if isinstance(seed, str):
            import hashlib

            digest = hashlib.sha256(seed.encode(errors="replace")).digest()
            return Generator(int.from_bytes(digest[:8]))
        if not hasattr(seed, "__index__"):
            raise InvalidValueError(f"a seed is a whole number or text, not {quote(seed)}")
        return Generator(operator.index(seed))

    def next(self) -> int:
        self._state = value = (self._state + 0x9E3779B97F4A7C15) % _RANGE
        value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 % _RANGE
        value = (value ^ value >> 27) * 0x94D049BB133111EB % _RANGE
        return value ^ value >> 31

    def below(self, bound: int) -> int:
        """Uniform: values from the last, incomplete block of `bound` are drawn again."""
        while (value := self.next()) >= _RANGE - _RANGE % bound:
            pass
        return value % bound

    def shuffle(self, items: list[Any]) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]
