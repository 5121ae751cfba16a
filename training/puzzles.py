"""Find the spare puzzles, which bound the wait for a puzzle of any kind."""

import argparse
from collections.abc import Iterator
from functools import partial, reduce
from itertools import accumulate, chain, islice, pairwise, product
from pathlib import Path

from spider_widget import players
from spider_widget.advice.hints import hints
from spider_widget.analysis.expert.calls import forecast_after, outcomes_after, short_plan
from spider_widget.engine.cards import SUIT_COUNTS, Generator
from spider_widget.engine.deals import CODES, Deal
from spider_widget.engine.moves import DEAL, Move
from spider_widget.engine.position import DEALS, Position
from spider_widget.formats.move_text import write_moves
from spider_widget.teaching import puzzles
from spider_widget.teaching.goals import risk_of
from spider_widget.teaching.puzzles import (
    DIFFICULTIES,
    ENDING,
    THEMES,
    Finder,
    arises_in_obvious_play,
    obvious_game,
)
from spider_widget.teaching.step import reachable

FILE = Path(puzzles.__file__).with_name(puzzles.FILE_NAME)
_SETS_PLAYED = 2  # later ones would make the lines long
_ENDING_LENGTHS = {"easy": range(1, 3), "medium": range(3, 5), "hard": range(5, 13)}
_MOST_HIDDEN, _POSITIONS_IN_AN_ENDING = 4, 30
_TO_AN_ENDING = 0.002  # effort; a careless player meets more endings that are in doubt
_SOON = 12  # moves, within which the expert completes a set from the positions worth a search


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--themes", nargs="+", default=THEMES, choices=THEMES)
    parser.add_argument("--difficulties", nargs="+", default=DIFFICULTIES, choices=DIFFICULTIES)
    parser.add_argument("--suits", nargs="+", type=int, default=SUIT_COUNTS, choices=SUIT_COUNTS)
    parser.add_argument(
        "--count", type=int, help="of each kind; by default, as many as are shipped"
    )


def run(options: argparse.Namespace) -> None:
    lines, themes = [], [theme for theme in options.themes if theme != ENDING]
    for theme, difficulty, suits in product(themes, options.difficulties, options.suits):
        wanted = options.count or _wanted(theme, difficulty, suits)
        found = islice(_places(theme, difficulty, suits), wanted)
        lines += [f"{theme} {difficulty} {place}".strip() for place in found]
        print(theme, difficulty, suits, flush=True)
    for suits in options.suits if ENDING in options.themes else ():
        lines += _endings(options.difficulties, suits, options.count)
    options.output.write_bytes("".join(f"{line}\n" for line in lines).encode())


def _wanted(theme: str, difficulty: str, suits: int) -> int:
    """More for the kinds that a short search more often misses."""
    if theme == ENDING:
        return 6 if (difficulty, suits) == ("hard", 1) else 8  # those are by far the rarest
    return 30 if difficulty == "hard" else 5 if arises_in_obvious_play(theme, suits) else 50


def _places(theme: str, difficulty: str, suits: int) -> Iterator[str]:
    """At most one in each deal."""
    generator, finder = Generator.from_seed(f"{theme} {difficulty}"), Finder(theme, difficulty)
    while True:
        deal = Deal(generator.below(CODES), suits)
        by_expert = not arises_in_obvious_play(theme, suits)
        line = _expert_line(deal) if by_expert else _obvious_line(deal.position())
        positions = list(accumulate(line, Position.after, initial=deal.position()))
        for played in range(generator.below(50), len(positions), finder.stride):
            position, soon = positions[played], positions[min(played + _SOON, len(line))]
            if len(position.done) >= _SETS_PLAYED or (by_expert and soon.done == position.done):
                continue
            if finder.puzzle_at(deal, played, position):
                yield f"{deal} {write_moves(line[:played])}"
                break


def _endings(difficulties: list[str], suits: int, count: int | None) -> list[str]:
    """They are rare, so each game is searched for all kinds, and gives one of the scarcest."""
    generator, found = Generator.from_seed(ENDING), {each: list[str]() for each in difficulties}
    counts = {each: count or _wanted(ENDING, each, suits) for each in difficulties}
    while wanted := [each for each in difficulties if len(found[each]) < counts[each]]:
        deal, places = Deal(generator.below(CODES), suits), {}
        for line, answer in _sure_answers(deal):
            for each in (each for each in wanted if len(answer) in _ENDING_LENGTHS[each]):
                places[each] = f"{ENDING} {each} {deal} {write_moves(line)} | {write_moves(answer)}"
        if places:
            scarcest = min(places, key=lambda each: len(found[each]))
            found[scarcest].append(places[scarcest])
            print(ENDING, suits, *map(len, found.values()), flush=True)
    return list(chain(*found.values()))


def _sure_answers(deal: Deal) -> Iterator[tuple[list[Move], list[Move]]]:
    """The moves to each puzzle and its answer, as the expert or a beginner plays the ending."""
    line = _expert_line(deal, _TO_AN_ENDING)
    if line.count(DEAL) < DEALS:
        return
    dealt = len(line) - line[::-1].index(DEAL)
    start = reduce(Position.after, line[:dealt], deal.position())
    if start.hidden > 3 * _MOST_HIDDEN:
        return
    # Hints search long in an ending of four suits.
    beginners = players.play(players.hint, start).moves if deal.suits < 4 else _obvious_line(start)
    for ending in (line[dealt:], beginners):
        positions = enumerate(accumulate(ending, Position.after, initial=start))
        few = (each for each in positions if each[1].hidden <= _MOST_HIDDEN)
        for played, position in islice(few, _POSITIONS_IN_AN_ENDING):
            if answer := _sure_answer(position):
                # Part of the way through a long answer, there may be an easier puzzle.
                for made, reached in enumerate(
                    accumulate(answer[:-1], Position.after, initial=position)
                ):
                    yield line[:dealt] + ending[:played] + answer[:made], _sure_answer(reached)
                return


def _sure_answer(position: Position) -> list[Move]:
    """A short plan that is sure to win, where the tempting one wins only with some cards."""
    if len(position.unseen()) < 2:
        return []
    # The expert's word is quick, so the solver is asked for its proof last.
    tempting = tempting_plan(position)
    outcomes = outcomes_after(position, tempting).values() if tempting else [1.0]
    if min(outcomes) == 1 or max(outcomes) == 0:
        return []
    answer = list[Move]()
    most = _ENDING_LENGTHS["hard"][-1]
    while most and (plan := short_plan(position, most)) and forecast_after(position, plan) == 1:
        answer, most = plan, len(plan) - 1
    risk = risk_of(position, tempting) if answer else None
    return answer if risk and risk.lost else []


def tempting_plan(position: Position) -> list[Move]:
    """The first hint if it turns a card, or else the fewest moves that do, up to two."""
    seen = position.masked()
    lines = chain(
        ([hint.move] for hint in hints(seen)[:1]), (list(line) for _, line in reachable(seen, 2))
    )
    return next((line for line in lines if reduce(Position.after, line, seen).unknown_exposed), [])


def _expert_line(deal: Deal, effort: float = 0.1) -> list[Move]:
    return players.play(partial(players.expert, effort=effort), deal).moves


def _obvious_line(start: Position) -> list[Move]:
    return [
        next(move for move in before.legal_moves() if before.after(move) == after)
        for before, after in pairwise(obvious_game(start))
    ]
