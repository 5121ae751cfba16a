"""What just happened, for a screen reader."""

from spider_widget.advice.wording import describe
from spider_widget.engine.cards import SUIT_NAMES
from spider_widget.engine.game import Game
from spider_widget.engine.history import Node
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position


def narrate(before: Node, game: Game) -> str:
    node = game.node
    if node.parent is before and node.move:
        text = _played(before.position, node.move, node.position)
    elif before.parent is node and before.move:
        text = f"Took back {describe(node.position, before.move)}."
    else:
        text = f"At move {node.depth}." if node.depth else "Back at the start."
    if node.position.is_won:
        return f"{text} You won, with a score of {game.score}."
    return f"{text} {game.known_loss.reason}" if game.known_loss else text


def _played(before: Position, move: Move, after: Position) -> str:
    if move.is_deal:
        sentences = [f"Dealt {', '.join(card.label for card in before.stock[0])}."]
    else:
        sentences = [f"Moved {describe(before, move)}."]
    sentences += [f"Completed a set of {SUIT_NAMES[s]}." for s in after.done[len(before.done) :]]
    sentences += [
        f"Turned up {new.face_up[0].label}."
        for old, new in zip(before.columns, after.columns, strict=True)
        if len(new.face_down) < len(old.face_down)
    ]
    return " ".join(sentences)
