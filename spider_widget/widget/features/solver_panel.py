"""Can I still win? The solver's answer, its line, and going back to a winnable position."""

from functools import partial

from spider_widget.advice.wording import counted
from spider_widget.analysis.solver import Solution
from spider_widget.analysis.solver.solving import Winnable
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.provenance import Fact
from spider_widget.widget import searches
from spider_widget.widget.features.advisers import Adviser, LinePlayer
from spider_widget.widget.ui import Block, Button, Row, Text

SECONDS = 4
LONGER_SECONDS = 60
LOOKING_BACK_SECONDS = 4

_PEEKS = Text("The solver looks at the hidden cards.", "quiet")


class SolverPanel(Adviser):
    id, title = "solver", "Can I still win?"
    takes_long = True

    def forget(self) -> None:
        super().forget()
        self._verdict = ""
        self._line_shown = self._looked_back = False
        self._last_winnable: tuple[Node, Solution] | None = None

    def menu(self) -> list[Button]:
        if not self._is_offered or self.table.game.position.is_won:
            return []
        return [Button("solver", self.title, self._ask, title=_PEEKS.text)]

    def marks(self) -> Marks | None:
        return self.line.marks() if self.showing and self.line and self._line_shown else None

    def advised_move(self) -> Move | None:
        return self.line.next if self.showing and self.line and self._line_shown else None

    def blocks(self) -> list[Block]:
        if self.line:
            return [*self._winning(self.line), _PEEKS]
        if self._verdict:
            return [*self._not_winning(), _PEEKS]
        if self.busy:
            return [*self.busy.waiting("Looking for a win…", self.dismiss), _PEEKS]
        unasked = Text("There is no answer for this position yet.")
        return [unasked, Row([Button("ask", "Ask again", self._ask, primary=True)]), _PEEKS]

    @property
    def _is_offered(self) -> bool:
        return self.table.takes_advice and self.table.game.start.is_known

    def _ask(self, seconds: float = SECONDS) -> None:
        self.begin()
        position = self.table.game.position
        self.start(partial(searches.solution, position, seconds), self._answered)

    def _answered(self, solution: Solution) -> None:
        self._verdict = solution.verdict
        if solution.verdict == "won":
            self.line = LinePlayer(self.table, solution.moves)
            return
        earlier = self.table.game.node.path()[:-1]
        positions = [node.position for node in earlier]

        def found(winnable: Winnable | None) -> None:
            self._looked_back = True
            self._last_winnable = (earlier[winnable.index], winnable.solution) if winnable else None

        if earlier:
            self.start(partial(searches.earlier_win, positions, LOOKING_BACK_SECONDS), found)

    def _winning(self, line: LinePlayer) -> list[Block]:
        if not line.left:
            return [Text("The game is won.", "good")]
        answer = Text(
            f"Yes. The solver wins from here in {counted(len(line.left), 'move')}.", "good"
        )
        if self.watching:
            watch = Button("watch", "Stop", self.stop_watching, primary=True)
        else:
            watch = Button("watch", "Watch", self._watch)
        if self._line_shown:
            return [answer, Row([*line.buttons(), watch]), line.next_move()]
        show = Button("step", "Show the line", self._show_line, primary=True)
        return [
            answer,
            Row([show, watch]),
            Text("Seeing it makes any game on this deal assisted.", "quiet"),
        ]

    def _not_winning(self) -> list[Block]:
        buttons = []
        if self._verdict == "lost":
            blocks: list[Block] = [Text("No. Nothing wins from here, however you play.", "bad")]
        else:
            blocks = [Text("No win was found, but there may be one.", "warning")]
            longer = partial(self._ask, LONGER_SECONDS)
            buttons.append(Button("longer", "Look for a minute", longer))
        if self.busy:
            return blocks + self.busy.waiting("Looking for an earlier win…", self.dismiss)
        if self._last_winnable:
            node = self._last_winnable[0]
            back = counted(self.table.game.node.depth - node.depth, "move")
            place = f"after move {node.depth}" if node.depth else "the start"
            blocks.append(Text(f"The latest position known to be winnable is {place}, {back} ago."))
            go_back = partial(self._go, *self._last_winnable)
            buttons.insert(0, Button("go-back", "Go back there", go_back, primary=True))
        elif self._looked_back:
            blocks.append(Text("No win was found from any earlier position either."))
        return [*blocks, Row(buttons)] if buttons else blocks

    def _go(self, node: Node, solution: Solution) -> None:
        self.table.game.go_to(node)
        if self.table.game.node is node:
            self._answered(solution)

    def _show_line(self) -> None:
        # Copying the line by hand is no less help than having it played.
        self.table.game.record(Fact.ASSISTED, Fact.KNOWN)
        self._line_shown = True

    def _watch(self) -> None:
        self._show_line()
        self.watching = True
