"""Many plans, good and bad, that do not depend on the expert."""

import random
from functools import cache, reduce

from spider_widget import Game, Position, solve


def shows_card(position, move):
    after = position.after(move)
    return move.is_deal or after.hidden < position.hidden or after.is_won


def end_of(position, moves):
    """Short of any deal."""
    return reduce(Position.after, (move for move in moves if not move.is_deal), position)


def wandering(position, chance):
    """Random moves up to a new card, or None if none comes soon."""
    moves = []
    while len(moves) < 12 and (legal := position.legal_moves()):
        moves.append(chance.choice(legal))
        if shows_card(position, moves[-1]):
            return moves
        position = position.after(moves[-1])
    return None


@cache
def solver_plans(games=14):
    """Each stretch of a winning line between one new card and the next, with its masked start."""
    plans = []
    for number in range(1, games + 1):
        start = position = Game.from_pysol(number, (2, 4)[number % 2]).position
        moves = []
        for move in solve(start, None, positions=500_000).moves:
            moves.append(move)
            is_last, position = shows_card(position, move), position.after(move)
            if is_last:
                plans.append((start.masked(), moves))
                start, moves = position, []
    return plans


def pairs():
    """A start, and two plans that begin differently, each way round."""
    chance = random.Random(0)
    for start, plan in solver_plans():
        other = wandering(start, chance)
        if other and other[0] != plan[0] and len(plan) < 20:
            yield start, plan, other
            yield start, other, plan
