"""Games of the full expert, with their forecasts and luck, kept in a file that a run resumes from.

Calibration and the benchmark both read them.
"""

import json
import os
import time
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.expert.calls import follow
from spider_widget.analysis.expert.network.model import Model
from spider_widget.analysis.expert.search.lookahead import search_on
from spider_widget.analysis.expert.search.tables import Tables, reveal, to_table, turning_columns
from spider_widget.analysis.expert.search.workspace import WORKSPACE
from spider_widget.analysis.expert.thinking import Thinker
from spider_widget.analysis.solver.solving import EndgameSolver
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import write_moves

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
    model: Model, suits: int, effort: float, deals: Sequence[int], file: Path | None
) -> list[Played]:
    """Each deal's game: from the file, or else played and added to it, on all cores."""
    setting = checksum(model), suits, effort
    kept = {game.deal: game for game in read_games(file) if game[:3] == setting}
    idle = [allocate(WORKSPACE) for _ in range(os.cpu_count() or 1)]

    def played(deal: int) -> Played:
        workspace = idle.pop()
        thinker = Thinker(workspace[0], model, effort, EndgameSolver())
        start = Game.from_pysol(deal, suits=suits).position
        game = _play(thinker, start, Played(*setting, deal, False, [], [], [], []))
        idle.append(workspace)
        return game

    with ThreadPoolExecutor(len(idle)) as threads:
        for game in threads.map(played, [deal for deal in deals if deal not in kept]):
            kept[game.deal] = game
            if file:
                with file.open("a", encoding="utf-8") as lines:
                    lines.write(json.dumps(game._asdict()) + "\n")
    return [kept[deal] for deal in deals]


def read_games(file: Path | None) -> list[Played]:
    lines = file.read_text(encoding="utf-8").splitlines() if file and file.exists() else []
    return [Played(**json.loads(line)) for line in lines]


def checksum(model: Model) -> int:
    return zlib.crc32(model.networks.tobytes() + repr(model.calibrations).encode())


def result_after(
    model: Model, effort: float, position: Position, moves: Sequence[Move], seed: int
) -> float:
    """Less its luck, if the expert plays on after these moves. All the cards must be known."""
    thinker = Thinker(allocate(WORKSPACE)[0], model, effort, EndgameSolver())
    game = Played(0, position.suits, effort, seed, False, [], [], [], [])
    return _play(thinker, position, game, moves).results()[0]


def _play(thinker: Thinker, position: Position, game: Played, first: Sequence[Move] = ()) -> Played:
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
        if showing:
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
        odds = search_on(thinker.work, thinker.networks, table, _EXPANSIONS[len(dealt.stock)])
        return thinker.forecaster.calibrated(odds, table)

    others = []
    for row in range(_OTHER_ROWS):
        other = to_table(end)
        reveal(other[0], seed * _OTHER_ROWS + row << 20)
        others.append(chance(other))
    return chance(to_table(dealt.masked())) - fmean(others)
