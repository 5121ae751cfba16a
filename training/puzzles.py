"""Find the spare puzzles, which bound the wait for a puzzle of any kind."""

import argparse
from collections.abc import Iterator
from itertools import accumulate, islice, pairwise, product
from pathlib import Path

from spider_widget import players
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.deals import CODES, Deal
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.shuffle import Generator
from spider_widget.formats.moves import write_moves
from spider_widget.teaching import spare_puzzles
from spider_widget.teaching.puzzles import (
    DIFFICULTIES,
    THEMES,
    Finder,
    arises_in_obvious_play,
    obvious_game,
)

FILE = Path(spare_puzzles.__file__).with_name(spare_puzzles.FILE_NAME)
_SETS_PLAYED = 2  # later ones would make the lines long
_SOON = 12  # moves, within which the expert completes a set from the positions worth a search


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--themes", nargs="+", default=THEMES, choices=THEMES)
    parser.add_argument("--difficulties", nargs="+", default=DIFFICULTIES, choices=DIFFICULTIES)


def run(options: argparse.Namespace) -> None:
    lines = []
    for theme, difficulty, suits in product(options.themes, options.difficulties, SUIT_COUNTS):
        found = islice(_places(theme, difficulty, suits), _wanted(theme, difficulty, suits))
        lines += [
            f"{theme} {difficulty} {deal} {write_moves(line)}".strip() for deal, line in found
        ]
        print(theme, difficulty, suits, flush=True)
    options.output.write_bytes("".join(f"{line}\n" for line in lines).encode())


def _wanted(theme: str, difficulty: str, suits: int) -> int:
    """More for the kinds that a short search more often misses."""
    return 30 if difficulty == "hard" else 5 if arises_in_obvious_play(theme, suits) else 50


def _places(theme: str, difficulty: str, suits: int) -> Iterator[tuple[Deal, list[Move]]]:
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
                yield deal, line[:played]
                break


def _expert_line(deal: Deal) -> list[Move]:
    return players.play(lambda position: players.expert(position, effort=0.1), deal).moves


def _obvious_line(deal: Deal) -> list[Move]:
    return [
        next(move for move in before.legal_moves() if before.after(move) == after)
        for before, after in pairwise(obvious_game(deal.position()))
    ]
