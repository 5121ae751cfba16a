"""The view state: all that the front end knows. Its twin is js/src/protocol.ts."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from spider_widget.advice.clicks import destinations
from spider_widget.drawing.marks import Marks, arrow_for
from spider_widget.engine.cards import KING, Card
from spider_widget.engine.moves import DEAL
from spider_widget.widget.ui import Block, Button, Registry, Row

if TYPE_CHECKING:
    from spider_widget.widget.table import Table


def build_state(table: "Table") -> dict[str, Any]:
    game = table.game
    state = {
        "revision": table.revision,
        "acknowledged": dict(table.inbox.acknowledged),
        "game": table.games_shown,
        "node": game.node.id,
        "board": _board(table),
        "code": game.code if table.mode is None else None,
        "link": table.link,
        "scored": table.mode is None,
        "score": game.score,
        "moves": game.node.depth,
        "status": str(game.status),
        "clock": {"seconds": round(game.clock.seconds, 2), "running": game.clock.running},
        "canUndo": game.node.parent is not None,
        "canRedo": game.node.redo is not None,
        "viewOnly": table.view_only,
        "fourColour": bool(table.settings.get("four_colour")),
        "hint": _hint(table),
        "marks": _marks(
            [table.marks.get(game.node), *(feature.marks() for feature in table.features)]
        ),
        "message": table.message and table.message._asdict(),
        "announcement": table.announcement,
        "warning": " ".join(filter(None, (feature.warning() for feature in table.features))),
        "copied": table.copied,
        "tick": min(_given(feature.next_tick() for feature in table.features), default=None),
        **_controls(table),
    }
    for feature in table.features:
        state |= feature.extra_state()
    return state


def _board(table: "Table") -> dict[str, Any]:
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
            {"cards": pile, "down": len(column.face_down), "run": column.run}
            for column, pile in zip(position.columns, ids.columns, strict=True)
        ],
        "stock": ids.stock,
        "done": [
            {"cards": pile, "suit": suit}
            for suit, pile in zip(position.done, ids.done, strict=True)
        ],
        "faces": faces,
        "canDeal": DEAL in position.legal_moves(),
        "targets": {
            str(ids.columns[source][-count]): targets
            for (source, count), targets in destinations(position).items()
        },
    }


def _hint(table: "Table") -> dict[str, Any] | None:
    hint = table.game.shown_hint
    if hint is None:
        return None
    arrow = arrow_for(table.game.position, hint.move)
    return {
        "kind": str(hint.kind),
        "reason": hint.reason,
        "place": table.game.hint_place(),
        "start": tuple(arrow.start),
        "end": tuple(arrow.end),
    }


def _marks(layers: list[Marks | None]) -> dict[str, Any]:
    drawn = _given(layers)
    return {
        "cards": [tuple(spot) for marks in drawn for spot in marks.cards],
        "arrows": [
            {"start": tuple(arrow.start), "end": tuple(arrow.end), "label": arrow.label}
            for marks in drawn
            for arrow in marks.arrows
        ],
        "caption": " ".join(marks.caption for marks in drawn if marks.caption),
    }


def _controls(table: "Table") -> dict[str, Any]:
    features = table.features
    sheet = table.sheet() if table.sheet else None
    if sheet and sheet.close is None:
        sheet.close = table.close_sheet
    parts = {
        "toolbar": [button for feature in features for button in feature.toolbar()],
        "menu": [button for feature in features for button in feature.menu()],
        "panels": _given(feature.panel() for feature in features),
        "meter": next(iter(_given(feature.meter() for feature in features)), None),
        "ending": _ending(table),
        "sheet": sheet,
    }
    table.registry = Registry()
    return {name: table.registry.encode(part, name) for name, part in parts.items()}


def _ending(table: "Table") -> list[Block]:
    """What the features have to say, with all their buttons in one last row."""
    if table.mode or table.game.status == "playing":
        return []
    blocks = [block for feature in table.features for block in feature.ending()]
    buttons: list[Button] = [b for row in blocks if isinstance(row, Row) for b in row.buttons]
    return [*(block for block in blocks if not isinstance(block, Row)), Row(buttons)]


def _given(values: Iterable[Any]) -> list[Any]:
    return [value for value in values if value is not None]
