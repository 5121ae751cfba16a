"""The parts from which features describe panels and sheets. The front end shows all text as text.

An `id` is unique within its panel, toolbar or menu. It names the part in events, and a part that
keeps its id keeps the keyboard's focus, whatever its label.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from functools import partial
from typing import Any, Literal, TypeVar

T = TypeVar("T")
Tone = Literal["plain", "strong", "quiet", "good", "bad", "warning", "heading", "code"]
MenuGroup = Literal["Options", "Tools"]
Icon = Literal["restart", "new", "coach", "flag", "first", "back", "forward", "last"]


@dataclass
class Text:
    """A paragraph. Line breaks are kept."""

    text: str
    tone: Tone = "plain"


@dataclass
class Button:
    """Without an `action` or `copy` it is disabled.

    `pressed` makes it a toggle. `copy` is put on the clipboard; a function is called on the press.
    With a `file` name, the text of `copy` is downloaded instead.
    `title` is its tooltip. An `icon` joins the label in the toolbar, and replaces it in a row.
    With `reads`, the action gets the text of the sheet's field. A double-click presses it twice
    only if it `repeats`. With a `group`, it is one step further into the menu.
    """

    id: str
    label: str
    action: Callable[..., object] | None = None
    primary: bool = False
    pressed: bool | None = None
    copy: str | Callable[[], str] | None = None
    file: str = ""
    title: str = ""
    icon: Icon | None = None
    reads: bool = False
    repeats: bool = False
    group: MenuGroup | None = None


@dataclass
class Row:
    """Buttons side by side, after an optional label."""

    buttons: Sequence[Button]
    label: str = ""


@dataclass
class Field:
    """A text box with a button; `action` gets the text. An error that it raises is shown."""

    id: str
    label: str
    button: str
    action: Callable[[str], object]
    value: str = ""
    placeholder: str = ""
    lines: int = 1


@dataclass
class Bar:
    """A labelled bar; with no `fraction` it shows only that work is going on."""

    label: str
    fraction: float | None = None


@dataclass
class Grid:
    """A table of text and buttons. The first cell of a row is its heading."""

    id: str
    label: str
    head: Sequence[str]
    rows: Sequence[Sequence[str | Text | Button]]
    dense: bool = False  # for many narrow columns


@dataclass
class Chart:
    """Values from 0 to 1, left to right; `action` gets the index of the one chosen."""

    id: str
    label: str
    values: Sequence[float]
    action: Callable[[int], object]
    current: int | None = None
    dots: Sequence[tuple[int, Tone]] = ()
    unit: Literal["move", "game"] = "move"  # moves count from 0, and games from 1


@dataclass
class Picture:
    """An SVG picture, which the front end shows as an image."""

    svg: str
    label: str


@dataclass
class CardPad:
    """Buttons that name a card. While it is in a sheet, `action` gets the keys that are typed."""

    id: str
    question: str
    entered: Sequence[tuple[str, str]]  # in a series: each column, and its card so far
    ranks: Sequence[Button]
    suits: Sequence[Button]
    action: Callable[[str], object]


@dataclass
class ListedMove:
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
    """`action` gets the node chosen; `navigate` gets the name of a key, such as Home."""

    id: str
    entries: Sequence[ListedMove]
    current: int
    action: Callable[[int], object]
    navigate: Callable[[str], object]


Block = Text | Row | Field | Bar | Grid | Chart | Picture | CardPad | MoveList


@dataclass
class Panel:
    """Beside the table, or under it when narrow; as a sheet, over it. `close` adds a ✕."""

    id: str
    title: str
    blocks: Sequence[Block]
    close: Callable[[], object] | None = None


def choice(
    id: str, label: str, options: Mapping[T, str], chosen: T, choose: Callable[[T], object]
) -> Row:
    """A button for each value and its label, of which the `chosen` one is pressed."""
    buttons = [
        Button(f"{id}-{value}", text, partial(choose, value), pressed=value == chosen)
        for value, text in options.items()
    ]
    return Row(buttons, label)


_PLAIN = {str, int, float, bool, type(None)}
# The type of the value that the page sends with a press, for the functions that take one.
_ARGUMENTS = {
    (Field, "action"): str,
    (CardPad, "action"): str,
    (Chart, "action"): int,
    (MoveList, "action"): int,
    (MoveList, "navigate"): str,
}

Actions = dict[str, tuple[Callable[..., object], type | None]]


def encode(value: Any, scope: str, actions: Actions) -> Any:
    """Parts as JSON. Each function becomes `true`, and is put in `actions` under a name such as
    `panels/coach/step:action`, which is what the page sends back.
    """
    if isinstance(value, list | tuple):
        return [encode(item, scope, actions) for item in value]
    if type(value) in _PLAIN or not is_dataclass(value):
        return value
    encoded: dict[str, Any] = {"type": type(value).__name__, **vars(value)}
    if "id" in encoded:
        encoded["id"] = scope = f"{scope}/{encoded['id']}"
    for name, item in encoded.items():
        if type(item) in _PLAIN:
            continue
        if callable(item):
            reads = name == "action" and encoded.get("reads")
            actions[f"{scope}:{name}"] = item, str if reads else _ARGUMENTS.get((type(value), name))
            encoded[name] = True
        else:
            encoded[name] = encode(item, scope, actions)
    return encoded
