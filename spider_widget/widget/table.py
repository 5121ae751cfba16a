"""One table: its game, its mode, what it is saying, and the pages that keep its clock running."""

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from spider_widget.advice.wording import describe, sentence
from spider_widget.engine.cards import SUIT_NAMES
from spider_widget.engine.deals import DEFAULT_SUITS
from spider_widget.engine.errors import IllegalMoveError, SpiderError
from spider_widget.engine.game import Game
from spider_widget.engine.history import Action
from spider_widget.engine.lock import LOCK
from spider_widget.engine.moves import Move
from spider_widget.engine.nodes import Identities, Node
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import Fact
from spider_widget.widget.feature import CURRENT_MODE, PLAY, Feature, Mode, StoreHooks
from spider_widget.widget.jobs import Job, Work
from spider_widget.widget.protocol import Message
from spider_widget.widget.settings import ChallengeSetting, Setting
from spider_widget.widget.ui import Bar, Block, Button, Panel, Text, Tone

Result = TypeVar("Result")


class Table:
    """`redraw` is called after each change. `moved` is told when the position changes, and whether
    that is because another game was shown.
    """

    game: Game

    def __init__(self, redraw: Callable[[], None], moved: Callable[[bool], None]) -> None:
        self.installed: list[Feature] = []
        self.mode: Mode = PLAY
        self.own_game: Game | None = None  # the last that was shown for play
        self.games_shown = 0
        self.settings: dict[str, Any] = {Setting.SUITS: DEFAULT_SUITS}
        self.study = self.face_up = self.view_only = self.closed = False
        self.message: Message | None = None
        self.announcement = ""
        self.warning = ""  # a lasting fault
        self.meter: Bar | None = None  # a thin bar along the top
        self.sheet: Callable[[], Panel] | None = None
        self.jobs: set[Job] = set()
        self.on_close = ExitStack()
        self.store_hooks = StoreHooks()
        self._caught_up: Message | None = None
        self._redraw, self._moved = redraw, moved
        self._depth = self._serial = 0
        self._own_study = self._own_face_up = False
        self._unsubscribe: Callable[[], None] | None = None

    @property
    def features(self) -> list[Feature]:
        return [self.mode if feature is CURRENT_MODE else feature for feature in self.installed]

    @property
    def is_bare(self) -> bool:
        """Whether it has yet to be given its first game."""
        return not hasattr(self, "game")

    @property
    def in_play(self) -> bool:
        return self.mode is PLAY

    @property
    def four_colour(self) -> bool:
        return bool(self.settings.get(Setting.FOUR_COLOUR))

    @property
    def takes_advice(self) -> bool:
        """A lesson or a puzzle is for the player to work out. A game under study is not."""
        return not (self.view_only or self.game.no_undo) and (self.in_play or self.study)

    @property
    def forbids_help(self) -> bool:
        """Whether a game with no undo is under way."""
        return self.game.no_undo and self.game.known_status == "playing"

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, and redraw once at the end. Events and jobs' `done` run inside this."""
        with LOCK:
            self._depth += 1
            try:
                yield
            finally:
                self._depth -= 1
                if not self._depth and not self.closed:
                    self._redraw()

    @contextmanager
    def reporting_errors(self) -> Iterator[None]:
        """A notebook never shows what an event's handler raises, so the table does."""
        try:
            yield
        except SpiderError as error:
            columns = error.columns if isinstance(error, IllegalMoveError) else ()
            self.say(sentence(str(error)), "bad", columns)
        except Exception as error:
            logging.getLogger(__name__).exception("the table could not handle an event")
            self.say(f"Something went wrong: {type(error).__name__}: {error}", "bad")

    def show(self, game: Game, mode: Mode = PLAY) -> None:
        """Put a game on the table. The player's `study` and `face_up` return after other modes."""
        with self.changing():
            self._let_go()
            if self.in_play:
                self._own_study, self._own_face_up = self.study, self.face_up
            if mode is PLAY:
                game = self.store_hooks.adopt(game)
                self.own_game, self.study, self.face_up = game, self._own_study, self._own_face_up
            else:
                self.study = mode.has_study_board or (self.study and type(mode) is type(self.mode))
            self.game, self.mode = game, mode
            self.identities = Identities(game.history.root)
            self._node = game.node
            self._unsubscribe = game.subscribe(self._game_changed)
            self.presence = Presence(game)
            self.games_shown += 1
            self._moved(True)
            self.message = self.sheet = None
            self.announcement = f"A {game.suits}-suit game is on the table."
            for feature in self.features:
                feature.game_shown()
            self.show_face_up(self.face_up)

    def play(self, move: Move, *, by_hand: bool) -> None:
        """Now, or once the cards that it shows have been named."""
        method = self.game.play_by_hand if by_hand else self.game.play
        play = partial(method, move, variation=self.study)
        if not any(feature.postpones(move, play) for feature in self.features):
            play()

    def show_face_up(self, face_up: bool) -> None:
        with self.changing():
            self.face_up = face_up
            if face_up:
                self.game.record(Fact.ASSISTED, Fact.KNOWN)

    def hide_face_down(self) -> None:
        """Also in the game that waits behind a lesson or a review."""
        self.face_up = self._own_face_up = False

    def take_options(self, earlier: "Table") -> None:
        """From the table that this one replaces. Those of a lesson or a review end with it."""
        self.view_only, self.games_shown = earlier.view_only, earlier.games_shown
        self.study = earlier.study if earlier.in_play else earlier._own_study
        self.face_up = earlier.face_up if earlier.in_play else earlier._own_face_up
        self.settings |= earlier.settings

    def set(self, name: Setting | ChallengeSetting, value: Any) -> None:
        """Change a setting, which the player's own table remembers. The value must suit JSON."""
        with self.changing():
            self.settings[name] = value
            self.store_hooks.save_setting(name, value)

    def toggle(self, name: Setting, label: str, is_on: bool, title: str = "") -> Button:
        """A menu item that switches a setting."""
        switch = partial(self.set, name, not is_on)
        return Button(str(name), label, switch, pressed=is_on, title=title, group="Options")

    def say(self, text: str, tone: Tone = "plain", columns: tuple[int, ...] = ()) -> None:
        """Show a sentence until the position changes; in the sheet, if one is open."""
        with self.changing():
            self._serial += 1
            self.message = Message(text=text, tone=tone, columns=columns, serial=self._serial)

    def say_caught_up(self, text: str) -> None:
        with self.changing():
            self.say(text, "warning")
            self._caught_up = self.message

    @property
    def has_caught_up(self) -> bool:
        """Whether the last change came from another process."""
        return self.message is not None and self.message is self._caught_up

    def catch_up(self) -> None:
        """Take in other processes' moves before a cell uses the game, but not mid-change."""
        with LOCK:
            if not (self._depth or self.closed):
                self.store_hooks.catch_up()

    def announce(self, blocks: Sequence[Block]) -> None:
        """An answer comes while the focus is elsewhere, so a screen reader has to be told of it."""
        texts = [block for block in blocks if isinstance(block, Text) and block.tone != "quiet"]
        self.announcement = " ".join(text.text for text in texts)

    def open_sheet(self, describe: Callable[[], Panel] | None) -> None:
        """Cover the table with a dialog, described afresh at each redraw. None closes it."""
        with self.changing():
            self.sheet, self.message = describe, None

    def close_sheet(self) -> None:
        self.open_sheet(None)

    def run(self, work: Work, done: Callable[[Any], object], *, is_long: bool = False) -> Job:
        """Start a job. It is cancelled when the game leaves the table."""
        return Job(work, done, self._reporting_change, self.jobs, is_long)

    def after_lock(
        self, work: Callable[[], Result | None], done: Callable[[Result], object]
    ) -> None:
        """Do work of a second or so on this thread, once it has let go of the lock.

        Unlike a job, it runs on a kernel that can have no worker, and may call a teacher's own
        function. `done` gets any result but None, unless the position has changed meanwhile.
        """
        node = self.game.node

        def is_wanted() -> bool:
            return not self.closed and self.game.node is node

        def run() -> None:
            try:
                result = work() if is_wanted() else None
            except Exception:
                with self._reporting_change():
                    raise
            else:
                if result is not None:
                    with self._reporting_change():
                        if is_wanted():
                            done(result)

        LOCK.when_free(run)

    def close(self) -> None:
        with LOCK:
            self.closed = True
            self._let_go()
            self.on_close.close()

    @contextmanager
    def _reporting_change(self) -> Iterator[None]:
        with self.changing(), self.reporting_errors():
            yield

    def _let_go(self) -> None:
        for job in self.jobs:
            job.cancel()
        if self._unsubscribe:
            self._unsubscribe()
            self._unsubscribe = None
            self.presence.close()
            self.store_hooks.save_clock()

    def _game_changed(self, actions: Sequence[Action]) -> None:
        with self.changing():
            game = self.game
            if any(action.kind == "correct" for action in actions):
                self.show(game, self.mode)  # whatever was known of its positions may be wrong
                return
            if game.node is not self._node:
                self.announcement = narrate(self._node, game)
                self._node, self.message = game.node, None
                self._moved(False)
            elif game.shown_hint and not actions:
                self.message = None
            elif not actions and game.known_loss:
                self.announcement = game.known_loss.reason
            for feature in self.features if actions else ():
                if self.game is game:
                    feature.game_changed(actions)


