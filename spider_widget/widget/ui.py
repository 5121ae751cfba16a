"""The parts from which features describe panels and sheets. The front end shows all text as text.

Each part has its twin in js/src/protocol.ts.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, is_dataclass
from typing import Any, Literal

Tone = Literal["plain", "strong", "quiet", "good", "bad", "warning", "heading", "code"]


@dataclass
class Text:
    """A paragraph. Line breaks are kept."""

    text: str
    tone: Tone = "plain"


@dataclass
class Button:
    """Without an `action` or `copy` it is disabled.

    `pressed` makes it a toggle. `copy` is put on the clipboard; a function is called on the press.
    `key` keeps its identity, and so the focus, while its label changes. `title` is its tooltip.
    """

    label: str
    action: Callable[[], object] | None = None
    primary: bool = False
    pressed: bool | None = None
    copy: str | Callable[[], str] | None = None
    title: str = ""
    key: str = ""


@dataclass
class Row:
    """Buttons side by side, after an optional label."""

    buttons: Sequence[Button]
    label: str = ""


@dataclass
class Field:
    """A text box with a button; `action` gets the text. An error that it raises is shown."""

    label: str
    button: str
    action: Callable[[str], object]
    value: str = ""
    placeholder: str = ""
    lines: int = 1
    key: str = ""  # what has been typed is dropped when this changes


@dataclass
class Progress:
    """A labelled bar; with no `fraction` it shows only that work is going on."""

    label: str
    fraction: float | None = None


@dataclass
class Grid:
    """A table of text and buttons. The first cell of a row is its heading."""

    label: str
    head: Sequence[str]
    rows: Sequence[Sequence[str | Button]]


@dataclass
class Chart:
    """Values from 0 to 1, left to right; `action` gets the index of the one chosen."""

    label: str
    values: Sequence[float]
    action: Callable[[int], object]
    current: int | None = None
    dots: Sequence[tuple[int, Tone]] = ()


@dataclass
class MoveEntry:
    node: int
    label: str
    level: int = 0  # how deeply its variation is nested
    opens: bool = False  # whether it is the first move of a variation
    comment: str = ""
    bookmark: str = ""
    grade: str = ""
    tone: Tone = "plain"


@dataclass
class MoveList:
    """`action` gets the node chosen; `step` gets the name of a navigation key."""

    entries: Sequence[MoveEntry]
    current: int
    action: Callable[[int], object]
    step: Callable[[str], object]


Block = Text | Row | Field | Progress | Grid | Chart | MoveList


@dataclass
class Panel:
    """Beside the table, or under it when narrow; as a sheet, over it. `close` adds a ✕."""

    title: str
    blocks: Sequence[Block]
    close: Callable[[], object] | None = None


_PLAIN = {str, int, float, bool, type(None)}
_ARGUMENTS = {
    ("Field", "action"): str,
    ("Chart", "action"): int,
    ("MoveList", "action"): int,
    ("MoveList", "step"): str,
}


class Registry:
    """Turns parts into JSON, with a name in place of each function, and finds those again."""

    def __init__(self) -> None:
        self.actions: dict[str, tuple[Callable[..., object], type | None]] = {}
        self._taken: dict[str, int] = {}

    def encode(self, value: Any, scope: str) -> Any:
        if isinstance(value, list | tuple):
            return [self.encode(item, scope) for item in value]
        if not is_dataclass(value):
            return value
        kind = type(value).__name__
        if isinstance(value, Panel):
            scope = f"{scope}/{value.title}"
        items = vars(value)
        encoded: dict[str, Any] = {"type": kind}
        if any(map(callable, items.values())) or isinstance(value, Button):
            encoded["id"] = self._name(f"{scope}/{items.get('key') or items.get('label', kind)}")
        for name, item in items.items():
            if callable(item):
                self.actions[f"{encoded['id']}:{name}"] = item, _ARGUMENTS.get((kind, name))
                item = True
            encoded[name] = item if type(item) in _PLAIN else self.encode(item, scope)
        return encoded

    def _name(self, wanted: str) -> str:
        self._taken[wanted] = count = self._taken.get(wanted, 0) + 1
        return wanted if count == 1 else f"{wanted}#{count}"
