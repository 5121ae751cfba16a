"""Positions from real games, for the tests to share."""

import random
from functools import cache

from spider_widget import Game, Position
from spider_widget.analysis.expert import expert

QUICK = 0.05


@cache
def played(number, suits):
    """Each position at which the expert decided, with its plan, and the position at the end."""
    position, decisions = Game.from_pysol(number, suits=suits).position, []
    while moves := expert(position, effort=QUICK):
        decisions.append((position, moves))
        position = after(position, moves)
    return decisions, position


def decisions(games=2):
    return [
        decision
        for suits in (1, 2, 4)
        for number in range(1, games + 1)
        for decision in played(number, suits)[0]
    ]


def scrambled(position, seed):
    """After a few random moves, which reach positions that the expert would avoid."""
    choose = random.Random(seed).choice
    for _ in range(4):
        if moves := [move for move in position.legal_moves() if not move.is_deal]:
            position = position.after(choose(moves))
    return position


def after(position: Position, moves):
    for move in moves:
        position = position.after(move)
    return position


def shows_card(position, move):
    return move.is_deal or position.after(move).hidden < position.hidden
