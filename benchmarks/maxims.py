"""What Spider's maxims are worth: the expert held to each, to its opposite, and free.

python -m benchmarks.maxims --suits 2 4 --deals 300 500 --chart docs/pictures/strategy.png
"""

import argparse
import time
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

from spider_widget import Move, Position, players
from spider_widget.analysis.batch.strategies import Rule
from spider_widget.engine.cards import continues_run, fits_on
from spider_widget.engine.progress import turned_columns, turns_card

FREE = "free"
LOW = 4  # the highest rank that counts as low


def end_of(position: Position, moves: list[Move]) -> Position:
    """Short of any deal."""
    return reduce(Position.after, moves[: len(moves) - moves[-1].is_deal], position)


def useful_moves(position: Position) -> list[Move]:
    """A whole run goes on a card: of its own suit, or any if the run lay on none that it fits."""
    useful = []
    for move in position.legal_moves():
        _, face_up, run = position.columns[move.source]
        if move.count == run and not position.columns[move.target].is_gap:
            is_placed = run < len(face_up) and fits_on(face_up[-run], face_up[-run - 1])
            useful += [move] * (is_in_suit(position, move) or not is_placed)
    return useful


def is_in_suit(position: Position, move: Move) -> bool:
    head = position.columns[move.source].face_up[-move.count]
    return continues_run(head, position.columns[move.target].face_up[-1])


def rank_moved(position: Position, move: Move) -> int:
    return position.columns[move.source].face_up[-move.count].rank


def turns_at_once(position: Position, moves: list[Move]) -> bool:
    return len(moves) == 1 and not moves[0].is_deal


def moves_before_turning(position: Position, moves: list[Move]) -> bool:
    """Where one move would turn a card, the plan turns one only after some other useful move."""
    if not depths_at_hand(position):
        return True
    return len(moves) > 1 and moves[0] in useful_moves(position) and not moves[-1].is_deal


def begins_with(
    best: Callable[..., int],
    measure: Callable[[Position, Move], int],
    position: Position,
    moves: list[Move],
) -> bool:
    """Where the useful moves differ in the measure, the plan begins with one of the best."""
    sizes = {move: measure(position, move) for move in useful_moves(position)}
    return len({*sizes.values()}) < 2 or sizes.get(moves[0]) == best(sizes.values())


def depths_at_hand(position: Position) -> set[int]:
    """The hidden cards of each column in which one move would turn a card."""
    moves = (move for move in position.legal_moves() if not move.is_deal)
    return {len(position.columns[m.source].face_down) for m in moves if turns_card(position, m)}


def digs(best: Callable[..., int], position: Position, moves: list[Move]) -> bool:
    """Where those differ, the plan turns a card in a column that is at least as good as any."""
    depths = depths_at_hand(position)
    if len(depths) < 2:
        return True
    turned = turned_columns(position, end_of(position, moves))
    own = [len(position.columns[at].face_down) for at in turned]
    return best(*depths, *own) in own


def turns_with_new_gap(wanted: bool, position: Position, moves: list[Move]) -> bool:
    if moves[-1].is_deal:
        return False
    return (len(end_of(position, moves).gaps) > len(position.gaps)) == wanted


def tidies_before_dealing(position: Position, moves: list[Move]) -> bool:
    return not (moves[-1].is_deal and useful_moves(end_of(position, moves)))


def deals_without_tidying(position: Position, moves: list[Move]) -> bool:
    """It only fills the gaps, as it must."""
    return not moves[-1].is_deal or len(moves) == len(position.gaps) + 1


def left_in_gaps(position: Position, moves: list[Move]) -> list[bool]:
    """For each gap that the plan fills and leaves filled, whether it holds a lone low card."""
    filled = set[int]()
    for move in moves[: len(moves) - moves[-1].is_deal]:
        if position.columns[move.target].is_gap:
            filled.add(move.target)
        position = position.after(move)
    piles = (position.columns[at].face_up for at in filled)
    return [len(pile) == 1 and pile[0].rank <= LOW for pile in piles if pile]


def no_low_card_in_a_gap(position: Position, moves: list[Move]) -> bool:
    return not any(left_in_gaps(position, moves))


def low_cards_in_gaps(position: Position, moves: list[Move]) -> bool:
    lows = left_in_gaps(position, moves)
    return any(lows) or not lows


