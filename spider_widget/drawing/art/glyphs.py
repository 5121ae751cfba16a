"""Suits and rank indices as paths, so that no card depends on a font."""

from spider_widget.drawing.art.svg import symmetric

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
