"""Players of known strength and of several kinds, and their games as the review judges them.

The rating is fitted on `FITTED`, and checked on `HELD_OUT`, which play other deals.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from joblib import Parallel, delayed

from spider_widget import Game, Move, Position, players
from spider_widget.analysis.expert.thinking import thinker
from spider_widget.analysis.review.decisions import has_choice
from spider_widget.analysis.review.grades import Errors, Stretch
from spider_widget.analysis.review.judge import Judge, reveals, stretches_of
from spider_widget.analysis.review.reviewing import ReviewedLine
from spider_widget.analysis.solver.solving import EndgameSolver
from spider_widget.engine.cards import Generator
from spider_widget.engine.moves import DEAL
from spider_widget.engine.progress import links

Player = Callable[[Position], list[Move]]

# By suits, the games of each player that are reviewed. The curve is steepest at two suits.
JUDGED = {1: 20, 2: 50, 4: 20}

_EFFORT = 0.02
_LONGEST_WALK = 30


class Played(NamedTuple):
    player: str
    suits: int
    deal: int  # PySolFC's number
    won: bool
    stretches: list[Stretch] | None  # None if the game was not judged


class Standing(NamedTuple):
    name: str
    rate: float  # of wins, over all of the player's games
    errors: list[Errors]  # of each that was judged

    @property
    def size(self) -> float:
        return Errors.total(self.errors).size


def _sound(position: Position) -> list[Move]:
    return players.expert(position, effort=_EFFORT)


def _lots(position: Position) -> Generator:
    return Generator.from_seed(position.to_text())


def _sometimes(fault: Player, percent: int, position: Position) -> list[Move]:
    """The faulty player makes this share of the plans, where it has one."""
    return (_lots(position).below(100) < percent and fault(position)) or _sound(position)


def _dealing_at_once(position: Position) -> list[Move]:
    return [DEAL] if position.can_deal else []


def _astray(position: Position) -> list[Move]:
    """One move at random, and then a sound plan."""
    moves = [move for move in position.legal_moves() if not move.is_deal]
    if not moves:
        return []
    move = moves[_lots(position).below(1 << 20) // 100 % len(moves)]
    return [move] if reveals(position, move) else [move, *_sound(position.after(move))]


def _second_best(position: Position) -> list[Move]:
    plans = players.candidates(position, 2, _EFFORT)
    return plans[-1].moves if plans else []


def _greedy(position: Position) -> list[Move]:
    """Whatever gains most at once, until nothing does."""

    def worth(now: Position) -> tuple[int, ...]:
        return len(now.done), links(now)[0], -now.hidden, len(now.gaps), links(now)[1]

    plan = list[Move]()
    while len(plan) < _LONGEST_WALK and not (position.unknown_exposed or position.is_won):
        moves = [move for move in position.legal_moves() if not move.is_deal]
        best = max(moves, key=lambda move: worth(position.after(move)), default=None)
        if best is None or worth(position.after(best)) <= worth(position):
            return plan + players.hint(position)
        plan.append(best)
        position = position.after(best)
    return plan


def _short_sighted(moves: int, position: Position) -> list[Move]:
    """It sees a longer plan only where there is no short one."""
    with thinker(_EFFORT, EndgameSolver()) as player:
        plan = player.short_plan(position, moves)
    return plan or _sound(position)


def _mixed(name: str, fault: Player, *percents: int) -> dict[str, Player]:
    return {f"{name} {percent}%": partial(_sometimes, fault, percent) for percent in percents}


def _seeing(*lengths: int) -> dict[str, Player]:
    return {f"sees {moves} moves": partial(_short_sighted, moves) for moves in lengths}


def _experts(*efforts: float) -> dict[str, Player]:
    return {f"effort {effort}": partial(players.expert, effort=effort) for effort in efforts}


FITTED: dict[str, Player] = {
    "random": players.random,
    "hints": players.hint,
    **_experts(0.002, 0.05),
    **_mixed("hints", players.hint, 10, 30, 60),
    **_mixed("hasty deals", _dealing_at_once, 3, 12),
    **_mixed("random", players.random, 8),
    **_seeing(3, 8),
}
HELD_OUT: dict[str, Player] = {
    "greedy": _greedy,
    **_experts(0.01),
    **_mixed("greedy", _greedy, 15, 50),
    **_mixed("astray", _astray, 20, 70),
    **_mixed("second best", _second_best, 25, 100),
    **_mixed("hints", players.hint, 20, 80),
    **_seeing(2, 5),
}


def games(
    ladder: Mapping[str, Player], suits: int, deals: range, judged: int, file: Path | None
) -> list[Played]:
    """Each player's games, of which the first few are judged. A file lets a run be resumed."""
    kept = {game[:3]: game for game in _read(file)}
    wanted = [(name, suits, deal) for name in ladder for deal in deals]
    tasks = (
        delayed(_play)(ladder[name], name, suits, deal, deal < deals.start + judged)
        for name, _, deal in wanted
        if (name, suits, deal) not in kept
        or (deal < deals.start + judged and kept[name, suits, deal].stretches is None)
    )
    for game in Parallel(-1, return_as="generator_unordered")(tasks):
        kept[game[:3]] = game
        if file:
            with file.open("a", encoding="utf-8") as lines:
                lines.write(json.dumps(game) + "\n")
    return [kept[key] for key in wanted]


def standings(played: Sequence[Played]) -> list[Standing]:
    found = []
    for name in dict.fromkeys(game.player for game in played):
        own = [game for game in played if game.player == name]
        errors = [Errors.of(game.stretches) for game in own if game.stretches is not None]
        found.append(Standing(name, fmean(game.won for game in own), errors))
    return found


def _read(file: Path | None) -> Iterator[Played]:
    for line in file.read_text(encoding="utf-8").splitlines() if file and file.exists() else ():
        game = Played(*json.loads(line))
        yield game._replace(stretches=game.stretches and [Stretch(*s) for s in game.stretches])


def _play(player: Player, name: str, suits: int, deal: int, is_judged: bool) -> Played:
    outcome = players.play(player, deal, suits=suits)
    if outcome.error:
        raise outcome.error
    return Played(name, suits, deal, outcome.won, _judged(outcome.game()) if is_judged else None)


def _judged(game: Game) -> list[Stretch]:
    """As a review does, without the time that it spends on reasons and on hindsight."""
    line, judge, stretches = ReviewedLine.of(game), Judge(), []
    for start, end in stretches_of(line.positions, line.moves):
        if has_choice(line.positions[start:end]):
            choices = judge.choices(line.positions[start], line.moves[start:end])
            stretches.append(Stretch(choices[0].best.chances, choices[-1].played.chances))
    return stretches
