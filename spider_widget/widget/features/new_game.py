"""Ending one game and starting the next: Restart, New game, picked deals and giving up."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from spider_widget.advice.wording import format_time, in_digits
from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import Game
from spider_widget.engine.provenance import LEVELS
from spider_widget.formats.deal_codes import read_deal
from spider_widget.teaching.challenges import Challenge, find_challenge
from spider_widget.widget import searches
from spider_widget.widget.feature import Feature
from spider_widget.widget.features.challenge_list import Challenges, ExpertsGame
from spider_widget.widget.features.past_games import LEVEL_LABELS
from spider_widget.widget.features.saving import Dealer
from spider_widget.widget.jobs import Job
from spider_widget.widget.settings import Setting
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Field, Panel, Row, Text, choice

# New games of a chosen level. The next deal is looked for before it is asked for.

_NEWS = {
    "easy": "An easy deal. It has been won with no peeking and no undo.",
    "medium": "A medium deal. It has been won with no peeking and no undo.",
    "hard": "A hard deal. It can be won, but perhaps only by knowing the hidden cards.",
}

Kind = tuple[str, int]  # a level and a number of suits


@dataclass(eq=False)
class DealPicker:
    table: Table
    _ready: dict[Kind, Deal] = field(default_factory=dict)
    _jobs: dict[Kind, Job] = field(default_factory=dict)
    _on_found: Callable[[], None] = lambda: None

    def prepare(self, level: str, suits: int) -> None:
        kind, job = (level, suits), self._jobs.get((level, suits))
        if kind not in self._ready and not (job and job.running):
            work = partial(searches.picked_deal, *kind)
            self._jobs[kind] = self.table.run(work, partial(self._found, kind))

    def deal(self, level: str, suits: int, show: Callable[[Deal], object]) -> None:
        kind = level, suits

        def give_up() -> None:
            self._jobs[kind].cancel()
            self.table.close_sheet()

        def sheet() -> Panel:
            # A search that has failed leaves its error in the sheet.
            job = self._jobs[kind]
            blocks = job.waiting("Playing deals to find one of this level…", give_up)
            return Panel("new-game", "New game", blocks if job.running else blocks[1:], give_up)

        def deal_if_ready() -> None:
            if self.table.sheet is sheet and kind in self._ready:
                show(self._ready.pop(kind))
                self.table.say(_NEWS[level], "good")
                self.prepare(*kind)

        self.prepare(*kind)
        self.table.open_sheet(sheet)
        self._on_found = deal_if_ready
        deal_if_ready()

    def _found(self, kind: Kind, deal: Deal) -> None:
        self._ready[kind] = deal
        self._on_found()


# Restart, New game, and the banner at the end of a game.

_SUITS = {suits: in_digits(suits, "suit") for suits in SUIT_COUNTS}
_RULES = {True: "Undo and hints", False: "No undo, no help"}


@dataclass(eq=False)
class NewGame(Feature):
    table: Table
    dealer: Dealer
    challenges: Challenges
    picking: DealPicker | None
    # The choices in New game. They become settings only once they have led to a game.
    _suits: int = 1
    _undo: bool = True
    _level: str | None = None

    def toolbar(self) -> list[Button]:
        if not self.table.in_play or self.table.view_only:
            return []
        restart = Button("restart", "Restart", self._ask_to_restart, icon="restart")
        new_game = Button("new-game", "New game", self._offer_new_game, icon="new")
        return [new_game] if self.table.game.no_undo else [restart, new_game]

    def onward(self) -> Button:
        """What follows a game."""
        return self.challenges.onward() or Button("new-game", "New game", self._offer_new_game)

    def ending(self) -> list[Block]:
        game = self.table.game
        new_game = replace(self.onward(), primary=game.no_undo or not game.known_loss)
        if game.known_loss:
            title, text = "No way forward", game.known_loss.reason
            undo = Button("undo", "Undo", game.undo, primary=True)
            buttons = [] if game.no_undo else [undo, Button("restart", "Restart", game.restart)]
        else:
            moves = in_digits(game.node.depth, "move")
            title, text = "You won!", f"Score {game.score} · {moves} · {format_time(game.seconds)}"
            buttons = []
        offered = [] if self.table.view_only else [*buttons, new_game]
        return [Text(title, "heading"), Text(text), Row(offered)]

    def _under_way(self) -> bool:
        game = self.table.game
        return bool(game.history.root.children) and game.known_status == "playing"

    def _ask_to_restart(self) -> None:
        if not (self._under_way() and (self.table.game.node.depth or self.table.game.is_timed)):
            self._restart()
            return
        question = Text("The same cards are laid out again, and the score and clock start afresh.")
        answers = [
            Button("restart", "Restart", self._restart, primary=True),
            Button("cancel", "Keep playing", self.table.close_sheet),
        ]
        sheet = Panel("restart", "Restart this deal?", [question, Row(answers)])
        self.table.open_sheet(lambda: sheet)

    def _restart(self) -> None:
        self.table.close_sheet()
        self.table.game.restart()

    def _offer_new_game(self) -> None:
        self._undo = not self.table.settings.get(Setting.NO_UNDO)
        level = self.table.settings.get(Setting.LEVEL)
        self._choose(self.table.game.suits, level if self.picking and level in [*LEVELS] else None)
        self.table.open_sheet(self._new_game_sheet)

    def _choose(self, suits: int, level: str | None) -> None:
        self._suits, self._level = suits, level
        if self.picking and level:
            self.picking.prepare(level, suits)

    def _new_game_sheet(self) -> Panel:
        table, saving = self.table, self.dealer.saving
        answers = [
            Button("deal", "Deal", self._deal, primary=True, reads=True),
            Button("cancel", "Keep playing" if self._under_way() else "Cancel", table.close_sheet),
        ]
        level = choice(
            "level", "Level", LEVEL_LABELS, self._level, partial(self._choose, self._suits)
        )
        blocks: list[Block] = [
            *([Text("Leave the game that is under way?", "strong")] if self._under_way() else []),
            *(saving.note_on_leaving() if saving else []),
            choice("suits", "Suits", _SUITS, self._suits, partial(self._choose, level=self._level)),
            *([level] if self.picking else []),
            choice("rules", "Rules", _RULES, self._undo, partial(setattr, self, "_undo")),
            Field(
                "code",
                "Or open a deal code",
                "Open",
                self._open_code,
                placeholder="such as A7K3Q-2",
            ),
            Row(answers),
        ]
        return Panel("new-game", "New game", blocks)

    def _deal(self, code: str) -> None:
        if code.strip():
            self._open_code(code)
        elif self.picking and self._level:
            self.picking.deal(self._level, self._suits, self._show)
        else:
            self._show(Deal.random(self._suits))

    def _show(self, deal: Deal) -> None:
        self.table.set(Setting.SUITS, self._suits)
        self.table.set(Setting.NO_UNDO, not self._undo)
        self.table.set(Setting.LEVEL, self._level)
        game = Game(deal, undo=self._undo)
        if self._level:
            game.record(LEVELS[self._level])
        self.table.show(game)

    def _open_code(self, text: str) -> None:
        if challenge := find_challenge(text, self._undo):
            self.challenges.open(challenge)
        elif self._undo:
            self.dealer.open_deal(read_deal(text, default_suits=self._suits), text, undo=True)
        else:
            deal = read_deal(text, default_suits=self._suits)
            self.challenges.play(Challenge((deal,), undo=False), deal)
        self.table.set(Setting.NO_UNDO, not self._undo)


# The way out of a game with no undo.

_MEANING = (
    "It counts as lost among your games with no undo. You can then play on with Undo and help."
)


@dataclass(eq=False)
class NoUndo(Feature):
    table: Table
    onward: Callable[[], Button]
    expert: ExpertsGame | None
    _given_up: Game | None = None  # the game just given up, while its panel shows

    def toolbar(self) -> list[Button]:
        table = self.table
        button = Button("give-up", "Give up", self._ask, icon="flag")
        return [button] if table.in_play and table.forbids_help and not table.view_only else []

    def menu(self) -> list[Button]:
        table, game = self.table, self.table.game
        allow = Button("allow-undo", "Allow undo", game.allow_undo)
        return [allow] if game.no_undo and not (table.forbids_help or table.view_only) else []

    def ending(self) -> list[Block]:
        return [Row(self.menu())] if self.table.game.known_loss else []

    def panel(self) -> Panel | None:
        if self.table.game is not self._given_up or self.table.game.known_status != "playing":
            return None
        told = self.expert.blocks() if self.expert else []
        buttons = [button for row in told if isinstance(row, Row) for button in row.buttons]
        blocks: list[Block] = [
            *(block for block in told if not isinstance(block, Row)),
            Row([replace(self.onward(), primary=True), *buttons]),
            Text("Or play on here, with Undo and help.", "quiet"),
        ]
        return Panel("given-up", "You gave up", blocks, self._dismiss)

    def after_event(self) -> None:
        if self.expert and self.table.game is self._given_up:
            self.expert.ask()

    def _dismiss(self) -> None:
        self._given_up = None

    def _ask(self) -> None:
        answers = [
            Button("keep", "Keep playing", self.table.close_sheet, primary=True),
            Button("give-up", "Give up", self._give_up),
        ]
        sheet = Panel("give-up", "Give up this game?", [Text(_MEANING), Row(answers)])
        self.table.open_sheet(lambda: sheet)

    def _give_up(self) -> None:
        self.table.close_sheet()
        self.table.game.allow_undo()
        self._given_up = self.table.game
