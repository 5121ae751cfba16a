"""The optional bar of winning chances."""

from dataclasses import dataclass
from functools import partial

from spider_widget.advice.wording import percent
from spider_widget.engine.position import Position
from spider_widget.widget import searches
from spider_widget.widget.feature import Feature
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button, Progress

SETTING = "chances"

_WHOSE = "The expert's chances"
_MEANING = "How often the expert would win from here, seeing only what you see"


@dataclass(eq=False)
class Chances(Feature):
    table: Table
    _job: Job | None = None
    _asked: Position | None = None
    _answered: Position | None = None
    _chances: float | None = None

    def menu(self) -> list[Button]:
        toggle = self.table.toggle(SETTING, "Winning chances", self._chosen, _MEANING)
        return [toggle] if self.table.takes_advice else []

    def game_shown(self) -> None:
        self._asked = None  # its job may have been cancelled

    def after_event(self) -> None:
        self.table.meter = self._updated_meter()

    def _updated_meter(self) -> Progress | None:
        if not (self._chosen and self.table.takes_advice):
            return None
        position = self.table.game.position.masked()
        if position == self._answered and self._chances is not None:
            return Progress(f"{_WHOSE}: {percent(self._chances)}", self._chances)
        self._estimate(position)
        # The bar keeps its length for the moment, so that it does not flicker at each move.
        return Progress((self._job and self._job.text) or f"{_WHOSE}: …", self._chances)

    @property
    def _chosen(self) -> bool:
        return bool(self.table.settings.get(SETTING))

    def _estimate(self, position: Position) -> None:
        """One job at a time: however fast the moves come, only the latest position is next."""
        if position == self._asked or (self._job and self._job.running):
            return

        def done(chances: float) -> None:
            self._answered, self._chances = position, chances

        self._asked = position
        self._job = self.table.run(partial(searches.chances, position), done)
