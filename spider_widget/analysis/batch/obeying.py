"""The expert, held to a rule."""

from collections.abc import Callable
from functools import partial

from spider_widget.analysis.batch.referee import ChangedPlan, name_of
from spider_widget.analysis.expert.advice import accepted_plan, checked_effort, expert, visible
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position

Rule = Callable[[Position, list[Move]], object]


class Obeying:
    """A player. It takes its name from the rule."""

    def __init__(self, rule: Rule, effort: float) -> None:
        self.rule, self.effort = rule, effort
        self.__name__ = name_of(rule)

    def __call__(self, position: Game | Position) -> list[Move]:
        position = visible(position)
        own, accepts = expert(position, effort=self.effort), partial(self._accepts, position)
        if not own or accepts(own):
            return own
        return ChangedPlan(accepted_plan(position, accepts, self.effort)) or own

    def _accepts(self, position: Position, moves: list[Move]) -> bool:
        answer = self.rule(position, list(moves))
        if answer is None:
            # As a refusal it would free the expert, and a forgotten return would go unnoticed.
            raise InvalidValueError(
                f"the rule {self.__name__} returned None; it must return True or False"
            )
        return bool(answer)

    def __repr__(self) -> str:
        return f"<the expert at effort {self.effort:g}, obeying {self.__name__}>"


def obeying(rule: Rule, effort: float = 1) -> Obeying:
    """The expert, held to the plans for which `rule(position, moves)` is true.

    The position is masked, and the moves go up to and including the next that turns or deals a
    card. Where the rule accepts no plan that the expert can find, it plays as it likes.
    """
    if not callable(rule):
        raise InvalidValueError(
            f"a rule is a function from a position and moves to True or False, not {quote(rule)}"
        )
    return Obeying(rule, checked_effort(effort))