# What just happened, for a screen reader.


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


# The clock runs only while some page shows the game, on whichever table.

# Pages report every five seconds (js/src/transport/presence.ts), so this forgives one lost report.
MAX_SILENCE_SECONDS = 12.0

_LastSeen = dict[str, float]
_tables: WeakKeyDictionary[Game, list[_LastSeen]] = WeakKeyDictionary()


class Presence:
    """The pages that show one game on one table."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._last_seen: _LastSeen = {}
        _tables.setdefault(game, []).append(self._last_seen)
        game.clock.max_silence = MAX_SILENCE_SECONDS

    def report(self, client: str, visible: bool) -> None:
        if visible:
            self._last_seen[client] = time.monotonic()
            if self._game.is_timed:
                self._game.clock.start()
        else:
            self._last_seen.pop(client, None)
            self._pause_if_unseen()

    def close(self) -> None:
        game = self._game
        _tables[game] = [other for other in _tables[game] if other is not self._last_seen]
        self._pause_if_unseen()
        if not _tables[game]:
            game.clock.max_silence = None

    def _pause_if_unseen(self) -> None:
        recently = time.monotonic() - MAX_SILENCE_SECONDS
        if not any(seen >= recently for table in _tables[self._game] for seen in table.values()):
            self._game.clock.pause()
