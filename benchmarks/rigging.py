"""Games against sites that are fair or crooked, for the benchmark and the tests of `luck`."""

import random
from collections.abc import Callable
from functools import partial

from spider_widget import Game, Move, Position, players
from spider_widget.engine.column import Column
from spider_widget.engine.progress import turned_columns, turns_card

# A column and a depth in it; for the stock, minus the deals left, and a column.
Place = tuple[int, int]
# Before a move, a site may name pairs of hidden cards to swap.
Site = Callable[[Position, Move, random.Random], list[tuple[Place, Place]]]

quick_expert = partial(players.expert, effort=0.01)


def fair(position, move, lots):
    return []


def kings_and_aces(count: int) -> Site:
    """In every deal, so many cards are drawn from the Kings and Aces not yet seen."""

    def site(position, move, lots):
        if not move.is_deal:
            return []
        row = [(-len(position.stock), column) for column in lots.sample(range(10), count)]
        cards = hidden_cards(position)
        spare = [place for place in cards if cards[place].rank in (1, 13) and place not in row]
        return list(zip(row, lots.sample(spare, min(count, len(spare))), strict=False))

    return site


def useless_turns(share: float) -> Site:
    """This share of the turned cards is drawn from those that fit no exposed card either way."""

    def site(position, move, lots):
        after = position.masked().after(move)
        turned = turned_columns(position, after)
        if move.is_deal or not turned or lots.random() >= share:
            return []
        exposed = {column.face_up[-1].rank for column in after.columns if column.run}
        cards = hidden_cards(position)
        spare = [at for at, card in cards.items() if not {card.rank - 1, card.rank + 1} & exposed]
        place = turned[0], len(after.columns[turned[0]].face_down)
        return [(place, lots.choice(spare))] if spare else []

    return site


def hidden_cards(position: Position) -> dict:
    piles = dict(enumerate(column.face_down for column in position.columns))
    piles |= dict(enumerate(position.stock, -len(position.stock)))
    return {(pile, at): card for pile, cards in piles.items() for at, card in enumerate(cards)}


def swapped(position: Position, first: Place, second: Place) -> Position:
    cards = hidden_cards(position)
    cards[first], cards[second] = cards[second], cards[first]
    columns = tuple(
        Column(tuple(cards[at, depth] for depth in range(len(down))), up, run)
        for at, (down, up, run) in enumerate(position.columns)
    )
    rows = range(-len(position.stock), 0)
    stock = tuple(tuple(cards[row, at] for at in range(10)) for row in rows)
    return Position(position.suits, columns, stock, position.done)


def shuffled(number: int, suits: int) -> Position:
    return Game.from_pysol(number, suits).start


def played_on(site: Site, number: int, suits: int, player=quick_expert) -> Game:
    """Without undo, until the player resigns or has seen every card."""
    start = position = shuffled(number, suits)
    lots, moves = random.Random(f"site {number}"), []
    while position.unseen() and (plan := player(position.masked())):
        for move in plan:
            for pair in site(position, move, lots):
                start, position = swapped(start, *pair), swapped(position, *pair)
            position = position.after(move)
        moves += plan
    game = Game(start)
    game.play(moves)
    return game


def played_with_undo(number: int, suits: int, player=quick_expert) -> Game:
    """On fair cards: try up to three ways to a new card, and keep the one that shows most moves."""
    game, lots = Game(shuffled(number, suits)), random.Random(f"undo {number}")
    while game.position.unseen() and (plan := player(game.position.masked())):
        fork, position = game.node, game.position
        moves = [move for move in position.legal_moves() if not move.is_deal]
        others = [[move] for move in moves if turns_card(position, move)]
        if plan[-1].is_deal:
            others += [[move, plan[-1]] for move in moves if position.after(move).can_deal]
        tried = []
        for line in [plan, *lots.sample(others, min(2, len(others)))]:
            game.play(line)
            seen = game.position.features()
            tried.append((seen["turning_columns"] + seen["in_suit_moves"], line))
            game.go_to(fork)
        game.play(max(tried, key=lambda each: each[0])[1])
    return game


def final_line(game: Game) -> Game:
    """The game as a review or a move list has it, without the moves that were undone."""
    line = Game(game.start)
    line.play(game.moves)
    return line