# Each maxim, then its opposite.
MAXIMS: list[dict[str, Rule]] = [
    {
        "Turn a card before anything else": turns_at_once,
        "Make another useful move first": moves_before_turning,
    },
    {
        "Build in suit first": partial(begins_with, max, is_in_suit),
        "Build out of suit first": partial(begins_with, min, is_in_suit),
    },
    {
        "Move the highest card first": partial(begins_with, max, rank_moved),
        "Move the lowest card first": partial(begins_with, min, rank_moved),
    },
    {
        "Dig where fewest cards are hidden": partial(digs, min),
        "Dig where most cards are hidden": partial(digs, max),
    },
    {
        "Make a gap before turning a card": partial(turns_with_new_gap, True),
        "Turn a card before making a gap": partial(turns_with_new_gap, False),
    },
    {
        "Make every useful move before a deal": tidies_before_dealing,
        "Deal without tidying": deals_without_tidying,
    },
    {
        "Never put a lone low card in a gap": no_low_card_in_a_gap,
        "Fill a gap with a lone low card": low_cards_in_gaps,
    },
]


def report(games: pd.DataFrame) -> None:
    rates, leads = players.win_rates(games), players.differences(games, "adjusted")
    print(rates.round(3).to_string())
    for maxim, opposite in (pair for pair in MAXIMS if set(pair) <= set(rates.index)):
        for pair in ((maxim, opposite), (maxim, FREE), (opposite, FREE)):
            if pair in leads.index:
                print(f"{' against '.join(pair)}: {in_points(leads.loc[pair])}")


def in_points(lead: pd.Series) -> str:
    return f"{100 * lead['difference']:+.1f} ± {50 * (lead['high'] - lead['low']):.1f}"


def chart(tables: dict[int, pd.DataFrame], file: Path) -> None:
    figure, axes = plt.subplots(
        1, len(tables), figsize=(9, 5.6), sharex=True, sharey=True, squeeze=False, layout="tight"
    )
    for ax, (suits, games) in zip(axes[0], tables.items(), strict=True):
        leads = players.differences(games, "adjusted").xs(FREE, level="second")
        rows = {
            name: 2.6 * place + side
            for place, pair in enumerate(MAXIMS)
            for side, name in enumerate(pair)
            if name in leads.index
        }
        for place, (name, height) in enumerate(rows.items()):
            lead, high = 100 * leads.loc[name, ["difference", "high"]].to_numpy(float)
            colour = "#b8bec4" if place % 2 else "#2f7d57"
            ax.barh(height, lead, 0.9, xerr=high - lead, color=colour, ecolor="#333333")
        ax.axvline(0, color="#333333", linewidth=0.8)
        ax.set_yticks(list(rows.values()), list(rows))
        free = players.win_rates(games).loc[FREE, "adjusted"]
        ax.set_title(f"{suits} suits: the free expert wins {free:.0%}", fontsize=11)
        ax.set_xlabel("Points of win rate, beside the free expert")
        ax.spines[["top", "right"]].set_visible(False)
    axes[0][0].invert_yaxis()
    figure.savefig(file, dpi=100)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--suits", nargs="+", type=int, default=[2, 4])
    parser.add_argument("--deals", nargs="+", type=int, default=[300, 500], help="by suits")
    parser.add_argument("--effort", type=float, default=0.01)
    parser.add_argument("--maxims", nargs="+", type=int, help="their places, from 1; else all")
    parser.add_argument("--pairs-only", action="store_true", help="without the free expert")
    parser.add_argument("--played", type=Path, help="keeps the games, to resume from")
    parser.add_argument("--chart", type=Path)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    pairs = [MAXIMS[place - 1] for place in options.maxims] if options.maxims else MAXIMS
    held = {name: players.obeying(pair[name], options.effort) for pair in pairs for name in pair}
    free, tables = partial(players.expert, effort=options.effort), {}
    for suits, deals in zip(options.suits, options.deals, strict=True):
        began = time.perf_counter()
        tables[suits] = games = players.compare(
            held | ({} if options.pairs_only else {FREE: free}),
            range(1, deals + 1),
            suits=suits,
            luck=True,
            output=options.played,
            jobs=options.jobs,
        )
        print(f"{suits} suits, in {time.perf_counter() - began:.0f} s")
        report(games)
    if options.chart:
        chart(tables, options.chart)


if __name__ == "__main__":
    main()
