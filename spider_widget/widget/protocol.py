"""The state: all that the front end knows. js/src/transport/protocol.ts is generated from this.

A card is known by its id (see engine/nodes.py), which is text where it is the key of a dict.
"""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from spider_widget.engine.game import Status
from spider_widget.engine.marks import Place
from spider_widget.widget.ui import Bar, Block, Button, Panel, Tone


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
