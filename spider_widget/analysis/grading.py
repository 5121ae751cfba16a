"""How hard a deal is, found by playing it, and deals of a chosen level.

The player is a quick form of the expert, which sees only the visible cards and has no undo. It
chooses by lot among plans that are nearly as good, so that its games on one deal differ.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from spider_widget.analysis.compiled import OnCompile, Stop
from spider_widget.analysis.expert.calls import thinker_at
from spider_widget.analysis.solver.solution import Verdict
from spider_widget.analysis.solver.solving import EndgameSolver
from spider_widget.engine.cards import Generator, check_suits
from spider_widget.engine.deals import CODES, Deal
from spider_widget.engine.errors import StoppedError
from spider_widget.engine.position import DEALS, Position

GAMES = 12
HIDDEN_AT_START = 44


class _QuickPlayer(NamedTuple):
    expansions: int  # of each search
    slack: float  # how far behind the best a plan may be, in log-odds
    # The wins that a picked deal must have. Medium leaves a margin to both easy and hard.
    wins: dict[str, range]


# With fewer suits the player searches less, so that it loses often enough to tell deals apart.
_USUAL_WINS = {"easy": range(9, GAMES + 1), "medium": range(3, 7), "hard": range(1)}
_PLAYERS = {
    1: _QuickPlayer(
        2, 1.0, {"easy": range(11, GAMES + 1), "medium": range(5, 9), "hard": range(3)}
    ),
    2: _QuickPlayer(4, 0.3, _USUAL_WINS),
    4: _QuickPlayer(24, 0.1, _USUAL_WINS),
}
_TO_SOLVE = 100_000  # positions


def difficulty(position: Position) -> float | None:
    """The share of the quick games that are lost, from 0 to 100. None for a game under way."""
    if not is_fresh(position):
        return None
    with _games(position) as games:
        return round(100 * (1 - sum(games) / GAMES), 1)


def level_of(difficulty: float, suits: int) -> str:
    wins = round(GAMES * (1 - difficulty / 100))
    return next((level for level, each in _PLAYERS[suits].wins.items() if wins in each), "medium")


def is_fresh(position: Position) -> bool:
    is_untouched = all(len(each.face_up) == 1 and each.face_down for each in position.columns)
    return is_untouched and (len(position.stock), position.hidden) == (DEALS, HIDDEN_AT_START)


def pick(
    level: str,
    suits: int,
    seed: int | str | None = None,
    on_compile: OnCompile | None = None,
    stop: Stop | None = None,
) -> Deal:
    """The first of the seed's deals that is of this level, and that has been won."""
    suits, generator = check_suits(suits), Generator.from_seed(seed)
    solver = EndgameSolver(on_compile, stop)
    while stop is None or not stop.is_set():
        deal = Deal(generator.below(CODES), suits)
        position = deal.position()
        with _games(position, on_compile, stop) as games:
            is_of_level = _has_wins(games, _PLAYERS[suits].wins[level])
        if is_of_level and (
            level != "hard" or solver.solve(position, _TO_SOLVE).verdict == Verdict.WON
        ):
            return deal
    raise StoppedError("stopped while a deal was being picked")


def _has_wins(games: Iterator[bool], wanted: range) -> bool:
    """It plays no more games than it takes to know."""
    least, most = 0, GAMES
    while least in wanted or most in wanted or least < wanted[0] < most:
        if least in wanted and most in wanted:
            return True
        least, most = (least + 1, most) if next(games) else (least, most - 1)
    return False


@contextmanager
def _games(
    position: Position, on_compile: OnCompile | None = None, stop: Stop | None = None
) -> Iterator[Iterator[bool]]:
    expansions, slack, _ = _PLAYERS[position.suits]
    with thinker_at(1, on_compile, stop) as thinker:
        yield islice(thinker.quick_games(position, expansions, slack), GAMES)
