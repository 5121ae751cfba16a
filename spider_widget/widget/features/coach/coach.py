"""The coach: the expert's plan for the present position, and the expert playing on."""

from spider_widget.analysis import expert
from spider_widget.drawing.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.widget.features.coach.adviser import Adviser
from spider_widget.widget.features.coach.line_player import LinePlayer
from spider_widget.widget.jobs import Job
from spider_widget.widget.ui import Block, Button, Progress, Row, Text

_FAIR = "The coach sees only the cards that you see."


class Coach(Adviser):
    id, title = "coach", "Coach"

    def forget(self) -> None:
        super().forget()
        self._resigns = False

    def toolbar(self) -> list[Button]:
        title = f"Ask the coach for a plan. {_FAIR}"
        ask = Button("coach", "Coach", self._ask, title=title, icon="coach")
        return [ask] if self.table.takes_advice else []

    def menu(self) -> list[Button]:
        if not self.table.takes_advice or self.table.game.known_status != "playing":
            return []
        return [Button("watch", "Watch the expert", self._watch, group="Advice")]

    def marks(self) -> Marks | None:
        return self.line.marks() if self.showing and self.line else None

    def advised_move(self) -> Move | None:
        return self.line.next if self.showing and self.line else None

    def blocks(self) -> list[Block]:
        game = self.table.game
        if game.known_status != "playing":
            return [Text(game.known_loss.reason if game.known_loss else "The game is won.")]
        if self._resigns:
            return [Text("The coach sees no way forward from here. Try Undo.", "warning")]
        if self.busy:
            words: list[Block] = [Progress(self.busy.text or "The coach is thinking…")]
        elif self.line:
            words = [self.line.summary(), self.line.next_move()]
        else:
            words = [Text("There is no plan for this position yet.")]
        note = _FAIR if game.assisted else f"{_FAIR} Letting it move marks the game as assisted."
        # The buttons come first, so that they stay under the pointer while the words change.
        return [Row(self._buttons()), *words, Text(note, "quiet")]

    def line_watched(self) -> None:
        self._ask(watching=True)

    def _buttons(self) -> list[Button]:
        """The first keeps one id, and so the focus, from asking to stepping to asking again."""
        if self.watching:
            return [Button("step", "Stop", self.stop_watching, primary=True)]
        if self.busy:
            return [Button("step", "Cancel", self.dismiss)]
        watch = Button("watch", "Watch", self._watch, title="Watch the expert play on")
        if self.line is None:
            return [Button("step", "Ask the coach", self._ask, primary=True), watch]
        forward, back = self.line.buttons()
        if not self.line.left:
            forward = Button("step", "Next plan", self._ask, primary=True)
        return [forward, back, watch]

    def _ask(self, watching: bool = False) -> None:
        self.begin()
        if self.table.game.known_status != "playing":
            return
        position = self.table.game.position.masked()

        def work(job: Job) -> list[Move]:
            return expert.expert(position, stop=job.stop, on_compile=job.report)

        self.start(work, self._answered)
        self.watching = watching

    def _answered(self, moves: list[Move]) -> None:
        if moves:
            self.line = LinePlayer(self.table, moves)
        else:
            self._resigns, self.watching = True, False

    def _watch(self) -> None:
        if self.busy or (self.line and self.line.left):
            self.watching = True
        else:
            self._ask(watching=True)
