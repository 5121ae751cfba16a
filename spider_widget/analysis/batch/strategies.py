"""The players that ship with the package, apart from the expert itself."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from spider_widget.advice.hints import hints
from spider_widget.analysis.batch.referee import ChangedPlan, name_of
from spider_widget.analysis.expert.calls import accepted_plan, checked_effort, expert, visible
from spider_widget.engine.cards import Generator
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.game import Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import deals_or_makes_progress

# Two baselines.
#
# A player has no memory, so each plans as far as the next move that cannot be taken back (a turned
# card, a set or a deal), and resigns if it does not get there. That is why neither can loop.

_LONGEST_PLAN = 200


def hint(position: Position) -> list[Move]:
    """Return the moves of the player who always follows the first hint.

    They go as far as the next turned card, set or deal. An empty list means that it resigns.

    Args:
        position: The position. Its hidden cards make no difference.

    Example:
        >>> print(*players.hint(Game("A7K3Q-2").position))
        fh1
    """

    def first_hint(reached: Position, visited: set[Position]) -> Move | None:
        cycle = hints(reached, visited)
        return cycle[0].move if cycle else None

    return _plan(_visible(position), first_hint)


def random(position: Position, *, seed: int = 0) -> list[Move]:
    """Return the moves of the player who picks any legal move that leads somewhere new.

    They go as far as the next turned card, set or deal. An empty list means that it resigns.

    Args:
        position: The position. Its hidden cards make no difference.
        seed: The same visible cards and seed always give the same moves. For another random player,
            use `functools.partial(players.random, seed=1)`.

    Example:
        >>> players.play(players.random, "A7K3Q-2").result
        'lost'
    """
    position = _visible(position)
    generator = Generator.from_seed(f"{seed} {position.to_text()}")

    def any_move(reached: Position, visited: set[Position]) -> Move | None:
        moves = reached.legal_moves()
        generator.shuffle(moves)
        return next((move for move in moves if reached.after(move) not in visited), None)

    return _plan(position, any_move)


def _visible(position: Position) -> Position:
    if not isinstance(position, Position):
        raise InvalidValueError(
            f"a player takes a Position, such as game.position, not {quote(position)}"
        )
    return position.masked()


def _plan(
    position: Position, choose: Callable[[Position, set[Position]], Move | None]
) -> list[Move]:
    plan: list[Move] = []
    visited: set[Position] = set()
    while len(plan) < _LONGEST_PLAN and (move := choose(position, visited)):
        plan.append(move)
        if deals_or_makes_progress(position, move):
            return plan
        visited.add(position)
        position = position.after(move)
    return []


# The expert, held to a rule.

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
    """Return a player that plays as the expert does, but keeps to a rule of yours.

    If the rule accepts the expert's own plan, that is played. Otherwise it is offered many other
    plans, though not every legal one, and the expert chooses among those that it accepts. If it
    accepts none, the expert is free. Once no card is unknown, the solver's line is played.

    Args:
        rule: A function `rule(position, moves)` that returns True to accept a plan and False to
            refuse it. The position is masked, and the moves go up to and including the next that
            turns or deals a card. Returning None is an error, so a forgotten return is noticed.
        effort: The size of the expert's search, as in `players.expert`.

    Example:
        >>> def turn_at_once(position, moves):
        ...     return len(moves) == 1 and not moves[0].is_deal
        >>> outcome = players.play(players.obeying(turn_at_once, effort=0.01), 1, suits=1)
        >>> 0 < outcome.changed < outcome.decisions
        True
    """
    if not callable(rule):
        raise InvalidValueError(
            f"a rule is a function from a position and moves to True or False, not {quote(rule)}"
        )
    return Obeying(rule, checked_effort(effort))
