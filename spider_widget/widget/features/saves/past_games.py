"""The list of past games, to resume or to replay."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple

from spider_widget.advice.wording import format_time, in_digits
from spider_widget.engine.game import Game
from spider_widget.engine.provenance import Fact
from spider_widget.storage.errors import DamagedGameError
from spider_widget.storage.reading import Listed, Saved
from spider_widget.storage.store import TABLE_TIMEOUT
from spider_widget.widget.feature import Feature, Mode
from spider_widget.widget.features.saves.saving import Saving
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Grid, Panel, Row, Text, Tone

PAGE_SIZE = 6


@dataclass(eq=False)
class ReplayMode(Mode):
    """A copy of a past game, to step through."""

    saved: Saved
    played_at: float

    has_study_board = True


class _Entry(NamedTuple):
    """A save as it is listed. A game that was won is listed by its win, wherever it stands now."""

    game: Listed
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
        rows = [self._row(self._entry(game), skip) for game in games[:PAGE_SIZE]]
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

    def _entry(self, game: Listed) -> _Entry:
        store, rule = self.saving.store, ", no undo" * (game.no_undo and not game.given_up)
        if game.won:
            with suppress(DamagedGameError):
                saved = store.saved(game.id, TABLE_TIMEOUT)
                won, win = saved.at_first_win(), store.win(saved.origin.token, TABLE_TIMEOUT)
                if won and win:
                    result = f"✓ Won{rule}" + ", assisted" * win.assisted
                    moves = won.node.depth
                    return _Entry(game, result, "good", won.score, moves, win.seconds, True)
        unfinished = "Given up" if game.given_up else "Unfinished"
        result = "✕ Lost" if game.status == "lost" else unfinished
        result += rule + ", assisted" * game.assisted
        tone: Tone = "bad" if game.status == "lost" else "plain"
        return _Entry(game, result, tone, game.score, game.moves, game.seconds, False)

    def _row(self, entry: _Entry, skip: int) -> list[str | Text | Button]:
        game = entry.game
        name = _name(game) + " (fork)" * bool(game.fork_of)
        figures = f"{in_digits(entry.moves, 'move')} · score {entry.score}"
        return [
            f"{name}\n{_when(game.last_played)}",
            Text(f"{entry.result}\n{figures}", entry.tone),
            Button(str(game.id), "Open", partial(self._offer, entry, skip), title=name),
        ]

    def _offer(self, entry: _Entry, skip: int) -> None:
        game = entry.game
        moves = in_digits(entry.moves, "move")
        lines = [
            f"Score {entry.score} · {moves} · {format_time(entry.seconds)}",
            f"Last played: {_when(game.last_played)}",
        ]
        if entry.is_won and game.status != "won":
            lines.append(f"You went back after the win, and left it at move {game.moves}.")
        if game.given_up:
            lines.append("It began with no undo, and counts as lost among such games.")
        blocks: list[Block] = [Text(entry.result, entry.tone), Text("\n".join(lines))]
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
            buttons.insert(entry.is_won, Button("resume", "Resume", partial(self._resume, game.id)))
        buttons[0].primary = True
        blocks.append(Row(buttons))
        self.table.open_sheet(lambda: Panel(f"game-{game.id}", _name(game), blocks))

    def _resume(self, save: int) -> None:
        self.saving.resume(self.saving.store.saved(save, TABLE_TIMEOUT))

    def _play_again(self, listed: Listed) -> None:
        saved = self.saving.store.saved(listed.id, TABLE_TIMEOUT)
        # A followed game has learnt cards since it began.
        self.table.show(Game(saved.origin.code or saved.to_game().start, undo=not listed.no_undo))
        self.table.game.record(Fact.REPLAYED)

    def _replay(self, listed: Listed) -> None:
        saved = self.saving.store.saved(listed.id, TABLE_TIMEOUT)
        game = saved.as_played()
        game.allow_undo()
        game.restart()
        self.table.show(game, ReplayMode(self.back_to_play, saved, listed.last_played.timestamp()))
        self.table.say("Redo steps through the game. Nothing that you do here is saved.")


def _name(game: Listed) -> str:
    return (game.code or "From a position") + f", {game.level}" * bool(game.level)


def _when(moment: datetime) -> str:
    today = datetime.now().date()
    if moment.year != today.year:
        return f"{moment.day} {moment:%b %Y}"
    day = "Today" if moment.date() == today else f"{moment.day} {moment:%b}"
    return f"{day} {moment:%H:%M}"
