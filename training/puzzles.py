"""Find the spare puzzles, which bound the wait for a puzzle of any kind."""

import argparse
from collections.abc import Iterator
from functools import partial, reduce
from itertools import accumulate, chain, islice, pairwise, product
from pathlib import Path

from spider_widget import players
from spider_widget.advice.hints import hints
from spider_widget.analysis.expert.advice import short_plan
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.deals import CODES, Deal
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.shuffle import Generator
from spider_widget.formats.moves import write_moves
from spider_widget.teaching import spare_puzzles
from spider_widget.teaching.puzzles import (
    DIFFICULTIES,
    ENDING,
    LENGTHS,
    THEMES,
    Finder,
    arises_in_obvious_play,
    obvious_game,
)
from spider_widget.teaching.search import reachable
from spider_widget.teaching.sure_wins import risk_of

FILE = Path(spare_puzzles.__file__).with_name(spare_puzzles.FILE_NAME)
_SETS_PLAYED = 2  # later ones would make the lines long
_ENDINGS = 12
_MOST_HIDDEN = 4
_TO_AN_ENDING = 0.002  # effort; a careless player meets more endings that are in doubt
_SOON = 12  # moves, within which the expert completes a set from the positions worth a search


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--themes", nargs="+", default=THEMES, choices=THEMES)
    parser.add_argument("--difficulties", nargs="+", default=DIFFICULTIES, choices=DIFFICULTIES)
    parser.add_argument(
        "--count", type=int, help="of each kind; by default, as many as are shipped"
    )


def run(options: argparse.Namespace) -> None:
    lines = []
    for theme, difficulty, suits in product(options.themes, options.difficulties, SUIT_COUNTS):
        places = (
            _endings(difficulty, suits) if theme == ENDING else _places(theme, difficulty, suits)
        )
        found = islice(places, options.count or _wanted(theme, difficulty, suits))
        lines += [f"{theme} {difficulty} {place}".strip() for place in found]
        print(theme, difficulty, suits, flush=True)
    options.output.write_bytes("".join(f"{line}\n" for line in lines).encode())


def _wanted(theme: str, difficulty: str, suits: int) -> int:
    """More for the kinds that a short search more often misses."""
    if theme == ENDING:
        return _ENDINGS
    return 30 if difficulty == "hard" else 5 if arises_in_obvious_play(theme, suits) else 50


def _places(theme: str, difficulty: str, suits: int) -> Iterator[str]:
    """At most one in each deal."""
    generator, finder = Generator.from_seed(f"{theme} {difficulty}"), Finder(theme, difficulty)
    while True:
        deal = Deal(generator.below(CODES), suits)
        by_expert = not arises_in_obvious_play(theme, suits)
        line = _expert_line(deal) if by_expert else _obvious_line(deal)
        positions = list(accumulate(line, Position.after, initial=deal.position()))
        for played in range(generator.below(50), len(positions), finder.stride):
            position, soon = positions[played], positions[min(played + _SOON, len(line))]
            if len(position.done) >= _SETS_PLAYED or (by_expert and soon.done == position.done):
                continue
            if finder.puzzle_at(deal, played, position):
                yield f"{deal} {write_moves(line[:played])}"
                break


def _endings(difficulty: str, suits: int) -> Iterator[str]:
    """At most one in each deal."""
    generator = Generator.from_seed(f"{ENDING} {difficulty}")
    while True:
        deal = Deal(generator.below(CODES), suits)
        line = _expert_line(deal, _TO_AN_ENDING)
        for played, position in enumerate(
            accumulate(line, Position.after, initial=deal.position())
        ):
            if answer := sure_answer(position, LENGTHS[difficulty]):
                yield f"{deal} {write_moves(line[:played])} | {write_moves(answer)}"
                break


def sure_answer(position: Position, lengths: range) -> list[Move]:
    """A plan of such a length that is sure to win, if the quickest way to a card only may."""
    if position.stock or position.hidden > _MOST_HIDDEN or len(position.unseen()) < 2:
        return []
    tempting = tempting_plan(position)
    risk = risk_of(position, tempting) if tempting else None
    if not (risk and 0 < risk.lost < risk.arrangements and risk.chances):
        return []
    for most in range(1, lengths.stop):
        plan = short_plan(position, most)
        if plan and not risk_of(position, plan):
            return plan if len(plan) in lengths else []
    return []


def tempting_plan(position: Position) -> list[Move]:
    """The first hint if it turns a card, or else the fewest moves that do, up to two."""
    seen = position.masked()
    lines = chain(
        ([hint.move] for hint in hints(seen)[:1]), (list(line) for _, line in reachable(seen, 2))
    )
    return next((line for line in lines if reduce(Position.after, line, seen).unknown_exposed), [])


def _expert_line(deal: Deal, effort: float = 0.1) -> list[Move]:
    return players.play(partial(players.expert, effort=effort), deal).moves


def _obvious_line(deal: Deal) -> list[Move]:
    return [
        next(move for move in before.legal_moves() if before.after(move) == after)
        for before, after in pairwise(obvious_game(deal.position()))
    ]
