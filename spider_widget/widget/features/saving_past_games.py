"""The list of past games, to resume or to replay."""

from datetime import datetime
from functools import partial

from spider_widget.advice.wording import format_time
from spider_widget.storage.reading import Listed
from spider_widget.storage.store import TABLE_TIMEOUT
from spider_widget.widget.features.saving import StoreFeature
from spider_widget.widget.ui import Block, Button, Grid, Panel, Row, Text

PAGE_SIZE = 6


class PastGames(StoreFeature):
    order = 21

    def toolbar(self) -> list[Button]:
        if self.table.mode is self:
            return [Button("Back to my game", self.table.leave_mode, primary=True)]
        return []

    def menu(self) -> list[Button]:
        return [] if self.table.view_only else [Button("Past games", partial(self._list, 0))]

    def _list(self, skip: int) -> None:
        games = self.store.games(limit=PAGE_SIZE + 1, skip=skip, timeout=TABLE_TIMEOUT)
        rows: list[list[str | Button]] = [
            [
                f"{_name(game)} · {_outcome(game)}\n{_day(game.last_played)} · score {game.score}",
                Button(
                    "Open", partial(self._offer, game, skip), title=_name(game), key=str(game.id)
                ),
            ]
            for game in games[:PAGE_SIZE]
        ]
        blocks: list[Block] = [
            Grid("Past games", ["Game", "Details"], rows)
            if rows
            else Text("A game is listed here from its first move.")
        ]
        newer = partial(self._list, skip - PAGE_SIZE) if skip else None
        older = partial(self._list, skip + PAGE_SIZE) if len(games) > PAGE_SIZE else None
        if newer or older:
            blocks.append(Row([Button("Newer", newer), Button("Older", older)]))
        self.table.open_sheet(lambda: Panel("Past games", blocks))

    def _offer(self, game: Listed, skip: int) -> None:
        lines = [
            _outcome(game).capitalize(),
            f"Score {game.score} · move {game.moves} · {format_time(game.seconds)}",
            f"Last played on {_day(game.last_played)} at {game.last_played:%H:%M}",
        ]
        blocks: list[Block] = [Text("\n".join(lines))]
        if game.fork_of:
            blocks.append(
                Text("Two tables took this game different ways. It counts once.", "quiet")
            )
        buttons = [
            Button("Replay", partial(self._replay, game.id), title="Step through its moves"),
            Button("Play again", partial(self._play_again, game.id), title="As a new game"),
            Button("Back", partial(self._list, skip)),
        ]
        if game.status != "won":
            buttons.insert(0, Button("Resume", partial(self._resume, game.id)))
        buttons[0].primary = True
        self.table.open_sheet(lambda: Panel(_name(game), [*blocks, Row(buttons)]))

    def _resume(self, save: int) -> None:
        self.saving.clock_changed()  # it may be the game on the table that is read back
        self.saving.resume(self.store.saved(save, TABLE_TIMEOUT))

    def _play_again(self, save: int) -> None:
        self.table.show(self.store.saved(save, TABLE_TIMEOUT).origin.new_game())

    def _replay(self, save: int) -> None:
        game = self.store.saved(save, TABLE_TIMEOUT).to_game()
        game.restart()
        self.table.show(game, mode=self, study=True)
        self.table.say("Redo steps through the game. Nothing that you do here is saved.")


def _name(game: Listed) -> str:
    return game.code or "From a position"


def _outcome(game: Listed) -> str:
    outcome = "unfinished" if game.status == "playing" else game.status
    return outcome + ", assisted" * game.assisted


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b %Y}"
