"""Games of the full expert, with their forecasts and luck, kept in a file that a run resumes from.

Calibration and the benchmark both read them.
"""

import json
import math
import time
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.expert.advice import follow
from spider_widget.analysis.expert.endgame import Endgame
from spider_widget.analysis.expert.network.model import Model
from spider_widget.analysis.expert.search.lookahead import search_on, show
from spider_widget.analysis.expert.search.tables import Tables, to_table, turning_columns
from spider_widget.analysis.expert.search.workspace import WORKSPACE
from spider_widget.analysis.expert.thinking import Thinker
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.moves import write_moves

_OTHER_ROWS = 24
_EXPANSIONS = (600, 600, 150, 50, 50)  # after a row, by deals left: late rows hide long plans


class Played(NamedTuple):
    model: int  # a checksum, so that one file can hold games of several
    suits: int
    effort: float
    deal: int  # PySolFC's number
    won: bool
    plans: list[str]
    seconds: list[float]  # of CPU time, for each decision
    forecasts: list[float]  # after each plan that shows a card or a row
    luck: list[float]  # of what it then showed

    def results(self) -> list[float]:
        """The result less the luck that was still to come: at each forecast, and at the end."""
        return [self.won - luck for luck in accumulate(reversed(self.luck), initial=0.0)][::-1]


def games(
    model: Model, suits: int, effort: float, deals: Iterable[int], file: Path | None
) -> Iterator[Played]:
    """Each deal's game: from the file, or else played and added to it.

    A model with no calibrations plays the same games, and saves the time that forecasts take.
    """
    setting = checksum(model), suits, effort
    kept = {game.deal: game for game in read_games(file) if game[:3] == setting}
    thinker = Thinker(allocate(WORKSPACE)[0], model, effort, Endgame())
    for deal in deals:
        if deal not in kept:
            start = Game.from_pysol(deal, suits=suits).position
            game = Played(*setting, deal, False, [], [], [], [])
            kept[deal] = _play(thinker, start, game, forecasting=bool(model.calibrations))
            if file:
                with file.open("a", encoding="utf-8") as lines:
                    lines.write(json.dumps(kept[deal]._asdict()) + "\n")
        yield kept[deal]


def read_games(file: Path | None) -> list[Played]:
    lines = file.read_text(encoding="utf-8").splitlines() if file and file.exists() else []
    return [Played(**json.loads(line)) for line in lines]


def checksum(model: Model) -> int:
    return zlib.crc32(model.weights.tobytes() + repr(model.calibrations).encode())


def result_after(
    model: Model, effort: float, position: Position, moves: Sequence[Move], seed: int
) -> float:
    """Less its luck, if the expert plays on after these moves. All the cards must be known."""
    thinker = Thinker(allocate(WORKSPACE)[0], model, effort, Endgame())
    game = Played(0, position.suits, effort, seed, False, [], [], [], [])
    return _play(thinker, position, game, moves).results()[0]


def _play(
    thinker: Thinker,
    position: Position,
    game: Played,
    first: Sequence[Move] = (),
    forecasting: bool = True,
) -> Played:
    while not position.is_won:
        started = time.thread_time()
        seen = position.masked()
        moves, first = first or thinker.plan(seen), ()
        game.seconds.append(round(time.thread_time() - started, 4))
        if not moves:
            break
        game.plans.append(write_moves(moves))
        for move in moves:
            position = position.after(move)
        end, showing = follow(seen, moves)
        if showing and forecasting:
            chances, outcomes = thinker.forecast(end)
            if outcomes:
                column = position.columns[turning_columns(to_table(end))[0]]
                luck = outcomes[column.face_up[0]] - chances
            else:
                luck = _luck_of_row(thinker, end, position, game.deal * len(game.plans))
            game.forecasts.append(round(chances, 5))
            game.luck.append(round(luck, 5))
    return game._replace(won=position.is_won)


def _luck_of_row(thinker: Thinker, end: Position, dealt: Position, seed: int) -> float:
    def chance(table: Tables) -> float:
        best = search_on(thinker.work, thinker.weights, table, _EXPANSIONS[len(dealt.stock)])
        return 1 / (1 + math.exp(-thinker.work["node_value"][best])) if best else 0.0

    before, other, others = to_table(end), to_table(end), []
    for row in range(_OTHER_ROWS):
        show(before, other, 0, seed * _OTHER_ROWS + row)
        others.append(chance(other))
    return chance(to_table(dealt.masked())) - fmean(others)
