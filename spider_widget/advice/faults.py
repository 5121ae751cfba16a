"""What may make one plan worse than another. Each cause comes with the trial that tests it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from spider_widget.advice import what_if
from spider_widget.advice.explanations import STRANDS_STOCK
from spider_widget.advice.features import moves_to_set
from spider_widget.advice.ideas import Trace
from spider_widget.advice.stages import BY_IMPORTANCE, Stage, gist, outline, stages_of
from spider_widget.advice.themes import Theme
from spider_widget.advice.what_if import card_at, free_ranks
from spider_widget.advice.wording import a_rank, counted, rank_named, sentence
from spider_widget.engine.cards import KING, SUIT_NAMES, SUITS, Card, continues_run, run_label
from spider_widget.engine.marks import Place
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, DEAL, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import turned_columns
from spider_widget.engine.progress.lines import loss

_STAGES_OUTLINED = 3
_MOST_BEGINNINGS = 5  # beginnings of the better plan to try ahead of the move played
_LONG = 12  # moves in a plan
_WITHIN_REACH = 16  # moves, roughly, to put a set together


class Handicap(NamedTuple):
    """The position with what the poorer plan lacks put right.

    Only the poorer plan is played from it.
    """

    position: Position


# The position without the cause, or a line that avoids it and then makes the same move.
Trial = Position | Handicap | tuple[Move, ...]


class Cause(NamedTuple):
    """`fault` is said of the poorer plan's first move, and `merit` of the better plan, as "it".

    Either may be empty. `chance` is what was missed, if anything: the same chance is one fault.
    """

    theme: Theme | None
    fault: str
    trial: Trial | None = None
    merit: str = ""
    chance: str = ""


class _Course:
    """The tables that a plan passes through, up to any deal."""

    def __init__(self, start: Position, moves: Sequence[Move]) -> None:
        self.trace = Trace(start, [move for move in moves if not move.is_deal])
        self.deals, self.end = DEAL in moves, self.trace.positions[-1]
        self.turned = turned_columns(start, self.end)
        self.most_gaps = max(len(position.gaps) for position in self.trace.positions)
        gaps = dict.fromkeys(gap for now in self.trace.positions for gap in now.gaps)
        self.emptied = [gap for gap in gaps if gap not in start.gaps]  # in that order
        self.columns = {at for move in self.trace.moves for at in (move.source, move.target)}


class Comparison:
    """Two plans from one masked position. Each ends at a new card, the win, or a dead end.

    `broken` has the cards that the player has lately taken off their runs, with the moves' numbers.
    """

    def __init__(
        self,
        start: Position,
        better: Sequence[Move],
        poorer: Sequence[Move],
        broken: Mapping[Card, int] | None = None,
    ) -> None:
        self.start, self.better, self.poorer = start, tuple(better), tuple(poorer)
        self._broken = broken or {}
        self._good, self._poor = _Course(start, better), _Course(start, poorer)
        self._stages = stages_of(start, better)
        self._idle = sorted({*range(COLUMNS)} - self._good.columns - self._poor.columns)
        self._move = move = poorer[0]
        self._after = start.after(move)
        self._moving = "the deal"
        if not move.is_deal:
            self._landing = self._poor.trace.landings[0]
            self._target = start.columns[move.target]
            self._cards = start.columns[move.source].face_up[-move.count :]
            self._name, self._where = run_label(self._cards), COLUMN_NAMES[move.target]
            host = self._target.face_up[-1:]
            self._is_in_suit = bool(host) and continues_run(self._cards[0], host[0])
            onto = f"onto {host[0].label}" if host else f"into {self._where}"
            self._moving = f"moving {self._name} {onto}"

    def causes(self) -> Iterator[Cause]:
        """The causes that have a trial, the most telling first."""
        if self._move.is_deal:
            kinds = [self._sets, self._new_gaps, self._gaps, self._turns, self._reach, self._joins]
        else:
            kinds = [self._sets, self._spent_gap, self._new_gaps, self._broken_run, self._suited]
            kinds += [self._too_soon, self._covering, self._gaps, self._depths, self._only_host]
            kinds += [self._turns, self._reach, self._last_host, self._joins, self._blocking]
        yield from (cause for kind in kinds for cause in kind() if cause.trial)

    def faults(self) -> Iterator[Cause]:
        """The causes that blame the poorer plan's first move."""
        if self._move.is_deal:
            return chain((c for c in self._broken_run() if c.trial), self._early_deal())
        return (cause for cause in self.causes() if cause.fault)

    def by_rule(self) -> Cause | None:
        """A fault that needs no trial."""
        if self._after.too_few_to_deal:
            return Cause(Theme.EARLY_SET, f"completing the set now {STRANDS_STOCK}")
        if not self._move.is_deal and loss(self._after):
            theme = next(self.faults(), Cause(None, "")).theme
            return Cause(theme, f"after {self._moving}, no way forward is left")
        return None

    def plain(self) -> Cause:
        """What can still be said where no cause has passed its trial."""
        if self._move.is_deal:
            return _dealt_early([] if self._good.deals else self._stages)
        if self._good.deals and self._poor.deals:
            return Cause(Theme.UNTIDY_DEAL, f"{self._moving} leaves a worse table for the deal")
        return Cause(None, "")

    def reason(self, cause: Cause) -> str:
        """The cause, and the better plan."""
        stages = self._stages
        plan = gist(stages, _STAGES_OUTLINED)
        if len(stages) > _STAGES_OUTLINED:
            plan += f" ({len(stages)} stages in all)"
        if len(stages) == 1:
            _, _, aim, way = stages[0].idea
            plan = way if way and aim in cause.fault else "; ".join(filter(None, [aim, way]))
        return " ".join(sentence(part) for part in (cause.fault, f"better: {plan}") if part)

    def _early_deal(self) -> Iterator[Cause]:
        for stages, moves in self._beginnings():
            if stages and Trace(self.start, moves).positions[-1].can_deal:
                yield _dealt_early(stages)._replace(trial=(*moves, DEAL))

    def _sets(self) -> Iterator[Cause]:
        more = len(self._good.end.done) - len(self._poor.end.done)
        if more > 0:
            suit = next(iter(Counter(self._good.end.done) - Counter(self._poor.end.done)))
            missed = f"a set of {SUIT_NAMES[suit]}"
            if len(self._poor.end.done) > len(self.start.done):
                missed = "one more set"
            trial, fault = self._without_set(self._good, suit), f"{self._moving} misses {missed}"
            yield Cause(Theme.MISSED_SET, fault, trial, f"it completes {missed}", missed)
        elif more < 0:
            trial = self._without_set(self._poor, self._poor.end.done[-1])
            is_now = len(self._after.done) > len(self.start.done)
            fault = "completing the set now takes away cards that others still need to go on"
            merit = "it leaves the set on the table, for other cards to go on"
            yield Cause(Theme.EARLY_SET, fault * is_now, trial, merit)

    def _spent_gap(self) -> Iterator[Cause]:
        if len(self._after.gaps) >= len(self.start.gaps):
            return
        gap = f"the gap in {self._where}"
        for stages, line in self._lines_to_the_move():
            if _main_aim(stages) and any(move.target in self.start.gaps for move in line[:-1]):
                aim = _main_aim(stages).partition(" through the gap")[0]
                is_sorting = all(stage.idea.kind in ("swap", "join") for stage in stages)
                theme = Theme.MISSED_SORTING if is_sorting else Theme.WASTED_GAP
                fault = f"{self._name} fills {gap} too soon: it could first be used to {aim}"
                yield Cause(theme, fault, line, chance=aim)
        end, (card, *_) = self._good.end, self._cards
        trial = what_if.with_another_gap(self.start, self._idle)
        stays = [c.cards[0] for c in end.columns if c.run and not c.face_down]
        if card.rank == KING and card not in stays:
            fault = f"{self._name} takes {gap}, which is hard to get back: a King goes on no card"
            yield Cause(Theme.KING_IN_GAP, fault, trial)
            if self._move.count == 1:
                yield Cause(
                    Theme.KING_IN_GAP, fault, what_if.lowered(self.start, self._landing.card)
                )
        if len(end.gaps) > len(self._poor.end.gaps):
            fault = f"{self._name} spends {gap}, where the better plan still has one at the end"
            yield Cause(Theme.WASTED_GAP, fault, trial and Handicap(trial))
        elif (user := self._rival_for(self._landing.onto)) and not self._good.deals:
            using = (s for s in self._stages if any(m.target == self._move.target for m in s.moves))
            stage = next(using)
            aim = outline([stage]).partition(" through the gap")[0]
            is_shared = stage.idea.kind == "turn" and self._good.turned == self._poor.turned
            is_telling = stage.idea.kind in BY_IMPORTANCE and not is_shared
            need = f"is needed to {aim}" if is_telling else f"{user} needs"
            yield Cause(Theme.WASTED_GAP, f"{self._name} takes {gap}, which {need}", trial)

    def _covering(self) -> Iterator[Cause]:
        """A card of another suit goes on one that the better plan moves, or builds on in suit."""
        if self._is_in_suit or not self._target.run:
            return
        host, onto = self._target.face_up[-1].label, self._landing.onto
        for card in (card for card, place in self._joins_missed() if place == onto):
            own = card_at(self.start, card).label
            fault = f"{self._name} takes {host}, where {own} would be in suit"
            trial = what_if.out_of_suit(self.start, card)
            yield Cause(Theme.MISSED_JOIN, fault, trial, f"it joins {own} to {host}")
        if self._good.trace.has_moved(onto):
            fault = f"{self._name} covers {host} with another suit, and {host} should move first"
            trial = what_if.in_suit(self.start, onto, self._cards[0].suit)
            yield Cause(Theme.WRONG_ORDER, fault, trial, f"it moves {host} before it is covered")

    def _only_host(self) -> Iterator[Cause]:
        if (rank := self._rank_used_up()) and (user := self._rival_for(self._landing.onto)):
            only = f"the only free {rank_named(rank)}"
            fault = f"{self._name} takes {only}, which {user} needs"
            trial = what_if.with_free_card(self.start, rank, self._idle)
            yield Cause(Theme.BLOCKED_CARD, fault, trial, f"it gives {only} to {user}")

    def _last_host(self) -> Iterator[Cause]:
        kept = free_ranks(self._good.end) - free_ranks(self._poor.end)
        is_left = not (self._good.deals or self._good.trace.has_moved(self._landing.onto))
        if (rank := self._rank_used_up()) in kept and is_left:
            only = f"the only free {rank_named(rank)}"
            fault = f"{self._name} covers {only}, which leaves no place for {a_rank(rank - 1)}"
            trial = what_if.with_free_card(self.start, rank, self._idle)
            yield Cause(Theme.BLOCKED_CARD, fault, trial, f"it keeps {only} for {a_rank(rank - 1)}")

    def _new_gaps(self) -> Iterator[Cause]:
        good, poor = self._good, self._poor
        if len(good.end.gaps) > len(poor.end.gaps) or good.most_gaps > poor.most_gaps:
            for column in [at for at in good.emptied if at not in poor.emptied][:2]:
                gap = f"{'another' if poor.most_gaps else 'a'} gap in {COLUMN_NAMES[column]}"
                fault = f"{self._moving} misses {gap}"
                if not self._move.is_deal and self._target.run:
                    user = self._rival_for(self._landing.onto)
                    fault += f": {user} needs that place" * bool(user)
                trial = what_if.with_no_gap_in(self.start, column, self._idle)
                yield Cause(Theme.MISSED_GAP, fault, trial, f"it makes {gap}", gap)

    def _gaps(self) -> Iterator[Cause]:
        if len(self._good.end.gaps) > len(self._poor.end.gaps):
            ours, theirs = (counted(len(c.end.gaps), "gap") for c in (self._good, self._poor))
            theme = Theme.WASTED_GAP if self.start.gaps else Theme.MISSED_GAP
            fault = f"{self._moving} leads to {theirs}, where {ours} could be had"
            trial = what_if.with_another_gap(self.start, self._idle)
            yield Cause(
                theme,
                fault,
                trial and Handicap(trial),
                f"it ends with {ours}, and the other with {theirs}",
            )

    def _reach(self) -> Iterator[Cause]:
        for suit in SUITS[: self.start.suits] if self._good.end.done == self._poor.end.done else ():
            ours, theirs = (moves_to_set(each.end, suit) for each in (self._good, self._poor))
            if ours > _WITHIN_REACH or ours + 1 >= theirs:
                continue
            copies = (what_if.places_of(self.start, Card.of(r, suit)) for r in range(KING, 0, -1))
            if only := next((places[0] for places in copies if len(places) == 1), None):
                cards = f"all thirteen {SUIT_NAMES[suit]}"
                fault = f"{cards} are in view, and {self._moving} puts the set further out of reach"
                merit = f"it keeps the set of {SUIT_NAMES[suit]} within reach"
                yield Cause(Theme.MISSED_SET, fault, what_if.out_of_suit(self.start, only), merit)

    def _broken_run(self) -> Iterator[Cause]:
        for card, host in self._joins_missed():
            if number := self._broken.get(card_at(self.start, card)):
                run = " from ".join(card_at(self.start, place).label for place in (card, host))
                fault = f"move {number} split {run}, and after {self._moving} they stay apart"
                yield Cause(Theme.BROKE_RUN, fault, what_if.out_of_suit(self.start, host))

    def _suited(self) -> Iterator[Cause]:
        card, _, onto = self._landing
        host = self._good.trace.changed_onto().get(card)
        if self._target.run and not self._is_in_suit and host and self._is_join(card, host):
            suited = f"{card_at(self.start, host).label} in {COLUMN_NAMES[host.column]}"
            trial = what_if.in_suit(self.start, onto, self._cards[0].suit)
            yield Cause(Theme.MISSED_JOIN, f"{self._name} belongs on {suited}, in suit", trial)

    def _too_soon(self) -> Iterator[Cause]:
        for stages, line in self._lines_to_the_move() if self._target.run else ():
            before = Trace(self.start, line[:-1])
            kinds, aim = {stage.idea.kind for stage in stages}, _main_aim(stages)
            if before.has_moved(self._landing.onto):
                host = self._target.face_up[-1].label
                fault = f"{self._name} covers {host} too soon: {host} should move first"
                yield Cause(Theme.WRONG_ORDER, fault, line)
            elif user := self._rival_for(self._landing.onto, before):
                fault = f"{self._moving} comes too soon: {user} needs that place first"
                yield Cause(Theme.WRONG_ORDER, fault, line)
            elif kinds & {*BY_IMPORTANCE}:
                is_sorting = bool(self.start.gaps) and kinds <= {"swap", "join"}
                theme = Theme.MISSED_SORTING if is_sorting else Theme.WRONG_ORDER
                fault = f"{self._moving} comes too soon: first you could {aim}"
                yield Cause(theme, fault, line, chance=aim)
            elif len(line) == 2:
                first = run_label(self.start.columns[line[0].source].face_up[-line[0].count :])
                fault = f"{self._moving} comes too soon: {first} should move first"
                yield Cause(Theme.WRONG_ORDER, fault, line)

    def _turns(self) -> Iterator[Cause]:
        for column in self._good.turned[:1] if self._poor.deals else ():
            aim = f"turn the card in {COLUMN_NAMES[column]}"
            fault = f"{self._moving} gives up the chance to {aim} before the deal"
            trial = what_if.with_no_turn_in(self.start, column)
            yield Cause(Theme.MISSED_TURN, fault, trial, "it turns a card before the deal", aim)

    def _depths(self) -> Iterator[Cause]:
        for ours, theirs in zip(self._good.turned, self._poor.turned, strict=False):
            near, far = (len(self.start.columns[at].face_down) for at in (ours, theirs))
            if near < far:
                here, there = (
                    f"{COLUMN_NAMES[at]}, which hides {counted(depth, 'card')}"
                    for at, depth in ((ours, near), (theirs, far))
                )
                fault = f"{self._moving} digs in {there}; {here}, is nearer to being a gap"
                merit = f"it digs in {here} and is nearer to being a gap"
                trial = what_if.with_depths_exchanged(self.start, ours, theirs)
                yield Cause(Theme.WRONG_COLUMN, fault * (self._move.source == theirs), trial, merit)

    def _joins(self) -> Iterator[Cause]:
        # A long plan fails without any one of its joins, so none of them is its point.
        for card, host in self._joins_missed()[:3] if len(self.better) <= _LONG else ():
            pair = f"{card_at(self.start, card).label} to {card_at(self.start, host).label}"
            fault = f"{self._moving} gives up the chance to join {pair}"
            trial = what_if.out_of_suit(self.start, host)
            yield Cause(Theme.MISSED_JOIN, fault, trial, f"it joins {pair}", f"join {pair}")

    def _blocking(self) -> Iterator[Cause]:
        if self._target.run and not self._is_in_suit:
            run = run_label(self._target.face_up[-self._target.run :])
            fault = f"{self._name} is of another suit, so {run} can no longer move"
            trial = what_if.in_suit(self.start, self._landing.card, self._target.face_up[-1].suit)
            yield Cause(Theme.BLOCKED_CARD, fault, trial if self._move.count == 1 else None)

    def _beginnings(self) -> list[tuple[list[Stage], tuple[Move, ...]]]:
        """The better plan's beginnings, shortest first, each with the stages that it finishes."""
        ends = list(accumulate(len(stage.moves) for stage in self._stages))
        lengths = {1, *ends}
        if not self._move.is_deal:
            same = self._landing.card, self._landing.onto
            landings = enumerate(self._good.trace.landings)
            lengths |= {at for at, (card, _, onto) in landings if (card, onto) == same}
        return [
            (self._stages[: sum(end <= length for end in ends)], self.better[:length])
            for length in sorted(lengths)
            if 0 < length < len(self.better)
        ][:_MOST_BEGINNINGS]

    def _lines_to_the_move(self) -> Iterator[tuple[list[Stage], tuple[Move, ...]]]:
        """A beginning of the better plan, and then the move that was played."""
        for stages, moves in self._beginnings():
            if move := Trace(self.start, moves).move_for(self._landing):
                yield stages, (*moves, move)

    def _rival_for(self, place: Place, trace: Trace | None = None) -> str:
        """The other cards that the better plan puts there first, if it does."""
        trace = trace or self._good.trace
        for now, move, landing in zip(trace.positions, trace.moves, trace.landings, strict=False):
            if landing.onto == place and landing.card != self._landing.card:
                cards = now.columns[move.source].face_up[-move.count :]
                twin = f"the {cards[0].label} in {COLUMN_NAMES[landing.card.column]}"
                return twin if cards[0] == self._cards[0] else run_label(cards)
        return ""

    def _rank_used_up(self) -> int:
        """The rank of the card that the move covers, or 0 if a card of that rank is left free."""
        rank = self._target.face_up[-1].rank if self._target.run else 0
        return 0 if rank in free_ranks(self._after) else rank

    def _joins_missed(self) -> list[tuple[Place, Place]]:
        """The cards that only the better plan puts in suit, each with the card that it goes on."""
        ours, theirs = (
            {
                card: host
                for card, host in c.trace.changed_onto().items()
                if self._is_join(card, host)
            }
            for c in (self._good, self._poor)
        )
        return [(card, host) for card, host in ours.items() if card not in theirs]

    def _is_join(self, card: Place, host: Place) -> bool:
        return host.index >= 0 and continues_run(*(card_at(self.start, p) for p in (card, host)))

    def _without_set(self, course: _Course, suit: str) -> Position | None:
        """The start, with the set spoilt by changing the suit of its highest scarce card."""
        cards = {place: card_at(self.start, place) for place in course.trace.gone()}
        place = min(
            (place for place, card in cards.items() if card.suit == suit),
            key=lambda at: (len(what_if.places_of(self.start, cards[at])), -cards[at].rank),
        )
        return what_if.out_of_suit(self.start, place)


def _dealt_early(stages: Sequence[Stage]) -> Cause:
    aim = _main_aim(stages)
    fault = f"the deal came while you could still {aim}"
    return Cause(Theme.DEALT_EARLY, fault if aim else "the deal came before tidying up", chance=aim)


def _main_aim(stages: Sequence[Stage]) -> str:
    kinds = (*BY_IMPORTANCE, "uncover", "order")
    fitting = (stage for kind in kinds for stage in stages if stage.idea.kind == kind)
    return outline([stage]) if (stage := next(fitting, None)) else ""
