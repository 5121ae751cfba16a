"""Carrying comments and variations from a review's board to the game that it is a copy of."""

from collections.abc import Sequence

from spider_widget.analysis.review.reviewing import line_of
from spider_widget.engine.game import Game
from spider_widget.engine.history import NOTES, Action, Node


class Notes:
    """The game keeps its place, its redo, its clock and every move that was played in it."""

    def __init__(self, board: Game, game: Game) -> None:
        self._board, self._game = board, game
        pairs = zip(board.history.root.walk(), game.history.root.walk(), strict=True)
        self._twins = {copy.id: node.id for copy, node in pairs}

    def carry(self, actions: Sequence[Action], is_by_hand: bool) -> None:
        nodes = self._game.history.nodes
        for action in actions:
            if action.kind in NOTES and action.node in self._board.history.nodes:
                twin = self._twin(self._board.history.nodes[action.node])
                self._game.apply([action._replace(node=twin)])
            elif action.kind in ("play", "branch") and is_by_hand:
                self._twin(self._board.node)
            elif action.kind == "delete":
                gone = nodes.get(self._twins.get(action.node, -1))
                if gone and gone not in line_of(self._game):
                    self._game.delete(gone)

    def _twin(self, node: Node) -> int:
        """The id of the same position in the game, where it is added if need be."""
        game, history = self._game, self._game.history
        twin, added, number = history.root, list[Action](), 0
        for copy in node.path()[1:]:
            known = None if added else next((n for n in twin.children if n.move == copy.move), None)
            if known:
                twin, number = known, known.id
            else:
                added.append(Action("branch", number, str(copy.move)))
                number = history.next_id + len(added) - 1
            self._twins[copy.id] = number
        if added:
            game.apply([*added, Action("goto", line_of(game)[-1].id), Action("goto", game.node.id)])
        return number
