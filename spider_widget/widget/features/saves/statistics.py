"""The statistics sheet, and the summary at a win."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from spider_widget.advice.wording import counted, format_time, in_digits, plural
from spider_widget.engine.history import Action
from spider_widget.engine.provenance import LEVELS
from spider_widget.storage import statistics
from spider_widget.storage.errors import StorageError
from spider_widget.storage.reading import Win
from spider_widget.storage.rows import cell_text
from spider_widget.storage.statistics import Totals
from spider_widget.storage.store import TABLE_TIMEOUT
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.saves.saving import Saving
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Grid, Panel, Row, Text, choice

# With 1, 2 and 4 suits, from docs/expert.md.
EXPERT_RATES = 0.97, 0.84, 0.55
LEVEL_LABELS = {None: "Any"} | {level: level.capitalize() for level in LEVELS}

_HUMAN_RECORD = "The best documented human result with four suits and no undo is 48.7%."
_APART = "Picked deals are no fair shuffle, so each level has its own figures and records."
_LABELS = {
    "played": "Played",
    "won": "Won",
    "win_rate": "Win rate",
    "assisted": "Assisted wins",
    "best_seconds": "Best time",
    "average_seconds": "Average time",
    "best_score": "Best score",
    "current_streak": "Current streak",
    "longest_streak": "Longest streak",
}


class Statistics(Feature):
    def __init__(self, table: Table, saving: Saving) -> None:
        self.table, self.saving, self.store = table, saving, saving.store
        saving.on_store_change = self._look_up_win
        self._win: Win | None = None

    def game_shown(self) -> None:
        self._look_up_win()

    def game_changed(self, actions: Sequence[Action]) -> None:
        self._look_up_win()

    def next_tick(self) -> float | None:
        """On a slow disk, a win may still be on its way when it is first looked up."""
        table = self.table
        awaited = table.in_play and table.game.position.is_won and self._win is None
        return 1.0 if awaited and not self.store.problem else None

    def tick(self) -> None:
        self._look_up_win()

    def menu(self) -> list[Button]:
        return [Button("statistics", "Statistics", self._open)]

    def ending(self) -> list[Block]:
        if not self.table.game.position.is_won:
            return []
        return [*self._summary(), Row([Button("statistics", "Statistics", self._open)])]

    def _look_up_win(self) -> None:
        self._win, recorder = None, self.saving.recorder
        if recorder and recorder.game.position.is_won and not self.store.problem:
            with suppress(StorageError):
                self._win = self.store.win(recorder.origin.token, TABLE_TIMEOUT)

    def _summary(self) -> list[Block]:
        win, game = self._win, self.table.game
        if win is None:
            return [Text("This win is not in your statistics until it can be saved.", "quiet")]
        if not win.counted:
            return [Text("This game does not count in your statistics.", "quiet")]
        figures = {name: cell_text(name, value) for name, value in win.totals.figures().items()}
        kind = in_digits(game.suits, "suit") + f", {game.level} deals" * bool(game.level)
        record = (
            f"{kind}: won {figures['won']} of {figures['played']} "
            f"({figures['win_rate']}) · streak {figures['current_streak']}"
        )
        notes: list[Block]
        if (win.seconds, win.score) != (game.seconds, game.score):
            first = f"score {win.score} in {format_time(win.seconds)}"
            notes = [Text(f"A game counts once, with its first win: {first}.", "quiet")]
        elif win.assisted:
            notes = [Text("An assisted win: it counts as won, and sets no record.", "quiet")]
        else:
            records = [
                f"{label.lower()} {figures[name]}"
                for name, label in _LABELS.items()
                if name in win.records.split()
            ]
            heading = plural("New record", len(records)) + f" for {game.level} deals" * bool(
                game.level
            )
            notes = [Text(f"{heading}: {' · '.join(records)}", "good")] if records else []
        return [*notes, Text(record)]

    def _open(self) -> None:
        self._show(self.table.game.no_undo, self.table.game.level)

    def _show(self, no_undo: bool, level: str | None) -> None:
        totals = self.store.statistics(TABLE_TIMEOUT, no_undo=no_undo, level=level)
        played = self.store.run(statistics.played, TABLE_TIMEOUT)
        self.table.open_sheet(partial(self._sheet, totals, played, no_undo, level))

    def _sheet(self, totals: list[Totals], played: int, no_undo: bool, level: str | None) -> Panel:
        columns = [each.figures() for each in totals]
        rows = [
            [label, *(cell_text(name, column[name]) for column in columns)]
            for name, label in _LABELS.items()
        ]
        head = ["Figure", *(in_digits(each.suits, "suit") for each in totals)]
        reset = Button("reset", "Reset…", partial(self._ask_to_reset, played) if played else None)
        close = Button("close", "Close", self.table.close_sheet, primary=True)
        notes = [_APART] if level else [_HUMAN_RECORD] * no_undo
        if no_undo and not level:
            rows.insert(3, ["The expert's rate", *(f"{rate:.0%}" for rate in EXPERT_RATES)])
        rules = {False: "All", True: "With no undo"}
        blocks: list[Block] = [
            choice("games", "Games", rules, no_undo, partial(self._show, level=level)),
            choice("level", "Level", LEVEL_LABELS, level, partial(self._show, no_undo)),
            Grid("figures", "Statistics by suits", head, rows),
            *(Text(note, "quiet") for note in notes),
            Row([close] if no_undo or level else [close, reset]),
        ]
        return Panel("statistics", "Statistics", blocks)

    def _ask_to_reset(self, played: int) -> None:
        question = Text(
            f"The figures and records from {counted(played, 'game')} go back to zero, and this "
            "cannot be undone. The games themselves stay under Past games."
        )
        answers = [
            Button("keep", "Keep them", self._open, primary=True),
            Button("reset", "Reset", self._reset),
        ]
        self.table.open_sheet(
            lambda: Panel("reset", "Reset the statistics?", [question, Row(answers)])
        )

    def _reset(self) -> None:
        self.store.reset_statistics(timeout=TABLE_TIMEOUT)
        self._look_up_win()
        self._open()
