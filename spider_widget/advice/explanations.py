"""What a move gains and costs, and what a plan achieves, in words and from visible cards alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spider_widget.advice.wording import columns_named, counted, describe, listed
from spider_widget.engine.cards import KING, SUIT_NAMES, continues_run, fits_on, run_label
from spider_widget.engine.column import Cards, runs_of
from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.moves import COLUMN_NAMES, Move, Moves
from spider_widget.engine.position import Position
from spider_widget.formats.move_text import follow

# A cost that lessons leave out, because it is true of most moves.
IRREVERSIBLE = "cannot be taken back"

STRANDS_STOCK = "loses the game, as too few cards are left to deal on"

_RUNS_NAMED = 2


@dataclass(frozen=True, repr=False)
class Explanation:
    """What a move does, as `Position.explain` gives it. It prints as sentences.

    Attributes:
        move: The `Move`.
        action: The move in words.
        gains: Phrases such as "opens a gap in column c". A move that "can be taken back" can be
            reversed by another move, without Undo.
        costs: Phrases such as "spends the gap in column c".
    """

    move: Move
    action: str
    gains: tuple[str, ...]
    costs: tuple[str, ...]

    def __str__(self) -> str:
        gains, costs = listed(self.gains), listed(self.costs)
        verdict = f"It {gains}. But it {costs}." if gains and costs else f"It {gains or costs}."
        return f"{self.action}. {verdict}"

    def __repr__(self) -> str:
        lines = [f"+ {gain}" for gain in self.gains] + [f"- {cost}" for cost in self.costs]
        return "\n".join([f"{self.move}: {self.action}", *lines])


def explain(position: Position, move: Move | str) -> Explanation:
    """An illegal move raises, with the reason."""
    before = position.masked()
    if isinstance(move, str):
        move = before.parse_move(move)
    if not isinstance(move, Move):
        raise InvalidValueError(f"{quote(move)} is not a move")
    after = before.after(move)
    if move.is_deal:
        gain = "brings ten new cards into play"
        return Explanation(move, "Deal a new row", (gain,), tuple(_deal_costs(before)))
    gains, costs = list(_gains(before, move, after)), list(_costs(before, move, after))
    # "Taken back" is by a move on the table, which is what makes a move safe to try.
    if _can_return(before, move, after):
        gains.append("can be taken back")
    elif len(after.done) == len(before.done):
        costs.append(IRREVERSIBLE)
    return Explanation(move, f"Move {describe(before, move)}", tuple(gains), tuple(costs))


def summarize(position: Position, moves: Moves) -> str:
    """As in "four moves: empties column f and joins 9♠–4♠". It names no card that was unseen."""
    line = list(follow(position, moves))
    if not line:
        return "no moves"
    end = line[-1][1]
    deals = len(position.stock) - len(end.stock)
    emptied = [gap for gap in end.gaps if gap not in position.gaps]
    filled = [gap for gap in position.gaps if gap not in end.gaps]
    net = len(emptied) - len(filled)
    joined = [run_label(run) for run in _new_runs(position, [move for move, _ in line])]
    if len(joined) > _RUNS_NAMED:
        joined[_RUNS_NAMED:] = [counted(len(joined) - _RUNS_NAMED, "more run")]
    results = [
        _completion(position, end),
        f"turns {counted(turned, 'card')}" if (turned := position.hidden - end.hidden) else "",
        f"empties {columns_named(emptied[:net])}" if net > 0 else "",
        f"joins {listed(joined)}" if joined else "",
        f"fills {columns_named(filled[:-net])}" if net < 0 else "",
        f"deals {counted(deals, 'row')}" if deals else "",
    ]
    outcome = "wins the game" if end.is_won else listed([result for result in results if result])
    return f"{counted(len(line), 'move')}: {outcome or 'rearranges the cards'}"


def _gap_cost(position: Position, move: Move) -> str:
    """The phrase for what a move into a gap does to that gap."""
    if _shifts_gap(position, move):
        return "only swaps one gap for another"
    is_king = position.columns[move.source].face_up[-move.count].rank == KING
    for_good = " on a King, which only a finished set removes" if is_king else ""
    return f"spends the gap in column {COLUMN_NAMES[move.target]}{for_good}"


def _gains(before: Position, move: Move, after: Position) -> Iterator[str]:
    source, target = before.columns[move.source], before.columns[move.target]
    cards, left = source.face_up[-move.count :], after.columns[move.source]
    if completion := _completion(before, after):
        yield "wins the game" if after.is_won else completion
    elif target.face_up and continues_run(cards[0], target.face_up[-1]):
        yield f"builds {run_label(target.face_up[-target.run :] + cards)} in suit"
    for index in (move.source, move.target):
        if len(after.columns[index].face_down) < len(before.columns[index].face_down):
            yield f"turns a card in column {COLUMN_NAMES[index]}"
        elif after.columns[index].is_gap and not _shifts_gap(before, move) and not after.is_won:
            yield f"opens a gap in column {COLUMN_NAMES[index]}"
    if left.run and move.count == source.run:
        yield f"frees {run_label(left.face_up[-left.run :])}"
    if after.can_deal and not before.can_deal:
        yield "allows a deal"


def _costs(before: Position, move: Move, after: Position) -> Iterator[str]:
    source, target = before.columns[move.source], before.columns[move.target]
    card = source.face_up[-move.count]
    if after.too_few_to_deal and not before.too_few_to_deal:
        yield STRANDS_STOCK
    if move.count < source.run:
        yield f"breaks the run {run_label(source.face_up[-source.run :])}"
    if target.is_gap:
        yield _gap_cost(before, move)
    elif not continues_run(card, target.face_up[-1]):
        yield f"blocks {run_label(target.face_up[-target.run :])} with another suit"


def _deal_costs(position: Position) -> Iterator[str]:
    joins = {
        move.source
        for move in position.legal_moves()
        if not move.is_deal
        and move.count == (source := position.columns[move.source]).run
        and continues_run(source.face_up[-move.count], position.columns[move.target].face_up[-1])
    }
    yield "covers every column"
    if joins:
        yield f"passes up a build in suit from {columns_named(sorted(joins))}"
    yield IRREVERSIBLE


def _shifts_gap(position: Position, move: Move) -> bool:
    whole = move.count == len(position.columns[move.source].cards)
    return whole and position.columns[move.target].is_gap


def _can_return(before: Position, move: Move, after: Position) -> bool:
    if (after.hidden, after.done) != (before.hidden, before.done):
        return False
    left = after.columns[move.source]
    return left.is_gap or fits_on(
        before.columns[move.source].face_up[-move.count], left.face_up[-1]
    )


def _completion(before: Position, after: Position) -> str:
    suits = after.done[len(before.done) :]
    if len(suits) == 1:
        return f"completes a set of {SUIT_NAMES[suits[0]]}"
    return f"completes {counted(len(suits), 'set')}" if suits else ""


def _new_runs(position: Position, moves: Sequence[Move]) -> list[Cards]:
    """The runs built before the plan first needs an unseen card, longest first."""
    start = end = position.masked()
    for move in moves:
        if move not in end.legal_moves():
            break
        end = end.after(move)
    old = Counter(run for column in start.columns for run in runs_of(column.face_up))
    new = Counter(run for column in end.columns for run in runs_of(column.face_up))
    gone = old - new
    built = [
        run
        for run in (new - old).elements()
        if len(run) > 1 and not any(set(run) <= set(longer) for longer in gone)
    ]
    return sorted(built, key=len, reverse=True)
