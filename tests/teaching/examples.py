from pathlib import Path

from spider_widget import Position
from spider_widget.lessons import Step

LADDER = Position.set_up(a="(2) [KH] 5S", b="(2) [KS] 6H", c="(3) 7S")


def ladder(goal="turn 2", budget=2, **options):
    """`bc ac` turns two cards; `ab` turns one and pins the 6♥."""
    return Step(LADDER, options.pop("prompt", "Turn two cards."), goal, budget, **options)


FROM_A_GAME = Path(__file__).with_name("format-2.lesson").read_text(encoding="utf-8")
