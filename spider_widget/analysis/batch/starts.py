"""The deals, games and positions that a batch starts from."""

import hashlib
import operator
import re
from collections.abc import Iterable, Mapping, Sized
from typing import NamedTuple

from spider_widget.engine.cards import check_suits
from spider_widget.engine.deals import Deal
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.deal_codes import read_deal

MOST_DEALS = 1_000_000
PYSOL_SUITS = 4

Source = Game | Position | Deal | str
Sources = Source | Iterable[Source | int]


class Start(NamedTuple):
    """Where a game began, and the moves played since. It is small: no cards are laid out yet."""

    origin: Deal | Position
    played: tuple[Move, ...] = ()

    @property
    def name(self) -> str:
        """The deal's code. Any other position is told apart by a digest of its cards."""
        if isinstance(self.origin, Deal) and not self.played:
            return str(self.origin)
        cards = f"{self.position().to_text()}{len(self.played)}"
        origin = self.origin if isinstance(self.origin, Deal) else "position"
        return f"{origin}@{hashlib.sha256(cards.encode()).hexdigest()[:12]}"

    def position(self) -> Position:
        position = self.origin.position() if isinstance(self.origin, Deal) else self.origin
        for move in self.played:
            position = position.after(move)
        return position

    def game(self) -> Game:
        game = Game(self.origin)
        game.play(self.played)
        return game


def start_of(source: object, suits: int | None = None) -> Start:
    """A whole number is a PySolFC game. `suits` is for numbers, and for codes that lack it."""
    if isinstance(source, str):
        start = Start(read_deal(source, suits))
    elif isinstance(source, Deal | Position):
        start = Start(source)
    elif isinstance(source, Game):
        with source.lock:
            origin = source.origin
            start = Start(origin, tuple(source.moves))
    elif hasattr(source, "__index__") and not isinstance(source, bool):
        number = operator.index(source)
        start = Start(Deal.from_pysol(number, PYSOL_SUITS if suits is None else suits))
    else:
        raise InvalidValueError(
            f"{quote(source)} is not a deal code, a PySolFC game number, a Game or a Position"
        )
    if suits is not None and check_suits(suits) != start.origin.suits:
        raise InvalidValueError(f"it has {start.origin.suits} suits, but suits={suits} was given")
    if isinstance(start.origin, Position) and not start.origin.is_known:
        raise InvalidValueError(
            "the position has unknown cards; position.sample(seed) fills them in at random"
        )
    return start


def starts_of(sources: Sources, suits: int | None = None) -> list[Start]:
    """All of them are checked before any work begins."""
    if suits is not None:
        check_suits(suits)
    starts: list[Start] = []
    for place, source in enumerate(_listed(sources), 1):
        if place > MOST_DEALS:
            raise _too_many()
        try:
            starts.append(start_of(source, suits))
        except InvalidValueError as error:
            error.args = (f"deal {place}: {error}",)
            raise
    return starts


def _listed(sources: object) -> Iterable[object]:
    if isinstance(sources, str):
        return re.split(r"\s*[,;\n][,;\s]*", sources.strip(",; \t\r\n"))
    if isinstance(sources, Source):
        return [sources]
    if not isinstance(sources, Iterable) or isinstance(sources, bytes | Mapping):
        raise InvalidValueError(
            f"give a list of deal codes, games or positions, not {quote(sources)}; "
            "range(1, 101) means PySolFC games 1 to 100"
        )
    if hasattr(sources, "columns"):
        raise InvalidValueError("give one column of the table, such as table['deal']")
    if isinstance(sources, range):
        sources = sources[: MOST_DEALS + 1]
    if isinstance(sources, Sized) and len(sources) > MOST_DEALS:
        raise _too_many()
    return sources


def _too_many() -> InvalidValueError:
    return InvalidValueError(f"a batch takes at most {MOST_DEALS:,} deals; run several")
