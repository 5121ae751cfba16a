"""The player's past games and statistics."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple

from spider_widget.advice.wording import counted, format_time, in_digits, plural
from spider_widget.engine.errors import DamagedGameError, StorageError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.provenance import LEVELS, Fact
from spider_widget.storage import statistics
from spider_widget.storage.reading import GameRow, SavedGame, Win
from spider_widget.storage.statistics import Totals, cell_text
from spider_widget.storage.store import TABLE_TIMEOUT
from spider_widget.widget.feature import Feature, Mode
from spider_widget.widget.features.saving import Saving
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Grid, Panel, Row, Text, Tone, choice

# The list of past games, to resume or to replay.

PAGE_SIZE = 6


@dataclass(eq=False)
class ReplayMode(Mode):
    """A copy of a past game, to step through."""

    saved: SavedGame
    played_at: float

    has_study_board = True


class _PastGame(NamedTuple):
    """A save as it is listed. A game that was won is listed by its win, wherever it stands now."""

    game: GameRow
    result: str
    tone: Tone
    score: int
    moves: int
    seconds: float
    is_won: bool


@dataclass(eq=False)
class PastGames(Feature):
    table: Table
    saving: Saving
    back_to_play: Callable[[], None]

    def menu(self) -> list[Button]:
        button = Button("past-games", "Past games", partial(self._list, 0))
        return [] if self.table.view_only else [button]

    def _list(self, skip: int) -> None:
        self.saving.save_clock()
        games = self.saving.store.games(limit=PAGE_SIZE + 1, skip=skip, timeout=TABLE_TIMEOUT)
        rows = [self._row(self._past_game(game), skip) for game in games[:PAGE_SIZE]]
        blocks: list[Block] = [
            Grid("games", "Past games", ["Game", "Result", ""], rows)
            if rows
            else Text("A game is listed here from its first move.")
        ]
        newer = partial(self._list, skip - PAGE_SIZE) if skip else None
        older = partial(self._list, skip + PAGE_SIZE) if len(games) > PAGE_SIZE else None
        if newer or older:
            blocks.append(Row([Button("newer", "Newer", newer), Button("older", "Older", older)]))
        self.table.open_sheet(lambda: Panel("past-games", "Past games", blocks))

    def _past_game(self, game: GameRow) -> _PastGame:
        store, rule = self.saving.store, ", no undo" * (game.no_undo and not game.given_up)
        if game.won:
            with suppress(DamagedGameError):
                saved = store.saved(game.id, TABLE_TIMEOUT)
                won, win = saved.at_first_win(), store.win(saved.origin.token, TABLE_TIMEOUT)
                if won and win:
                    result = f"✓ Won{rule}" + ", assisted" * win.assisted
                    moves = won.node.depth
                    return _PastGame(game, result, "good", won.score, moves, win.seconds, True)
        unfinished = "Given up" if game.given_up else "Unfinished"
        result = "✕ Lost" if game.status == "lost" else unfinished
        result += rule + ", assisted" * game.assisted
        tone: Tone = "bad" if game.status == "lost" else "plain"
        return _PastGame(game, result, tone, game.score, game.moves, game.seconds, False)

    def _row(self, past: _PastGame, skip: int) -> list[str | Text | Button]:
        game = past.game
        name = _name(game) + " (fork)" * bool(game.fork_of)
        figures = f"{in_digits(past.moves, 'move')} · score {past.score}"
        return [
            f"{name}\n{_when(game.last_played)}",
            Text(f"{past.result}\n{figures}", past.tone),
            Button(str(game.id), "Open", partial(self._offer, past, skip), title=name),
        ]

    def _offer(self, past: _PastGame, skip: int) -> None:
        game = past.game
        moves = in_digits(past.moves, "move")
        lines = [
            f"Score {past.score} · {moves} · {format_time(past.seconds)}",
            f"Last played: {_when(game.last_played)}",
        ]
        if past.is_won and game.status != "won":
            lines.append(f"You went back after the win, and left it at move {game.moves}.")
        if game.given_up:
            lines.append("It began with no undo, and counts as lost among such games.")
        blocks: list[Block] = [Text(past.result, past.tone), Text("\n".join(lines))]
        if game.fork_of:
            blocks.append(
                Text("Two tables took this game different ways. It counts once.", "quiet")
            )
        replay, again = partial(self._replay, game), partial(self._play_again, game)
        buttons = [
            Button("replay", "Replay", replay, title="Step through its moves"),
            Button("again", "Play again", again, title="As a new game"),
            Button("back", "Back", partial(self._list, skip)),
        ]
        if game.forbids_help:
            del buttons[:2]
        if game.status != "won":
            buttons.insert(past.is_won, Button("resume", "Resume", partial(self._resume, game.id)))
        buttons[0].primary = True
        blocks.append(Row(buttons))
        self.table.open_sheet(lambda: Panel(f"game-{game.id}", _name(game), blocks))

    def _resume(self, save: int) -> None:
        self.saving.resume(self.saving.store.saved(save, TABLE_TIMEOUT))

    def _play_again(self, listed: GameRow) -> None:
        saved = self.saving.store.saved(listed.id, TABLE_TIMEOUT)
        # A followed game has learnt cards since it began.
        self.table.show(Game(saved.origin.code or saved.to_game().start, undo=not listed.no_undo))
        self.table.game.record(Fact.REPLAYED)

    def _replay(self, listed: GameRow) -> None:
        saved = self.saving.store.saved(listed.id, TABLE_TIMEOUT)
        game = saved.as_played()
        game.allow_undo()
        game.restart()
        self.table.show(game, ReplayMode(self.back_to_play, saved, listed.last_played.timestamp()))
        self.table.say("Redo steps through the game. Nothing that you do here is saved.")


def _name(game: GameRow) -> str:
    return (game.code or "From a position") + f", {game.level}" * bool(game.level)


def _when(moment: datetime) -> str:
    today = datetime.now().date()
    if moment.year != today.year:
        return f"{moment.day} {moment:%b %Y}"
    day = "Today" if moment.date() == today else f"{moment.day} {moment:%b}"
    return f"{day} {moment:%H:%M}"


# The statistics sheet, and the summary at a win.

# With 1, 2 and 4 suits, from docs/benchmarks.md.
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
        levels = LEVEL_LABELS | {None: "Shuffled"}  # "Any" would read as a total
        blocks: list[Block] = [
            choice("games", "Games", rules, no_undo, partial(self._show, level=level)),
            choice("level", "Level", levels, level, partial(self._show, no_undo)),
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
