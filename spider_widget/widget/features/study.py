"""The study board: the tree of moves, with comments and bookmarks, and what each move does."""

from functools import partial

from spider_widget.advice.explanations import explain
from spider_widget.engine.history import Node
from spider_widget.widget.feature import Feature
from spider_widget.widget.move_list import move_entries
from spider_widget.widget.ui import Block, Button, Field, MoveList, Panel, Row, Text

PLAY_SECONDS = 0.7


class Study(Feature):
    order = 70
    _playing = False

    def game_shown(self) -> None:
        self._playing = False

    def menu(self) -> list[Button]:
        table = self.table
        if table.mode and not table.study:
            return []
        return [Button("Study board", partial(self._show, not table.study), pressed=table.study)]

    def panel(self) -> Panel | None:
        table, node = self.table, self.table.game.node
        if not table.study:
            return None
        grades = {k: v for feature in table.features for k, v in feature.grades().items()}
        entries = move_entries(table.game, grades)
        blocks: list[Block] = [
            self._steps(),
            MoveList(entries, node.id, self._go_to_id, self._step),
        ]
        if not table.view_only:
            blocks.append(self._edits())
        if node.parent and node.move:
            blocks.append(Text(str(explain(node.parent.position, node.move)), "quiet"))
        return Panel("Study board", blocks, None if table.mode else partial(self._show, False))

    def next_tick(self) -> float | None:
        self._playing &= self.table.study and self.table.game.node.redo is not None
        return PLAY_SECONDS if self._playing else None

    def tick(self) -> None:
        self.table.game.redo()

    def _show(self, shown: bool) -> None:
        self.table.study = shown

    def _steps(self) -> Row:
        node = self.table.game.node

        def step(label: str, key: str, title: str, possible: object) -> Button:
            return Button(label, partial(self._step, key) if possible else None, title=title)

        return Row(
            [
                step("First", "Home", "To the start", node.parent),
                step("Back", "ArrowLeft", "One move back", node.parent),
                Button(
                    "Pause" if self._playing else "Play",
                    self._toggle_playing if node.redo else None,
                    title="Play through the line",
                    key="play",
                ),
                step("Forward", "ArrowRight", "One move on", node.redo),
                step("Last", "End", "To the end of the line", node.redo),
            ]
        )

    def _edits(self) -> Row:
        game = self.table.game
        node = game.node
        buttons = [
            Button("Comment", partial(self._ask, "Comment", node)),
            Button("Bookmark", partial(self._ask, "Bookmark", node)),
            Button("Delete", partial(self._ask_to_delete, node) if node.parent else None),
        ]
        if fork := _fork(node):
            buttons += [
                Button("Promote", game.promote, title="Make this line the main line"),
                Button("Main line", partial(self._go_to, fork.children[0]), title="Go back to it"),
            ]
        return Row(buttons)

    def _toggle_playing(self) -> None:
        self._playing = not self._playing

    def _step(self, key: str) -> None:
        node = self.table.game.node
        target: Node | None = None
        if key == "Home":
            target = self.table.game.history.root
        elif key == "End":
            target = node
            while target.redo:
                target = target.redo
        elif key in ("ArrowLeft", "ArrowRight"):
            target = node.parent if key == "ArrowLeft" else node.redo
        elif node.parent and key in ("ArrowUp", "ArrowDown"):
            others = node.parent.children
            target = others[(others.index(node) + (key == "ArrowDown" or -1)) % len(others)]
        self._go_to(target)

    def _go_to_id(self, node_id: int) -> None:
        self._go_to(self.table.game.history.nodes.get(node_id))

    def _go_to(self, node: Node | None) -> None:
        self._playing = False
        if node and node is not self.table.game.node:
            self.table.game.go_to(node)

    def _ask(self, what: str, node: Node) -> None:
        """The text belongs to the position that was showing when it was asked for."""
        self._playing = False
        game = self.table.game

        def save(text: str) -> None:
            (game.comment if what == "Comment" else game.bookmark)(text, node)
            self.table.close_sheet()

        if what == "Comment":
            old, field = node.comment, Field("Comment", "Save", save, node.comment, lines=4)
        else:
            old, field = node.bookmark, Field("Name", "Save", save, node.bookmark or _place(node))
        removal = [Row([Button("Remove", partial(save, ""))])] if old else []
        self.table.open_sheet(lambda: Panel(f"{what} at {_place(node)}", [field, *removal]))

    def _ask_to_delete(self, node: Node) -> None:
        self._playing = False
        table, following = self.table, sum(1 for _ in node.walk()) - 1

        def delete() -> None:
            table.close_sheet()
            table.game.delete(node)

        more = f" and the {following} after it" if following else ""
        blocks: list[Block] = [
            Text(f"This removes {_place(node)} ({node.move}){more}, and cannot be undone."),
            Row([Button("Delete", delete, primary=True), Button("Keep", table.close_sheet)]),
        ]
        table.open_sheet(lambda: Panel("Delete from here?", blocks))


def _place(node: Node) -> str:
    return f"move {node.depth}" if node.parent else "the start"


def _fork(node: Node) -> Node | None:
    """Where the line to this node first leaves the main line."""
    strayed = (step for step in node.path() if step.parent and step.parent.children[0] is not step)
    first = next(strayed, None)
    return first.parent if first else None
