"""Describing a table for the front end. Nothing here changes it."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from spider_widget.advice.explanations import explain
from spider_widget.advice.hints import destinations
from spider_widget.drawing.overlay import arrow_for
from spider_widget.engine.cards import KING, Card, fits_on
from spider_widget.engine.column import Column, runs_of
from spider_widget.engine.marks import Marks
from spider_widget.engine.nodes import IdPiles
from spider_widget.engine.position import Position
from spider_widget.widget.features.aids import explains_moves, shows_score
from spider_widget.widget.protocol import BoardState, Copied, HintState, MarksState, Related, State
from spider_widget.widget.table import Table
from spider_widget.widget.ui import Block, Button, Panel, Row

T = TypeVar("T")


def describe_table(
    table: Table, revision: int, acknowledged: dict[str, int], link: str, copied: Copied | None
) -> State:
    game, features = table.game, table.features
    state: State = {
        "revision": revision,
        "acknowledged": dict(acknowledged),
        "game": table.games_shown,
        "node": game.node.id,
        "board": _board(table),
        "code": game.code if table.in_play else None,
        "link": link,
        "query": table.mode.query(game),
        "scored": table.in_play,
        "showsScore": table.in_play and shows_score(table),
        "score": game.score,
        "moves": game.node.depth,
        "status": game.known_status,
        "clock": {"seconds": round(game.clock.seconds, 2), "running": game.clock.running},
        "noUndo": game.no_undo,
        "canUndo": game.node.parent is not None and not game.no_undo,
        "canRedo": game.node.redo is not None and not game.no_undo,
        "viewOnly": table.view_only,
        "fourColour": table.four_colour,
        "hint": _hint(table),
        "marks": _marks([game.node.marks, *(feature.marks() for feature in features)]),
        "message": table.message,
        "announcement": table.announcement,
        "warning": table.warning,
        "copied": copied,
        "tick": min(_given(feature.next_tick() for feature in features), default=None),
        "working": bool(table.jobs),
        "toolbar": [button for feature in features for button in feature.toolbar()],
        "menu": [button for feature in features for button in feature.menu()],
        "offers": _given(feature.offer() for feature in features),
        "panels": _given(feature.panel() for feature in features),
        "meter": table.meter,
        "ending": _ending(table),
        "sheet": _sheet(table),
    }
    if explains_moves(table):
        piles = table.identities.at(game.node).columns
        state["related"], state["explanations"] = pointing(game.position.masked(), piles)
    return state


def _board(table: Table) -> BoardState:
    """The only place where cards are named to the browser."""
    position = table.game.position if table.face_up else table.game.position.masked()
    ids = table.identities.at(table.game.node)
    faces: dict[str, str] = {}
    for column, pile in zip(position.columns, ids.columns, strict=True):
        faces |= {str(i): str(card) for i, card in zip(pile, column.cards, strict=True) if card}
    for row, pile in zip(position.stock, ids.stock, strict=True):
        faces |= {str(i): str(card) for i, card in zip(pile, row, strict=True) if card}
    for suit, pile in zip(position.done, ids.done, strict=True):
        faces |= {str(i): str(Card.of(KING - depth, suit)) for depth, i in enumerate(pile)}
    return {
        "columns": [
            {
                "cards": pile,
                "down": len(column.face_down),
                "run": column.run,
                "runs": _runs(column),
            }
            for column, pile in zip(position.columns, ids.columns, strict=True)
        ],
        "stock": ids.stock,
        "done": [
            {"cards": pile, "suit": suit}
            for suit, pile in zip(position.done, ids.done, strict=True)
        ],
        "faces": faces,
        "canDeal": position.can_deal,
        "targets": {
            str(ids.columns[source][-count]): targets
            for (source, count), targets in click_targets(table).items()
        },
    }


@lru_cache(maxsize=256)
def _runs(column: Column) -> list[int]:
    return [len(run) for run in runs_of(column.face_up)]


def _hint(table: Table) -> HintState | None:
    hint = table.game.shown_hint
    if hint is None:
        return None
    arrow = arrow_for(table.game.position, hint.move)
    return {
        "kind": str(hint.kind),
        "reason": hint.reason,
        "place": table.game.hint_place(),
        "start": arrow.start,
        "end": arrow.end,
    }


def _marks(layers: list[Marks | None]) -> MarksState:
    drawn = _given(layers)
    return {
        "cards": [place for marks in drawn for place in marks.cards],
        "arrows": [
            {"start": arrow.start, "end": arrow.end, "label": arrow.label, "fault": arrow.is_fault}
            for marks in drawn
            for arrow in marks.arrows
        ],
        "caption": " ".join(marks.caption for marks in drawn if marks.caption),
    }


def _sheet(table: Table) -> Panel | None:
    sheet = table.sheet() if table.sheet else None
    return sheet and replace(sheet, close=sheet.close or table.close_sheet)


def _ending(table: Table) -> list[Block]:
    """What the features have to say, with all their buttons in one last row."""
    if not table.in_play or table.game.known_status == "playing":
        return []
    blocks = [block for feature in table.features for block in feature.ending()]
    buttons: list[Button] = [b for row in blocks if isinstance(row, Row) for b in row.buttons]
    return [*(block for block in blocks if not isinstance(block, Row)), Row(buttons)]


def _given(values: Iterable[T | None]) -> list[T]:
    return [value for value in values if value is not None]


# What pointing at a card shows: where it could go, what it could take, and what a move does.


def click_targets(table: Table) -> dict[tuple[int, int], list[int]]:
    """As `destinations`, but a card that is being advised goes where its arrow points."""
    targets, hint = destinations(table.game.position), table.game.shown_hint
    for move in (*(feature.advised_move() for feature in table.features), hint and hint.move):
        if move and move.target in (columns := targets.get((move.source, move.count), [])):
            columns.insert(0, columns.pop(columns.index(move.target)))
    return targets


@lru_cache(maxsize=8)
def pointing(position: Position, piles: IdPiles) -> tuple[dict[str, Related], dict[str, str]]:
    """The state's `related` and `explanations`."""
    visible = {
        card_id: card
        for column, pile in zip(position.columns, piles, strict=True)
        for card_id, card in zip(pile, column.cards, strict=True)
        if card.known
    }
    related: dict[str, Related] = {
        str(card_id): {
            "onto": [other_id for other_id, other in visible.items() if fits_on(card, other)],
            "takes": [other_id for other_id, other in visible.items() if fits_on(other, card)],
        }
        for card_id, card in visible.items()
    }
    explanations = {
        f"{piles[move.source][-move.count]}:{move.target}": str(explain(position, move))
        for move in position.legal_moves()
        if not move.is_deal
    }
    return related, explanations
