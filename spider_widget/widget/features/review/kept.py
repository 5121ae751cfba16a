"""The player's reviews in the store, by the token of their game, and the marks solved since."""

import time
from contextlib import suppress
from dataclasses import replace

from spider_widget.analysis.review import Review
from spider_widget.analysis.review.records import Digest, digest_of, record_of, review_from
from spider_widget.analysis.review.reviewing import Line, line_of
from spider_widget.engine.game import Game
from spider_widget.storage.errors import DamagedGameError
from spider_widget.storage.store import TABLE_TIMEOUT, Store
from spider_widget.widget.features.review.retry_mode import Retries

SHORTEST = 10  # moves; a game that was dropped sooner says little
_REMEMBERED = 12 * 3600  # seconds


def counts_for_progress(game: Game) -> bool:
    end = line_of(game)[-1]
    is_over = end.position.is_won or (end is game.node and game.known_loss is not None)
    return game.provenance.shows_skill(end) and (end.depth >= SHORTEST or is_over)


class KeptReviews:
    """A review can be made again, so one that cannot be read counts as missing.

    It is part of the player's progress while it is of the whole of a game that shows their skill.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    def keep(self, token: str, review: Review, played_at: float) -> None:
        """A review of a side line does not take the place of the whole game's."""
        is_whole = self._counted_game(token, review) is not None
        if is_whole or not self._counted_game(token, self.review(token)):
            self._store.reviews.set(token, record_of(review))
            self._store.digests.set(token, [played_at, *digest_of(review)] if is_whole else None)

    def renew(self, token: str, review: Review) -> None:
        """In place of an older expert's review of the same moves."""
        if stored := self._store.digests.get(token):
            self._store.reviews.set(token, record_of(review))
            self._store.digests.set(token, [stored[0], *digest_of(review)])

    def review(self, token: str) -> Review | None:
        with suppress(LookupError, TypeError, ValueError):
            return review_from(self._store.reviews.get(token))
        return None

    def line(self, token: str) -> Line | None:
        """Of the game that has this review. Only the game knows what was undone on the way."""
        review = self.review(token)
        game = self._counted_game(token, review) or (review and review.game(annotated=False))
        return Line.of(game) if game else None

    def reviews(self) -> list[Review]:
        """Those of `digests`, each with its game's provenance."""
        found = []
        for token in self.digests():
            if review := self.review(token):
                game = self._counted_game(token, review)
                found.append(
                    replace(review, _provenance=Line.of(game).provenance) if game else review
                )
        return found

    def digests(self) -> dict[str, Digest]:
        """Of the reviews that are part of the player's progress, the oldest first."""
        found, checked = [], self._store.checked.all()
        lengths = self._store.log_lengths(TABLE_TIMEOUT)
        for token, stored in self._store.digests.all().items():
            # Reading a game is slow, so that is done again only once something has happened in it.
            if stored and checked.get(token) != lengths.get(token, checked.get(token)):
                if not self._counted_game(token, self.review(token)):
                    self._store.digests.set(token, None)
                    continue
                self._store.checked.set(token, lengths[token])
            with suppress(TypeError, ValueError):
                found.append((float(stored[0]), token, Digest(*stored[1:])))
        return {token: digest for _, token, digest in sorted(found)}

    def mended(self) -> set[str]:
        return set(self._store.mended.all())

    def _counted_game(self, token: str, review: Review | None) -> Game | None:
        with suppress(DamagedGameError):
            for saved in self._store.saves_of(token, TABLE_TIMEOUT) if review else ():
                game = saved.as_played()
                if review and is_review_of(review, game) and counts_for_progress(game):
                    return game
        return None


class KeptRetries(Retries):
    """An answer that was seen is remembered for a night, after which solving it means something."""

    def __init__(self, store: Store, token: str) -> None:
        super().__init__()
        self._shelf, self._token = store.mended, token

    def see_answer(self, number: int) -> None:
        if not super().is_answer_seen(number):
            super().see_answer(number)
            self._shelf.set(f"seen {mark_key(self._token, number)}", time.time())

    def is_answer_seen(self, number: int) -> bool:
        seen_at = self._shelf.get(f"seen {mark_key(self._token, number)}", 0)
        return super().is_answer_seen(number) or time.time() < seen_at + _REMEMBERED

    def solve(self, number: int) -> None:
        self._shelf.set(mark_key(self._token, number), True)


def is_review_of(review: Review, game: Game) -> bool:
    """A followed game may have had a card named or corrected since."""
    moves = [node.move for node in line_of(game)[1:]]
    return review._origin == game.origin and [each.move for each in review.decisions] == moves


def mark_key(token: str, number: int) -> str:
    return f"{token} {number}"
