"""The rules, deals, history and clock, and the bases of the classes that users see.

The engine needs only the standard library.
"""

from enum import StrEnum


class TextEnum(StrEnum):
    """A member equals its text, and a notebook shows it as that: 'won'."""

    def __repr__(self) -> str:
        return repr(self.value)


class _PublicType(type):
    _internal = ""

    def __dir__(cls) -> list[str]:
        return sorted({*super().__dir__()} - {*cls._internal.split()})


class Public(metaclass=_PublicType):
    """`_internal` names the members that only this package uses. Tab and `help` leave them out."""

    __slots__ = ()
    _internal = ""

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__()} - {*self._internal.split()})
