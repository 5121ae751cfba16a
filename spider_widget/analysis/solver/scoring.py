"""The look-up tables by which the beam search judges a position. Lower is better."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spider_widget.analysis.compiled.arrays import NDArray, np
from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS, KING, Integers
from spider_widget.analysis.compiled.webassembly import BUILT, on_disk
from spider_widget.analysis.solver.columns import MOST_DISORDER, Table
from spider_widget.environment import IN_BROWSER

STAGES = 6  # numbered by the rows left in the stock
CROWD = 256
MOST_LANDING = 255
# A stage's settings: the costs of a set and a move; the levels without improvement that end it; and
# the percentages of the width that each level keeps, and that the next stage takes in.
SET, MOVE, PATIENCE, SHARE, INTAKE = range(5)
PERCENT = 100


class Scoring(NamedTuple):
    links: Table  # [lies on a face-down card, lower card, upper card]
    curve: Table  # [stage, disorder]
    outline: Table  # [stage, 16 * breaks + run]
    gaps: Table  # [stage, number of gaps]
    landing: Table  # [stage, dealing now, dealt card can move on, dealt card, card under it]
    crowding: Table  # [stage, positions already chosen that have the same breaks]
    staleness: Table  # [stage, earlier moves that made the same columns, with the same breaks]
    settings: Integers  # [stage, SET | MOVE | PATIENCE | SHARE | INTAKE]


FOR_THE_BROWSER = BUILT / "scoring.npz"  # since working the tables out takes NumPy


@cache
def tuned_scoring(purpose: str) -> Scoring:
    if IN_BROWSER:
        with np.load(on_disk(FOR_THE_BROWSER)) as tables:
            return Scoring(*(tables[f"{purpose}-{name}"] for name in Scoring._fields))
    return build_scoring(tuned_weights()[purpose])


# Turn named weights into the look-up tables by which the beam search judges a position.
#
# Lower is better. A column's disorder is the sum of the costs of its links (one card on another).
# Its cost rises ever more slowly with that, since a column that is nearly clear is worth clearing.

Weights = Mapping[str, float]
WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_Floats = NDArray[np.float64]


def tuned_weights() -> dict[str, Weights]:
    """By purpose, as `python -m training solver` writes them."""
    return dict(json.loads(WEIGHTS_FILE.read_bytes()))


def build_scoring(weights: Weights) -> Scoring:
    def staged(name: str) -> _Floats:
        """A column of values by stage: the endgame's, then from the last deal to the first."""
        early, late = weights[f"{name}.early"], weights[f"{name}.late"]
        end = weights.get(f"{name}.end", 0)
        return np.array([end, *(late + (early - late) * step / 4 for step in range(5))])[:, None]

    disorder = np.arange(MOST_DISORDER + MOST_LANDING + 1)
    reach = max(weights["curve_reach"], 1)
    breaks, run = np.divmod(np.arange(256), 16)
    gaps = np.arange(COLUMNS + 1)
    landing_shares = np.hstack(
        [staged(name) for name in ("foresee_stuck", "foresee_free", "land_stuck", "land_free")]
    ).reshape(STAGES, 2, 2, 1, 1)
    landing = (landing_shares * _landing_costs(weights)).clip(0, MOST_LANDING)
    settings = [
        -staged("set"),
        staged("move").clip(0),
        staged("patience").clip(0.1) * PERCENT,
        staged("share").clip(0.2, 2) * PERCENT,
        staged("intake").clip(0.2, 2) * PERCENT,
    ]
    return Scoring(
        links=_table(np.array([_link_costs(weights), _pair_costs(weights, "hidden")]).clip(0)),
        curve=_table(disorder + staged("curve") * (1 - np.exp(-disorder / reach))),
        outline=_table(
            staged("breaks") * np.sqrt(breaks)
            + staged("any_break") * (breaks > 0)
            - staged("run") * np.sqrt(run)
        ),
        gaps=_table(-staged("gap") * gaps - staged("first_gap") * (gaps > 0)),
        landing=_table(landing),
        crowding=_table(staged("crowding").clip(0) * np.log2(1 + np.arange(CROWD))),
        staleness=_table(staged("staleness").clip(0) * np.log2(1 + np.arange(CROWD))),
        settings=np.hstack(settings).round().astype(np.int64),
    )


class _Pairs:
    """Facts about each pair of cards, as tables by [lower card, upper card]."""

    def __init__(self) -> None:
        self.lower, self.upper = np.indices((CARD_CODES, CARD_CODES))
        self.drop = (self.lower & 15) - (self.upper & 15)
        self.height = ((self.upper & 15) - 7) / 6
        self.is_king = self.upper & 15 == KING


def _table(values: _Floats) -> Table:
    return np.ascontiguousarray(values.round(), np.int16)


def _pair_costs(weights: Weights, kind: str) -> _Floats:
    """[lower card, upper card]: what it costs that one lies on the other."""

    def weight(name: str) -> float:
        return weights[f"{kind}.{name}"]

    pairs = _Pairs()
    out_of_rank = (
        np.where(
            pairs.drop > 1,
            weight("drop"),
            np.where(pairs.drop == 0, weight("equal"), weight("rise")),
        )
        + weight("drop_of_two") * (pairs.drop == 2)
        + weight("distance") * pairs.drop / 6
        + weight("height") * pairs.height
        + weight("king") * pairs.is_king
        + weight("on_ace") * (pairs.lower & 15 == 1)
        + weight("same_suit") * (pairs.lower >> 4 == pairs.upper >> 4)
    )
    in_rank = np.where(
        pairs.lower == pairs.upper + 1, weights.get(f"{kind}.in_suit", 0), weight("in_rank")
    )
    return np.where(pairs.drop == 1, in_rank, out_of_rank)


def _link_costs(weights: Weights) -> _Floats:
    costs, pairs = _pair_costs(weights, "link"), _Pairs()
    base = np.where(pairs.is_king, weights["base.king"], weights["base.other"])
    costs[0] = (base + weights["base.height"] * pairs.height * ~pairs.is_king)[0]
    return costs


def _landing_costs(weights: Weights) -> _Floats:
    """[dealt card, card under it]."""
    costs = _pair_costs(weights, "landing")
    costs[0] = weights["landing.gap"]
    return costs.T
