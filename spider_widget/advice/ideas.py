"""What a stretch of moves comes to, and the one idea that it carries out."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from spider_widget.advice.wording import a_rank, columns_lettered, in_turn, listed, rank_named
from spider_widget.engine.cards import SUIT_NAMES, Card, continues_run, run_label
from spider_widget.engine.column import Cards, runs_of
from spider_widget.engine.marks import Place
from spider_widget.engine.moves import COLUMN_NAMES, Move
from spider_widget.engine.position import Position
from spider_widget.engine.progress import links, turned_columns

# What some moves come to: the cards that end on something else, whatever way they took.


class Transfer(NamedTuple):
    """`start` is its first card and `end` the card that it lands on, as placed before the moves."""

    cards: Cards
    start: Place
    end: Place
    target: int  # the column that it ends in
    onto: Card | None  # None for a gap

    @property
    def source(self) -> int:
        return self.start.column

    @property
    def is_in_suit(self) -> bool:
        return self.onto is not None and continues_run(self.cards[0], self.onto)


class Landing(NamedTuple):
    """What one move does to its first card. Each card is known by its place at the start."""

    card: Place
    left: Place
    onto: Place


class Trace:
    """Follows each card through moves that show no card before the last, and have no deal."""

    def __init__(self, start: Position, moves: Sequence[Move] = ()) -> None:
        self.moves, self.positions = list[Move](), [start]
        self.landings = list[Landing]()
        self._piles = [
            [[Place(at, n) for n in range(len(c.cards))] for at, c in enumerate(start.columns)]
        ]
        self.steps, self.changed = cache(self._steps), cache(self._changed)
        for move in moves:
            self.add(move)

    def add(self, move: Move) -> None:
        self.positions.append(self.positions[-1].after(move))
        piles = [pile.copy() for pile in self._piles[-1]]
        source, target = piles[move.source], piles[move.target]
        lifted = source[-move.count :]
        del source[-move.count :]
        left, onto = _last(source, move.source), _last(target, move.target)
        target += lifted
        for pile, column in zip(piles, self.positions[-1].columns, strict=True):
            del pile[len(column.cards) :]
        self.moves.append(move)
        self.landings.append(Landing(lifted[0], left, onto))
        self._piles.append(piles)

    def move_for(self, landing: Landing) -> Move | None:
        """The legal move that would now put that card on that place, wherever the two lie."""
        piles = list(enumerate(self._piles[-1]))
        sources = ((at, pile) for at, pile in piles if landing.card in pile)
        targets = [at for at, pile in piles if _last(pile, at) == landing.onto]
        for source, pile in sources if targets else ():
            count = len(pile) - pile.index(landing.card)
            for move in self.positions[-1].legal_moves():
                if (move.source, move.target, move.count) == (source, targets[0], count):
                    return move
        return None

    def _steps(self, first: int, last: int) -> tuple[tuple[int, int], ...]:
        """Cut the moves into the fewest steps, each of which takes one pile to one place."""
        if first == last:
            return ()
        starts = [start for start in range(first, last) if self._is_one_transfer(start, last)]
        return min(((*self.steps(first, at), (at, last)) for at in starts), key=len)

    def _is_one_transfer(self, first: int, last: int) -> bool:
        is_set_inside = self.positions[first].done != self.positions[last - 1].done
        return not is_set_inside and len(self.changed(first, last)) == 1

    def _changed(self, first: int, last: int) -> dict[Place, int]:
        """The cards that moves `first` up to `last` leave on something else, each with the move
        that put it there, in the order of those moves.
        """
        was_on: dict[Place, Place] = {}
        settled: dict[Place, int] = {}
        for number in range(first, last):
            card, left, onto = self.landings[number]
            settled.pop(card, None)
            if was_on.setdefault(card, left) != onto:
                settled[card] = number
        return settled

    def transfers(self, first: int, last: int) -> list[Transfer]:
        changed, columns = self.changed(first, last), self.positions[first].columns
        places = {
            card: Place(at, index)
            for at, pile in enumerate(self._piles[first])
            for index, card in enumerate(pile)
        }
        found = []
        for card, number in changed.items():
            source, index = places[card]
            pile, onto = self._piles[first][source], self.landings[number][2]
            stop = next((n for n in range(index + 1, len(pile)) if pile[n] in changed), len(pile))
            end = places.get(onto, onto)
            below = columns[end.column].cards[end.index] if onto in places else None
            ends_in = (at for at, pile in enumerate(self._piles[last]) if card in pile)
            target = next(ends_in, self.moves[last - 1].target)
            cards = columns[source].cards[index:stop]
            found.append(Transfer(cards, places[card], end, target, below))
        return found

    def changed_onto(self) -> dict[Place, Place]:
        """What each card that ends on something else ends on."""
        changed = self.changed(0, len(self.moves))
        return {card: self.landings[number].onto for card, number in changed.items()}

    def has_moved(self, card: Place) -> bool:
        return card not in self._piles[-1][card.column]

    def gone(self) -> list[Place]:
        """The cards that have left in finished sets."""
        left = {card for pile in self._piles[-1] for card in pile}
        return [card for pile in self._piles[0] for card in pile if card not in left]

    def is_used_later(self, column: int, after: int) -> bool:
        """Whether the card that then ends the column is built on, or moved, by a later move."""
        pile, run = self._piles[after][column], self.positions[after].columns[column].run
        ending = pile[len(pile) - run :]
        return any(card in ending or onto in ending for card, _, onto in self.landings[after:])


def rest_of(
    start: Position, plan: Sequence[Move], played: Sequence[Move]
) -> dict[int, Move] | None:
    """What is left of a plan without a deal, by place in it, after some of its moves in any order.

    It is None unless those moves are the plan's, and the rest still lead to the plan's own end.
    """
    whole, trace = Trace(start, plan), Trace(start, played)
    left = dict(enumerate(whole.landings))
    for card, _, onto in trace.landings:
        same = [at for at, landing in left.items() if (landing.card, landing.onto) == (card, onto)]
        if not same:
            return None
        del left[same[0]]
    for landing in left.values():
        if not (move := trace.move_for(landing)):
            return None
        trace.add(move)
    rest = dict(zip(left, trace.moves[len(played) :], strict=True))
    return rest if trace.positions[-1] == whole.positions[-1] else None


def _last(pile: list[Place], column: int) -> Place:
    return pile[-1] if pile else Place(column, -1)


# Naming the one idea of a stretch of moves, and saying how it is carried out.

_DIGGING = ("turn", "gap", "regain", "uncover")  # kinds of idea
_ORDINALS = ("a", "a second", "a third", "a fourth")


class Idea(NamedTuple):
    """The idea is about `columns`. `aim` and `way` begin in lower case, and have no full stop."""

    kind: str
    columns: tuple[int, ...]
    aim: str
    way: str = ""


def idea_of(trace: Trace, first: int, last: int) -> Idea:
    before, after = trace.positions[first], trace.positions[last]
    transfers = trace.transfers(first, last)
    if not transfers:
        return Idea("other", (), "move cards out and back")
    idea = _goal(before, after, trace.moves[last - 1].target)
    if idea is None and is_swap(transfers):
        return _swap(transfers, _aid(trace, first, last))
    idea = idea or _purpose(trace, last, transfers, before)
    if idea.kind == "gap":
        idea = _regained(idea, trace.positions[:first])
    suits = after.done[len(trace.positions[0].done) :]
    if idea.kind == "set" and suits.count(after.done[len(before.done)]) > 1:
        idea = idea._replace(aim=idea.aim.replace("the set", "another set"))
    return idea._replace(way=_way(idea, trace, first, last))


def _way(idea: Idea, trace: Trace, first: int, last: int) -> str:
    """Every step, in the order of play. A pile that goes through the gaps is one step."""
    steps, phrases, verb = trace.steps(first, last), [], ""
    for start, end in steps:
        (transfer,) = trace.transfers(start, end)
        is_carried = len(runs_of(transfer.cards)) > 1
        said, verb = verb, "carry" if is_carried else "move"
        is_named = len(steps) == 1 and idea.columns == (transfer.source,)
        phrase = _phrase(transfer, trace.positions[start], is_named and idea.kind in _DIGGING)
        aid = _aid(trace, start, end) * is_carried
        phrases.append(f"{f'{verb} ' * (verb != said)}{phrase}{aid}")
    return in_turn(phrases)


def _regained(idea: Idea, earlier: list[Position]) -> Idea:
    """A column that the plan has already had empty is no new gap."""
    old = {gap for position in earlier for gap in position.gaps}
    new = tuple(column for column in idea.columns if column not in old)
    again = columns_lettered([column for column in idea.columns if column in old])
    if not new:
        return Idea("regain", idea.columns, f"empty {again} again")
    if again:
        gaps = "gaps" if new[1:] else "a new gap"
        return Idea("gap", new, f"make {gaps} in {columns_lettered(new)}, and empty {again} again")
    is_first = len(old) == len(earlier[0].gaps) if earlier else True
    return idea if is_first else idea._replace(aim=idea.aim.replace("make a gap", "make a new gap"))


def _goal(before: Position, after: Position, last_target: int) -> Idea | None:
    turned = turned_columns(before, after)
    if suits := after.done[len(before.done) :]:
        aim = f"complete the {'last ' * after.is_won}set of {SUIT_NAMES[suits[0]]}"
        return Idea("set", (last_target,), f"{aim} in {COLUMN_NAMES[last_target]}")
    if turned:
        return Idea("turn", tuple(turned), f"turn the card in {columns_lettered(turned)}")
    if (gained := len(after.gaps) - len(before.gaps)) > 0:
        new = tuple(gap for gap in after.gaps if gap not in before.gaps)[-gained:]
        which = _ORDINALS[len(before.gaps)] if len(before.gaps) < len(_ORDINALS) else "another"
        gaps = f"{which} gap" if gained == 1 else "gaps"
        return Idea("gap", new, f"make {gaps} in {columns_lettered(new)}")
    return None


def _purpose(trace: Trace, last: int, transfers: list[Transfer], before: Position) -> Idea:
    after = trace.positions[last]
    sources = tuple(dict.fromkeys(transfer.source for transfer in transfers))
    is_last = last == len(trace.moves)
    if is_last and before.gaps and not after.gaps:
        gaps = "gap" if len(before.gaps) == 1 else "gaps"
        return Idea("fill", before.gaps, f"fill the {gaps}")
    (suit_before, rank_before), (suit_after, rank_after) = links(before), links(after)
    if suit_after > suit_before:
        joined = tuple(dict.fromkeys(t.target for t in transfers if t.is_in_suit))
        return Idea("join", joined, f"join {listed(_runs_made(before, after))} in suit")
    for source in reversed(sources):
        column, earlier = after.columns[source], before.columns[source]
        is_dug = column.face_up and earlier.cards[: len(column.cards)] == column.cards
        if is_dug and trace.is_used_later(source, last):
            aim = f"uncover {column.face_up[-1].label} in {COLUMN_NAMES[source]}"
            return Idea("uncover", (source,), aim)
    if rank_after > rank_before:
        return Idea("order", sources, f"clear cards from {columns_lettered(sorted(sources))}")
    were_free = {column.face_up[-1].rank for column in before.columns if column.run}
    for column in after.columns:
        if column.run and (card := column.face_up[-1]).rank not in were_free | {1}:
            aim = f"free {card.label}, as a place for {a_rank(card.rank - 1)}"
            return Idea("free", sources, aim)
    return Idea("other", sources, f"rearrange {columns_lettered(sorted(sources))}")


def _runs_made(before: Position, after: Position) -> list[str]:
    """The two longest new runs, leaving out mere parts of an earlier run if there are others."""
    old, new = (Counter(r for c in p.columns for r in runs_of(c.face_up)) for p in (before, after))
    made = [run for run in new - old if len(run) > 1]
    whole = [run for run in made if not any(set(run) <= set(other) for other in old - new)]
    return [run_label(run) for run in sorted(whole or made, key=len, reverse=True)[:2]]


def is_swap(transfers: list[Transfer]) -> bool:
    left = [(column, index - 1) for column, index in (transfer.start for transfer in transfers)]
    is_pair = len(transfers) == 2 and all(transfer.onto for transfer in transfers)
    return is_pair and left == [transfer.end for transfer in transfers[::-1]]


def _swap(transfers: list[Transfer], aid: str) -> Idea:
    sources = tuple(sorted(transfer.source for transfer in transfers))
    aim = f"swap the two {rank_named(transfers[0].cards[0].rank)}s in {columns_lettered(sources)}"
    suited = [transfer.cards[0].label for transfer in transfers if transfer.is_in_suit]
    gain = ("", f", so that {''.join(suited)} is in suit", ", so that both are in suit")
    return Idea("swap", sources, f"{aim}{aid}{gain[len(suited)]}")


def _phrase(transfer: Transfer, position: Position, is_source_named: bool) -> str:
    """The column that the aim has just named is not named again."""
    cards, onto, target = run_label(transfer.cards), transfer.onto, COLUMN_NAMES[transfer.target]
    if is_source_named:
        return f"{cards} onto {onto.label} in {target}" if onto else f"{cards} into {target}"
    has_twin = sum(column.face_up[-1:] == (onto,) for column in position.columns) > 1
    place = f"onto {onto.label}{f' in {target}' * has_twin}" if onto else f"into {target}"
    return f"{cards} from {COLUMN_NAMES[transfer.source]} {place}"


def _aid(trace: Trace, first: int, last: int) -> str:
    """What the cards rest on along the way."""
    final = set(trace.changed(first, last).values())
    passing = [number for number in range(first, last) if number not in final]
    gaps = {
        trace.moves[n].target for n in passing if trace.moves[n].target in trace.positions[n].gaps
    }
    if gaps:
        at_once = max(len(position.gaps) for position in trace.positions[first:last])
        return " through the gaps" if min(len(gaps), at_once) > 1 else " through the gap"
    return " by way of spare cards" if passing else ""
