"""What was wrong with a move, told by comparing its best continuation with a better plan."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from spider_widget.advice.comparing import Course, claims, why_better
from spider_widget.advice.explanations import STRANDS_STOCK
from spider_widget.advice.stages import BY_IMPORTANCE, gist, outline, stages_of
from spider_widget.advice.themes import Theme
from spider_widget.advice.wording import columns_lettered, sentence
from spider_widget.engine.cards import KING, SUIT_NAMES, continues_run, run_label
from spider_widget.engine.losses import loss
from spider_widget.engine.moves import COLUMN_NAMES, Move
from spider_widget.engine.position import Position

_STAGES_OUTLINED = 3
# The claims that would only repeat the cause.
_SAID: dict[Theme | None, tuple[str, ...]] = {
    Theme.MISSED_SET: ("set",),
    Theme.MISSED_GAP: ("borrowed gap",),
    Theme.MISSED_TURN: ("turn",),
    Theme.DEALT_EARLY: ("turn",),
}


class Fault(NamedTuple):
    """`chance` is the main thing that was missed, if any: the same chance is the same fault."""

    theme: Theme | None
    reason: str  # the cause, the better plan, and what that gains
    chance: str = ""


def fault_of(position: Position, played: Sequence[Move], better: Sequence[Move]) -> Fault:
    """`played` is the move that was made, with its best continuation."""
    case = _Case(position.masked(), played, better)
    theme, cause, chance = next(case.causes(), (None, "", ""))
    if case.after.too_few_to_deal:
        cause = f"completing the set now {STRANDS_STOCK}"
    elif loss(case.after):
        cause = f"{cause}, and no way forward is left" if cause else "no way forward is left"
    stages = case.stages
    plan = gist(stages, _STAGES_OUTLINED)
    if len(stages) > _STAGES_OUTLINED:
        plan += f" ({len(stages)} stages in all)"
    if len(stages) == 1:
        _, _, aim, way = stages[0].idea
        is_enough = aim in cause and way.startswith(("move", "carry"))
        plan = way if is_enough else "; ".join(filter(None, [aim, way]))
    parts = [cause, f"better: {plan}", why_better(case.good, case.poor, _SAID.get(theme, ()))]
    return Fault(theme, " ".join(sentence(part) for part in parts if part), chance)


class _Case:
    def __init__(self, start: Position, played: Sequence[Move], better: Sequence[Move]) -> None:
        self.start, self.move, self.after = start, played[0], start.after(played[0])
        self.good, self.poor = Course(start, better), Course(start, played)
        self.stages = stages_of(start, better)
        self.weights = {claim.kind: claim.weight for claim in claims(self.good, self.poor)[::-1]}
        if not self.move.is_deal:
            self.source = start.columns[self.move.source]
            self.target = start.columns[self.move.target]
            self.cards = self.source.face_up[-self.move.count :]
            self.name = run_label(self.cards)
            where = COLUMN_NAMES[self.move.target]
            onto = f"onto {self.target.face_up[-1].label}" if self.target.run else f"into {where}"
            self.moving = f"moving {self.name} {onto}"

    def causes(self) -> Iterator[tuple[Theme, str, str]]:
        """The weightiest first, each with the chance that was missed."""
        if self.move.is_deal:
            aim = self._aim(*BY_IMPORTANCE, "uncover", "order")
            cause = f"the deal came while you could still {aim}"
            yield Theme.DEALT_EARLY, cause if aim else "the deal came before tidying up", aim
            return
        for kind in (self._about_sets, self._about_gaps, self._about_order, self._about_cards):
            yield from kind()

    def _about_sets(self) -> Iterator[tuple[Theme, str, str]]:
        if "set" in self.weights or "win" in self.weights:
            suits = Counter(self.good.end.done) - Counter(self.poor.end.done)
            missed = f"a set of {SUIT_NAMES[next(iter(suits))]}"
            yield Theme.MISSED_SET, f"{self.moving} misses {missed}", missed
        elif len(self.after.done) > len(self.good.end.done):
            yield Theme.EARLY_SET, "completing the set now takes its cards out of use", ""

    def _about_gaps(self) -> Iterator[tuple[Theme, str, str]]:
        good, poor, gap = self.good, self.poor, COLUMN_NAMES[self.move.target]
        if len(self.after.gaps) < len(self.start.gaps):
            first_use = self._aim("swap", "join", "gap", "set") if self._is_gap_used() else ""
            if self.cards[0].rank == KING and not self._is_played_later():
                cause = f"{self.name} takes the gap in {gap}, and a King goes on no card"
                yield Theme.KING_IN_GAP, cause, ""
            elif first_use and "gap" not in self.weights:
                cause = f"{self.name} fills the gap in {gap} before it has been put to work"
                yield Theme.WASTED_GAP, cause, ""
            elif good.deals and poor.deals:
                cause = f"{self.name} is the wrong choice to fill {gap} for the deal"
                yield Theme.UNTIDY_DEAL, cause, ""
            else:
                yield Theme.WASTED_GAP, f"{self.name} spends the gap in {gap} on too little", ""
        elif good.most_gaps > poor.most_gaps and (aim := self._aim("gap")):
            yield Theme.MISSED_GAP, f"{self.moving} misses {aim.removeprefix('make ')}", aim
        elif "gap" in self.weights:
            theme = Theme.WASTED_GAP if self.start.gaps else Theme.MISSED_GAP
            yield theme, f"{self.moving} costs a gap", self._aim("gap")

    def _about_order(self) -> Iterator[tuple[Theme, str, str]]:
        aim, is_later = self._aim("swap", "join"), self._is_played_later()
        if self.start.gaps and aim and "suit" in self.weights and self._is_gap_used():
            yield Theme.MISSED_SORTING, f"with a gap in hand, you could first {aim}", aim
        elif is_later:
            first = self.good.moves[0]
            name = run_label(self.start.columns[first.source].face_up[-first.count :])
            cause = f"{self.moving} is right, but too soon: {name} should go first"
            yield Theme.WRONG_ORDER, cause, ""

    def _about_cards(self) -> Iterator[tuple[Theme, str, str]]:
        good, poor, source, target = self.good, self.poor, self.source, self.target
        is_in_suit = bool(target.run) and continues_run(self.cards[0], target.face_up[-1])
        if self.move.count < source.run and not is_in_suit:
            run = run_label(source.face_up[-source.run :])
            yield Theme.BROKE_RUN, f"{self.moving} breaks the run {run}", ""
        elif not is_in_suit and (suited := self._suited_host()):
            yield Theme.MISSED_JOIN, f"{self.name} could have gone on {suited}, in suit", ""
        elif target.run and not is_in_suit and self._is_target_needed():
            cause = f"{self.name} covers {target.face_up[-1].label}, which the better plan needs"
            yield Theme.BLOCKED_CARD, cause, ""
        elif "turn" in self.weights:
            aim = self._aim("turn", "set")
            yield Theme.MISSED_TURN, f"{self.moving} misses the chance to {aim}", aim
        elif "suit" in self.weights and (aim := self._aim("swap", "join")):
            yield Theme.MISSED_JOIN, f"{self.moving} misses the chance to {aim}", aim
        elif good.turned and poor.turned and good.turned != poor.turned:
            cause = f"{self.moving} digs in {columns_lettered(poor.turned)}, the poorer column"
            if self.move.source in poor.turned:
                yield Theme.WRONG_COLUMN, cause, ""
        if good.deals and poor.deals:
            yield Theme.UNTIDY_DEAL, f"{self.moving} leaves a worse table for the deal", ""
        elif target.run and not is_in_suit:
            run = run_label(target.face_up[-target.run :])
            yield Theme.BLOCKED_CARD, f"{self.name} blocks {run} with another suit", ""
        elif target.run and self._is_target_needed():
            cause = f"{self.name} covers {target.face_up[-1].label}, which the better plan needs"
            yield Theme.BLOCKED_CARD, cause, ""
        elif good.turned and poor.turned and not set(good.turned) & set(poor.turned):
            cause = f"{self.moving} leads to the card in {columns_lettered(poor.turned)}"
            yield Theme.WRONG_COLUMN, f"{cause}, the poorer column", ""

    def _aim(self, *kinds: str) -> str:
        """Of the better plan's first stage of the first of these kinds that it has."""
        fitting = (stage for kind in kinds for stage in self.stages if stage.idea.kind == kind)
        return outline([stage]) if (stage := next(fitting, None)) else ""

    def _is_played_later(self) -> bool:
        """Whether the better plan makes the same move, with the same cards, but not first."""
        later = list(zip(self.good.positions, self.good.moves, strict=False))[1:]
        return any(
            (move.source, move.target) == (self.move.source, self.move.target)
            and position.columns[move.source].face_up[-move.count] == self.cards[0]
            and position.columns[move.target].face_up[-1:] == self.target.face_up[-1:]
            for position, move in later
        )

    def _is_gap_used(self) -> bool:
        """Whether the better plan borrows a gap, and gets it back."""
        counts = [len(position.gaps) for position in self.good.positions]
        return any(later > earlier for earlier, later in pairwise(counts[1:]))

    def _suited_host(self) -> str:
        """The card of its own suit on which the better plan begins by putting the same cards."""
        first = self.good.moves[0] if self.good.moves else None
        if first and (first.source, first.count) == (self.move.source, self.move.count):
            host = self.start.columns[first.target].face_up[-1:]
            if host and continues_run(self.cards[0], host[0]):
                return f"{host[0].label} in {COLUMN_NAMES[first.target]}"
        return ""

    def _is_target_needed(self) -> bool:
        """Whether the better plan moves the card that was covered, or puts another on it."""
        for position, move in zip(self.good.positions, self.good.moves, strict=False):
            if self.move.target in (move.source, move.target):
                card = position.columns[move.source].face_up[-move.count]
                return move.source == self.move.target or card != self.cards[0]
        return False
