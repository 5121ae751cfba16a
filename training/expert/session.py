"""One stage of training: self-play and learning in turns."""

import os
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from spider_widget.analysis.compiled.arrays import allocate
from spider_widget.analysis.expert.network.inputs import STOCK_SIZES
from spider_widget.analysis.expert.network.model import ROW, ROWS
from spider_widget.analysis.expert.search.workspace import TABLE, WORKSPACE
from training.expert.gradient import ask_teachers
from training.expert.learning import Learner
from training.expert.optimisers import Floats
from training.expert.samples import RIVAL, SAMPLE, SCRATCH, START
from training.expert.selfplay import MOST_DECISIONS, Style, play

GAMES_A_TURN = 50
# Learning waits, because a network that sees only a few games learns them by heart.
_FIRST_LEARNING_ROUND = 3


class Stage(NamedTuple):
    suits: tuple[int, ...]  # they take turns
    games: int
    style: Style
    tidiness: float
    rate: float  # of learning
    batch: int  # decisions
    replays: float  # how often each decision is learned from
    memory: int  # decisions to draw the batches from, for each network
    smoothing: int  # rounds over which the weights that play are averaged
    turns: int = 1  # in a round; they are played at once


class _Player:
    """The memory in which one turn of a round is played."""

    def __init__(self, stage: Stage, teachers: Floats | None) -> None:
        self._style, self._teachers = stage.style, teachers
        self._spaces, self._tables = allocate(WORKSPACE), allocate(TABLE, 2)
        self._spaces["tidiness"] = stage.tidiness
        self._decisions = _room_for(GAMES_A_TURN * MOST_DECISIONS, stage)

    def play(self, networks: Floats, suits: int, seed: int) -> tuple[Any, float]:
        room = self._spaces, self._tables, networks, self._decisions
        written, won = play(*room, self._style, suits, GAMES_A_TURN, seed)
        decisions = self._decisions[:written]
        if self._teachers is not None:
            ask_teachers(allocate(SCRATCH), self._tables, self._teachers, decisions)
        return decisions, won


class _Course:
    """What one learner has been shown in this stage."""

    def __init__(self, learner: Learner, stage: Stage, seed: int) -> None:
        self.learner, self._stage, self._random = learner, stage, np.random.default_rng(seed)
        self._ring, self._written = _room_for(stage.memory, stage), 0
        self.errors: list[float] = []

    def take(self, decisions: Any, may_learn: bool) -> None:
        stage = self._stage
        self._ring[(self._written + np.arange(len(decisions))) % stage.memory] = decisions
        self._written += len(decisions)
        while may_learn and len(self.errors) * stage.batch < self._written * stage.replays:
            batch = self._random.integers(min(self._written, stage.memory), size=stage.batch)
            self.errors.append(self.learner.learn(self._ring, batch, stage.rate))


def train(
    learners: list[Learner],
    stage: Stage,
    random: np.random.Generator,
    teachers: Floats | None = None,
) -> Floats:
    """Train one learner for all sizes of the stock, or one for each.

    The targets come from the games, unless there are `teachers`. Returns a network for each size:
    the weights averaged over the last rounds, which play better than the very last.
    """
    players = [_Player(stage, teachers) for _ in range(stage.turns)]
    courses = [_Course(learner, stage, int(random.integers(1 << 62))) for learner in learners]
    networks = allocate(np.float32, STOCK_SIZES * ROWS * ROW).reshape(STOCK_SIZES, -1)
    networks[:] = [learner.weights for learner in learners]
    playing, average = networks[: len(learners)].copy(), networks[: len(learners)].copy()
    rounds = max(stage.games // (GAMES_A_TURN * stage.turns), _FIRST_LEARNING_ROUND + 1)
    wins: dict[int, list[float]] = {}
    started = time.process_time()
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for played in range(rounds):
            turns = range(played * stage.turns, (played + 1) * stage.turns)
            suits = [stage.suits[turn % len(stage.suits)] for turn in turns]
            seeds = random.integers(1 << 62, size=stage.turns).tolist()
            results = list(threads.map(_Player.play, players, repeat(networks), suits, seeds))
            for count, (_, won) in zip(suits, results, strict=True):
                wins.setdefault(count, []).append(won)
            made = np.concatenate([decisions for decisions, _ in results], dtype=SAMPLE)
            owners = made["stock"][:, START] % len(courses)
            shares = [made[owners == owner] for owner in range(len(courses))]
            may_learn = repeat(played >= _FIRST_LEARNING_ROUND)
            list(threads.map(_Course.take, courses, shares, may_learn))
            latest = np.array([learner.weights for learner in learners])
            playing += (latest - playing) / stage.smoothing
            average += (latest - average) * (4 / max(rounds, 4))
            networks[:] = playing
    rates = ", ".join(f"{np.mean(won):.1%} at {suits}" for suits, won in wins.items())
    errors = " ".join(f"{np.mean(course.errors or 0) ** 0.5:.4f}" for course in courses)
    print(
        f"{stage._replace(games=rounds * GAMES_A_TURN * stage.turns)}:",
        f"won {rates}, error {errors}, {time.process_time() - started:.0f} s",
        flush=True,
    )
    networks[:] = average
    return networks


def _room_for(decisions: int, stage: Stage) -> Any:
    samples = RIVAL + stage.style.rivals
    return allocate(SAMPLE, decisions * samples).reshape(decisions, samples)
