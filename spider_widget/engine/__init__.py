"""The rules, deals, history and clock. Standard library only."""

from enum import StrEnum


class TextEnum(StrEnum):
    """A member equals its text, and a notebook shows it as that: 'won'."""

    def __repr__(self) -> str:
        return repr(self.value)
