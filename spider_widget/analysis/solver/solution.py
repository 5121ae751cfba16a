"""What the solver answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from html import escape

from spider_widget.advice.wording import in_digits, plural
from spider_widget.analysis.start import Start
from spider_widget.engine import TextEnum
from spider_widget.engine.cards import SETS
from spider_widget.engine.deals import Deal
from spider_widget.engine.game import SET_SCORE, START_SCORE, Game
from spider_widget.engine.moves import Move
from spider_widget.engine.position import Position
from spider_widget.engine.provenance import Fact
from spider_widget.formats.move_text import write_moves


class Verdict(TextEnum):
    WON = "won"
    LOST = "lost"
    UNKNOWN = "unknown"


@dataclass(frozen=True, repr=False)
class Solution:
    """The answer that `solve` gives. It can be pickled, and `SpiderWidget(solution)` shows it.

    Attributes:
        verdict: "won" if `moves` wins, "lost" if it is proved that nothing does, and "unknown" if
            the search reached a limit first.
        moves: The winning moves, or an empty list. The engine has replayed them. They never return
            to an earlier position, and none can be left out.
        start: The position that was solved.
        positions: The number of positions whose moves the search tried.
        seconds: The time that it took.
    """

    verdict: Verdict
    moves: list[Move] = field(hash=False)
    start: Position
    positions: int
    seconds: float = field(compare=False)
    # Where the game began, and the moves that led from there to `start`.
    _origin: Deal | Position
    _played: tuple[Move, ...]

    @property
    def score(self) -> int | None:
        """The final score, counting any moves played before `start`, or None unless it is won."""
        if self.verdict != Verdict.WON:
            return None
        return START_SCORE + SETS * SET_SCORE - len(self._played) - len(self.moves)

    def game(self) -> Game:
        """Return a new `Game` that stands at `start`, with the winning line ready to redo.

        Example:
            >>> solution = solve("A7K3Q-2")
            >>> solution.game().redo() == solution.moves[0]
            True
        """
        game = Start(self._origin, self._played).game()
        start = game.node
        if self.moves:
            game.record(Fact.KNOWN)
        game.play(self.moves)
        game.go_to(start)
        game.clock.reset()
        return game

    def __repr__(self) -> str:
        return f"<Solution: {self._summary()}; {self._effort()}>"

    def _repr_html_(self) -> str:
        name = f"{self._origin}: " if isinstance(self._origin, Deal) else ""
        heading = f"<p><b>{escape(name + self._summary())}</b> ({self._effort()})</p>"
        if self.verdict == Verdict.LOST:
            return f"<div>{heading}<p>It is proved that no sequence of moves wins.</p></div>"
        if self.verdict == Verdict.UNKNOWN:
            advice = "No win and no proof of a loss was found. More <code>seconds</code> may help."
            return f"<div>{heading}<p>{advice}</p></div>"
        stages = write_moves(self.moves).replace("deal ", "deal\n")
        return (
            f'<div>{heading}<pre style="white-space:pre-wrap">{stages}</pre>'
            "<p>To replay it, show <code>SpiderWidget(solution.game())</code> and press Redo.</p>"
            "</div>"
        )

    def _summary(self) -> str:
        if self.verdict != Verdict.WON:
            return str(self.verdict)
        return f"won in {in_digits(len(self.moves), 'move')}, score {self.score}"

    def _effort(self) -> str:
        return f"{self.positions:,} {plural('position', self.positions)}, {self.seconds:.3f} s"
