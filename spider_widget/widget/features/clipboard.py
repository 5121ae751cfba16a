"""Copying the game or the position, and loading a pasted one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from spider_widget.engine.deals import Deal
from spider_widget.engine.provenance import FIRST_MOVE, Fact
from spider_widget.storage.live_games import replica
from spider_widget.teaching.challenges import find_challenge
from spider_widget.teaching.lesson import is_lesson
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.challenge_list import Challenges
from spider_widget.widget.features.saving import Dealer
from spider_widget.widget.settings import Setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Button, Field, Panel, Row, Text

_NOT_COUNTED = "A pasted position, or a game with moves, is saved but stays out of the statistics."


@dataclass(eq=False)
class Clipboard(Feature):
    table: Table
    dealer: Dealer
    challenges: Challenges
    open_lesson: Callable[[str], None]

    def menu(self) -> list[Button]:
        label = "Copy or load" if self._may_load() else "Copy"
        return [Button("files", label, self._open, group="Tools")]

    def pasted(self, text: str) -> None:
        if is_lesson(text):
            return  # the lessons' menu takes it
        if self._may_load():
            self._open(text)
        else:
            self.table.say("Go back to your game to load what you pasted.")

    def _open(self, text: str = "") -> None:
        self.table.open_sheet(partial(self._sheet, text))

    def _may_load(self) -> bool:
        return not self.table.view_only and self.table.in_play

    def _sheet(self, text: str) -> Panel:
        game = Button("game", "Copy game", title="With moves and comments")
        position = Button("position", "Copy position", title="The cards that you can see")
        game.copy = partial(self.table.mode.game_text, self.table.game)
        position.copy = self._position_text
        # A game's text holds its hidden cards, which a lesson or a teacher may be keeping back.
        secret = not (self.table.face_up or self.table.takes_advice or self._may_load())
        copies = Row([position] if secret else [game, position])
        if not self._may_load():
            return Panel("files", "Copy", [copies])
        label = "Paste a game, a position or a deal code"
        box = Field("text", label, "Load", self._load, text, lines=6)
        notes = [Text(_NOT_COUNTED, "quiet")] if self.dealer.saving else []
        return Panel("files", "Copy or load", [copies, box, *notes])

    def _position_text(self) -> str:
        position = self.table.game.position
        return (position if self.table.face_up else position.masked()).to_text()

    def _load(self, text: str) -> None:
        if is_lesson(text):
            self.open_lesson(text)
        elif challenge := find_challenge(text):
            self.challenges.open(challenge)
        else:
            self._load_game(text)

    def _load_game(self, text: str) -> None:
        from spider_widget.formats.games import read_any

        game = read_any(text, self.table.settings[Setting.SUITS])
        is_bare = not (game.history.root.children or game.node.has_notes)
        if is_bare and isinstance(game.origin, Deal):
            self.dealer.open_deal(game.origin, text, undo=False if game.no_undo else None)
        elif game.start.is_known or game.history.root.children:
            if game.history.root.children:  # even a followed game, as it may be anybody's
                game.provenance.add(Fact.PASTED, FIRST_MOVE)
            self.table.show(game)
        else:
            self.table.show(replica(game, game.start.sample()))
            self.table.say(
                "The unknown cards have been filled in at random. "
                "To enter the real ones as they turn up, use Follow a game."
            )
