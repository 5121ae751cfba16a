"""Where the solver or a player starts from, however the user names it."""

import hashlib
from functools import reduce
from typing import NamedTuple

from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import LEVELS
from spider_widget.formats.deal_codes import read_deal

Source = Game | Position | Deal | str


class Start(NamedTuple):
    """Where a game began, and the moves played since. It is small: no cards are laid out yet."""

    origin: Deal | Position
    played: tuple[Move, ...] = ()
    level: str | None = None  # if the deal was picked

    @staticmethod
    def of(source: Source, suits: int | None = None) -> "Start":
        """`suits` is for a code that lacks it."""
        if isinstance(source, Game):
            with source.lock:
                return Start(source.origin, tuple(source.moves), source.level)
        return Start(read_deal(source, suits) if isinstance(source, str) else source)

    @property
    def is_known(self) -> bool:
        return isinstance(self.origin, Deal) or self.origin.is_known

    @property
    def name(self) -> str:
        """The deal's code. Any other position is told apart by a digest of its cards."""
        if isinstance(self.origin, Deal) and not self.played:
            return str(self.origin)
        cards = f"{self.position().to_text()}{len(self.played)}"
        origin = self.origin if isinstance(self.origin, Deal) else "position"
        return f"{origin}@{hashlib.sha256(cards.encode()).hexdigest()[:12]}"

    def position(self) -> Position:
        first = self.origin.position() if isinstance(self.origin, Deal) else self.origin
        return reduce(Position.after, self.played, first)

    def game(self) -> Game:
        game = Game(self.origin)
        if self.level:
            game.record(LEVELS[self.level])
        game.play(self.played)
        return game
