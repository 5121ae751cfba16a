"""Keeping the player's game and settings, and coming back to them."""

import atexit
import os
from collections.abc import Callable
from contextlib import suppress

from spider_widget.engine.cards import SUIT_COUNTS
from spider_widget.engine.game import Game
from spider_widget.optional import IN_BROWSER
from spider_widget.storage.catching_up import Follower
from spider_widget.storage.errors import NewerStoreError, StorageError
from spider_widget.storage.live_games import live_games
from spider_widget.storage.reading import Saved
from spider_widget.storage.recorder import Recorder
from spider_widget.storage.store import HOME_VARIABLE, TABLE_TIMEOUT, player_store
from spider_widget.widget.feature import Feature, Keeper
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Text

_CAUGHT_UP = "This game went on in another tab or notebook, and the table has caught up."
_FORKED = "Played in two places at once, this game has gone two ways. Both are under Past games."
_IN_MEMORY = "Games last only until this kernel stops. To keep one, use Copy or load."


class Saving(Feature, Keeper):
    def __init__(self, table: Table) -> None:
        self.table, self.store = table, player_store()
        self.on_store_change: Callable[[], None] = lambda: None
        self._live = live_games(self.store)
        self._follower: Follower | None = None  # of the player's game, also behind a lesson
        self._noticed: StorageError | None = None  # the damage that the player has been told of
        self._resumed: Recorder | None = None  # of a game read back, until it is shown
        self._unread: StorageError | None = None  # why none could be read back
        self._borrowed: Recorder | None = None
        self._forked = False
        # A kernel in a browser has its home folder in memory.
        self._is_in_memory = IN_BROWSER and HOME_VARIABLE not in os.environ
        self._mentioned: int | None = None  # the later game that the player has been told of
        self._follows_player = self._is_away = self._is_following = False
        self._suits: int | None = None  # of the games in which it follows the player
        self._beside: str | None = None  # the token of the latest game when its page closed
        settings = self.store.settings.all()
        if settings.get("suits") not in SUIT_COUNTS:
            settings.pop("suits", None)
        table.settings.update(settings)
        table.keeper = self
        atexit.register(self._on_exit)
        self._unwatch = self.store.watch(self._store_changed)
        table.on_close.callback(self.close)

    def close(self) -> None:
        self._give_back()
        self._release()
        self._unwatch()
        atexit.unregister(self._on_exit)

    @property
    def recorder(self) -> Recorder | None:
        return self._follower.recorder if self._follower else None

    def follow_player(self, suits: int | None) -> None:
        """The table was asked for the player's game, and for no deal in particular."""
        self._follows_player, self._suits = True, suits

    def resume(self, saved: Saved) -> None:
        self._resumed = self._live.of_save(saved)
        self.table.show(self._resumed.game)

    def borrow(self, saved: Saved) -> Recorder:
        """A past game, to add notes to. It is recorded until the next is borrowed."""
        recorder = self._live.of_save(saved)
        self._live.hold(recorder)
        self._give_back()
        self._borrowed = recorder
        return recorder

    def unfinished(self, code: str | None = None, suits: int | None = None) -> Game | None:
        try:
            self._resumed = self._live.unfinished(code, suits)
        except StorageError as error:
            self._resumed, self._unread = None, error
        return self._resumed.game if self._resumed else None

    def adopt(self, game: Game) -> Game:
        recorder, self._resumed = self._resumed, None
        if not (recorder and recorder.game is game):
            if self.recorder and self.recorder.game is game:
                return game
            recorder = self._live.of_game(game) or Recorder.begin(self.store, game)
        if self._noticed and self._noticed is self.store.damage:
            self.store.queue.damage = None  # it has been on show for a whole game
        self._live.hold(recorder)
        self._release()
        self._follower, self._forked = Follower(self.store, recorder), False
        # Until it is played, a new game must not take the place of one that could not be read.
        if self._unread is None and not self._is_following:
            recorder.record_opening()
        return recorder.game

    def game_shown(self) -> None:
        unread, self._unread = self._unread, None
        if unread and not isinstance(unread, NewerStoreError):
            self.table.say(f"This is a new game, because {unread}.", "warning")

    def catch_up(self, thorough: bool = False) -> None:
        table, follower = self.table, self._follower
        if follower is None or not table.in_play:
            return
        if follower.catch_up(thorough):
            table.say_caught_up(_CAUGHT_UP)
        if thorough:
            self._forked |= follower.has_forked(thorough)

    def welcome_back(self) -> None:
        """A reloaded notebook or an old tab may show a game that the player has since left."""
        later = self._follower.played_since() if self._follower and self.table.in_play else None
        if later and later.id != self._mentioned and not self.table.message:
            self._mentioned = later.id
            name = later.code or "another game"
            self.table.say(f"You have played {name} since this game. It is under Past games.")

    def put_away(self, with_its_page: bool) -> None:
        """Two tables that a page showed on two games come back so when it is reloaded."""
        latest = self._latest() if with_its_page else None
        self._is_away, self._beside = True, latest.origin.token if latest else None

    def bring_out(self) -> None:
        """A reloaded notebook is as it was last saved, so it may show a table of an earlier run."""
        was_away, self._is_away = self._is_away, False
        latest = self._latest() if was_away else None
        if not (latest and self.recorder):
            return
        if latest.origin.token not in (self.recorder.origin.token, self._beside):
            self.table.hide_face_down()  # nobody asked to see those of this game
            self._resumed, self._is_following = latest, True
            try:
                self.table.show(latest.game)
            finally:
                self._is_following = False

    def save_clock(self) -> None:
        if self.recorder:
            self.recorder.record_clock()

    def save_setting(self, name: str, value: object) -> None:
        self.store.settings.set(name, value)

    def menu(self) -> list[Button]:
        dismiss = Button("dismiss", "Dismiss notice", self._dismiss)
        return [dismiss] if self.store.damage or self._forked or self._is_in_memory else []

    def note_on_leaving(self) -> list[Block]:
        game = self.table.game
        if game.node.depth and game.known_status == "playing" and not self.store.problem:
            return [Text("The game you leave is kept under Past games.", "quiet")]
        return []

    def after_event(self) -> None:
        notices = [_FORKED] * self._forked + [_IN_MEMORY] * self._is_in_memory
        self._noticed = self.store.damage
        if self._noticed:
            notices.append(str(self._noticed))
        if problem := self.store.problem:
            notices.append(f"Not saving: {problem}.")
            if not isinstance(problem, NewerStoreError):
                notices.append("Play on: saving catches up when it can.")
        self.table.warning = " ".join(notices)

    def _latest(self) -> Recorder | None:
        """The game last played or opened, even if it is won. None unless it follows the player."""
        if self._follows_player:
            with suppress(StorageError):
                if unfinished := self._live.unfinished(None, self._suits):
                    return unfinished
                for won in self.store.games(self._suits, 1, timeout=TABLE_TIMEOUT):
                    return self._live.of_save(self.store.saved(won.id, TABLE_TIMEOUT))
        return None

    def _dismiss(self) -> None:
        self._forked = self._is_in_memory = False
        self.store.dismiss()

    def _release(self) -> None:
        if self.recorder:
            self._live.release(self.recorder)
        self._follower = None

    def _give_back(self) -> None:
        if self._borrowed:
            self._live.release(self._borrowed)
        self._borrowed = None

    def _on_exit(self) -> None:
        if self.store.home.exists():  # a temporary folder is not made again for the clock's sake
            self.save_clock()

    def _store_changed(self) -> None:
        with self.table.changing():
            if self._follower:
                self._forked |= self._follower.has_forked()
            self.on_store_change()
