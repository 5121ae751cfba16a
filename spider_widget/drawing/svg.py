"""The palette, the few SVG elements that the deck is drawn with, and text in an SVG.

Ids are written `@name`; the sprite puts its prefix in place of the `@`. There are no gradients
or clip paths, since browsers ignore those when they are defined inside a hidden `<svg>`.
"""

import html
import re
import unicodedata
from itertools import pairwise

PAPER = "#fffdf7"
LINE = "#262233"
GOLD = "#efb93f"
DARK_GOLD = "#b07d1e"
CREAM = "#f8ecc9"
INK = "currentColor"

INKS = {"S": "#1b1e2b", "H": "#c8182d", "D": "#c8182d", "C": "#1b1e2b"}
FOUR_COLOUR_INKS = INKS | {"D": "#1259c9", "C": "#0c7535"}

HALF_TURN = "rotate(180 50 70)"


def element(tag: str, content: str = "", **attributes: str | float | None) -> str:
    """An element; underscores in attribute names become hyphens. Nothing is escaped."""
    written = "".join(
        f' {name.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    return f"<{tag}{written}>{content}</{tag}>" if content else f"<{tag}{written}/>"


def prefixed(markup: str, prefix: str) -> str:
    """Gives the ids their prefix. Escaped text holds no quotation mark, so it cannot match."""
    return markup.replace('id="@', f'id="{prefix}').replace('href="#@', f'href="#{prefix}')


def number(value: float) -> str:
    return f"{value:z.2f}".rstrip("0").rstrip(".")


def group(*children: str, **attributes: str | float | None) -> str:
    return element("g", "".join(children), **attributes)


def use(name: str, **attributes: str | float | None) -> str:
    return element("use", "", href=f"#@{name}", **attributes)


def placed(name: str, x: float, y: float, scale: float, **attributes: str) -> str:
    size = number(scale).removeprefix("0")
    return use(name, transform=f"matrix({size} 0 0 {size} {number(x)} {number(y)})", **attributes)


def shape(d: str, fill: str | None = None, **attributes: str | float | None) -> str:
    return element("path", "", d=d, fill=fill, **attributes)


def line(d: str, colour: str | None = None, width: float | None = None) -> str:
    return shape(d, "none", stroke=colour, stroke_width=width)


def beads(d: str, colour: str, size: float, gap: float) -> str:
    """Dots along a path: dashes of no length, which inherit round caps."""
    return shape(d, "none", stroke=colour, stroke_width=size, stroke_dasharray=f"0 {gap}")


def disc(x: float, y: float, radius: float, fill: str, **attributes: str | float) -> str:
    return element("circle", "", cx=x or None, cy=y or None, r=radius, fill=fill, **attributes)


def paired(d: str) -> str:
    """Path data and its reflection in x = 0. It may use only absolute M, L, Q, C and Z."""
    return d + "".join(_write(command, _reflected(points)) for command, points in _segments(d))


def symmetric(half: str) -> str:
    """The closed outline whose right half is given, from x = 0 round to x = 0."""
    segments = _segments(half)
    back = [
        _write(command, _reflected([*points[-2::-1], before[-1]]))
        for (_, before), (command, points) in pairwise(segments)
    ]
    return half + "".join(reversed(back)) + "Z"


Points = list[tuple[float, float]]


def _segments(d: str) -> list[tuple[str, Points]]:
    segments = []
    for command, text in re.findall(r"([MLQCZ])([^MLQCZ]*)", d):
        values = [float(value) for value in re.findall(r"-?[\d.]+", text)]
        segments.append((command, list(zip(values[::2], values[1::2], strict=True))))
    return segments


def _reflected(points: Points) -> Points:
    return [(-x, y) for x, y in points]


def _write(command: str, points: Points) -> str:
    return command + " ".join(f"{number(x)} {number(y)}" for x, y in points).replace(" -", "-")


# Users' text in an SVG: made safe, measured and wrapped without knowing the font.

# Controls, and the code points that XML cannot hold even as references.
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    r"""The text on one line, with each control character spelt out, as in `\x07`."""
    return _UNWRITABLE.sub(lambda found: ascii(found[0])[1:-1], " ".join(text.split()))


def escaped(text: str) -> str:
    return html.escape(printable(text))


def lettered(text: str, x: float, y: float, size: float, **attributes: str) -> str:
    """A line of text whose middle is at height `y`."""
    return element("text", escaped(text), x=x, y=y + size * 0.35, font_size=size, **attributes)


def ems(text: str) -> float:
    """A generous estimate of the width of the text in a sans-serif font."""
    return sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if character in " ijl.,:;'!ftr":
        return 0.36
    if character in "mwMW@%—…" or character >= "\u2190":
        return 1.25 if character > "\uffff" else 1.02
    if unicodedata.east_asian_width(character) == "W":
        return 1.02
    return 0.62 if character.isascii() and character.islower() else 0.76


def wrapped(text: str, width: float) -> list[str]:
    """Lines at most `width` ems wide. Line breaks are kept; an overlong word is split."""
    lines = []
    for paragraph in text.strip().splitlines():
        line, used = "", 0.0
        for character in printable(paragraph):
            line += character
            used += _ems(character)
            if used > width:
                full, space, rest = line.rpartition(" ")
                if not space:
                    full, rest = line[:-1], character
                lines.append(full)
                line, used = rest, ems(rest)
        lines.append(line)
    return lines
