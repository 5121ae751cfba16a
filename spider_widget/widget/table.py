"""One table: the game on it, its features, and what it is saying. It knows of no transport."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from spider_widget.drawing.marks import Marks
from spider_widget.engine.deals import DEFAULT_SUITS, Deal
from spider_widget.engine.errors import IllegalMoveError, InvalidValueError, SpiderError, quote
from spider_widget.engine.game import LOCK, Game
from spider_widget.engine.history import Action, Node
from spider_widget.engine.position import Position
from spider_widget.formats.deal_codes import read_deal
from spider_widget.widget.feature import Feature
from spider_widget.widget.features import feature_classes
from spider_widget.widget.identities import Identities
from spider_widget.widget.inbox import Inbox
from spider_widget.widget.jobs import Job
from spider_widget.widget.narration import narrate
from spider_widget.widget.presence import Presence
from spider_widget.widget.state import build_state
from spider_widget.widget.ui import Panel, Registry, Tone

SomeFeature = TypeVar("SomeFeature", bound=Feature)
State = dict[str, Any]


class Message(NamedTuple):
    text: str
    tone: Tone
    columns: tuple[int, ...]
    serial: int


class Table:
    """`publish` gets each new view state; `receive` takes the front end's events.

    A table is `personal`, and so may use the player's saves, unless it was made to show a given
    game, position, solution or review. `link` is the address of a page on which deal codes open.
    """

    game: Game

    def __init__(
        self,
        start: object = None,
        suits: int | None = None,
        *,
        publish: Callable[[State], object] = lambda _: None,
        link: str = "",
    ) -> None:
        self.personal = not isinstance(start, Game | Position) and not any(
            hasattr(start, name) for name in ("verdict", "decisions")
        )
        self.link = link
        self.settings: dict[str, Any] = {"suits": DEFAULT_SUITS}
        self.mode: Feature | None = None
        self.study = self.face_up = self.view_only = False
        self.marks: dict[Node, Marks] = {}
        self.message: Message | None = None
        self.announcement = ""
        self.sheet: Callable[[], Panel] | None = None
        self.copied: dict[str, str] | None = None
        self.jobs: set[Job] = set()
        self.registry = Registry()
        self.inbox = Inbox(self)
        self.state: State = {}
        self.revision = self.games_shown = 0
        self.features: list[Feature] = []
        self._publish = publish
        self._depth = self._serial = 0
        self._closed = self._own_study = self._own_face_up = False
        self._own_game: Game | None = None
        self._unsubscribe: Callable[[], None] | None = None
        with self.changing():
            try:
                for kind in feature_classes():
                    if kind.wanted(self):
                        self.features.append(kind(self))
                self._open(start, suits)
            except BaseException:
                self.close()
                raise

    def find(self, kind: type[SomeFeature]) -> SomeFeature | None:
        return next((feature for feature in self.features if isinstance(feature, kind)), None)

    def receive(self, outbox: object) -> None:
        with self.changing():
            if not self._closed:
                self.inbox.receive(outbox)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, and publish once at the end. Events and jobs' `done` run inside this."""
        with LOCK:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth and not self._closed:
                    self.revision += 1
                    self.state, self.copied = build_state(self), None
                    self._publish(self.state)

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """A notebook never shows what an event's handler raises, so the table does."""
        try:
            yield
        except SpiderError as error:
            columns = error.columns if isinstance(error, IllegalMoveError) else ()
            text = str(error)
            self.say(text[:1].upper() + text[1:] + "." * (text[-1:] not in ".?!"), "bad", columns)
        except Exception as error:
            logging.getLogger(__name__).exception("the table could not handle an event")
            self.say(f"Something went wrong: {type(error).__name__}: {error}", "bad")

    def show(self, game: Game, mode: Feature | None = None, study: bool = False) -> None:
        """Put a game on the table. With a `mode`, such as a lesson, it is not the player's own.

        `study` says whether that mode has the study board; the player's choice returns after it.
        """
        with self.changing():
            self._let_go()
            if self.mode is None:
                self._own_study, self._own_face_up = self.study, self.face_up
            if mode is None:
                self.study, self.face_up = self._own_study, self._own_face_up
            else:
                self.study = study or (self.study and mode is self.mode)
            self.game, self.mode = game, mode
            if mode is None:
                self._own_game = game
            self.identities = Identities(game.history.root)
            self._node = game.node
            self._unsubscribe = game.subscribe(self._game_changed)
            self.presence = Presence(game)
            self.games_shown += 1
            self.inbox.note_change(another_game=True)
            self.message = self.sheet = None
            self.announcement = f"A {game.suits}-suit game is on the table."
            for feature in self.features:
                feature.game_shown()
            self.show_face_up(self.face_up)

    def leave_mode(self) -> None:
        """Back to the player's own game, or to the one that a plain table would open."""
        if self._own_game:
            self.show(self._own_game)
        else:
            self._open(None, None)

    def open_deal(self, deal: Deal) -> None:
        resumed = (feature.game_for(deal) for feature in self.features)
        self.show(next(filter(None, resumed), None) or Game(deal))

    def new_game(self, suits: int) -> None:
        self.set("suits", suits)
        if not any(feature.start_new_game(suits) for feature in self.features):
            self.show(Game(suits=suits))

    def show_face_up(self, face_up: bool) -> None:
        with self.changing():
            self.face_up = face_up
            if face_up:
                self.game.mark_assisted()

    def set(self, name: str, value: Any) -> None:
        """Change a setting, which a personal table remembers. The value must suit JSON."""
        with self.changing():
            self.settings[name] = value
            for feature in self.features:
                feature.setting_changed(name)

    def say(self, text: str, tone: Tone = "plain", columns: tuple[int, ...] = ()) -> None:
        """Show a sentence until the position changes; in the sheet, if one is open."""
        with self.changing():
            self._serial += 1
            self.message = Message(text, tone, columns, self._serial)

    def open_sheet(self, describe: Callable[[], Panel] | None) -> None:
        """Cover the table with a dialog, described afresh at each redraw. None closes it."""
        with self.changing():
            self.sheet, self.message = describe, None

    def close_sheet(self) -> None:
        self.open_sheet(None)

    def run(self, work: Callable[[Job], Any], done: Callable[[Any], object]) -> Job:
        return Job(self, work, done)

    def close(self) -> None:
        with LOCK:
            if not self._closed:
                self._closed = True
                for job in self.jobs:
                    job.cancel()
                self._let_go()
                for feature in self.features:
                    feature.close()

    def _open(self, start: Any, suits: int | None) -> None:
        if any(feature.open(start, suits) for feature in self.features):
            return
        if isinstance(start, str):
            self.open_deal(read_deal(start, suits, self.settings["suits"]))
        elif start is None:
            self.show(Game(suits=self.settings["suits"] if suits is None else suits))
        elif hasattr(start, "verdict"):
            self.study = True
            self._show_given(start.game(), suits)
            if start.verdict != "won":
                self.say(f"There is no line to replay: the solver's verdict is {start.verdict}.")
        elif isinstance(start, Game | Position):
            self._show_given(start if isinstance(start, Game) else Game(start), suits)
        else:
            raise InvalidValueError(
                "a table shows a deal code, a Game, a Position, a solution, a review or one "
                f"lesson, not {quote(start)}"
            )

    def _show_given(self, game: Game, suits: int | None) -> None:
        if suits not in (None, game.suits):
            raise InvalidValueError(f"that is a {game.suits}-suit game, but suits={quote(suits)}")
        self.show(game)

    def _let_go(self) -> None:
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None
            self.presence.close()
            for feature in self.features:
                feature.clock_changed()

    def _game_changed(self, actions: Sequence[Action]) -> None:
        with self.changing():
            game = self.game
            if game.node is not self._node:
                self.announcement = narrate(self._node, game)
                self._node, self.message = game.node, None
                self.inbox.note_change()
            elif game.shown_hint and not actions:
                self.message = None
            for feature in self.features if actions else ():
                if self.game is game:
                    feature.game_changed(actions)
