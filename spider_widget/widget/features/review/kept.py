"""The player's reviews in the store, by the token of their game, and the marks solved since."""

from contextlib import suppress

from spider_widget.analysis.review import Review
from spider_widget.analysis.review.records import Digest, digest_of, record_of, review_from
from spider_widget.storage.store import Store


class KeptReviews:
    """A review can be made again, so one that cannot be read counts as missing."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def keep(self, token: str, review: Review, played_at: float) -> None:
        self._store.reviews.set(token, record_of(review))
        if not review._assisted:
            self._store.digests.set(token, [played_at, *digest_of(review)])

    def review(self, token: str) -> Review | None:
        with suppress(LookupError, TypeError, ValueError):
            return review_from(self._store.reviews.get(token))
        return None

    def digests(self) -> dict[str, Digest]:
        """Of the games played by hand, the oldest first."""
        found = []
        for token, stored in self._store.digests.all().items():
            with suppress(TypeError, ValueError):
                found.append((float(stored[0]), token, Digest(*stored[1:])))
        return {token: digest for _, token, digest in sorted(found)}

    def mended(self) -> set[str]:
        return set(self._store.mended.all())

    def mend(self, token: str, number: int) -> None:
        self._store.mended.set(mark_key(token, number), True)


def mark_key(token: str, number: int) -> str:
    return f"{token} {number}"
