"""Short names for plans that are listed together, such that no two read alike."""

from collections.abc import Sequence

from spider_widget.advice.stages import Stage, gist
from spider_widget.advice.transfers import Trace
from spider_widget.advice.wording import sentence
from spider_widget.engine.cards import run_label
from spider_widget.engine.moves import COLUMN_NAMES

_STAGES_NAMED = 2


def names_of(plans: Sequence[Sequence[Stage]]) -> list[str]:
    """Plans with the same gist also name the first cards that only they put there."""
    gists = [sentence(gist(stages, _STAGES_NAMED))[:-1] for stages in plans]
    placings = [_placings(stages) for stages in plans]
    names = []
    for place, name in enumerate(gists):
        alike = [placings[at] for at, other in enumerate(gists) if other == name and at != place]
        own = [each for each in placings[place] if not any(each in other for other in alike)]
        names.append(f"{name}, with {own[0]}" if alike and own else name)
    return names


def _placings(stages: Sequence[Stage]) -> list[str]:
    moves = [move for stage in stages for move in stage.moves if not move.is_deal]
    return [
        f"{run_label(each.cards)} from {COLUMN_NAMES[each.source]} to {COLUMN_NAMES[each.target]}"
        for each in Trace(stages[0].position, moves).transfers(0, len(moves))
    ]
