"""Aids to play that are not advice: display options, the unseen cards and the Finish button."""

from dataclasses import dataclass
from functools import partial

from spider_widget.advice.hints import plain_finish
from spider_widget.advice.wording import counted, in_digits
from spider_widget.engine.cards import KING, SUIT_SYMBOLS, SUITS, Card
from spider_widget.engine.nodes import Node
from spider_widget.widget.feature import Feature
from spider_widget.widget.settings import Setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Grid, Panel, Text

# The menu's display options.

_EXPLAINS = "Pointing at a card lights up those it could go on or take"


def shows_score(table: Table) -> bool:
    return bool(table.settings.get(Setting.SCORE, True))


@dataclass(eq=False)
class Options(Feature):
    table: Table

    def menu(self) -> list[Button]:
        table = self.table
        explain = table.toggle(Setting.EXPLAIN, "Explain moves", explains_moves(table), _EXPLAINS)
        return [
            *([table.toggle(Setting.SCORE, "Clock and score", shows_score(table))] * table.in_play),
            *([] if table.forbids_help else [explain]),
            table.toggle(Setting.FOUR_COLOUR, "Four-colour deck", table.four_colour),
        ]


def explains_moves(table: Table) -> bool:
    """Until the player sets the option, moves are explained whenever the study board is open."""
    return bool(table.settings.get(Setting.EXPLAIN, table.study)) and not table.forbids_help


# The list of the cards that are face down or in the stock.


_MEANING = "How many of each card are face down or in the stock"
_RANKS = range(1, KING + 1)


@dataclass(eq=False)
class Unseen(Feature):
    table: Table

    def menu(self) -> list[Button]:
        return [self.table.toggle(Setting.UNSEEN, "Unseen cards", self._chosen, _MEANING)]

    def panel(self) -> Panel | None:
        if not self._chosen:
            return None
        position = self.table.game.position
        unseen, suits = position.unseen(), SUITS[: position.suits]
        counts = {SUIT_SYMBOLS[suit]: [unseen[Card.of(r, suit)] for r in _RANKS] for suit in suits}
        if len(suits) > 1:
            counts["All"] = [sum(of_rank) for of_rank in zip(*counts.values(), strict=True)]
        head = ["", *(Card.of(rank, "S").label[:-1] for rank in _RANKS)]
        rows = [[name, *(str(count or "·") for count in row)] for name, row in counts.items()]
        blocks: list[Block] = [Grid("counts", _MEANING, head, rows, dense=True)]
        title = in_digits(unseen.total(), "unseen card")
        close = partial(self.table.set, Setting.UNSEEN, False)
        return Panel("unseen", title, blocks if unseen else [Text("Every card is in view.")], close)

    @property
    def _chosen(self) -> bool:
        return bool(self.table.settings.get(Setting.UNSEEN))


# The Finish button. It only saves clicks, so the win is the player's own.

_SECONDS_A_MOVE = 0.25
_SECONDS_IN_ALL = 3.0


@dataclass(eq=False)
class Finish(Feature):
    table: Table
    _reached: Node | None = None  # where Finish last moved to; any other move stops it
    _pace: float = _SECONDS_A_MOVE

    def offer(self) -> Button | None:
        table = self.table
        if not table.in_play or table.view_only or not (line := plain_finish(table.game.position)):
            return None
        if self._reached is table.game.node:
            return Button("skip", "Skip", self._skip, title="Or press anything")
        title = f"Play the last {counted(len(line), 'move')} (F)".replace("one move", "move")
        return Button("finish", "Finish", self._start, primary=True, title=title)

    def after_event(self) -> None:
        if self._reached is not self.table.game.node or not self.offer():
            self._reached = None

    def next_tick(self) -> float | None:
        return self._pace if self._reached is self.table.game.node else None

    def tick(self) -> None:
        game = self.table.game
        for move in plain_finish(game.position)[:1]:
            game.play_by_hand(move, variation=self.table.study)
            game.clock.pause()  # watching must not cost a best time
        self._reached = game.node

    def _start(self) -> None:
        moves = len(plain_finish(self.table.game.position))
        self._pace = min(_SECONDS_A_MOVE, _SECONDS_IN_ALL / moves)
        self.tick()

    def _skip(self) -> None:
        for _ in plain_finish(self.table.game.position):
            self.tick()
