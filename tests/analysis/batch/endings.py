"""Small positions whose outcome is plain."""

from spider_widget import Position


def ending(*columns):
    """One suit, with seven sets done."""
    lines = [
        f"{name}: {cards}"
        for name, cards in zip("abcdefghij", [*columns, *[""] * 10], strict=False)
    ]
    return Position.from_text("\n".join(["suits: 1", *lines, "done: S S S S S S S"]))


ONE_MOVE_TO_WIN = ending("KS QS JS TS 9S 8S 7S", "6S 5S 4S 3S 2S AS")
DEAD_END = Position.from_text(
    "suits: 1\n"
    "a: [2S 2S 2S 2S] AS\nb: [4S 4S 4S 4S] AS\nc: [6S 6S 6S 6S] AS\nd: [8S 8S 8S 8S] AS\n"
    "e: [TS TS TS TS] 3S\nf: [QS QS QS QS] 3S\ng: [5S 5S 5S 5S] 3S\nh: [7S 7S 7S 7S] 3S\n"
    "i: [9S 9S 9S 9S JS JS JS JS] KS\nj: [KS KS] KS\ndone: S S S S"
)
