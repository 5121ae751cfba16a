"""Spider Solitaire as a Jupyter widget, with a solver, an expert player and lessons.

To play, end a notebook cell with `SpiderWidget()`. To script a game, start with `Game`. `solve`,
`analyze` and `review` study games, and `players` has the expert and the comparing of players.
`lessons` is for teaching, `saves` reads your own games, and `plots` draws charts.
"""

import importlib
from typing import TYPE_CHECKING, Any

from spider_widget.engine.cards import Card
from spider_widget.engine.errors import (
    FileError,
    IllegalMoveError,
    InvalidPositionError,
    NotationError,
    SpiderError,
    UnavailableError,
)
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

if TYPE_CHECKING:
    from spider_widget import lessons, players, plots, saves
    from spider_widget.advice.hints import Hint
    from spider_widget.analysis.batch.analyzing import analyze
    from spider_widget.analysis.luck import luck
    from spider_widget.analysis.review import Review, insights, review
    from spider_widget.analysis.solver import Solution, last_winnable, solve
    from spider_widget.widget.spider_widget import SpiderWidget

# Imported on first use, so that a script pays only for what it calls.
_MODULES = ("lessons", "players", "plots", "saves")
_HOMES = {
    "Hint": "advice.hints",
    "Review": "analysis.review",
    "Solution": "analysis.solver",
    "SpiderWidget": "widget.spider_widget",
    "analyze": "analysis.batch.analyzing",
    "insights": "analysis.review",
    "last_winnable": "analysis.solver",
    "luck": "analysis.luck",
    "review": "analysis.review",
    "solve": "analysis.solver",
}

__all__ = [
    "Card",
    "FileError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "InvalidPositionError",
    "Move",
    "NotationError",
    "Position",
    "Review",
    "Solution",
    "SpiderError",
    "SpiderWidget",
    "UnavailableError",
    "analyze",
    "insights",
    "last_winnable",
    "lessons",
    "luck",
    "players",
    "plots",
    "review",
    "saves",
    "solve",
]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return importlib.import_module(f"{__name__}.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
