"""Restart, New game, and the banner at the end of a game."""

from dataclasses import dataclass, replace
from functools import partial

from spider_widget.advice.wording import format_time, in_digits
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.engine.provenance import LEVELS
from spider_widget.formats.deal_codes import read_deal
from spider_widget.teaching.challenges import Challenge, find_challenge
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.play.challenges import Challenges
from spider_widget.widget.features.play.dealer import Dealer
from spider_widget.widget.features.play.picking import Picking
from spider_widget.widget.features.saves.statistics import LEVEL_LABELS
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Field, Panel, Row, Text, choice

_SUITS = {suits: in_digits(suits, "suit") for suits in SUIT_COUNTS}
_RULES = {True: "Undo and hints", False: "No undo, no help"}
_NO_UNDO, _LEVEL = "no_undo", "level"  # the settings


@dataclass(eq=False)
class Dealing(Feature):
    table: Table
    dealer: Dealer
    challenges: Challenges
    picking: Picking | None
    # The choices in New game. They become settings only once they have led to a game.
    _suits: int = 1
    _undo: bool = True
    _level: str | None = None

    def toolbar(self) -> list[Button]:
        if not self.table.in_play or self.table.view_only:
            return []
        restart = Button("restart", "Restart", self._ask_to_restart, icon="restart")
        new_game = Button("new-game", "New game", self._offer_new_game, icon="new")
        return [new_game] if self.table.game.no_undo else [restart, new_game]

    def onward(self) -> Button:
        """What follows a game."""
        return self.challenges.onward() or Button("new-game", "New game", self._offer_new_game)

    def ending(self) -> list[Block]:
        game = self.table.game
        new_game = replace(self.onward(), primary=game.no_undo or not game.known_loss)
        if game.known_loss:
            title, text = "No way forward", game.known_loss.reason
            undo = Button("undo", "Undo", game.undo, primary=True)
            buttons = [] if game.no_undo else [undo, Button("restart", "Restart", game.restart)]
        else:
            moves = in_digits(game.node.depth, "move")
            title, text = "You won!", f"Score {game.score} · {moves} · {format_time(game.seconds)}"
            buttons = []
        offered = [] if self.table.view_only else [*buttons, new_game]
        return [Text(title, "heading"), Text(text), Row(offered)]

    def _under_way(self) -> bool:
        game = self.table.game
        return bool(game.history.root.children) and game.known_status == "playing"

    def _ask_to_restart(self) -> None:
        if not (self._under_way() and (self.table.game.node.depth or self.table.game.is_timed)):
            self._restart()
            return
        question = Text("The same cards are laid out again, and the score and clock start afresh.")
        answers = [
            Button("restart", "Restart", self._restart, primary=True),
            Button("cancel", "Keep playing", self.table.close_sheet),
        ]
        sheet = Panel("restart", "Restart this deal?", [question, Row(answers)])
        self.table.open_sheet(lambda: sheet)

    def _restart(self) -> None:
        self.table.close_sheet()
        self.table.game.restart()

    def _offer_new_game(self) -> None:
        self._undo = not self.table.settings.get(_NO_UNDO)
        level = self.table.settings.get(_LEVEL)
        self._choose(self.table.game.suits, level if self.picking and level in [*LEVELS] else None)
        self.table.open_sheet(self._new_game_sheet)

    def _choose(self, suits: int, level: str | None) -> None:
        self._suits, self._level = suits, level
        if self.picking and level:
            self.picking.prepare(level, suits)

    def _new_game_sheet(self) -> Panel:
        table, saving = self.table, self.dealer.saving
        answers = [
            Button("deal", "Deal", self._deal, primary=True, reads=True),
            Button("cancel", "Keep playing" if self._under_way() else "Cancel", table.close_sheet),
        ]
        level = choice(
            "level", "Level", LEVEL_LABELS, self._level, partial(self._choose, self._suits)
        )
        blocks: list[Block] = [
            *([Text("Leave the game that is under way?", "strong")] if self._under_way() else []),
            *(saving.note_on_leaving() if saving else []),
            choice("suits", "Suits", _SUITS, self._suits, partial(self._choose, level=self._level)),
            *([level] if self.picking else []),
            choice("rules", "Rules", _RULES, self._undo, partial(setattr, self, "_undo")),
            Field("code", "Or open a deal code", "Open", self._open_code, placeholder="A7K3Q-2"),
            Row(answers),
        ]
        return Panel("new-game", "New game", blocks)

    def _deal(self, code: str) -> None:
        if code.strip():
            self._open_code(code)
        elif self.picking and self._level:
            self.picking.deal(self._level, self._suits, self._show)
        else:
            self._show(Deal.random(self._suits))

    def _show(self, deal: Deal) -> None:
        self.table.set("suits", self._suits)
        self.table.set(_NO_UNDO, not self._undo)
        self.table.set(_LEVEL, self._level)
        game = Game(deal, undo=self._undo)
        if self._level:
            game.record(LEVELS[self._level])
        self.table.show(game)

    def _open_code(self, text: str) -> None:
        if challenge := find_challenge(text, self._undo):
            self.challenges.open(challenge)
        elif self._undo:
            self.dealer.open_deal(read_deal(text, default_suits=self._suits), text, undo=True)
        else:
            deal = read_deal(text, default_suits=self._suits)
            self.challenges.play(Challenge((deal,), undo=False), deal)
        self.table.set(_NO_UNDO, not self._undo)
