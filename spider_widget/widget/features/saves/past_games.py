"""The list of past games, to resume or to replay."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from spider_widget.advice.wording import format_time
from spider_widget.storage.reading import Listed
from spider_widget.storage.store import TABLE_TIMEOUT
from spider_widget.widget.feature import Feature, Mode
from spider_widget.widget.features.saves.saving import Saving
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Grid, Panel, Row, Text

PAGE_SIZE = 6


class ReplayMode(Mode):
    """A copy of a past game, to step through."""

    has_study_board = True


@dataclass(eq=False)
class PastGames(Feature):
    table: Table
    saving: Saving
    back_to_play: Callable[[], None]

    def menu(self) -> list[Button]:
        button = Button("past-games", "Past games", partial(self._list, 0))
        return [] if self.table.view_only else [button]

    def _list(self, skip: int) -> None:
        games = self.saving.store.games(limit=PAGE_SIZE + 1, skip=skip, timeout=TABLE_TIMEOUT)
        rows: list[list[str | Button]] = [
            [
                f"{_name(game)} · {_status(game)}\n{_day(game.last_played)} · score {game.score}",
                Button(str(game.id), "Open", partial(self._offer, game, skip), title=_name(game)),
            ]
            for game in games[:PAGE_SIZE]
        ]
        blocks: list[Block] = [
            Grid("games", "Past games", ["Game", "Details"], rows)
            if rows
            else Text("A game is listed here from its first move.")
        ]
        newer = partial(self._list, skip - PAGE_SIZE) if skip else None
        older = partial(self._list, skip + PAGE_SIZE) if len(games) > PAGE_SIZE else None
        if newer or older:
            blocks.append(Row([Button("newer", "Newer", newer), Button("older", "Older", older)]))
        self.table.open_sheet(lambda: Panel("past-games", "Past games", blocks))

    def _offer(self, game: Listed, skip: int) -> None:
        lines = [
            _status(game).capitalize(),
            f"Score {game.score} · move {game.moves} · {format_time(game.seconds)}",
            f"Last played on {_day(game.last_played)} at {game.last_played:%H:%M}",
        ]
        blocks: list[Block] = [Text("\n".join(lines))]
        if game.fork_of:
            blocks.append(
                Text("Two tables took this game different ways. It counts once.", "quiet")
            )
        replay, again = partial(self._replay, game.id), partial(self._play_again, game.id)
        buttons = [
            Button("replay", "Replay", replay, title="Step through its moves"),
            Button("again", "Play again", again, title="As a new game"),
            Button("back", "Back", partial(self._list, skip)),
        ]
        if game.status != "won":
            buttons.insert(0, Button("resume", "Resume", partial(self._resume, game.id)))
        buttons[0].primary = True
        blocks.append(Row(buttons))
        self.table.open_sheet(lambda: Panel(f"game-{game.id}", _name(game), blocks))

    def _resume(self, save: int) -> None:
        self.table.save_clock()  # it may be the game on the table that is read back
        self.saving.resume(self.saving.store.saved(save, TABLE_TIMEOUT))

    def _play_again(self, save: int) -> None:
        self.table.show(self.saving.store.saved(save, TABLE_TIMEOUT).origin.new_game())

    def _replay(self, save: int) -> None:
        game = self.saving.store.saved(save, TABLE_TIMEOUT).to_game()
        game.restart()
        self.table.show(game, ReplayMode(self.back_to_play))
        self.table.say("Redo steps through the game. Nothing that you do here is saved.")


def _name(game: Listed) -> str:
    return game.code or "From a position"


def _status(game: Listed) -> str:
    status = "unfinished" if game.status == "playing" else game.status
    return status + ", assisted" * game.assisted


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"
