"""The kinds of mistake. Each has a lesson in the course."""

from spider_widget.engine import TextEnum


class Theme(TextEnum):
    DEALT_EARLY = "dealt too early"
    UNTIDY_DEAL = "prepared a deal badly"
    WASTED_GAP = "wasted a gap"
    KING_IN_GAP = "gave a gap to a King"
    MISSED_GAP = "missed a gap"
    MISSED_SORTING = "did not sort first"
    MISSED_SET = "missed a set"
    EARLY_SET = "completed a set too soon"
    WRONG_ORDER = "wrong order"
    BROKE_RUN = "broke a run"
    MISSED_JOIN = "missed a join"
    BLOCKED_CARD = "blocked a card"
    MISSED_TURN = "missed a turn"
    WRONG_COLUMN = "dug in the wrong column"

    @property
    def lesson(self) -> str:
        """Its name in `lessons.course()`."""
        return _LESSONS[self]


_LESSONS = {
    Theme.DEALT_EARLY: "dealing",
    Theme.UNTIDY_DEAL: "dealing",
    Theme.WASTED_GAP: "keeping",
    Theme.KING_IN_GAP: "kings",
    Theme.MISSED_GAP: "gap",
    Theme.MISSED_SORTING: "sorting",
    Theme.MISSED_SET: "two-gaps",
    Theme.EARLY_SET: "waiting",
    Theme.WRONG_ORDER: "order",
    Theme.BROKE_RUN: "suit",
    Theme.MISSED_JOIN: "suit",
    Theme.BLOCKED_CARD: "parking",
    Theme.MISSED_TURN: "turning",
    Theme.WRONG_COLUMN: "turning",
}
