"""The state: all that the front end knows. js/src/transport/protocol.ts is generated from this.

A card is known by its id (see engine/nodes.py), which is text where it is the key of a dict.
"""

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict

from spider_widget.engine.game import Status
from spider_widget.engine.marks import Place
from spider_widget.widget.ui import Bar, Block, Button, Panel, Tone

if TYPE_CHECKING:
    pass


class ColumnState(TypedDict):
    cards: Sequence[int]
    down: int  # how many lie face down
    run: int  # how many at the end can be picked up
    runs: Sequence[int]  # the face-up cards, as the lengths of their runs


class SetState(TypedDict):
    cards: Sequence[int]
    suit: str


class BoardState(TypedDict):
    columns: list[ColumnState]
    stock: Sequence[Sequence[int]]
    done: list[SetState]
    faces: dict[str, str]
    targets: dict[str, list[int]]  # each card's legal columns, if any; a click takes the first
    canDeal: bool


class ClockState(TypedDict):
    seconds: float
    running: bool


class HintState(TypedDict):
    kind: str
    reason: str
    place: tuple[int, int]  # which of how many
    start: Place
    end: Place


class ArrowState(TypedDict):
    start: Place
    end: Place
    label: str
    fault: bool


class MarksState(TypedDict):
    cards: list[Place]
    arrows: list[ArrowState]
    caption: str


class Message(TypedDict):
    text: str
    tone: Tone
    columns: Sequence[int]  # to be ringed
    serial: int  # tells the same words apart when they are said again


class Copied(TypedDict):
    """Text for the clipboard of the page that asked for it."""

    client: str
    text: str


class Related(TypedDict):
    """The visible cards that one card could go on, and those that it could take."""

    onto: list[int]
    takes: list[int]


class State(TypedDict):
    revision: int
    acknowledged: dict[str, int]  # each page's last event
    game: int  # counts the games shown, so it changes when ids come to mean other cards
    node: int
    board: BoardState
    code: str | None
    link: str
    query: str  # what follows the ? in a link to the deal or the lesson, if it has one
    scored: bool
    showsScore: bool  # and the clock
    score: int
    moves: int
    status: Status
    clock: ClockState
    noUndo: bool  # and no hints
    canUndo: bool
    canRedo: bool
    viewOnly: bool
    fourColour: bool
    hint: HintState | None
    marks: MarksState
    message: Message | None
    announcement: str  # for screen readers
    warning: str
    copied: Copied | None
    tick: float | None  # seconds until the page is to send a tick
    working: bool  # a job is running, and may change the state from its thread
    related: NotRequired[dict[str, Related]]
    explanations: NotRequired[dict[str, str]]  # by `card:column`
    toolbar: list[Button]
    menu: list[Button]
    offers: list[Button]
    panels: list[Panel]
    meter: Bar | None
    ending: list[Block]
    sheet: Panel | None


# The fields that hold parts from ui.py, which are encoded before they are sent.
CONTROLS = ("toolbar", "menu", "offers", "panels", "meter", "ending", "sheet")


# Sending only what changed. js/src/transport/patches.ts is the other end.
#
# A page holds one whole state, and one patch from that to the present. Each patch replaces the
# last, so none has to arrive, and a page that opens later needs only the two.
#
# | Patch | Means |
# |---|---|
# | `[value]` | the new value |
# | `[]` | the field is gone |
# | `{field: patch}` | a dict with those fields changed |
# | `{"pieces": [...]}` | a list made of `[start, count]` old items, and of `[index, patch]` |

# A patch this small costs no more to send than a smaller one.
_SMALL = 3000


_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class Sender:
    def __init__(self) -> None:
        self._whole: dict[str, Any] = {}
        self._credit = 0  # how many more bytes of patches are worth sending

    def encode(self, state: dict[str, Any]) -> tuple[Literal["whole", "patch"], str]:
        """Patches grow as the game goes on. Once they have cost as much as a whole, one is sent."""
        if self._whole:
            text = _json({"base": self._whole["revision"], "patch": patch(self._whole, state)})
            self._credit -= max(len(text) - _SMALL, 0)
            if self._credit > 0:
                return "patch", text
        text = _json(state)
        self._whole, self._credit = state, len(text)
        return "whole", text


def patch(old: Any, new: Any) -> Any:
    if type(old) is dict is type(new):
        gone: dict[str, Any] = {name: [] for name in old if name not in new}
        return gone | {
            name: patch(old.get(name), value)
            for name, value in new.items()
            if name not in old or old[name] != value
        }
    if _is_parts(old) and _is_parts(new):
        return {"pieces": _pieces(old, new)}
    return [new]


def _is_parts(value: Any) -> bool:
    """Only lists of the parts in ui.py get long. Others are quicker to send than to compare."""
    return (
        type(value) is list
        and bool(value)
        and all(type(item) is dict and "type" in item for item in value)
    )


def _pieces(old: list[dict[str, Any]], new: list[dict[str, Any]]) -> list[list[Any]]:
    places = {_name(item, place): place for place, item in enumerate(old)}
    pieces: list[list[Any]] = []
    for place, item in enumerate(new):
        was = places.get(_name(item, place))
        if was is None:
            pieces.append([0, [item]])
        elif old[was] != item:
            pieces.append([was, patch(old[was], item)])
        elif pieces and type(pieces[-1][1]) is int and sum(pieces[-1]) == was:
            pieces[-1][1] += 1
        else:
            pieces.append([was, 1])
    return pieces


def _name(item: dict[str, Any], place: int) -> object:
    """What an item is known by, even after others have been put in before it."""
    return item.get("id") or item.get("node") or (place,)
