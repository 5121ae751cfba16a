"""Games such as a middling player leaves: good plans, and now and then only the obvious moves."""

import random

from spider_widget import Game, players

_CARELESS = 0.5  # the share of the stretches between new cards
_LONGEST_STRETCH = 12


def middling_game(number: int, suits: int, moves: int = 200) -> Game:
    game, chance = Game.from_pysol(number, suits), random.Random(number)
    while game.status == "playing" and game.node.depth < moves:
        if chance.random() < _CARELESS and _follow_hints(game):
            continue
        if not (plan := players.expert(game.position, effort=0.1)):
            break
        game.play(plan)
    return game


def _follow_hints(game: Game) -> bool:
    start = game.node
    unseen = start.position.unseen()
    while game.node.depth < start.depth + _LONGEST_STRETCH and (hint := game.hint()):
        game.play(hint.move)
        if game.position.unseen() != unseen:
            break
    return game.node is not start
