"""Turn named weights into the look-up tables by which the beam search judges a position.

Lower is better. A column's disorder is the sum of the costs of its links (one card on another).
Its cost rises ever more slowly with that, since a column that is nearly clear is worth clearing.
"""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from spider_widget.analysis.compiled.rules import CARD_CODES, COLUMNS, KING
from spider_widget.analysis.solver.columns import MOST_DISORDER, Table
from spider_widget.analysis.solver.scoring import CROWD, MOST_LANDING, PERCENT, STAGES, Scoring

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


_LOWER, _UPPER = np.indices((CARD_CODES, CARD_CODES))
_DROP = (_LOWER & 15) - (_UPPER & 15)
_IN_SUIT = _LOWER == _UPPER + 1
_HEIGHT = ((_UPPER & 15) - 7) / 6
_IS_KING = _UPPER & 15 == KING


def _table(values: _Floats) -> Table:
    return np.ascontiguousarray(values.round(), np.int16)


def _pair_costs(weights: Weights, kind: str) -> _Floats:
    """[lower card, upper card]: what it costs that one lies on the other."""

    def weight(name: str) -> float:
        return weights[f"{kind}.{name}"]

    out_of_rank = (
        np.where(_DROP > 1, weight("drop"), np.where(_DROP == 0, weight("equal"), weight("rise")))
        + weight("drop_of_two") * (_DROP == 2)
        + weight("distance") * _DROP / 6
        + weight("height") * _HEIGHT
        + weight("king") * _IS_KING
        + weight("on_ace") * (_LOWER & 15 == 1)
        + weight("same_suit") * (_LOWER >> 4 == _UPPER >> 4)
    )
    in_rank = np.where(_IN_SUIT, weights.get(f"{kind}.in_suit", 0), weight("in_rank"))
    return np.where(_DROP == 1, in_rank, out_of_rank)


def _link_costs(weights: Weights) -> _Floats:
    costs = _pair_costs(weights, "link")
    base = np.where(_IS_KING, weights["base.king"], weights["base.other"])
    costs[0] = (base + weights["base.height"] * _HEIGHT * ~_IS_KING)[0]
    return costs


def _landing_costs(weights: Weights) -> _Floats:
    """[dealt card, card under it]."""
    costs = _pair_costs(weights, "landing")
    costs[0] = weights["landing.gap"]
    return costs.T
