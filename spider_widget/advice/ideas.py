"""Naming the one idea of a stretch of moves, and saying how it is carried out."""

from collections import Counter
from typing import NamedTuple

from spider_widget.advice.transfers import Trace, Transfer
from spider_widget.advice.wording import a_rank, columns_lettered, in_turn, listed, rank_named
from spider_widget.engine.cards import SUIT_NAMES, run_label
from spider_widget.engine.column import runs_of
from spider_widget.engine.moves import COLUMN_NAMES
from spider_widget.engine.position import Position
from spider_widget.engine.progress import links, turned_columns

_DIGGING = ("turn", "gap", "regain", "uncover")  # kinds of idea
_ORDINALS = ("a", "a second", "a third", "a fourth")


class Idea(NamedTuple):
    """`columns` are those that it is about. Both texts begin in lower case, and have no stop."""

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
    """The two longest that are not just part of an earlier one."""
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
