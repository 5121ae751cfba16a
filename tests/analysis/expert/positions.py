"""Positions from real games, for the tests to share."""

import random
from functools import cache

from spider_widget import Game, Position
from spider_widget.analysis.expert import expert
from spider_widget.engine.cards import KING, deck
from spider_widget.engine.column import Column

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


def set_up_at_random(seed, unknown=0):
    """A table that no game reaches: long chains, buried sets, gaps, deep face-down piles."""
    choose = random.Random(seed)
    suits = choose.choice([1, 2, 4])
    cards = deck(suits)[::-1]
    done = [cards[KING * block].suit for block in range(choose.randrange(4))]
    cards = cards[KING * len(done) :]
    for _ in range(choose.choice([0, 30, 300])):  # mixes the suits, and keeps the ranks in order
        at = choose.randrange(len(cards))
        other = (at + KING * choose.randrange(8)) % len(cards)
        cards[at], cards[other] = cards[other], cards[at]
    hidden = [cards.pop(choose.randrange(len(cards))) for _ in range(unknown)]
    deals = choose.randint(0, min(unknown // 10, 5))
    stock = [tuple(hidden.pop() for _ in range(10)) for _ in range(deals)]
    piles, used = [[] for _ in range(10)], choose.randint(3, 10)
    while cards:
        count = choose.choice([1, 2, 4, 9, KING, 2 * KING])
        piles[choose.randrange(used)] += cards[:count]
        del cards[:count]
    face_down = [[] for _ in range(10)]
    for card in hidden:
        face_down[choose.randrange(3)].append(card)
    columns = []
    for down, up in zip(face_down, piles, strict=True):
        column, sets = Column.of(tuple(down), tuple(up)).collect()
        columns.append(column)
        done += sets
    return Position.checked(suits, columns, stock, done)
