"""The base of the enumerations that users see."""

from enum import StrEnum


class TextEnum(StrEnum):
    """A member equals its text, and a notebook shows it as that: 'won'."""

    def __repr__(self) -> str:
        return repr(self.value)
