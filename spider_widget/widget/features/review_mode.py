"""A review on the study board, and keeping the notes that are made there."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from spider_widget.advice.stages import stages_of
from spider_widget.advice.wording import describe, percent
from spider_widget.analysis.figures import beside_fault
from spider_widget.analysis.review import Review, display
from spider_widget.analysis.review.decisions import Decision
from spider_widget.analysis.review.display import NOTABLE_LUCK
from spider_widget.analysis.review.grades import Grade
from spider_widget.analysis.review.report import annotate, headlines, hindsight, verdict_on_luck
from spider_widget.analysis.review.reviewing import line_of
from spider_widget.engine.game import Game
from spider_widget.engine.history import NOTES, Action
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.provenance import Fact
from spider_widget.storage.live_games import replica
from spider_widget.widget.feature import Mode
from spider_widget.widget.features.advisers import Advisers, PlanPlayer
from spider_widget.widget.features.retry_mode import Retries, RetryMode, tasks_of
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Chart, Panel, Row, Text, Tone

# Carrying comments and variations from a review's board to the game that it is a copy of.


class NoteCopier:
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


# The mode itself. Its board is a copy of the game.

_TONES: dict[Grade, Tone] = {
    Grade.INACCURACY: "warning",
    Grade.MISTAKE: "bad",
    Grade.BLUNDER: "bad",
}


class ReviewMode(Mode):
    has_study_board = is_review = True
    _better: tuple[Decision, PlanPlayer] | None = None
    _notes: NoteCopier | None = None
    _is_by_hand = False

    def __init__(
        self, leave: Callable[[], None] | None, table: Table, review: Review, advisers: Advisers
    ) -> None:
        super().__init__(leave)
        self.table, self.review, self.advisers = table, review, advisers
        self.retries = Retries()
        self._board = review.game(annotated=False)

    def keep_notes_in(self, game: Game, is_saved: bool) -> None:
        """The board starts with that game's comments and variations, and gives it any new ones."""
        self._board = replica(game)
        self._board.allow_undo()
        self._notes, self.saves_notes = NoteCopier(self._board, game), is_saved
        self._board.promote(self._line()[-1])
        self._board.apply([Action("goto", self._line()[-1].id), Action("goto", 0)])

    def show(self) -> None:
        self.table.show(self._board, self)
        self.table.announcement = f"Review. {self.review.summary}"

    def retry(self) -> None:
        """The mistakes and blunders or, if there are none, the inaccuracies."""
        marked = self.review.marked
        serious = [decision for decision in marked if decision.grade != Grade.INACCURACY]
        if tasks := tasks_of(self.review, serious or marked, self.retries):
            back = Button("to-review", "Back to the review", self.show, icon="back")
            RetryMode(back, self.table, tasks).start()
        else:
            self.table.say("There are no mistakes to retry.", "good")

    def game_shown(self) -> None:
        self._better = None

    def allows(self, move: Move) -> bool:
        self._is_by_hand = True
        return True

    def game_changed(self, actions: Sequence[Action]) -> None:
        is_by_hand, self._is_by_hand = self._is_by_hand, False
        if self._notes:
            self._notes.carry(actions, is_by_hand)
        if self._better and self._better[1].played is None:
            self._better = None
        if (played := self._just_played()) and played.better:  # its comment names the better plan
            self.retries.see_answer(played.number)

    def after_event(self) -> None:
        """One plan is drawn at a time: the coach's or the review's."""
        if self._is_advised:
            self._better = None

    def game_text(self, game: Game) -> str:
        copy = replica(game)
        if Fact.ASSISTED not in self.review._provenance:  # a better plan was stepped through
            copy.provenance.since.pop(Fact.ASSISTED, None)
        annotate(copy, self.review)
        return copy.to_text()

    def discussed(self) -> Node | None:
        if self._better and self._better[1].played == 0:
            return next(iter(self._line()[self._better[0].number :]), None)
        return None

    @property
    def _is_advised(self) -> bool:
        return any(adviser.showing for adviser in self.advisers)

    def menu(self) -> list[Button]:
        if self.table.view_only or not self.review.marked:
            return []
        return [Button("retry", "Retry my mistakes", self.retry)]

    def grades(self) -> dict[int, tuple[str, Tone]]:
        line = self._line()
        return {
            line[decision.number].id: (decision.grade.symbol, _TONES[decision.grade])
            for decision in self.review.marked
            if decision.number < len(line)
        }

    def marks(self) -> Marks | None:
        """The caption repeats the gist, because a narrow table has its panels out of sight."""
        if self._better:
            decision, plan = self._better
            marks = plan.marks() if plan.played else beside_fault(plan.stages[0], decision.move)
            better = f"Better: {plan.stage.idea.aim}." if plan.stage else "That ends the plan."
            return replace(marks, caption=f"{decision.label} {better}")
        played = None if self._is_advised else self._just_played()
        return (
            Marks(caption=f"{played.label} {played.verdict}") if played and played.better else None
        )

    def advised_move(self) -> Move | None:
        return self._better[1].next if self._better else None

    def panel(self) -> Panel | None:
        review, place = self.review, self._better[0].number if self._better else self._place()
        dots = [(decision.number, _TONES[decision.grade]) for decision in review.marked]
        label = "The expert's chances, move by move"
        blocks: list[Block] = [Chart("chart", label, review.chances, self._visit, place, dots)]
        if review.marked:
            previous = Button("previous", "Previous mark", partial(self._to_mistake, -1))
            later = Button(
                "next", "Next mark", partial(self._to_mistake, 1), primary=not self._better
            )
            blocks.append(Row([previous, later]))
        return Panel("review", "Review", blocks + self._about(place))

    def _about(self, place: int) -> list[Block]:
        if self._better:
            decision, plan = self._better
            is_best = plan.moves == list(decision.best)
            switch = partial(self._explain, decision, not is_best)
            best = [Button("best", "The very best plan", switch, pressed=is_best)]
            others = [*plan.ending(), *best * bool(decision.best)]
            # The stages take the place of the sentence that outlines them.
            cause, _, outline = decision.comment.partition(" Better: ")
            gains = [Text(text) for text in outline.partition(". ")[2:] if text and not is_best]
            buttons = Row([*plan.buttons(), *others])
            return [_heading(decision), Text(cause), buttons, *plan.words(), *gains]
        if played := self._just_played():
            return self._about_move(played)
        if self.table.game.node.depth:
            back = Button("back", f"Back to move {place}", partial(self._go, place))
            return [Text("This position is not from the game.", "quiet"), Row([back])]
        return self._overview()

    def _about_move(self, decision: Decision) -> list[Block]:
        review = self.review
        blocks: list[Block] = [_heading(decision), Text(decision.comment)]
        if abs(decision.luck) >= NOTABLE_LUCK:
            kind, then = "Good" if decision.luck > 0 else "Bad", review.chances[decision.number]
            blocks.append(Text(f"{kind} luck with the cards then made it {percent(then)}."))
        if decision.better:
            explain = partial(self._explain, decision)
            blocks.append(Row([Button("better", "Show the better plan", explain)]))
        if decision.number == review.last_winnable and not review.is_won:
            blocks.append(Text(hindsight(review), "quiet"))
        return blocks

    def _overview(self) -> list[Block]:
        review, buttons = self.review, self.menu()
        moments = [
            Button(f"moment-{each.number}", display.moment(each), partial(self._explain, each))
            for each in display.key_moments(review.decisions)
        ]
        rating, accuracy = headlines(review)
        blocks: list[Block] = [Text(rating, "strong"), Text(accuracy)]
        blocks += [*[Row(moments)] * bool(moments), Text(verdict_on_luck(review))]
        if not review.is_won:
            blocks.append(Text(hindsight(review), "quiet"))
            if review.last_winnable:
                go = partial(self._go, review.last_winnable)
                buttons.append(Button("go", "Go there", go, title="The last winnable position"))
        return [*blocks, Row(buttons[::-1])] if buttons else blocks

    def _just_played(self) -> Decision | None:
        """The game's move that led to the present position, if one did."""
        depth = self.table.game.node.depth
        return self.review.decisions[depth - 1] if depth and depth == self._place() else None

    def _line(self) -> list[Node]:
        """The game as it was played, as far as the study board's editing has left it."""
        line = [self._board.history.root]
        for decision in self.review.decisions:
            node = next((n for n in line[-1].children if n.move == decision.move), None)
            if node is None:
                break
            line.append(node)
        return line

    def _place(self) -> int:
        """How many of the game's own moves lead towards the present position."""
        pairs = zip(self._line(), self.table.game.node.path(), strict=False)
        return sum(own is shown for own, shown in pairs) - 1

    def _visit(self, moves: int) -> None:
        marked = next(
            (decision for decision in self.review.marked if decision.number == moves), None
        )
        if marked:
            self._explain(marked)
        else:
            self._go(moves)

    def _go(self, moves: int) -> None:
        game, line = self.table.game, self._line()
        moves = max(0, moves)
        self._better = None
        game.go_to(line[: moves + 1][-1])
        deleted = self.review.decisions[game.node.depth : moves]
        game.play([decision.move for decision in deleted])

    def _to_mistake(self, direction: int) -> None:
        place = self._better[0].number if self._better else self._place()
        ahead = [d for d in self.review.marked[::direction] if (d.number - place) * direction > 0]
        if ahead:
            self._explain(ahead[0])
        else:
            self.table.say(f"No {'later' if direction > 0 else 'earlier'} move has a mark.")

    def _explain(self, decision: Decision, is_best: bool = False) -> None:
        self.advisers.dismiss()
        self._go(decision.number - 1)
        self.retries.see_answer(decision.number)
        stages = stages_of(decision.position, decision.best) if is_best else decision.stages
        self._better = decision, PlanPlayer(self.table, stages)
        self.table.announcement = f"Move {decision.number}. {decision.comment}"


def _heading(decision: Decision) -> Text:
    played = f"{decision.label} ({describe(decision.position, decision.move)})"
    theme = f": {decision.theme}" if decision.theme else ""
    return Text(played + theme, _TONES.get(decision.grade, "strong"))
