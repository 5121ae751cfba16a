"""The web on the back of the cards, and the Ace of spades."""

import math
from itertools import pairwise

from spider_widget.drawing.art.glyphs import SUIT_SHAPES
from spider_widget.drawing.art.svg import (
    CREAM,
    DARK_GOLD,
    GOLD,
    INK,
    PAPER,
    beads,
    disc,
    element,
    group,
    line,
    paired,
    placed,
    shape,
    symmetric,
    use,
)

NIGHT = "#22306b"
SILK = "#9db0e8"

# Where the right half of the web is tied to the border, from the top round to the bottom.
_ANCHORS = [(0, -62), (21, -62), (42, -57), (42, -22), (42, 0)]
_ANCHORS += [(x, -y) for x, y in _ANCHORS[-2::-1]]


def spider() -> str:
    """About 36 wide and 44 high, centred on the origin, in the inherited fill and stroke."""
    legs = paired(
        "M2-6L8-12L6-22M3-4L13-9L16-17M3-2L14 0L18 9M2 0L11 7L10 21",
    )
    body = symmetric("M0-10Q4-10 4-5Q4-2 2-1C9 3 7 13 0 16")
    return line(legs, width=1.5) + shape(body, stroke="none") + line(paired("M2-9L2-13"), width=1)


def back() -> str:
    return (
        use("paper")
        + element("rect", x=3, y=3, width=94, height=134, rx=4.5, fill=NIGHT)
        + element("rect", x=8, y=8, width=84, height=124, rx=5, fill="#2b3d87", stroke=GOLD)
        + group(
            line(paired(_half_web()), SILK, 0.6),
            disc(0, 0, 22, NIGHT, stroke=GOLD, stroke_width=1.2),
            beads("M0-25A25 25 0 0 1 0 25A25 25 0 0 1 0-25", GOLD, 1.5, 3.927),
            placed("spider", 0, 0, 0.8, fill=GOLD, stroke=GOLD),
            transform="translate(50 70)",
        )
    )


def _half_web() -> str:
    threads = [f"M0 0L{x} {y}" for x, y in _ANCHORS]
    for reach in (31, 39, 47, 55, 63):
        # The rings are ovals, to suit the card; one that passes an anchor stops there.
        scales = [reach / math.hypot(x * 1.2, y) for x, y in _ANCHORS]
        knots = [
            (x * min(s, 1), y * min(s, 1), s) for (x, y), s in zip(_ANCHORS, scales, strict=True)
        ]
        threads += [
            f"M{x:.0f} {y:.0f}Q{(x + u) * 0.45:.0f} {(y + v) * 0.45:.0f} {u:.0f} {v:.0f}"
            for (x, y, s), (u, v, t) in pairwise(knots)
            if min(s, t) < 1
        ]
    return "".join(threads).replace(" -", "-")


def cobweb() -> str:
    """A faint web across the top right corner of a number card."""
    return line(
        "M95 5H66M95 5L70 15.5M95 5L82 22M95 5V27"
        "M87 5q2 2 0 3.5q3 0 3.5 2.5q3-1 4.5 1"
        "M79 5q3 3 1 6.5q6 0 7 4.5q5-2 8 1.5"
        "M71 5q4 4 2 9q8 0 10 6.5q7-2 12 2.5",
        "#dfd2ae",
        0.6,
    )


def ace_of_spades() -> str:
    """A great spade with a web spun inside it, on a gold medal."""
    web = paired(
        "M0-38L0 12M0 0L14-22M0 0L30-6M0 0L35 16M0 0L17 22"
        "M0-30Q5-21 13-20Q16-9 27-5Q25 5 31 14Q20 13 15 20"
        "M0-21Q4-14 9-14Q11-6 19-4Q18 4 22 10Q14 9 11 14"
    )
    scrolls = paired("M16 49C26 58 38 44 50 50C60 54 64 40 55 39Q50 40 53 44")
    leaves = paired("M31 51Q36 59 45 56Q40 49 31 51M35 48Q37 40 45 40Q44 48 35 48")
    return group(
        disc(0, 0, 53, CREAM, stroke=DARK_GOLD, stroke_width=1),
        beads("M0-48A48 48 0 0 1 0 48A48 48 0 0 1 0-48", DARK_GOLD, 2.4, 5.027),
        line(scrolls, DARK_GOLD, 1.8),
        shape(leaves, GOLD, stroke=DARK_GOLD),
        shape(SUIT_SHAPES["S"], PAPER, stroke=DARK_GOLD, stroke_width=8),
        shape(SUIT_SHAPES["S"], INK, stroke=PAPER, stroke_width=4, paint_order="stroke"),
        line(web, "#b9b4a2", 0.9),
        placed("spider", 0, 0, 0.9, fill=GOLD, stroke=GOLD),
        transform="matrix(.74 0 0 .74 50 68.5)",
    )
