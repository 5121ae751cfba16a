"""Users' text in an SVG: made safe, measured and wrapped without knowing the font."""

import html
import re
import unicodedata

from spider_widget.drawing.art.svg import element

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
