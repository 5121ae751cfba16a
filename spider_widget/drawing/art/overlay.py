"""Rings and arrows. Each is a light line in a dark casing, so it shows in greyscale too."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from spider_widget.drawing.art.lettering import ems, lettered, printable
from spider_widget.drawing.art.svg import element, group, line, number, shape

_CASING = "#14161f"
_RING = "#ffe14d"
_ARROW = "#ffbe5c"
_FAULT = "#ff3355"


class Area(NamedTuple):
    """The part of a card or pile that shows, and the point on it that an arrow touches."""

    x: float
    y: float
    width: float
    height: float
    aim: complex


def ring(area: Area) -> str:
    return "".join(
        element(
            "rect",
            x=area.x - 2,
            y=area.y - 2,
            width=area.width + 4,
            height=area.height + 4,
            rx=9,
            fill="none",
            stroke=colour,
            stroke_width=width,
        )
        for colour, width in ((_CASING, 12), (_RING, 4.5))
    )


def arrows(
    links: Iterable[tuple[Area, Area, str, bool]], font_size: float, table_width: float
) -> str:
    """Each has a start, an end, a label, and whether it is a fault. Labels avoid each other."""
    shafts, labels = [], []
    taken: list[complex] = []
    for start, end, label, is_fault in links:
        curve = _curve(start.aim, end.aim)
        shafts.append(_arrow(*curve, (font_size / 22) ** 0.6, is_fault))
        if text := printable(label):
            # On a short arrow, a label in the middle would hide the head.
            short = abs(curve[2] - curve[0]) < font_size * 6
            stops = (0.1, 0.45) if short else (0.5, 0.35, 0.65, 0.2, 0.8)
            choices = [_along(*curve, t) for t in stops]
            clear = (p for p in choices if all(abs(p - q) > font_size * 1.7 for q in taken))
            taken.append(next(clear, choices[0]))
            labels.append(_label(text, taken[-1], font_size, table_width))
    return group(*shafts, *labels, stroke_linecap="round", stroke_linejoin="round")


def _curve(start: complex, end: complex) -> tuple[complex, complex, complex]:
    """A quadratic curve, bowed so that it leaves the cards between its ends in view."""
    if start == end:
        start += 100 - 70j
    span = end - start
    bow = span / abs(span) * 1j * min(70, 18 + abs(span) * 0.12)
    return start, start + span / 2 + (bow if span.real >= 0 else -bow), end


def _along(start: complex, control: complex, end: complex, t: float) -> complex:
    return start * (1 - t) ** 2 + control * 2 * t * (1 - t) + end * t**2


def _arrow(start: complex, control: complex, end: complex, weight: float, is_fault: bool) -> str:
    heading = (end - control) / abs(end - control) * weight
    neck = end - heading * 24
    shaft = f"M{_point(start)}Q{_point(control)} {_point(neck)}"
    head = f"M{_point(end)}L{_point(neck + heading * 13j)} {_point(neck - heading * 13j)}Z"
    colour = _FAULT if is_fault else _ARROW
    inner = line(shaft, colour, 7 * weight)
    return (
        line(shaft, _CASING, 13 * weight)
        + shape(head, colour, stroke=_CASING, stroke_width=3 * weight)
        + (group(inner, stroke_dasharray=f"1 {number(13 * weight)}") if is_fault else inner)
    )


def _label(text: str, centre: complex, size: float, table_width: float) -> str:
    size = min(size, table_width / (ems(text) + 1))
    height = size * 1.5
    width = max(height, math.ceil((ems(text) + 0.7) * size))
    x = min(max(centre.real, width / 2), table_width - width / 2)
    return element(
        "rect",
        x=x - width / 2,
        y=centre.imag - height / 2,
        width=width,
        height=height,
        rx=height / 2,
        fill=_CASING,
        stroke=_ARROW,
        stroke_width=3,
    ) + lettered(text, x, centre.imag, size, fill="#fff", font_weight="bold")


def _point(point: complex) -> str:
    return f"{number(point.real)} {number(point.imag)}"
