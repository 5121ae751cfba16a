"""What the plots and the charts of reviews and of luck share."""

import base64
import io
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, Any

from spider_widget.engine.errors import InvalidValueError, quote
from spider_widget.engine.moves import Move
from spider_widget.optional import require

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def axes(ax: "Axes | None", what: str, height: float, *, shown: bool = True) -> "Axes":
    """The user's axes, or new ones. Only if `shown` does pyplot know of those and display them."""
    if ax is None:
        module = require("matplotlib.pyplot" if shown else "matplotlib.figure", what)
        make = module.figure if shown else module.Figure
        new: Axes = make(figsize=(7, height), layout="constrained").add_subplot()
        new.spines[["top", "right"]].set_visible(False)
        return new
    is_axes = isinstance(ax, require("matplotlib.axes", what).Axes)
    if not is_axes:
        raise InvalidValueError(f"ax is a Matplotlib Axes, not {quote(ax)}")
    return ax


def mark_deals(ax: "Axes", moves: Iterable[Move]) -> None:
    if deals := [number for number, move in enumerate(moves, 1) if move.is_deal]:
        full_height = ax.get_xaxis_transform()
        ax.vlines(deals, 0, 1, "lightgrey", transform=full_height, zorder=0, label="deal")


def picture(ax: Any, description: str) -> str:
    """The whole figure as an HTML image."""
    png = io.BytesIO()
    ax.figure.savefig(png, format="png", dpi=150)
    source = f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"
    return f'<img src="{source}" alt="{escape(description)}" width="700">'
