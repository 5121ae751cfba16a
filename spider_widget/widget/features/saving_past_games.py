"""The list of past games, to resume or to replay."""

from functools import partial

from spider_widget.engine.clock import format_time
from spider_widget.storage.reading import Listed
from spider_widget.storage.store import BRIEFLY
from spider_widget.widget.features.saving import StoreFeature
from spider_widget.widget.ui import Block, Button, Grid, Panel, Row, Text

PAGE_SIZE = 6


class PastGames(StoreFeature):
    order = 21
    _study_before: bool | None = None

    def game_shown(self) -> None:
        if self.table.mode is not self and self._study_before is not None:
            self.table.study, self._study_before = self._study_before, None

    def toolbar(self) -> list[Button]:
        if self.table.mode is self:
            return [Button("Back to my game", self.table.leave_mode, primary=True)]
        return []

    def menu(self) -> list[Button]:
        return [] if self.table.view_only else [Button("Past games", partial(self._open, 0))]

    def _open(self, skip: int) -> None:
        games = self.store.games(limit=PAGE_SIZE + 1, skip=skip, patience=BRIEFLY)
        self.table.open_sheet(partial(self._sheet, games, skip))

    def _sheet(self, games: list[Listed], skip: int) -> Panel:
        if not games:
            return Panel("Past games", [Text("A game is listed here from its first move.")])
        rows = [self._row(game) for game in games[:PAGE_SIZE]]
        blocks: list[Block] = [Grid("Past games", ["Game", "Result", "Play", "Watch"], rows)]
        newer = partial(self._open, skip - PAGE_SIZE) if skip else None
        older = partial(self._open, skip + PAGE_SIZE) if len(games) > PAGE_SIZE else None
        if newer or older:
            blocks.append(Row([Button("Newer", newer), Button("Older", older)]))
        return Panel("Past games", blocks)

    def _row(self, game: Listed) -> list[str | Button]:
        name = game.code or "Position"
        played = f"{game.last_played.day} {game.last_played:%b %Y}"
        outcome = {"won": "Won", "lost": "Lost"}.get(game.status, "Unfinished")
        remarks = ", assisted" * game.assisted + ", fork" * (game.fork_of is not None)
        result = f"{outcome}{remarks}\n{game.score} · {format_time(game.seconds)}"
        again = game.status == "won"
        play = Button(
            "Again" if again else "Resume",
            partial(self._play_again if again else self._resume, game.id),
            title=f"Play {name} again from the start" if again else f"Go on with {name}",
            key=f"play {game.id}",
        )
        watch = Button(
            "Replay",
            partial(self._replay, game.id),
            title=f"Step through the moves of {name}",
            key=f"watch {game.id}",
        )
        return [f"{name}\n{played}", result, play, watch]

    def _resume(self, save: int) -> None:
        self.saving.clock_changed()  # it may be the game on the table that is read back
        self.saving.resume(self.store.saved(save, BRIEFLY))

    def _play_again(self, save: int) -> None:
        self.table.show(self.store.saved(save, BRIEFLY).origin.new_game())

    def _replay(self, save: int) -> None:
        game = self.store.saved(save, BRIEFLY).to_game()
        game.restart()
        if self._study_before is None:
            self._study_before = self.table.study
        self.table.study = True
        self.table.show(game, mode=self)
        self.table.say("Redo steps through the game. Nothing that you do here is saved.")
