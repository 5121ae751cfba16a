"""The optional question before a blunder.

The moves of each position are judged while the player thinks, so that hardly any has to wait.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from spider_widget.advice.wording import percent
from spider_widget.engine.history import Action, Node
from spider_widget.engine.moves import Move
from spider_widget.widget import searches
from spider_widget.widget.feature import Feature
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button, Panel, Row, Text

if TYPE_CHECKING:
    from spider_widget.analysis.review.blunders import Blunder
    from spider_widget.analysis.review.judge import Judge

SETTING = "guard"

_MEANING = "Ask before a move that throws away much of the chances, and before a hasty deal"


@dataclass(eq=False)
class Guard(Feature):
    table: Table
    _node: Node | None = None  # which the rest is about
    _judge: Judge = field(init=False)
    _waiting: list[Move] = field(default_factory=list)
    _found: dict[Move, Blunder | None] = field(default_factory=dict)
    _judging: Move | None = None
    _held: Move | None = None
    _job: Job | None = None
    _is_unchecked: bool = False  # a risky move has just been let through

    def menu(self) -> list[Button]:
        is_on = bool(self.table.settings.get(SETTING))
        toggle = self.table.toggle(SETTING, "Warn of blunders", is_on, _MEANING)
        return [toggle] if self.table.in_play and self.table.takes_advice else []

    def game_shown(self) -> None:
        self._node = None

    def game_changed(self, actions: Sequence[Action]) -> None:
        self._follow()

    def after_event(self) -> None:
        if self._is_unchecked:
            self._is_unchecked = False
            self.table.say("That move was not checked, because a long search is running.", "quiet")
        self._follow()
        if self._waiting and not (self._job and self._job.running):
            self._judge_next()

    def allows(self, move: Move) -> bool:
        self._follow()
        self._held = None
        if not self._is_on:
            return True
        if self.table.is_held_up and move not in self._found:
            self._is_unchecked = move in self._waiting or move == self._judging
            return True
        if move in self._waiting or (move == self._judging and self._job and self._job.running):
            self._held = move
            self.table.say("Checking that move…")
        elif found := self._found.get(move):
            self._ask(move, found)
        else:
            return True
        return False

    @property
    def _is_on(self) -> bool:
        table = self.table
        return bool(table.settings.get(SETTING)) and table.in_play and table.takes_advice

    def _follow(self) -> None:
        node = self.table.game.node if self._is_on else None
        if node is not self._node:
            self._node, self._waiting, self._found = node, [], {}
            self._held = self._judging = None
            if node:
                from spider_widget.analysis.review import blunders, judge

                self._judge = judge.Judge()
                self._waiting = blunders.risky_moves(node.position.masked())

    def _judge_next(self) -> None:
        node, judge = self.table.game.node, self._judge
        move = next((each for each in self._waiting if each == self._held), self._waiting[0])
        # At once, so that a job that fails is not started again, and lets its move through.
        self._waiting.remove(move)
        self._judging = move
        self._job = self.table.run(
            partial(searches.blunder, judge, node.position.masked(), move),
            partial(self._judged, node, move),
        )

    def _judged(self, node: Node, move: Move, answer: tuple[Judge, Blunder | None]) -> None:
        if node is self._node:
            self._judge, self._found[move] = answer
            if move == self._held and self.allows(move):
                self._play(node, move)

    def _ask(self, move: Move, found: Blunder) -> None:
        table, what = self.table, "Dealing now" if move.is_deal else "That move"
        fall = f"from {percent(found.before)} to {percent(found.after)}"
        play = partial(self._play, table.game.node, move)
        buttons = [
            Button("think", "Think again", table.close_sheet, primary=True),
            Button("play", "Deal anyway" if move.is_deal else "Play it anyway", play),
        ]
        warning = Text(f"{what} would take the expert's chances {fall}.")
        table.open_sheet(lambda: Panel("guard", "Are you sure?", [warning, Row(buttons)]))

    def _play(self, node: Node, move: Move) -> None:
        self.table.close_sheet()
        if self.table.game.node is node:
            self.table.play(move, by_hand=True)
