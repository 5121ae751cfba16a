"""The expert's help during play: the coach, the bar of chances, and the warning of a blunder."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING

from spider_widget.advice.stages import names_of
from spider_widget.advice.wording import percent
from spider_widget.drawing.overlay import arrow_for
from spider_widget.engine.history import Action
from spider_widget.engine.marks import Marks
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Node
from spider_widget.engine.position import Position
from spider_widget.widget import searches
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.advisers import Adviser, PlanPlayer
from spider_widget.widget.jobs import Job, is_held_up
from spider_widget.widget.settings import Setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Bar, Block, Button, Grid, Panel, Row, Text

if TYPE_CHECKING:
    from spider_widget.analysis.expert import coaching
    from spider_widget.analysis.expert.ranking import Plan
    from spider_widget.analysis.review.attempts import Blunder
    from spider_widget.analysis.review.judge import Judge


_FAIR = "The coach sees only the cards that you see."


class Disclosure(IntEnum):
    IDEA, CARD, ALL = range(3)


class Coach(Adviser):
    id, title = "coach", "Coach"
    line: PlanPlayer | None

    def forget(self) -> None:
        super().forget()
        self._advice: coaching.Advice | None = None
        self._chosen: Plan | None = None
        self._aside: PlanPlayer | None = None
        self._told: tuple[Disclosure, Node | None] = Disclosure.IDEA, None

    def game_changed(self, actions: Sequence[Action]) -> None:
        """A plan is put aside while the table is off it, since other moves may lead back to it."""
        plan, advice, chosen = self.line or self._aside, self._advice, self._chosen
        super().game_changed(actions)
        if plan and self.is_open:
            self._advice, self._chosen = advice, chosen
            self.line, self._aside = (None, plan) if plan.played is None else (plan, None)
        if self.showing and self.line and not self.watching and (news := self.line.news()):
            self.table.announcement = f"{self.table.announcement} {news}"

    def toolbar(self) -> list[Button]:
        title = f"Ask the coach for a plan. {_FAIR}"
        ask = Button("coach", "Coach", self._ask, title=title, icon="coach")
        return [ask] if self.table.takes_advice else []

    def menu(self) -> list[Button]:
        if not self.table.takes_advice or self.table.game.known_status != "playing":
            return []
        return [Button("watch", "Watch the expert", self._watch, group="Tools")]

    def marks(self) -> Marks | None:
        if not (self.showing and self.line and self.line.next) or self._telling is Disclosure.IDEA:
            return None
        if self._telling is Disclosure.CARD:
            return Marks(cards=(arrow_for(self.table.game.position, self.line.next).start,))
        return self.line.marks()

    def advised_move(self) -> Move | None:
        return (
            self.line.next
            if self.showing and self.line and self._telling is Disclosure.ALL
            else None
        )

    def blocks(self) -> list[Block]:
        game = self.table.game
        if game.known_status != "playing":
            return [Text(game.known_loss.reason if game.known_loss else "The game is won.")]
        if self._advice and not self._advice.plans:
            return [Text("The coach sees no way forward from here. Try Undo.", "warning")]
        note = _FAIR if game.assisted else f"{_FAIR} Letting it move marks the game as assisted."
        title = "The idea first, then the card, then the move"
        options = [
            self.table.toggle(Setting.GRADUAL, "A little at a time", self._is_gradual, title)
        ]
        options += self.line.ending() if self.line and self._telling is Disclosure.ALL else []
        # The buttons come first, so that they stay under the pointer while the words change.
        return [Row(self._buttons()), *self._words(), Row(options[::-1]), Text(note, "quiet")]

    def line_watched(self) -> None:
        self._ask(watching=True)

    @property
    def _is_gradual(self) -> bool:
        return bool(self.table.settings.get(Setting.GRADUAL))

    @property
    def _telling(self) -> Disclosure:
        """Each new position starts again from the idea."""
        if self.watching or not self._is_gradual:
            return Disclosure.ALL
        told, node = self._told
        return told if node is self.table.game.node else Disclosure.IDEA

    def _words(self) -> list[Block]:
        line = self.line
        if self.busy:
            return [Bar(self.busy.text or "The coach is thinking…")]
        if line is None:
            return [Text("There is no plan for this position yet.")]
        if line.stage and self._telling is not Disclosure.ALL:
            ringed = [Text("Start with the ringed card.")] * (self._telling is Disclosure.CARD)
            news = [Text(line.news(), "good")] * bool(line.news())
            return [*news, Text(line.stage.aim, "strong"), *ringed]
        return line.words() + ([] if line.played or self.watching else self._comparison())

    def _comparison(self) -> list[Block]:
        assert self._advice and self._chosen
        (advised, *rivals), best, merits = self._advice
        plans = [advised, *rivals, *filter(None, [best])]
        if len(plans) == 1:
            return [Text(f"The expert's chances with it: {percent(advised.chances)}.")]
        names = names_of([plan.stages for plan in self._advice.plans])
        names += [f"The very best, in {len(best.stages)} stages"] if best else []
        rows: list[list[str | Button]] = [
            [self._plan_button(number, name, plan), percent(plan.chances)]
            for number, (name, plan) in enumerate(zip(names, plans, strict=True))
        ]
        grid = Grid("plans", "The plans", ["Plan", "Chances"], rows)
        if self._chosen is best:
            return [Text(_why(merits[-1], "the simpler plan")), grid]
        if self._chosen is not advised:
            merit = next(m for m, p in zip(merits, rivals, strict=False) if p is self._chosen)
            return [Text(_why(merit, "this one", "The first plan")), grid]
        return [Text(_why(merits[0], "the second")), grid] if rivals else [grid]

    def _plan_button(self, number: int, label: str, plan: Plan) -> Button:
        choose = partial(self._choose, plan)
        return Button(f"plan-{number}", label, choose, pressed=plan is self._chosen)

    def _buttons(self) -> list[Button]:
        """The first button always has one id, so that it keeps the focus as its job changes."""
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
        elif self._telling is not Disclosure.ALL:
            label = "Which card?" if self._telling is Disclosure.IDEA else "Which move?"
            return [Button("step", label, self._tell_more, primary=True)]
        return [forward, back, watch]

    def _tell_more(self) -> None:
        self._told = Disclosure(self._telling + 1), self.table.game.node
        self.table.announce(self._words())

    def _ask(self, watching: bool = False) -> None:
        self.begin()
        if self.table.game.known_status != "playing":
            return
        position = self.table.game.position.masked()
        self.start(partial(searches.advice, position), self._answered)
        self.watching = watching

    def _answered(self, advice: coaching.Advice) -> None:
        self._advice = advice
        if advice.plans:
            self._choose(advice.plans[0])
        else:
            self.watching = False

    def _choose(self, plan: Plan) -> None:
        self._chosen, self.line = plan, PlanPlayer(self.table, plan.stages)
        self.table.announce(self._words())

    def _watch(self) -> None:
        if self.busy or (self.line and self.line.left):
            self.watching = True
        else:
            self._ask(watching=True)


def _why(merit: str | None, other: str, subject: str = "This plan") -> str:
    if merit is None:
        return f"{subject} and {other} are about equally good."
    if merit:
        return f"{subject} beats {other}: {merit}."
    return f"{subject} is rated above {other}, but no single cause was found."


# The optional bar of winning chances.


_WHOSE = "The expert's chances"
_MEANING = "How often the expert would win from here, seeing only what you see"


@dataclass(eq=False)
class ChancesBar(Feature):
    table: Table
    _job: Job | None = None
    _asked: Position | None = None
    _answered: Position | None = None
    _chances: float | None = None

    def menu(self) -> list[Button]:
        toggle = self.table.toggle(Setting.CHANCES, "Winning chances", self._chosen, _MEANING)
        return [toggle] if self.table.takes_advice else []

    def game_shown(self) -> None:
        self._asked = None  # its job may have been cancelled

    def after_event(self) -> None:
        self.table.meter = self._updated_meter()

    def _updated_meter(self) -> Bar | None:
        if not (self._chosen and self.table.takes_advice):
            return None
        position = self.table.game.position.masked()
        if position == self._answered and self._chances is not None:
            return Bar(f"{_WHOSE}: {percent(self._chances)}", self._chances)
        self._estimate(position)
        # The bar keeps its length for the moment, so that it does not flicker at each move.
        return Bar((self._job and self._job.text) or f"{_WHOSE}: …", self._chances)

    @property
    def _chosen(self) -> bool:
        return bool(self.table.settings.get(Setting.CHANCES))

    def _estimate(self, position: Position) -> None:
        """One job at a time: however fast the moves come, only the latest position is next."""
        if position == self._asked or (self._job and self._job.running):
            return

        def done(chances: float) -> None:
            self._answered, self._chances = position, chances

        self._asked = position
        self._job = self.table.run(partial(searches.chances, position), done)


# The optional question before a blunder.
#
# The moves of each position are judged while the player thinks, so that hardly any has to wait.

_WARNS = "Ask before a move that throws away much of the chances, and before a hasty deal"


@dataclass(eq=False)
class BlunderWarning(Feature):
    table: Table
    _node: Node | None = None  # the position that the fields below are about
    _judge: Judge = field(init=False)
    _waiting: list[Move] = field(default_factory=list)
    _found: dict[Move, Blunder | None] = field(default_factory=dict)
    _judging: Move | None = None
    _held: Move | None = None
    _job: Job | None = None
    _is_unchecked: bool = False  # a risky move has just been let through

    def menu(self) -> list[Button]:
        is_on = bool(self.table.settings.get(Setting.BLUNDER_WARNING))
        toggle = self.table.toggle(Setting.BLUNDER_WARNING, "Warn of blunders", is_on, _WARNS)
        return [toggle] if self.table.in_play and self.table.takes_advice else []

    def game_shown(self) -> None:
        self._node = None

    def game_changed(self, actions: Sequence[Action]) -> None:
        self._follow()

    def after_event(self) -> None:
        if self._is_unchecked:
            self._is_unchecked = False
            self.table.say("That move was not checked, because a long search is running.", "quiet")
        self._follow()
        if self._waiting and not (self._job and self._job.running):
            self._judge_next()

    def allows(self, move: Move) -> bool:
        self._follow()
        self._held = None
        if not self._is_on:
            return True
        if is_held_up() and move not in self._found:
            self._is_unchecked = move in self._waiting or move == self._judging
            return True
        if move in self._waiting or (move == self._judging and self._job and self._job.running):
            self._held = move
            self.table.say("Checking that move…")
        elif found := self._found.get(move):
            self._ask(move, found)
        else:
            return True
        return False

    @property
    def _is_on(self) -> bool:
        table = self.table
        return (
            bool(table.settings.get(Setting.BLUNDER_WARNING))
            and table.in_play
            and table.takes_advice
        )

    def _follow(self) -> None:
        node = self.table.game.node if self._is_on else None
        if node is not self._node:
            self._node, self._waiting, self._found = node, [], {}
            self._held = self._judging = None
            if node:
                from spider_widget.analysis.review import attempts, judge

                self._judge = judge.Judge()
                self._waiting = attempts.risky_moves(node.position.masked())

    def _judge_next(self) -> None:
        node, judge = self.table.game.node, self._judge
        move = next((each for each in self._waiting if each == self._held), self._waiting[0])
        # Removed before the job runs, so that a failed job is not retried and its move is allowed.
        self._waiting.remove(move)
        self._judging = move
        self._job = self.table.run(
            partial(searches.blunder, judge, node.position.masked(), move),
            partial(self._judged, node, move),
        )

    def _judged(self, node: Node, move: Move, answer: tuple[Judge, Blunder | None]) -> None:
        if node is self._node:
            self._judge, self._found[move] = answer
            if move == self._held and self.allows(move):
                self._play(node, move)

    def _ask(self, move: Move, found: Blunder) -> None:
        table, what = self.table, "Dealing now" if move.is_deal else "That move"
        fall = f"from {percent(found.before)} to {percent(found.after)}"
        play = partial(self._play, table.game.node, move)
        buttons = [
            Button("think", "Think again", table.close_sheet, primary=True),
            Button("play", "Deal anyway" if move.is_deal else "Play it anyway", play),
        ]
        warning = Text(f"{what} would take the expert's chances {fall}.")
        table.open_sheet(lambda: Panel("guard", "Are you sure?", [warning, Row(buttons)]))

    def _play(self, node: Node, move: Move) -> None:
        self.table.close_sheet()
        if self.table.game.node is node:
            self.table.play(move, by_hand=True)
