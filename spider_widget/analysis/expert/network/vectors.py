"""Thirty-two floats that compiled code adds and multiplies at once."""

from typing import TYPE_CHECKING

from spider_widget.analysis.expert.network.features import WIDTH
from spider_widget.optional import IN_BROWSER

__all__ = ["WIDTH", "add", "fill", "gate", "load", "multiply", "store", "subtract", "total"]

if TYPE_CHECKING or not IN_BROWSER:
    from spider_widget.analysis.expert.network.intrinsics import (
        add,
        fill,
        gate,
        load,
        multiply,
        store,
        subtract,
        total,
    )
else:
    # Only kernels call them, and they are compiled already.
    add = fill = gate = load = multiply = store = subtract = total = None
