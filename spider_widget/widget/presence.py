"""The clock runs only while some page shows the table."""

import time

from spider_widget.engine.game import Game

# Pages report every five seconds (js/src/presence.ts), so this forgives one lost report.
PATIENCE_SECONDS = 12.0


class Presence:
    def __init__(self) -> None:
        self._last_seen: dict[str, float] = {}

    def report(self, client: str, visible: bool, game: Game) -> None:
        now = time.monotonic()
        self._last_seen = {
            other: seen
            for other, seen in self._last_seen.items()
            if other != client and now - seen <= PATIENCE_SECONDS
        }
        if visible:
            self._last_seen[client] = now
            if game.clock.seconds and not game.position.is_won:
                game.clock.start()
        elif not self._last_seen:
            game.clock.pause()
