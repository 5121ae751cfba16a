"""Moves as Trevor Tao's blog writes them: `<je,fj> Ac`, `ac` for several steps, and `e2=h1`."""

import re
from itertools import pairwise

from spider_widget.engine.cards import fits_on
from spider_widget.engine.errors import IllegalMoveError, naming
from spider_widget.engine.moves import COLUMN_NAMES, COLUMNS, Move
from spider_widget.engine.position import Position
from spider_widget.engine.shifting import exchange
from spider_widget.formats.moves import CARD, is_move, read_and_play, read_move
from spider_widget.formats.tree_items import Item

_SWAP = re.compile(r"([a-j])([0-9]{1,2})=([a-j])([0-9]{1,2})")


def with_turned_cards(items: list[Item]) -> list[Item]:
    """Without angle brackets. Cards become a "shows" before their moves, and a "shown" after."""
    done, group, cards = list[Item](), list[Item](), list[Item]()
    is_open = is_closed = False

    def end_group() -> None:
        if cards:
            group.insert(0, Item(cards[0].line, "shows", " ".join(card.text for card in cards)))
            group.append(Item(cards[0].line, "shown"))
        done.extend(group)
        group.clear()
        cards.clear()

    for item in items:
        if item.kind == ">":  # without its partner it quotes an email
            is_open, is_closed = False, is_open or is_closed
        elif (
            group
            and item.kind == "move"
            and CARD.fullmatch(item.text.lower())
            and (is_closed or not is_move(item.text) or _is_in_a_row(group, cards))
        ):
            cards.append(item)
        else:
            if cards or not is_open or item.kind != "move":
                end_group()
            is_open, is_closed = is_open or item.kind == "<", False
            if item.kind == "move":
                group.append(item._replace(kind="grouped move") if is_open else item)
            elif item.kind != "<":
                done.append(item)
    end_group()
    return done


def steps_of(position: Position, item: Item, number: int) -> list[tuple[Move, Position]]:
    """The single moves that a word stands for, each with the position after it."""
    if swap := _SWAP.fullmatch(item.text.lower()):
        one, other = COLUMN_NAMES.index(swap[1]), COLUMN_NAMES.index(swap[3])
        with naming(f"move {number} ({item.text})"):
            return exchange(position, one, int(swap[2]), other, int(swap[4]))
    try:
        return [read_and_play(position, item.text, number)]
    except IllegalMoveError as error:
        move = read_move(item.text, position)
        if move.is_deal and position.stock and position.gaps:
            error.args = (f"{error}. Some programs allow a deal onto a gap; these rules do not",)
        # Outside a blog's brackets, a count promises one legal move.
        is_counted = item.text.rstrip(".!?")[-1].isdigit()
        if (is_counted and item.kind == "move") or not _is_mixed_run(position, move):
            raise
    with naming(f"move {number} ({item.text})"):
        return exchange(position, move.source, move.count, move.target, 0)


def _is_in_a_row(group: list[Item], cards: list[Item]) -> bool:
    return group[-1].text.lower() == "deal" and 0 < len(cards) < COLUMNS


def _is_mixed_run(position: Position, move: Move) -> bool:
    if move.is_deal or move.source == move.target:
        return False
    cards = position.columns[move.source].face_up[-move.count :]
    descends = all(fits_on(card, below) for below, card in pairwise(cards))
    return len(cards) == move.count and descends and position.columns[move.target].takes(cards[0])
