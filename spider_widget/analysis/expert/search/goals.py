"""The ends of a search's plans that really differ from one another."""

from typing import Any

import numpy as np

from spider_widget.analysis.compiled.rules import COLUMNS
from spider_widget.analysis.expert.search.best_first import NO_END


def different_ends(work: Any, first: int, wanted: int) -> list[int]:
    """Nodes: `first`, then the best for each other goal, then the best that differ in their cores.

    A goal is the column whose card turns, or the deal. Ends with the same cores differ only in how
    loose cards are arranged, and count as one.
    """
    nodes = np.flatnonzero(work["node_value"][1 : work["nodes"]] > NO_END) + 1
    scores = work["node_value"][nodes] - work["move_cost"] * work["node_moves"][nodes]
    nodes = np.concatenate([[first], nodes[np.argsort(-scores, kind="stable")]])
    piles = work["node_piles"][nodes, :COLUMNS]
    turning = (work["pile_length"][piles] == 0) & (work["pile_hidden"][piles] > 0)
    goals, cores = turning @ (1 << np.arange(COLUMNS)), work["pile_core"][piles].sum(axis=1)
    places = [np.sort(np.unique(keys, return_index=True)[1]) for keys in (goals, cores)]
    return list(dict.fromkeys(nodes[np.concatenate(places)].tolist()))[:wanted]
