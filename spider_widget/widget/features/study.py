"""The study board: its list of moves, comments and bookmarks, and getting unsaved work back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from spider_widget.advice.explanations import explain
from spider_widget.engine.game import Game
from spider_widget.engine.history import NOTES, Action
from spider_widget.engine.nodes import Node, in_reading_order
from spider_widget.widget.feature import PLAY, Feature, Mode
from spider_widget.widget.table import Table
from spider_widget.widget.ui import (
    Block,
    Button,
    Field,
    Icon,
    ListedMove,
    MoveList,
    Panel,
    Row,
    Text,
    Tone,
)

PLAY_SECONDS = 0.7


@dataclass(eq=False)
class StudyBoard(Feature):
    table: Table
    _playing: bool = False

    def game_shown(self) -> None:
        self._playing = False

    def menu(self) -> list[Button]:
        shown = self.table.study
        switch = partial(self._show, not shown)
        toggle = Button("study", "Study board", switch, pressed=shown, group="Tools")
        is_offered = shown or (self.table.in_play and not self.table.game.no_undo)
        return [toggle] if is_offered and not self.table.forbids_help else []

    def panel(self) -> Panel | None:
        table, node = self.table, self.table.game.node
        if not table.study or table.forbids_help:
            return None
        moves = listed_moves(table.game, table.mode.grades())
        discussed = table.mode.discussed() or node
        blocks: list[Block] = [
            self._navigation(),
            MoveList("moves", moves, discussed.id, self._go_to_id, self._navigate),
        ]
        if not table.view_only:
            blocks.append(self._edits())
        if node.parent and node.move and discussed is node:
            blocks.append(Text(str(explain(node.parent.position, node.move)), "quiet"))
        close = partial(self._show, False) if table.in_play else None
        return Panel("study", "Study board", blocks, close)

    def after_event(self) -> None:
        self._playing &= self.table.study and self.table.game.node.redo is not None

    def next_tick(self) -> float | None:
        return PLAY_SECONDS if self._playing and self.table.sheet is None else None

    def tick(self) -> None:
        self.table.game.redo()

    def _show(self, shown: bool) -> None:
        self.table.study = shown

    def _navigation(self) -> Row:
        node = self.table.game.node

        def button(icon: Icon, label: str, key: str, title: str, possible: object) -> Button:
            action = partial(self._navigate, key) if possible else None
            return Button(icon, label, action, title=title, icon=icon, repeats=True)

        label, play = "Pause" if self._playing else "Play", self._toggle_playing
        buttons = [
            button("first", "First", "Home", "To the start", node.parent),
            button("back", "Back", "ArrowLeft", "One move back", node.parent),
            Button("play", label, play if node.redo else None, title="Play through the line"),
            button("forward", "Forward", "ArrowRight", "One move on", node.redo),
            button("last", "Last", "End", "To the end of the line", node.redo),
        ]
        return Row(buttons)

    def _edits(self) -> Row:
        game = self.table.game
        node = game.node
        buttons = [
            Button("comment", "Comment", partial(self._ask_comment, node)),
            Button("bookmark", "Bookmark", partial(self._ask_bookmark, node)),
            Button("delete", "Delete", partial(self._ask_to_delete, node) if node.parent else None),
        ]
        if fork := _fork(node):
            go_back = partial(self._go_to, fork.children[0])
            buttons += [
                Button("promote", "Promote", game.promote, title="Make this line the main line"),
                Button("main-line", "Main line", go_back, title="Go back to it"),
            ]
        return Row(buttons)

    def _toggle_playing(self) -> None:
        self._playing = not self._playing

    def _navigate(self, key: str) -> None:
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

    def _ask_comment(self, node: Node) -> None:
        save = partial(self._save, self.table.game.comment, node)
        field = Field("comment", "Comment", "Save", save, node.comment, lines=4)
        self._ask("Comment", node, field, removable=bool(node.comment))

    def _ask_bookmark(self, node: Node) -> None:
        save = partial(self._save, self.table.game.bookmark, node)
        field = Field("bookmark", "Name", "Save", save, node.bookmark or _place(node))
        self._ask("Bookmark", node, field, removable=bool(node.bookmark))

    def _ask(self, title: str, node: Node, field: Field, removable: bool) -> None:
        """The text belongs to the position that was showing when it was asked for."""
        self._playing = False
        removal = [Row([Button("remove", "Remove", partial(field.action, ""))])] * removable
        sheet = Panel(f"{field.id}-{node.id}", f"{title} at {_place(node)}", [field, *removal])
        self.table.open_sheet(lambda: sheet)

    def _save(self, annotate: Callable[[str, Node], None], node: Node, text: str) -> None:
        annotate(text, node)
        self.table.close_sheet()

    def _ask_to_delete(self, node: Node) -> None:
        self._playing = False
        table, following = self.table, sum(1 for _ in node.walk()) - 1

        def delete() -> None:
            table.close_sheet()
            table.game.delete(node)

        more = f" and the {following} after it" if following else ""
        warning = Text(f"This removes {_place(node)} ({node.move}){more}, and cannot be undone.")
        keep = Button("keep", "Keep", table.close_sheet)
        answers = Row([Button("delete", "Delete", delete, primary=True), keep])
        table.open_sheet(lambda: Panel("delete", "Delete from here?", [warning, answers]))


def _place(node: Node) -> str:
    return f"move {node.depth}" if node.parent else "the start"


def _fork(node: Node) -> Node | None:
    """Where the line to this node first leaves the main line."""
    strayed = (n for n in node.path() if n.parent and n.parent.children[0] is not n)
    first = next(strayed, None)
    return first.parent if first else None


# A game's tree as the study board lists it: each variation after the move that it replaces.

# Only this many moves round the present one are sent, however long the game.
WINDOW = 500
# The window moves in steps, so that most moves leave the list as the page already has it.
_STEP = 100


def listed_moves(game: Game, grades: dict[int, tuple[str, Tone]]) -> list[ListedMove]:
    listed = list(in_reading_order(game.history.root))
    here = next(place for place, (node, _, _) in enumerate(listed) if node is game.node)
    start = max(0, min((here - WINDOW // 2 + _STEP // 2) // _STEP * _STEP, len(listed) - WINDOW))
    return [
        ListedMove(
            node.id,
            f"{node.depth}. {node.move}" if node.move else "Start",
            level,
            opens,
            node.comment,
            node.bookmark,
            *grades.get(node.id, ("", "plain")),
        )
        for place, (node, level, opens) in enumerate(listed)
        if start <= place < start + WINDOW or node.bookmark or node.parent is None
    ]


# Work on a board that is not saved. If another game takes its place, it can be brought back.

Board = tuple[Game, Mode]


@dataclass(eq=False)
class UnsavedBoards(Feature):
    table: Table
    saves_play: bool
    _present: Board | None = None  # if it has work on it
    _left: list[Board] = field(default_factory=list)

    def game_shown(self) -> None:
        table, present = self.table, self._present
        left = self._left + ([present] if present else [])
        shown = table.game, table.mode
        self._present = shown if shown in left else None
        self._left = [board for board in left if board != shown]
        nodes = table.game.history.nodes.values()
        if table.in_play and any(node.has_notes for node in nodes):
            self._note_work()

    def game_changed(self, actions: Sequence[Action]) -> None:
        if any(action.kind in NOTES and action.text for action in actions):
            self._note_work()

    def after_event(self) -> None:
        table = self.table
        if table.in_play and table.study and table.game.history.root.children:
            self._note_work()

    def panel(self) -> Panel | None:
        # Behind a review, the table's own game is only waiting.
        left = [board for board in self._left if board != (self.table.own_game, PLAY)]
        if not left:
            return None
        game, mode = board = left[-1]
        text = f"The board that you left ({game.code or 'from a position'}) is not saved."
        buttons = [
            Button("back", "Bring it back", partial(self._bring_back, game, mode), primary=True),
            Button("copy", "Copy game", copy=game.to_text),
            Button("discard", "Discard", partial(self._left.remove, board)),
        ]
        return Panel("unsaved", "Unsaved work", [Row(buttons), Text(text, "warning")])

    def _note_work(self) -> None:
        if not (self.saves_play if self.table.in_play else self.table.mode.saves_notes):
            self._present = self.table.game, self.table.mode

    def _bring_back(self, game: Game, mode: Mode) -> None:
        self.table.show(game, mode)
        self.table.study = True
