"""After a challenge game: how the expert does on the same deal."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from spider_widget.advice.wording import counted, in_digits
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.provenance import Fact
from spider_widget.widget import searches
from spider_widget.widget.feature import Feature, Mode
from spider_widget.widget.features.play.challenges import Challenges
from spider_widget.widget.jobs import Job
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Row, Text

_FAIR = "It saw only the cards in view, and took nothing back"
_GIVES_AWAY = "If you watch its game, any later try at this deal counts as assisted."


class ExpertsGameMode(Mode):
    has_study_board = True


@dataclass(eq=False)
class ExpertsGame(Feature):
    table: Table
    challenges: Challenges
    back_to_play: Callable[[], None]
    _job: Job | None = None  # kept when it fails, so that it is not started again
    _played: Game | None = None

    def game_shown(self) -> None:
        self._job = None

    def after_event(self) -> None:
        if self._is_due:
            self.ask()

    def ending(self) -> list[Block]:
        return self.blocks() if self._is_due else []

    def ask(self) -> None:
        start = self.table.game.start
        if start.is_known and not (self._job or self._answer):
            work = partial(searches.experts_game, start)
            self._job = self.table.run(work, self._keep, is_long=True)

    def blocks(self) -> list[Block]:
        if game := self._answer:
            show = Button(
                "experts-game", "The expert's game", partial(self._show, game), title=_FAIR
            )
            if self.table.view_only:
                return [Text(_result(game))]
            warning = [] if self.table.game.position.is_won else [Text(_GIVES_AWAY, "quiet")]
            return [Text(_result(game)), *warning, Row([show])]
        if self._job and self._job.running:
            return [Text("The expert is playing the same deal…", "quiet")]
        return []

    @property
    def _is_due(self) -> bool:
        table, game = self.table, self.table.game
        is_challenge = game.no_undo or self.challenges.present is not None
        return table.in_play and is_challenge and game.known_status != "playing"

    @property
    def _answer(self) -> Game | None:
        played = self._played
        return played if played and played.start == self.table.game.start else None

    def _keep(self, moves: list[Move]) -> None:
        self._played = Game(self.table.game.origin)
        self._played.play(moves)
        self._played.clock.reset()
        self.table.announcement = _result(self._played)

    def _show(self, played: Game) -> None:
        game = Game(played.origin)
        game.play(played.moves)
        game.record(Fact.KNOWN)
        game.restart()
        self.table.show(game, ExpertsGameMode(self.back_to_play))
        self.table.say(f"Redo steps through the expert's game. {_FAIR}.")


def _result(game: Game) -> str:
    moves, sets = in_digits(game.node.depth, "move"), len(game.position.done)
    if game.position.is_won:
        return f"The expert won this deal in {moves}, with a score of {game.score}."
    done = counted(sets, "set") if sets else "no set"
    return f"The expert lost this deal, after {moves} and with {done} complete."
