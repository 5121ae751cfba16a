"""The drawings on the cards: suits, ranks, ornaments and court figures."""

import math
from itertools import pairwise

from spider_widget.drawing.svg import (
    CREAM,
    DARK_GOLD,
    GOLD,
    INK,
    LINE,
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

# Suits and rank indices as paths, so that no card depends on a font.

# Centred on the origin, 100 high. The club's lobes stand well apart and the diamond is narrow:
# at a few pixels, that is what tells them from the spade and the heart.
SUIT_SHAPES = {
    "S": symmetric(
        "M0-52C12-30 44-14 44 11C44 34 14 39 4 20Q6 41 19 50L0 50",
    ),
    "H": symmetric("M0-24C7-54 48-53 48-19C48 7 14 24 0 50"),
    "D": symmetric("M0-52Q17-23 39 0Q17 23 0 52"),
    "C": symmetric(
        "M0-51C23-51 30-24 10-9L7-1L13-4C29-16 50-6 50 12C50 37 15 43 4 16Q5 41 18 50L0 50"
    ),
}

# Centre lines for a thick pen, 34 high and about 26 wide; the ten is 36 wide.
RANK_STROKES = {
    "A": "M2 34L14 0L26 34M7 24H21M-1 34H7M21 34H29",
    "2": "M2 8C3-3 24-3 24 9C24 19 2 22 2 34H25",
    "3": "M3 0H23L12 13C29 12 29 34 13 34Q5 34 2 29",
    "4": "M20 34V0L0 24H27",
    "5": "M23 0H6L4 15C31 5 31 35 12 34Q5 34 2 30",
    "6": "M21 1C9-3 2 6 2 21C2 39 25 38 25 23C25 10 5 10 2 22",
    "7": "M2 4V0H25Q12 16 10 34",
    "8": "M13 15C-1 14 0 0 13 0S27 14 13 15C-3 16-3 34 13 34S29 16 13 15",
    "9": "M6 33C18 37 25 28 25 13C25-5 2-4 2 11C2 24 22 24 25 12",
    "T": "M0 3L5 0V34M26 0C13 0 13 34 26 34S39 0 26 0",
    "J": "M12 0H26M20 0V24C20 37 2 38 2 25",
    "Q": "M13 0C-4 0-4 33 13 33S30 0 13 0M14 23Q20 35 28 36",
    "K": "M4 0V34M23 0L4 21M12 14L24 34M0 0H8M0 34H8M19 0H27M20 34H28",
}


# The web on the back of the cards, and the Ace of spades.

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


# The Jack, Queen and King.
#
# A figure is drawn at twice the card's scale, with x = 0 through the middle of its head. It sits
# to the right of the index, and is cut off by the sash from (-118, 118) to (58, 162), where it
# meets its upside-down twin. Shapes with no fill of their own take the suit's livery.

LIVERIES = {"S": "#3463b5", "H": "#23407f", "D": "#e07f2a", "C": "#2b8a80"}

SKIN = "#fbdcbd"
BLUSH = "#f5b49e"
LIPS = "#c53040"
SILVER = "#e6e9ef"
GREY = "#8b91a3"
AUBURN = "#8f4423"
LEAF = "#3f8f52"

_PEN = {"stroke": LINE, "stroke_width": "1.3"}


def _eyes() -> str:
    return (
        shape(paired("M4 58Q9 53 15 58Q9 61 4 58"), PAPER, stroke_width=0.7)
        + line(paired("M4 58Q9 52.5 16 58"), width=1.5)
        + line("M-10 57.3h0M8.5 57.3h0", width=4.2)
    )


def _king_head() -> str:
    return group(
        shape(
            symmetric("M0 40L22 40C30 48 26 56 30 63C35 70 30 73 33 78C36 88 24 92 18 86L0 86"),
            SILVER,
        ),
        line(paired("M23 48C26 58 22 62 26 69Q28 73 26 77C24 82 30 84 29 80"), GREY, 1),
        shape(symmetric("M0 40L19 40Q21 60 18 76L0 84"), SKIN),
        line(paired("M12 66L13 66"), BLUSH, 7),
        shape(
            symmetric("M0 73Q14 76 20 63C25 80 20 90 14 94Q11 102 6 102Q4 107 0 109"),
            PAPER,
        ),
        line(paired("M16 82Q15 88 11 91M8 85Q9 92 5 97") + "M0 88V101", GREY, 1),
        shape("M-5 77Q0 84 5 77", LIPS, stroke="none"),
        shape(paired("M0 71C7 67 10 76 19 72C16 82 5 79 0 75Z"), SILVER, stroke_width=1),
        use("eyes"),
        line(paired("M4 52Q10 48 16 51"), GREY, 2.4),
        line("M-2 56L-5 67Q-1 70 4 67", width=1.1),
        shape(symmetric("M0 20C12 17 24 22 22 38L0 38"), INK),
        shape(
            symmetric("M0 15L6 22L3 27Q11 35 15 22Q19 32 27 21L23 40L0 40"),
            GOLD,
        ),
        line(paired("M15 20L15 20M27 19L27 19"), width=6.5),
        line(paired("M15 20L15 20M27 19L27 19"), PAPER, 4.2),
        shape(symmetric("M0 35Q13 35 24 38L23 46Q12 43 0 43"), GOLD),
        beads("M-18 41Q0 37 19 41", INK, 4, 9),
        **_PEN,
    )


def _king_body() -> str:
    return group(
        shape("M-96 123C-86 102-52 96-26 88H26Q48 92 58 102V162Z", INK),
        shape("M-22 96H22L26 154L-26 141Z"),
        shape("M-76 128Q-70 112-58 100L-46 96Q-58 114-61 132ZM38 157Q36 130 44 108L58 116V162Z"),
        line("M-76 128Q-70 112-58 101M-48 100Q-58 114-61 132M38 157Q36 130 44 110", GOLD, 2),
        beads("M-68 127Q-63 113-53 101M48 154Q46 134 51 118", PAPER, 3, 6),
        line("M-23 112L-26 140M23 112L26 153", GOLD, 5),
        shape(
            symmetric("M0 90L24 85Q42 88 52 98C48 118 26 124 14 116Q4 112 0 100"),
            PAPER,
        ),
        shape(
            paired("M28 93L30 100L26 100ZM41 97L43 104L39 104ZM32 107L34 114L30 114Z")
            + paired("M19 103L21 110L17 110Z"),
            LINE,
            stroke_width=0.6,
        ),
        shape("M-84 57L-78 66L-79 101H-89L-90 66Z", SILVER),
        line("M-84 65V99", GREY, 1),
        shape("M-99 96Q-84 102-69 96L-68 102Q-84 108-100 102ZM-87 105H-81V126H-87Z", GOLD),
        use("hand"),
        **_PEN,
    )


def _queen_head() -> str:
    return group(
        shape(
            symmetric(
                "M0 32C24 30 29 48 28 60C27 70 36 74 34 85C33 91 38 94 34 100Q26 108 16 98L0 92"
            ),
            AUBURN,
        ),
        line(paired("M24 56C22 72 31 76 29 86Q28 94 30 98M21 78Q26 86 22 96"), "#cf8748", 1.2),
        shape(symmetric("M0 74L7 74Q6 90 12 93L21 97Q16 113 0 114"), SKIN),
        beads("M-10 94Q0 108 11 93", DARK_GOLD, 4, 4.2),
        shape(symmetric("M0 41Q6 50 18 53C20 70 10 83 0 84"), SKIN),
        line(paired("M11 67L11.5 67"), BLUSH, 7),
        use("eyes"),
        line(paired("M4 53Q8 50 12 51.5"), AUBURN, 1),
        line("M-2 59L-3 68Q-1 70 2 68", width=0.9),
        shape(symmetric("M0 74Q2 72 5.5 75Q3 79 0 79"), LIPS, stroke="none"),
        shape(paired("M19 67L22 74L19 78L16 74Z"), GOLD, stroke_width=0.8),
        shape(
            symmetric("M0 18Q3 28 7 30Q11 28 13 22Q14 31 18 33Q23 32 26 28L21 43Q11 37 0 37"),
            GOLD,
        ),
        line(paired("M13 21L13 21M26 27L26 27") + "M0 17h0", width=6.5),
        line(paired("M13 21L13 21M26 27L26 27") + "M0 17h0", PAPER, 4.2),
        shape("M0 26l3 5-3 4-3-4Z", INK, stroke="none"),
        line(paired("M12 35L12 35M19 37.5L19 37.5"), INK, 3),
        **_PEN,
    )


def _queen_body() -> str:
    return group(
        shape(
            symmetric("M0 60L30 52Q40 50 41 60Q51 61 48 71Q56 76 49 84Q54 92 44 97L30 106L0 106"),
            PAPER,
        ),
        line(paired("M28 74L39 62M28 84L46 72M28 92L47 85"), DARK_GOLD, 0.9),
        shape("M-92 124C-80 112-66 94-44 96L-20 96H20Q48 90 58 106V162Z", INK),
        shape("M-26 100H26Q30 126 18 152L-20 142Q-30 124-26 100"),
        line("M-27 100Q-32 124-22 141M27 100Q32 126 20 151", GOLD, 4),
        shape(
            "M-54 101Q-68 112-68 128Q-56 118-54 101M-43 102Q-54 118-50 133Q-41 120-43 102"
            "M42 104Q36 124 40 146Q48 126 42 104M52 110Q49 128 54 146Q58 128 52 110",
            CREAM,
            stroke=GOLD,
        ),
        shape(symmetric("M0 100L26 96Q24 118 0 120"), PAPER),
        beads("M-22 104Q-16 117 0 117Q16 117 22 104", INK, 2, 4),
        line("M-84 124Q-82 100-86 80", LEAF, 2.6),
        shape("M-84 102Q-100 102-103 88Q-88 88-84 102M-84 97Q-70 96-67 85Q-81 85-84 97", LEAF),
        group(
            shape(
                symmetric("M0-12C7-18 13-11 11-4C19-1 16 10 7 10C6 15 2 16 0 16"),
                LIPS,
            ),
            shape(symmetric("M0-8Q7-9 6-3Q11 3 4 6Q2 9 0 9"), "#f08c8c", stroke_width=0.8),
            disc(0, 0, 3, GOLD, stroke_width=0.8),
            transform="translate(-86 74)",
        ),
        use("hand"),
        **_PEN,
    )


def _jack_head() -> str:
    return group(
        shape("M-7 76V96H13V70Z", SKIN),
        shape("M-14 88Q2 94 17 85L21 97Q2 108-17 99Z", PAPER),
        line("M-8 91l-1 9M0 92v10M8 90l2 10", GREY, 1),
        shape(
            "M-17 42Q-20 50-18 56L-25 67Q-23 70-19 70L-20 74L-18 76L-19 78Q-17 79-18 82"
            "C-16 90 2 84 12 74V42Z",
            SKIN,
        ),
        line("M-6 69h1", BLUSH, 8),
        shape("M-20 73L-13 75L-19 78Z", LIPS, stroke="none"),
        shape("M-14 58Q-10 54-4 58Q-9 61-14 60Z", PAPER, stroke_width=0.7),
        line("M-15 57Q-10 53.5-4 58", width=1.5),
        line("M-11.5 58h0", width=4),
        line("M-16 52Q-10 49-3 53", AUBURN, 1.5),
        shape(
            "M-19 42L-20 48Q-8 48 0 46C6 54 2 64 3 72C0 86 14 88 18 83C26 90 36 80 30 71"
            "C26 64 30 52 24 42Z",
            "#d9963a",
        ),
        line("M8 52C12 62 7 70 9 77Q12 82 14 77M17 52C21 62 17 68 22 76Q26 80 26 75", AUBURN, 1),
        shape("M-20 40C-38 34-26 20-4 20C20 19 40 32 27 44Z", INK),
        shape("M-22 36Q2 33 27 41L26 49Q2 41-21 44Z", GOLD),
        beads("M-16 39.5Q2 37 23 44", INK, 3, 7),
        shape(
            "M8 37C8 18 28 10 44 18Q55 25 52 42L47 35L46 44Q42 34 37 31L37 37Q32 30 27 30"
            "L27 35Q18 31 8 37",
            PAPER,
        ),
        line("M10 35C18 20 38 16 47 31", GREY, 1),
        disc(9, 38, 4.5, LIPS),
        **_PEN,
    )


def _jack_body() -> str:
    return group(
        shape("M-92 124C-82 106-52 98-16 94H18Q46 94 58 106V162Z"),
        shape("M-34 96L-16 94H18L36 96Q30 124 36 156L-36 138Q-30 118-34 96", INK),
        line("M-35 98Q-31 118-37 137M36 98Q30 124 36 155", GOLD, 4.5),
        line(
            "M-47 100Q-45 116-49 134M-58 104Q-57 118-62 131M-69 109Q-69 118-74 128"
            "M46 101Q42 128 46 158M54 107Q51 130 54 160",
            CREAM,
            2.4,
        ),
        beads("M-24 101Q-16 120 0 122Q18 120 25 100", GOLD, 4.6, 5.5),
        shape("M-86 72H-82V126H-86Z", AUBURN),
        shape(
            "M-84 56L-80 68V74L-68 79L-80 84V88H-88V84Q-96 84-99 93Q-111 79-99 65Q-96 74-88 74V68Z",
            SILVER,
        ),
        shape("M-89 88H-79V93H-89Z", GOLD),
        use("hand"),
        **_PEN,
    )


def _hand() -> str:
    return shape(
        "M-78 108Q-86 105-92 109Q-95 115-91 122Q-82 126-75 120Q-73 113-78 108", SKIN
    ) + line("M-92 113h9M-92 118h9", width=0.8)


def _sash() -> str:
    return group(
        shape("M6 56L94 78V84L6 62Z", GOLD, stroke=LINE, stroke_width=0.65),
        beads("M11.2 60.3L92 80.5", INK, 2.2, 5),
    )


def parts() -> dict[str, str]:
    """The heads and bodies by rank, and what they share."""
    return {
        "eyes": _eyes(),
        "hand": _hand(),
        "sash": _sash(),
        "headJ": _jack_head(),
        "headQ": _queen_head(),
        "headK": _king_head(),
        "bodyJ": _jack_body(),
        "bodyQ": _queen_body(),
        "bodyK": _king_body(),
    }
