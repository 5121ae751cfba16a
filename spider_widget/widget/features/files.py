"""Copying the game or the position, and loading a pasted one."""

from spider_widget.formats.deal_codes import read_deal
from spider_widget.storage.recorder import replica
from spider_widget.widget.feature import Feature
from spider_widget.widget.ui import Block, Button, Field, Panel, Row, Text


class Files(Feature):
    order = 22

    def menu(self) -> list[Button]:
        label = "Copy or load" if self._may_load() else "Copy"
        return [Button(label, lambda: self.table.open_sheet(self._sheet))]

    def _may_load(self) -> bool:
        return not self.table.view_only and self.table.mode is None

    def _sheet(self) -> Panel:
        copies = [
            Button("Copy game", copy=self.table.game.to_text, title="With moves and comments"),
            Button("Copy position", copy=self._position_text, title="The cards that you can see"),
        ]
        table = self.table
        # A game's text holds its hidden cards, which a lesson or a teacher may be keeping back.
        secret = not table.face_up and (table.view_only or (table.mode and not table.study))
        blocks: list[Block] = [Row(copies[1:] if secret else copies)]
        if not self._may_load():
            return Panel("Copy", blocks)
        blocks.append(Field("Paste a game, a position or a deal code", "Load", self._load, lines=6))
        if self.table.personal:
            note = (
                "A pasted position, or a game with moves, is saved but stays out of the statistics."
            )
            blocks.append(Text(note, "quiet"))
        return Panel("Copy or load", blocks)

    def _position_text(self) -> str:
        position = self.table.game.position
        return (position if self.table.face_up else position.masked()).to_text()

    def _load(self, text: str) -> None:
        from spider_widget.formats.games import read_any

        game = read_any(text, self.table.settings["suits"])
        if game.code and not game.history.root.children and not game.node.comment:
            self.table.open_deal(read_deal(game.code))
        elif game.start.is_known:
            self.table.show(game)
        else:
            self.table.show(replica(game, game.start.sample()))
            self.table.say("The unknown cards have been filled in at random.")
