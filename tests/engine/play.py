"""Seeded games and positions for the property tests."""

import random

from spider_widget import Game
from spider_widget.advice.hints import hints
from spider_widget.engine.deals import Deal


def wander(seed, suits, steps=150, luck=0.25):
    """The positions of a game played by hints and, with chance `luck`, at random."""
    chance, position = random.Random(seed), Deal(seed, suits).position()
    for _ in range(steps):
        yield position
        advice = [] if chance.random() < luck else hints(position)[:1]
        moves = [hint.move for hint in advice] or position.legal_moves()
        if not moves:
            return
        position = position.after(chance.choice(moves))


def tinker(game, seed, steps=80):
    """Do a little of everything that changes a history."""
    chance = random.Random(seed)
    for step in range(steps):
        node, moves = chance.choice(list(game.history.nodes.values())), game.position.legal_moves()
        match chance.randrange(14):
            case 0 | 1:
                game.undo()
            case 2:
                game.redo()
            case 3:
                game.go_to(node)
            case 4:
                game.promote(node)
            case 5 if node.parent and step % 3 == 0:
                game.delete(node)
            case 6:
                game.comment(f"note {step}")
            case 7:
                game.bookmark(f"mark {step}")
            case 8 if step % 5 == 0:
                game.restart()
            case _ if moves:
                game.play_by_hand(chance.choice(moves), variation=chance.random() < 0.5)
    game.clock.pause()
    return game


def everything_in(game: Game):
    """All that a game holds, apart from the ids of its nodes."""
    nodes = [
        (
            (node.depth, node.move, node.position, node.comment, node.bookmark),
            (node.redo and node.redo.move, node is game.node),
        )
        for node in game.history.root.walk()
    ]
    return game.code, nodes, game.seconds, game.clock.earlier_seconds, game.assisted
