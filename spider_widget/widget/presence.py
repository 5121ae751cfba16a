"""The clock runs only while some page shows the game, on whichever table."""

import time
from weakref import WeakKeyDictionary

from spider_widget.engine.game import Game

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
