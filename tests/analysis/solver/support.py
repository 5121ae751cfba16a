"""Random positions, and searches of them that use the engine alone."""

import random

from spider_widget.analysis.solver.solving import UNLIMITED, Budget
from spider_widget.engine.cards import SUITS, Card, deck
from spider_widget.engine.column import Column
from spider_widget.engine.position import Position


def unlimited():
    return Budget(float("inf"), UNLIMITED, 100_000_000)


def random_position(seed, sets=None, deals=None, piece=None, columns=10):
    """The sets that are left, cut into runs of up to `piece` cards and spread over the table."""
    chance = random.Random(seed)
    suits = chance.choice([1, 2, 4])
    order = chance.sample(list(SUITS[:suits]) * (8 // suits), 8)
    sets = sets or chance.randint(2, 8)
    piece = piece or chance.choice([1, 3, 12])
    runs = []
    for suit in order[:sets]:
        cards = [Card.of(rank, suit) for rank in range(13, 0, -1)]
        while cards:
            size = chance.randint(1, piece)
            runs.append(tuple(cards[:size]))
            del cards[:size]
    deals = chance.randint(0, min(sets - 1, 2)) if deals is None else deals
    stock = []
    for _ in range(10 * deals):
        run = runs.pop(chance.randrange(len(runs)))
        stock.append(run[-1])
        runs += [run[:-1]] if run[1:] else []
    chance.shuffle(runs)
    table = [Column.of((), ())] * 10
    for place in range(columns):
        cards = sum(runs[place::columns], ())
        hidden = chance.randint(0, len(cards))
        table[place] = Column.of(cards[:hidden], cards[hidden:])
    if any(column.run == 13 for column in table):
        return random_position(f"{seed}+", sets, deals, piece, columns)
    rows = [tuple(stock[start : start + 10]) for start in range(0, len(stock), 10)]
    return Position.checked(suits, table, rows, order[sets:])


def crowded_position(seed, deals):
    """The face-up and stock cards are nearly all of odd rank, so there are few moves."""
    chance = random.Random(seed)
    cards = sorted(
        deck(chance.choice([1, 2, 4])), key=lambda card: chance.random() + card % 2 * 0.7
    )
    shown = chance.sample(cards[-10 * (deals + 1) :], 10 * (deals + 1))
    hidden = chance.sample(cards[: -len(shown)], len(cards) - len(shown))
    if seed % 4:
        shown[0], hidden[0] = hidden[0], shown[0]
    table = [Column.of(tuple(hidden[place::10]), (shown[place],)) for place in range(10)]
    rows = [tuple(shown[start : start + 10]) for start in range(10, len(shown), 10)]
    return Position.checked(len({card.suit for card in cards}), table, rows)


def identity(position):
    """Without a stock, the order of the columns is of no consequence."""
    return position if position.stock else tuple(sorted(position.columns))


def levels(start):
    """Lists of the positions that are first reached after 0, 1, 2... moves."""
    level, seen = [start], {identity(start)}
    while level:
        yield level
        parents, level = level, []
        for parent in parents:
            for child in map(parent.after, parent.legal_moves()):
                if identity(child) not in seen:
                    seen.add(identity(child))
                    level.append(child)


def brute_force(start, most=300):
    """("won", fewest moves), ("lost", number of positions), or ("unknown", None) past `most`."""
    count = 0
    for depth, level in enumerate(levels(start)):
        count += len(level)
        if any(position.is_won for position in level):
            return "won", depth
        if count > most:
            return "unknown", None
    return "lost", count


def wins(position, moves):
    for move in moves:
        if move not in position.legal_moves():
            return False
        position = position.after(move)
    return position.is_won


def line_of(position, moves):
    line = [position]
    for move in moves:
        line.append(line[-1].after(move))
    return line
