"""Correcting a card of a followed game: choose it, name it afresh, and see what that costs."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from spider_widget.advice.wording import counted
from spider_widget.engine.cards import Card
from spider_widget.engine.correcting import fates
from spider_widget.engine.history import Action
from spider_widget.engine.moves import COLUMN_NAMES
from spider_widget.engine.naming import checked, named, unknown_cards, write_names
from spider_widget.widget.features.follow.entry import Entry, Question
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Panel, Row, Text

_TITLE = "Correct a card"
_MOVES_LISTED = 8


class _Seen(NamedTuple):
    id: int
    column: str
    card: Card

    def __str__(self) -> str:
        return f"{self.card.label} in column {self.column}"


@dataclass(eq=False)
class Corrections:
    """`leave` closes its sheet, whether a card was corrected or not."""

    table: Table
    leave: Callable[[], None]

    def open(self) -> None:
        self.table.open_sheet(self._cards_sheet)

    def _seen(self) -> Iterator[_Seen]:
        game = self.table.game
        piles = self.table.identities.at(game.node).columns
        for name, column, pile in zip(COLUMN_NAMES, game.position.columns, piles, strict=True):
            for id, card in zip(pile[len(column.face_down) :], column.face_up, strict=True):
                yield _Seen(id, name, card)

    def _cards_sheet(self) -> Panel:
        rows: dict[str, list[Button]] = {}
        for seen in self._seen():
            label = seen.card.label if seen.card else "??"
            button = Button(f"card-{seen.id}", label, partial(self._ask, seen), title=str(seen))
            rows.setdefault(f"Column {seen.column}", []).append(button)
        blocks: list[Block] = [Text("Which card is wrong?", "strong")]
        blocks += [Row(row, name) for name, row in rows.items()]
        return Panel("wrong-card", _TITLE, blocks, self.leave)

    def _show(self, id: str, *blocks: Block) -> None:
        self.table.open_sheet(lambda: Panel(id, _TITLE, blocks, self.leave))

    def _ask(self, wrong: _Seen) -> None:
        game = self.table.game
        # Two cards in view may have been mixed up, so those are possible too.
        in_view = Counter(seen.card for seen in self._seen() if seen.card)
        question = Question(f"What is the {wrong} really?", unknown_cards(game.start) + in_view)
        if not wrong.card:
            question = question._replace(text=f"What is the unknown card in column {wrong.column}?")

        def ask(cards: list[Card]) -> Question | None:
            return None if cards else question

        done = partial(self._named, wrong)
        Entry(self.table, _TITLE, game.suits, ask, done, close=self.leave).open()

    def _named(self, wrong: _Seen, cards: list[Card]) -> None:
        (card,) = cards
        if card == wrong.card:
            self.leave()
            return
        if unknown_cards(self.table.game.start)[card]:
            self._check(wrong, {wrong.id: card})
            return
        buttons = [
            Button(
                f"card-{other.id}",
                f"The one in column {other.column}",
                partial(self._check, wrong, {wrong.id: card, other.id: wrong.card}),
            )
            for other in self._seen()
            if other.card == card
        ]
        text = f"Every {card.label} has been entered. Which of them is really {wrong.card.label}?"
        cancel = Button("cancel", "Cancel", self.leave)
        self._show("twin", Text(text), Row([*buttons, cancel]))

    def _check(self, wrong: _Seen, names: dict[int, Card]) -> None:
        game = self.table.game
        found = fates(game.history.root, checked(named(game.start, names)))
        fallen = [f"{fate.node.depth}. {fate.node.move}" for fate in found if fate.falls]
        if not fallen:
            self._correct(wrong, names)
            return
        listed = ", ".join(fallen[:_MOVES_LISTED]) + ", …" * (len(fallen) > _MOVES_LISTED)
        text = f"With that card, {counted(len(fallen), 'move')} cannot have been played: {listed}."
        buttons = [
            Button("cancel", "Leave it as it is", self.leave, primary=True),
            Button("correct", "Correct it", partial(self._correct, wrong, names)),
        ]
        note = Text("The other moves stay, and a comment lists what was taken out.")
        self._show("fallen", Text(text), note, Row(buttons))

    def _correct(self, wrong: _Seen, names: dict[int, Card]) -> None:
        self.table.game.apply([Action("correct", 0, write_names(names))])
        self.leave()
        if not self.table.message:
            self.table.say(f"Corrected {wrong.card.label} to {names[wrong.id].label}.", "good")
